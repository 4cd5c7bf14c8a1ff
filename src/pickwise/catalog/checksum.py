"""A hash of a table's cells as they were read, whatever a knowledge base makes of them."""

import hashlib

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pickwise.catalog.arrow import Array, bytes_and_bounds, pieces, to_numpy
from pickwise.catalog.table import Cells, Table, in_parallel


def checksum_of(table: Table) -> bytes:
    """Hash every column, also those that no attribute reads. The file's name and time play no part."""
    columns = in_parallel(_column, table.columns, len(table))
    return hashlib.sha256(ascii([len(table), table.names, columns]).encode()).digest()


def _column(cells: Cells) -> list[str | None]:
    """Hash Arrow's own buffers, so that no cell becomes a Python object. Where its chunks end makes no difference."""
    gaps, lengths, content = hashlib.sha256(), hashlib.sha256(), hashlib.sha256()
    array = cells.as_read
    is_numeric = pa.types.is_integer(array.type) or pa.types.is_floating(array.type)
    for chunk in pieces(array):
        if array.null_count:
            gaps.update(to_numpy(pc.is_null(chunk)).data)
            chunk = pc.drop_null(chunk)
        if is_numeric:
            content.update(to_numpy(chunk).data)
        elif len(chunk):
            text, bounds = bytes_and_bounds(chunk)
            lengths.update(_packed(np.diff(bounds)))
            content.update(text.data)
    kind = str(array.type) if is_numeric else "text"
    return [kind, cells.unit, cells.separator, gaps.hexdigest(), lengths.hexdigest(), content.hexdigest()]


def _packed(lengths: Array) -> bytes:
    """Write a length in one byte, or as 255 and four more. At four each, they would take as long as the texts."""
    if lengths.max() < 255:
        return lengths.astype(np.uint8).tobytes()
    written = np.empty((len(lengths), 5), np.uint8)
    written[:, 0], written[:, 1:] = lengths.clip(max=255), lengths.astype("<u4").view(np.uint8).reshape(-1, 4)
    is_needed = (lengths >= 255)[:, None] | (np.arange(5) == 0)
    return bytes(written[is_needed])
