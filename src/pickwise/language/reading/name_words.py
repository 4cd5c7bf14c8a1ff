"""The words of many names at once. Names differ, but their pieces repeat, so each distinct piece is read only once."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pickwise.catalog.arrow import Array, Arrow, Texts, bytes_and_bounds, from_texts, take, to_numpy
from pickwise.catalog.columns import Column
from pickwise.catalog.spans import spans
from pickwise.language.reading.tokens import plain_words

_BATCH = 16_384  # names. A process keeps much of the memory that larger batches take
_IDEOGRAPH_STARTS = np.isin(np.arange(256), range(0xE4, 0xEA))  # by byte: the first of its three in UTF-8
_LETTERS_AND_DIGITS = np.array([bytes([byte]).isalnum() for byte in range(256)])


class Occurrences(NamedTuple):
    """A word or a number is known by its hash, which is its key. The last two have an entry for each occurrence."""

    keys: Array
    which: Array  # an index into the keys
    places: Array  # an index into the codes that were read


def numbers_in(column: Column, codes: Array) -> Occurrences:
    held, which = np.unique(codes, return_inverse=True)
    keys = np.fromiter(map(hash, column.values.take(held).tolist()), np.int64, len(held))
    return Occurrences(keys, which, np.arange(len(codes)))


def words_in(column: Column, codes: Array) -> Iterator[Occurrences]:
    for start in range(0, len(codes), _BATCH):
        yield _words_in(column, codes[start : start + _BATCH], start)


def _words_in(column: Column, codes: Array, start: int) -> Occurrences:
    held, text_of_place = np.unique(codes, return_inverse=True)
    pieces, pieces_by_text = _cut(_texts_of(column, held))
    encoded = pc.dictionary_encode(pieces)
    words = list(map(plain_words, encoded.dictionary.to_pylist()))
    keys = np.fromiter(map(hash, chain.from_iterable(words)), np.int64)
    in_order, places = _expanded(pieces_by_text, text_of_place, start + np.arange(len(codes)))
    words_by_piece = np.fromiter(map(len, words), np.int64, len(words))
    return Occurrences(keys, *_expanded(words_by_piece, to_numpy(encoded.indices).take(in_order), places))


def _texts_of(column: Column, codes: Array) -> Arrow:
    if isinstance(column.values, Texts):
        return take(column.values.array, codes).cast(pa.string())
    cells = map(column.values.__getitem__, codes.tolist())
    return from_texts([cell if isinstance(cell, str) else " ".join(cell or ()) for cell in cells])


def _cut(texts: Arrow) -> tuple[Arrow, Array]:
    """Return the pieces of all texts, and how many each has. Cuts follow spaces and part ideographs, as tokens do."""
    content, bounds = bytes_and_bounds(texts)
    is_cut = np.append(is_ideograph := _IDEOGRAPH_STARTS[content], False)
    is_cut[1:] |= content == ord(" ")
    after = is_ideograph[:-3].nonzero()[0] + 3
    is_cut[after[_LETTERS_AND_DIGITS[content[after]]]] = True  # a mark is read by what stands before it
    is_cut[bounds] = True
    cuts = is_cut.nonzero()[0].astype(np.int32)
    pieces = pa.Array.from_buffers(pa.string(), len(cuts) - 1, [None, pa.py_buffer(cuts), pa.py_buffer(content)])
    return pieces, np.diff(cuts.searchsorted(bounds))


def _expanded(sizes: Array, chosen: Array, places: Array) -> tuple[Array, Array]:
    """Items lie in runs of these `sizes`. Return the items of the chosen runs, each with the place of its run."""
    lengths = sizes.take(chosen)
    return spans((sizes.cumsum() - sizes).take(chosen), lengths), places.repeat(lengths)
