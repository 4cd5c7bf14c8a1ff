"""Counting how much of a set lies in each of many others."""

from collections.abc import Iterable, Sequence
from itertools import repeat

import numpy as np
from bitarray.util import count_and

from pickwise.catalog.arrow import Array
from pickwise.engine.bits import Bits, Selection, within, words_of
from pickwise.engine.stock import Stock

_IN_CACHE = 40_000  # words up to which one pass for all sets beats one for each question
_SMALL = 12_000  # rows up to which a call for each set beats NumPy's overhead


class Tally:
    """The other sets are fixed, and stacked so that only the words in use need be read."""

    def __init__(self, stock: Stock, selections: Sequence[Selection]) -> None:
        self._stock = stock
        self._sets = [each if not isinstance(each, bool) else within(stock.available, each) for each in selections]
        self._stacked = None
        if (len(stock) > _SMALL or stock.groups) and selections:
            self._stacked, self._sets = np.array([words_of(each) for each in self._sets]), []

    def count(self, bits: Bits, wanted: Iterable[slice]) -> list[int]:
        """For all the sets, but the counts outside `wanted` may be anything."""
        if self._stacked is None:
            return list(map(count_and, repeat(bits), self._sets))
        words = words_of(bits)
        live = (words != 0).nonzero()[0]
        own, stacked = words.take(live), self._stacked
        if len(live) * len(stacked) < _IN_CACHE:
            return self._count(stacked, words, live, own)
        counts = [0] * len(stacked)
        for part in wanted:
            counts[part] = self._count(stacked[part], words, live, own)
        return counts

    def _count(self, stacked: Array, words: Array, live: Array, own: Array) -> list[int]:
        is_dense = len(live) > 0.7 * len(words)  # then picking the words costs more than reading them all
        if is_dense:
            common = stacked & words
        else:
            common = stacked.take(live, 1)
            common &= own
        if groups := self._stock.groups:
            common = groups.one_bit_each(common, slice(None) if is_dense else live)
        totals = np.bitwise_count(common).sum(1, np.uint32)
        if groups and groups.small_words < len(words):
            totals = totals + groups.count_large(stacked[:, groups.small_words :] & words[groups.small_words :])
        counts: list[int] = totals.tolist()
        return counts
