"""Parquet files."""

import pyarrow as pa
from pyarrow import parquet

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
        return table_of_arrow(file.read(), source)
    except (pa.ArrowException, OSError) as error:
        raise CatalogError(f"{source} cannot be read as Parquet ({error}). Export it again.") from None
