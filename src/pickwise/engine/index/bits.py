"""Packed bits, one for each slot. Their length is a multiple of 64, so NumPy can see them as words."""

from typing import Any

import numpy as np
from bitarray import bitarray

from pickwise.catalog.arrow import Array

WORD = 64
_FEW = 16_384  # slots up to which unpacking them all is quicker than picking words


def pack(mask: Array) -> bitarray:
    return from_words(np.packbits(mask, bitorder="little"))


def from_words(words: Array) -> bitarray:
    return bitarray(buffer=words.data, endian="little")


def words_of(bits: Any) -> Array:
    return np.frombuffer(bits, np.uint64)


def by_word(reduction: np.ufunc, by_slot: Array) -> Array:
    """Reduce the values of each word's slots to one. NumPy takes longer over the short axis of a table."""
    reduced: Array = reduction.reduceat(by_slot, np.arange(0, len(by_slot), WORD))
    return reduced


def words_in_use(words: Array) -> Array:
    return (words != 0).nonzero()[0]  # type: ignore[no-any-return]


def slots_of(bits: bitarray) -> Array:
    """Return the slots whose bit is set, in ascending order."""
    if len(bits) <= _FEW:
        return np.frombuffer(bits.unpack(), bool).nonzero()[0]
    words = words_of(bits)
    return slots_in_words(words, words_in_use(words))


def slots_in_words(words: Array, chosen: Array) -> Array:
    """Return the set slots of the chosen words only."""
    picked = words.take(chosen)
    slots: Array = np.unpackbits(picked.view(np.uint8), bitorder="little").view(bool).nonzero()[0]
    slots += ((chosen - np.arange(len(chosen))) * WORD).repeat(np.bitwise_count(picked))
    return slots


def bits_at(bits: bitarray, slots: Array) -> Array:
    if len(bits) <= _FEW:
        return np.frombuffer(bits.unpack(), bool).take(slots)
    found: Array = (words_of(bits).view(np.uint8).take(slots >> 3) >> (slots.astype(np.uint8) & 7)) & 1 > 0
    return found
