"""Tables whose cells already have types: DataFrames and the like."""

import datetime
import math
import re
from collections.abc import Sequence
from numbers import Number
from typing import Any

import numpy as np
import pyarrow as pa

from pickwise.catalog.arrow import Arrow
from pickwise.catalog.table import ITEM_BREAK, Cells, Table
from pickwise.errors import InputError
from pickwise.quantities import tidy

_DIGIT = re.compile(r"\d")


class Percentage(float):
    """A true number that reads with its sign: 15 for 15%."""


def cell_text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return value
        case bool() | np.bool_():
            return "true" if value else "false"
        case Percentage():
            return f"{value:.13g}%"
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
    texts = list(map(cell_text, values))
    cells = Cells.of(texts)
    written = {value for value in values if isinstance(value, str)}
    numbers = {text for text, value in zip(texts, values, strict=True) if isinstance(value, Number)}
    cells.holds_numbers = bool(numbers) and not any(map(_DIGIT.search, written))
    if not cells.holds_numbers:
        cells.true_decimals = [text for text in numbers - written if "." in text and "e" not in text.lower()]
    return cells


def cells_of_arrow(array: Arrow) -> Cells:
    if pa.types.is_dictionary(array.type):
        array = array.cast(array.type.value_type)
    kind = array.type
    if pa.types.is_floating(kind) or pa.types.is_integer(kind) or kind in (pa.string(), pa.large_string(), pa.bool_()):
        return Cells(array)
    try:
        return cells_of_values(array.to_pylist())
    except ValueError:  # without pandas, Python has no type for nanoseconds
        return Cells(array.cast(pa.string()))


def table_of_arrow(table: Arrow, source: str) -> Table:
    while any(map(pa.types.is_struct, table.schema.types)):
        table = table.flatten()
    return Table(source, table.column_names, list(map(cells_of_arrow, table.columns)), np.arange(len(table)) + 1)


def read_frame(frame: Any) -> Table:
    """A pandas DataFrame, or any table that offers itself to Arrow, as Polars' does."""
    source = "the DataFrame"
    if hasattr(frame, "iloc") and hasattr(frame, "columns"):
        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)
        names = [str(name) for name in frame.columns]
        columns = [_cells_of_series(frame.iloc[:, at]) for at in range(len(names))]
        return Table(source, names, columns, np.arange(len(frame)) + 1)
    if hasattr(frame, "__arrow_c_stream__"):
        return table_of_arrow(pa.table(frame), source)
    raise InputError(f"catalog must be a DataFrame or the path of a table, not {type(frame).__name__}.")


def _cells_of_series(series: Any) -> Cells:
    try:
        return cells_of_arrow(pa.array(series, from_pandas=True))
    except (pa.ArrowException, OverflowError):  # objects of mixed types
        return cells_of_values(series.astype(object).where(series.notna(), None).tolist())
