"""Sets of products as packed bits. Their length is a multiple of 64, so NumPy can see them as words."""

from typing import Any, TypeAlias

import numpy as np
from bitarray import bitarray

from pickwise.catalog.arrow import Array

Bits: TypeAlias = bitarray
Selection: TypeAlias = bitarray | bool  # True is every product and False none, without the cost of an array

WORD = 64
_SMALL = 16_384  # up to here, unpacking everything is quicker than picking words
_CACHE_BYTES = 32_000_000


def cache_size(rows: int) -> int:
    """How many sets a cache may hold."""
    return max(64, min(8192, _CACHE_BYTES * 8 // max(rows, 1)))


def pack(mask: Array) -> Bits:
    return from_words(np.packbits(mask, bitorder="little"))


def from_words(words: Array) -> Bits:
    return bitarray(buffer=words.data, endian="little")


def both(first: Selection, second: Selection) -> Selection:
    if first is True or second is False:
        return second
    return first if second is True or first is False else first & second


def either(first: Selection, second: Selection) -> Selection:
    if first is False or second is True:
        return second
    return first if second is False or first is True else first | second


def within(bits: Bits, selection: Selection) -> Bits:
    if selection is True:
        return bits
    return bits ^ bits if selection is False else bits & selection


def holds(selection: Selection, row: int) -> bool:
    return selection if isinstance(selection, bool) else bool(selection[row])


def words_of(bits: Any) -> Array:
    return np.frombuffer(bits, np.uint64)


def mask_of(bits: Bits) -> Array:
    if len(bits) <= _SMALL // 4:
        return np.frombuffer(bits.unpack(), bool)
    return np.unpackbits(words_of(bits).view(np.uint8), bitorder="little").view(bool)


def rows_in_words(words: Array, chosen: Array) -> Array:
    picked = words.take(chosen)
    rows: Array = np.unpackbits(picked.view(np.uint8), bitorder="little").view(bool).nonzero()[0]
    rows += ((chosen - np.arange(len(chosen))) * WORD).repeat(np.bitwise_count(picked))
    return rows


def rows_of(bits: Bits) -> Array:
    if len(bits) > _SMALL:
        words = words_of(bits)
        live = (words != 0).nonzero()[0]
        if len(live) * 8 < len(words):
            return rows_in_words(words, live)
    return mask_of(bits).nonzero()[0]


def flags_at(bits: Bits, rows: Array) -> Array:
    if len(bits) <= _SMALL + 32 * len(rows):
        return mask_of(bits).take(rows)
    flags: Array = (words_of(bits).view(np.uint8).take(rows >> 3) >> (rows & 7)) & 1
    return flags
