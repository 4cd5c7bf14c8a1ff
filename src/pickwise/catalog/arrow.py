"""Conversions between Arrow and NumPy, and bulk operations on Arrow's text.

pyarrow's own conversions (`array`, `to_numpy`) import pandas, which would double the time to the first question.
"""

import ctypes
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Arrow: TypeAlias = Any
Array: TypeAlias = NDArray[Any]
Buffer: TypeAlias = Any  # bytes in Arrow's own memory

_PIECE = 2**16  # rows whose intermediate results fit in a processor's cache
_BLOCK = 2**18  # bytes, likewise


def to_numpy(array: Arrow) -> Array:
    """Convert an array of numbers or booleans that has no nulls."""
    if pa.types.is_boolean(array.type):
        return to_numpy(array.cast(pa.uint8())).view(bool)
    return np.from_dlpack(array) if len(array) else np.empty(0, np.uint8)


def own_copy(data: bytes | memoryview) -> Buffer:
    """Return bytes in Arrow's own memory, for work in its threads.

    A thread may let go of its input after the call has returned. If that is Python's memory and Python is ending by
    then, the process aborts.
    """
    buffer = pa.allocate_buffer(len(data))
    np.frombuffer(buffer, np.uint8)[:] = np.frombuffer(data, np.uint8)  # NumPy lets a server's other threads run
    return buffer


def blocks(data: Array, overlap: int = 0) -> Iterator[Array]:
    """Cut bytes into blocks, so that a test of each byte needs no second array as large as the file."""
    return (data[start : start + _BLOCK + overlap] for start in range(0, len(data), _BLOCK))


def pieces(array: Arrow) -> Iterator[Arrow]:
    """Cut a column into short arrays without copying it. None is empty."""
    for chunk in array.chunks if isinstance(array, pa.ChunkedArray) else [array]:
        yield from (chunk.slice(start, _PIECE) for start in range(0, len(chunk), _PIECE))


def each_text(texts: Arrow) -> Iterator[str]:
    """Convert a piece at a time, as no other thread can run during a conversion."""
    for piece in pieces(texts):
        yield from piece.to_pylist()


def in_one_piece(array: Arrow) -> Arrow:
    return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array


def take(array: Arrow, rows: Array) -> Arrow:
    indices = np.ascontiguousarray(rows, np.int64)
    return array.take(pa.Array.from_buffers(pa.int64(), len(indices), [None, pa.py_buffer(indices)]))


def rows_where(array: Arrow, is_wanted: Array) -> Arrow:
    """Return the marked rows. Unlike `take`, this does not first copy all chunks of a column into one."""
    return array.filter(_from_flags(is_wanted))


def _from_flags(flags: Array) -> Arrow:
    return pa.Array.from_buffers(pa.bool_(), len(flags), [None, pa.py_buffer(np.packbits(flags, bitorder="little"))])


def tally(codes: Array, size: int) -> Array:
    """Count each of `size` codes. Given all rows at once, NumPy would first widen every code to eight bytes."""
    counts, step = np.zeros(size, np.intp), max(_PIECE, size)
    for start in range(0, len(codes), step):
        counts += np.bincount(codes[start : start + step], minlength=size)
    return counts


def looked_up(by_code: Array, codes: Array) -> Array:
    """Return the entry for each code. Like `tally`, this widens only a piece of the codes at a time."""
    found = np.empty(len(codes), by_code.dtype)
    for start in range(0, len(codes), _PIECE):
        by_code.take(codes[start : start + _PIECE], out=found[start : start + _PIECE], mode="wrap")  # "raise" buffers
    return found


def bytes_and_bounds(texts: Arrow) -> tuple[Array, Array]:
    """Return the bytes of all texts in a row, and where each text starts, followed by where the last one ends."""
    if not len(texts):
        return np.empty(0, np.uint8), np.zeros(1, np.int32)
    texts = texts if texts.type == pa.string() else texts.cast(pa.string())
    _, offsets, data = texts.buffers()
    bounds = np.frombuffer(offsets, np.int32, len(texts) + 1, texts.offset * 4)
    return np.frombuffer(data or b"", np.uint8)[bounds[0] : bounds[-1]], bounds - bounds[0] if bounds[0] else bounds


def may_hold(texts: Arrow, character: str) -> bool:
    """Return False if no text has the character's first byte. This is many times faster than searching each text."""
    byte = character.encode()[0]
    return any((block == byte).any() for block in blocks(bytes_and_bounds(texts)[0]))


def rewritten_where(texts: Arrow, may_change: Array, rewrite: Callable[[Arrow], Arrow]) -> Arrow:
    """Rewrite the marked texts. If none changes, return `texts` itself, which spares copying a million names."""
    if not may_change.any():
        return texts
    if may_change.all():
        return texts if (new := rewrite(texts)).equals(texts) else new
    old = rows_where(texts, may_change)
    return texts if (new := rewrite(old)).equals(old) else pc.replace_with_mask(texts, _from_flags(may_change), new)


def from_texts(texts: Sequence[str]) -> Arrow:
    encoded = [text.encode(errors="replace") for text in texts]
    offsets = np.fromiter(chain([0], map(len, encoded)), np.int32, len(encoded) + 1).cumsum(dtype=np.int32)
    return pa.Array.from_buffers(pa.string(), len(texts), [None, *map(pa.py_buffer, (offsets, b"".join(encoded)))])


def translate(texts: Arrow, table: bytes) -> Arrow:
    """Apply `bytes.translate` to all texts at once."""
    validity, offsets, data = texts.buffers()
    buffers = [validity, offsets, pa.py_buffer(data.to_pybytes().translate(table) if data else b"")]
    return pa.Array.from_buffers(texts.type, len(texts), buffers, offset=texts.offset)


def replace_texts(texts: Arrow, replacements: Mapping[str, str], *, keys: Arrow | None = None) -> Arrow:
    """Replace each text that `replacements` lists. With `keys`, a text is looked up by the key at its position."""
    found = pc.index_in(texts if keys is None else keys, value_set=from_texts(list(replacements)))
    if found.null_count == len(found):
        return texts
    return pc.coalesce(from_texts(list(replacements.values())).take(found), texts)


def release_memory() -> None:
    """Hand back the memory that is no longer in use. Arrow and malloc would keep it, and it is most of a catalog's."""
    pa.default_memory_pool().release_unused()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):  # only glibc has it
        trim(0)


class Texts:
    """A sequence of texts that stay in Arrow, so that only those shown become Python objects. Empty text is None."""

    def __init__(self, array: Arrow) -> None:
        self.array = array

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, index: int) -> str | None:
        data, bounds = self._content
        return str(data[bounds[index] : bounds[index + 1]], "utf-8") or None

    @cached_property
    def _content(self) -> tuple[memoryview, memoryview]:
        """Arrow's own way to one text takes three times as long."""
        data, bounds = bytes_and_bounds(self.array)
        return data.data, bounds.data

    def filled(self) -> Array:
        return to_numpy(pc.binary_length(self.array)) > 0

    def __iter__(self) -> Iterator[str | None]:
        return (text or None for text in each_text(self.array))
