"""Python values as cells of text. The fields of nested values become columns with dotted names."""

import datetime
import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Number
from typing import Any

import numpy as np

from pickwise.catalog.limits import check_cells
from pickwise.catalog.table import ITEM_BREAK, Cells
from pickwise.quantities import tidy

_SEQUENCES = (list, tuple, np.ndarray)


def holds_objects(value: object) -> bool:
    return isinstance(value, dict) or (isinstance(value, _SEQUENCES) and any(map(holds_objects, value)))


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
                    fields.setdefault(inner, []).extend(part if isinstance(part, _SEQUENCES) else [part])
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
    return value is None or (isinstance(value, _SEQUENCES) and not len(value))


@dataclass(frozen=True)
class NumberWithUnit:
    """A true number that a spreadsheet shows with a unit: 15 and "%" for 15%."""

    number: float
    unit: str


def cell_text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return value
        case bool() | np.bool_():
            return "true" if value else "false"
        case NumberWithUnit(number, unit):
            return cell_text(number) + ("%" if unit == "%" else f" {unit}")
        case bytes():
            return value.decode(errors="replace")
        case float() | np.floating():
            return str(tidy(float(value))) if math.isfinite(value) else ""
        case list() | tuple() | set() | np.ndarray():
            items = sorted(value, key=str) if isinstance(value, set) else value
            return "".join(cell_text(item) + ITEM_BREAK for item in items) or ITEM_BREAK
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
    return str(value)


def cells_of_values(values: Sequence[object]) -> Cells:
    """Return the values as text, and record which were true numbers, whose point is surely a decimal mark."""
    texts = list(map(cell_text, values))
    cells = Cells.of(texts)
    written = {value for value in values if isinstance(value, str)}
    numbers = {text for text, value in zip(texts, values, strict=True) if isinstance(value, Number | NumberWithUnit)}
    cells.holds_numbers = bool(numbers) and not any(re.search(r"\d", text) for text in written)
    if not cells.holds_numbers:
        cells.true_decimals = [text for text in numbers - written if re.match(r"-?\d*\.\d+(?![\deE])", text)]
    return cells
