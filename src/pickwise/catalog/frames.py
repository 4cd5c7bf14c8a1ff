"""Tables whose cells already have types: DataFrames and the like."""

import datetime
import math
import re
from collections.abc import Iterable, Sequence
from numbers import Number
from typing import Any, Self

import numpy as np
import pyarrow as pa

from pickwise.catalog.arrow import Arrow
from pickwise.catalog.nested import columns_of, holds_objects
from pickwise.catalog.table import ITEM_BREAK, Cells, Note, Table
from pickwise.errors import InputError
from pickwise.quantities import tidy
from pickwise.text import quoted

_DIGIT = re.compile(r"\d")


class Measured(float):
    """A true number that a spreadsheet shows with a unit: 15 and "%" for 15%."""

    unit: str

    def __new__(cls, number: float, unit: str) -> Self:
        measured = super().__new__(cls, number)
        measured.unit = unit
        return measured


def cell_text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return value
        case bool() | np.bool_():
            return "true" if value else "false"
        case Measured():
            return cell_text(float(value)) + ("%" if value.unit == "%" else f" {value.unit}")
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
        cells.true_decimals = [text for text in numbers - written if re.match(r"-?\d*\.\d+(?![\deE])", text)]
    return cells


def table_of_arrow(table: Arrow, source: str) -> Table:
    while any(map(pa.types.is_struct, table.schema.types)):
        table = table.flatten()
    return _table(zip(table.column_names, table.columns, strict=True), len(table), source)


def read_frame(frame: Any) -> Table:
    """A pandas DataFrame, or any table that offers itself to Arrow, as Polars' does."""
    source = "the DataFrame"
    if hasattr(frame, "iloc") and hasattr(frame, "columns"):
        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)
        elif frame.index.name is None and frame.index.inferred_type == "string":
            frame = frame.reset_index(names="", allow_duplicates=True)
        columns = ((str(name), _contents(frame.iloc[:, at])) for at, name in enumerate(frame.columns))
        return _table(columns, len(frame), source)
    if hasattr(frame, "__arrow_c_stream__"):
        return table_of_arrow(pa.table(frame), source)
    raise InputError(f"catalog must be a DataFrame or the path of a table, not {type(frame).__name__}.")


def _contents(series: Any) -> Arrow | list[Any]:
    try:
        return pa.array(series, from_pandas=True)
    except (pa.ArrowException, OverflowError):  # objects of mixed types
        return series.astype(object).where(series.notna(), None).tolist()


def _table(columns: Iterable[tuple[str, Arrow | list[Any]]], size: int, source: str) -> Table:
    found: list[tuple[str, Cells]] = []
    notes: list[Note] = []
    for name, values in columns:
        if not isinstance(values, list):
            array = values.cast(values.type.value_type) if pa.types.is_dictionary(values.type) else values
            if _is_plain(array.type):
                found.append((name, Cells(array)))
                continue
            values = _python_values(array, name, notes)
        is_nested = any(map(holds_objects, values))
        flat = columns_of([{name: value} for value in values], source) if is_nested else {name: values}
        found += [(inner, cells_of_values(cells)) for inner, cells in flat.items()]
    return Table(source, [name for name, _ in found], [cells for _, cells in found], np.arange(size) + 1, notes)


def _is_plain(kind: Any) -> bool:
    is_number = pa.types.is_floating(kind) or pa.types.is_integer(kind)
    return bool(is_number or kind in (pa.string(), pa.large_string(), pa.bool_()))


def _python_values(array: Arrow, name: str, notes: list[Note]) -> list[Any]:
    values, unreadable = [], []
    for row, cell in enumerate(array, 1):
        try:
            values.append(_python_value(cell))
        except (OverflowError, pa.ArrowException):  # such as a date after the year 9999
            values.append(None)
            unreadable.append(row)
    if unreadable:
        notes.append(Note(f"missing {quoted(name)}, which cannot be read", unreadable))
    return values


def _python_value(cell: Arrow) -> Any:
    try:
        return cell.as_py(maps_as_pydicts="lossy")
    except ValueError:  # without pandas, Python has no type for nanoseconds
        return cell.cast(pa.string()).as_py()
