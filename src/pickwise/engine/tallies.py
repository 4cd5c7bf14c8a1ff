"""Counting how much of a set lies in each of many others."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np
from bitarray.util import count_and

from pickwise.catalog.arrow import Array
from pickwise.engine.bits import Bits, Selection, within, words_of
from pickwise.engine.stock import Stock

_SMALL = 12_000  # rows up to which a call for each set beats NumPy's overhead


class Tally:
    """The other sets are fixed, and stacked so that only the words in use need be read."""

    def __init__(self, stock: Stock, selections: Sequence[Selection]) -> None:
        self._stock = stock
        self._sets = [each if not isinstance(each, bool) else within(stock.available, each) for each in selections]
        self._stacked = None
        if (len(stock) > _SMALL or stock.groups) and selections:
            self._stacked, self._sets = np.array([words_of(each) for each in self._sets]), []

    def count(self, bits: Bits) -> list[int]:
        if self._stacked is None:
            return list(map(count_and, repeat(bits), self._sets))
        words = words_of(bits)
        live = (words != 0).nonzero()[0]
        common = self._stacked.take(live, 1)
        common &= words.take(live)
        large: Array | int = 0
        if groups := self._stock.groups:
            common = groups.one_bit_each(common, live)
            if groups.small_words < len(words):
                large = groups.count_large(self._stacked[:, groups.small_words :] & words[groups.small_words :])
        totals = np.bitwise_count(common).sum(1, np.uint32)
        counts: list[int] = (totals if isinstance(large, int) else totals + large).tolist()
        return counts
