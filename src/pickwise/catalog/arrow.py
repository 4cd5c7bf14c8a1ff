"""Crossings between Arrow and NumPy.

pyarrow's own (`array`, `to_numpy`) import pandas, which would double the time to the first question.
"""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Arrow: TypeAlias = Any
Array: TypeAlias = NDArray[Any]


def to_numpy(array: Arrow) -> Array:
    """For numbers and booleans without nulls."""
    if pa.types.is_boolean(array.type):
        return to_numpy(array.cast(pa.uint8())).view(bool)
    return np.from_dlpack(array) if len(array) else np.empty(0, np.uint8)


def take(array: Arrow, rows: Array) -> Arrow:
    indices = np.ascontiguousarray(rows, np.int64)
    return array.take(pa.Array.from_buffers(pa.int64(), len(indices), [None, pa.py_buffer(indices)]))


def from_texts(texts: Sequence[str]) -> Arrow:
    encoded = [text.encode(errors="replace") for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    return pa.Array.from_buffers(pa.string(), len(texts), [None, *map(pa.py_buffer, (offsets, b"".join(encoded)))])


def translate(texts: Arrow, table: bytes) -> Arrow:
    """`bytes.translate` on all cells at once."""
    validity, offsets, data = texts.buffers()
    buffers = [validity, offsets, pa.py_buffer(data.to_pybytes().translate(table) if data else b"")]
    return pa.Array.from_buffers(texts.type, len(texts), buffers, offset=texts.offset)


def release_memory() -> None:
    """Arrow holds on to what a table's text took up, which is most of a large catalog's memory."""
    pa.default_memory_pool().release_unused()


class Texts:
    """A million names stay in Arrow; only those shown become Python objects. Empty text reads as None."""

    def __init__(self, array: Arrow) -> None:
        self.array = array

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, index: int) -> str | None:
        return self.array[index].as_py() or None

    def __iter__(self) -> Iterator[str | None]:
        return (text or None for text in self.array.to_pylist())
