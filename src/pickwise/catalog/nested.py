"""Nested values, as in JSON and Parquet. Their fields become columns with dotted names."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pickwise.catalog.limits import check_cells

_LISTS = (list, tuple, np.ndarray)


def holds_objects(value: object) -> bool:
    return isinstance(value, dict) or (isinstance(value, _LISTS) and any(map(holds_objects, value)))


def fields_of(record: Mapping[Any, Any], prefix: str = "") -> dict[str, Any]:
    """Flatten one record. A list of objects gives a list for each of their fields."""
    fields: dict[str, Any] = {}
    for key, value in record.items():
        name = prefix + str(key).strip()
        if isinstance(value, dict):
            fields |= fields_of(value, f"{name}.")
        elif holds_objects(value):
            for item in value:
                for inner, part in fields_of({name: item} if item is not None else {}).items():
                    fields.setdefault(inner, []).extend(part if isinstance(part, _LISTS) else [part])
        else:
            fields[name] = value
    return fields


def columns_of(records: Sequence[Mapping[Any, Any]], source: str) -> dict[str, list[Any]]:
    columns: dict[str, list[Any]] = defaultdict(list)
    for at, record in enumerate(records):
        for name, value in fields_of(record).items():
            column = columns[name]
            if len(column) < at:
                check_cells(len(records), len(columns), source)
                column += [None] * (at - len(column))
            column.append(value)
    check_cells(len(records), len(columns), source)
    # A null or an empty list in the place of an object is no column of its own.
    parents = {name[: dot.start()] for name in columns for dot in re.finditer(r"\.", name)}
    return {
        name: column + [None] * (len(records) - len(column))
        for name, column in columns.items()
        if name not in parents or not all(map(_is_empty, column))
    }


def _is_empty(value: Any) -> bool:
    return value is None or (isinstance(value, _LISTS) and not len(value))
