"""Finds the distinct values of a column, and gives each row the code of its own.

Arrow does this with a hash table. For a million names or ids, that table takes several times the memory of the texts
and most of the time of loading. So where few texts repeat, only the rows that may be repeats go into it.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pickwise.catalog.arrow import Array, Arrow, bytes_and_bounds, in_one_piece, pieces, rows_where, to_numpy

_SAMPLE = 20_000  # rows; a shorter column is hashed in no time
_WORD = 8  # bytes
_MOST_WORDS = 12  # of a long text, so many go into its fingerprint
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # odd, so that multiplying by it loses no bits


def encoded(array: Arrow) -> tuple[Array, Arrow]:
    """Return each row's code, and the value of each code. Codes are unsigned, in order of first appearance."""
    if not _seldom_repeats(array):
        return _hashed(array)
    codes = np.arange(len(array), dtype=np.uint32)
    may_repeat = _shares_a_fingerprint(array)
    if not may_repeat.any():
        return codes, in_one_piece(array)
    suspects, own_codes = np.flatnonzero(may_repeat), _hashed(rows_where(array, may_repeat))[0]
    starts_a_code = np.diff(np.maximum.accumulate(own_codes), prepend=-1) > 0
    is_first = ~may_repeat
    is_first[suspects] = starts_a_code
    codes = is_first.cumsum(dtype=np.uint32) - 1
    codes[suspects] = codes[suspects[starts_a_code]].take(own_codes)
    return codes, in_one_piece(rows_where(array, is_first))


def _hashed(array: Arrow) -> tuple[Array, Arrow]:
    found = pc.dictionary_encode(array, null_encoding="encode")
    chunks = list(pieces(found)) or [in_one_piece(found)]
    distinct = chunks[-1].dictionary
    indices = [to_numpy(chunk.indices) for chunk in chunks]
    return np.concatenate(indices, dtype=np.min_scalar_type(len(distinct)), casting="unsafe"), distinct


def _seldom_repeats(array: Arrow) -> bool:
    if len(array) <= _SAMPLE or array.type not in (pa.string(), pa.large_string()) or array.null_count:
        return False
    return len(pc.unique(array.slice(0, _SAMPLE))) > 0.8 * _SAMPLE


def _shares_a_fingerprint(texts: Arrow) -> Array:
    """Return for each row whether another may have the same text."""
    longest = pc.max(pc.binary_length(texts)).as_py()
    words = min(-(-longest // _WORD), _MOST_WORDS)
    # With the row in place of its lowest bits, a plain sort finds the rows. Sorting their positions is much slower.
    keys, row_bits = np.arange(len(texts), dtype=np.uint64), np.uint64(2 ** len(texts).bit_length() - 1)
    start = 0
    for piece in pieces(texts):
        keys[start : start + len(piece)] |= _fingerprints(piece, words) & ~row_bits
        start += len(piece)
    keys.sort()
    pairs = np.flatnonzero(keys[1:] <= keys[:-1] | row_bits)
    shares = np.zeros(len(texts), bool)
    shares[keys[pairs] & row_bits] = shares[keys[pairs + 1] & row_bits] = True
    return shares


def _fingerprints(texts: Arrow, words: int) -> Array:
    """Return a number for each text, mixed from its length and some `words`: its first ones, and its last."""
    data, bounds = bytes_and_bounds(texts)
    padded = np.concatenate([data, np.zeros(_WORD, np.uint8)])
    word_at = np.ndarray(len(data) + 1, "<u8", padded, strides=(1,))
    starts, lengths = bounds[:-1], np.diff(bounds)
    last_word = (lengths - _WORD).clip(min=0)
    foreign_bits = ((_WORD - lengths).clip(min=0) * 8).astype(np.uint64)  # a short text's word runs on into the next
    prints = lengths.astype(np.uint64)
    for step in range(words):
        offsets = last_word if step == words - 1 else np.minimum(last_word, step * _WORD)
        prints ^= word_at[np.add(starts, offsets, dtype=np.intp)] << foreign_bits
        prints ^= prints >> np.uint64(32)
        prints *= _MIXER
    return prints
