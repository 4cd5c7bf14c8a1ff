"""Parquet files."""

import pyarrow as pa
from pyarrow import compute, parquet

from pickwise.catalog.arrow import Arrow
from pickwise.catalog.frames import table_of_arrow
from pickwise.catalog.limits import check_bytes, check_cells
from pickwise.catalog.table import Table
from pickwise.errors import CatalogError


def read_parquet(data: bytes, source: str) -> Table:
    try:
        file = parquet.ParquetFile(pa.BufferReader(data))
        about = file.metadata
        check_cells(about.num_rows, about.num_columns, source)
        check_bytes(sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups)), source)
        # A text that repeats is stored once, so it is measured before it is spelt out.
        texts = [column.path for column in file.schema if column.physical_type == "BYTE_ARRAY"]
        packed = parquet.ParquetFile(pa.BufferReader(data), read_dictionary=texts).read()
        check_bytes(sum(_text_bytes(chunk) for column in packed.columns for chunk in column.chunks), source)
        return table_of_arrow(file.read(), source)
    except (pa.ArrowException, OSError) as error:
        raise CatalogError(f"{source} cannot be read as Parquet ({error}). Export it again.") from None


def _text_bytes(array: Arrow) -> int:
    if isinstance(array, pa.DictionaryArray):
        return int(compute.sum(compute.binary_length(array.dictionary).take(array.indices)).as_py() or 0)
    if isinstance(array, pa.StructArray):
        return sum(map(_text_bytes, array.flatten()))
    return _text_bytes(array.values) if hasattr(array, "values") else 0
