"""Tables whose columns already have types: DataFrames and Parquet files."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pickwise.catalog.arrow import Arrow, Buffer
from pickwise.catalog.formats.values import cells_of_values, columns_of, holds_objects
from pickwise.catalog.limits import check_bytes, check_cells
from pickwise.catalog.table import Cells, Note, Table
from pickwise.errors import CatalogError, InputError
from pickwise.text import quoted


def _from_arrow(table: Arrow, source: str) -> Table:
    while any(map(pa.types.is_struct, table.schema.types)):
        table = table.flatten()
    return _from_columns(zip(table.column_names, table.columns, strict=True), len(table), source)


def read_frame(frame: Any) -> Table:
    """Read a pandas DataFrame, or any table that offers itself to Arrow, as Polars' does."""
    source = "the DataFrame"
    if hasattr(frame, "iloc") and hasattr(frame, "columns"):
        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)
        elif frame.index.name is None and frame.index.inferred_type == "string":
            frame = frame.reset_index(names="", allow_duplicates=True)
        columns = ((str(name), _series_values(frame.iloc[:, at])) for at, name in enumerate(frame.columns))
        return _from_columns(columns, len(frame), source)
    if hasattr(frame, "__arrow_c_stream__"):
        return _from_arrow(pa.table(frame), source)
    raise InputError(f"catalog must be a DataFrame or the path of a table, not {type(frame).__name__}.")


def _series_values(series: Any) -> Arrow | list[Any]:
    try:
        return pa.array(series, from_pandas=True)
    except (pa.ArrowException, OverflowError):  # objects of mixed types
        return series.astype(object).where(series.notna(), None).tolist()


def _from_columns(columns: Iterable[tuple[str, Arrow | list[Any]]], size: int, source: str) -> Table:
    found: list[tuple[str, Cells]] = []
    notes: list[Note] = []
    for name, values in columns:
        if not isinstance(values, list):
            array = values.cast(values.type.value_type) if pa.types.is_dictionary(values.type) else values
            is_number = pa.types.is_floating(array.type) or pa.types.is_integer(array.type)
            if is_number or array.type in (pa.string(), pa.large_string(), pa.bool_()):
                found.append((name, Cells(array)))
                continue
            values = _python_values(array, name, notes)
        is_nested = any(map(holds_objects, values))
        flat = columns_of([{name: value} for value in values], source) if is_nested else {name: values}
        found += [(inner, cells_of_values(cells)) for inner, cells in flat.items()]
    return Table(source, [name for name, _ in found], [cells for _, cells in found], np.arange(size) + 1, notes)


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


def read_parquet(data: Buffer, source: str) -> Table:
    from pyarrow import parquet  # only a Parquet file pays for this import

    try:
        file = parquet.ParquetFile(pa.BufferReader(data))
        about = file.metadata
        check_cells(about.num_rows, about.num_columns, source)
        check_bytes(sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups)), source)
        # A text that repeats is stored once, so it is measured before it is spelt out.
        texts = [column.path for column in file.schema if column.physical_type == "BYTE_ARRAY"]
        packed = parquet.ParquetFile(pa.BufferReader(data), read_dictionary=texts).read()
        check_bytes(sum(_text_bytes(chunk) for column in packed.columns for chunk in column.chunks), source)
        return _from_arrow(file.read(), source)
    except (pa.ArrowException, OSError) as error:
        raise CatalogError(f"{source} cannot be read as Parquet ({error}). Export it again.") from None


def _text_bytes(array: Arrow) -> int:
    if isinstance(array, pa.DictionaryArray):
        return int(pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0)
    if isinstance(array, pa.StructArray):
        return sum(map(_text_bytes, array.flatten()))
    return _text_bytes(array.values) if hasattr(array, "values") else 0
