"""Counting how many products of one set lie in each of many others."""

from collections.abc import Iterable, Sequence
from itertools import repeat

import numpy as np
from bitarray.util import count_and

from pickwise.catalog.columns import Column
from pickwise.catalog.spans import spans
from pickwise.engine.index.bits import words_in_use, words_of
from pickwise.engine.index.product_set import ProductSet

_IN_CACHE = 40_000  # words up to which one pass for all sets beats a pass for each wanted run of them
_FEW = 12_000  # rows up to which a call for each set beats NumPy's overhead


class Tally:
    """For fixed sets. They are stacked in one array, so that only the words which the counted set uses are read."""

    def __init__(self, sets: Sequence[ProductSet]) -> None:
        self._bits, self._stacked = [each.bits for each in sets], None
        if sets and (len(sets[0].layout) > _FEW or sets[0].layout.groups):
            self._stacked, self._bits = np.array(list(map(words_of, self._bits))), []

    def count(self, products: ProductSet, wanted: Iterable[slice]) -> list[int]:
        """Return a count for each of the sets. Those outside the `wanted` runs may be left at 0."""
        if self._stacked is None:
            return list(map(count_and, repeat(products.bits), self._bits))
        words, groups = words_of(products.bits), products.layout.groups
        in_use = words_in_use(words)
        is_dense = len(in_use) > 0.7 * len(words)  # then picking the words costs more than reading them all
        own = words if is_dense else words.take(in_use)
        counts = [0] * len(self._stacked)
        for run in wanted if len(in_use) * len(self._stacked) >= _IN_CACHE else [slice(None)]:
            stacked = self._stacked[run]
            common = stacked if is_dense else stacked.take(in_use, 1)
            common = np.bitwise_and(common, own, out=None if is_dense else common)
            if groups:
                common = groups.one_bit_each(common, slice(None) if is_dense else in_use)
            totals = np.bitwise_count(common).sum(1, np.uint32)
            if groups and groups.small_words < len(words):
                totals = totals + groups.count_large(stacked[:, groups.small_words :] & words[groups.small_words :])
            counts[run] = totals.tolist()
        return counts


class ValueTally:
    """For the many values of one column, in one pass over the products and not one for each value."""

    def __init__(self, column: Column, holders: list[list[int]]) -> None:
        """`holders` has, for each value, the codes of the cells that hold it."""
        self._column, self._size = column, len(holders)
        codes = np.array([code for codes in holders for code in codes], int)
        order = codes.argsort()
        self._codes, self._values = codes[order], np.repeat(np.arange(self._size), list(map(len, holders)))[order]

    def count(self, products: ProductSet) -> list[int]:
        rows, layout, size = products.rows(), products.layout, self._size
        held = self._column.codes.take(rows)
        if layout.groups is None:
            by_code = np.bincount(held, minlength=len(self._column.values))
            return np.bincount(self._values, by_code.take(self._codes), size).astype(int).tolist()  # type: ignore[no-any-return]
        # A product counts once for a value, however many of its variants hold it.
        firsts = self._codes.searchsorted(held)
        lengths = self._codes.searchsorted(held, "right") - firsts
        groups = np.repeat(layout.groups.of_slot.take(layout.slots.take(rows)).astype(np.int64), lengths)
        pairs = np.unique(groups * size + self._values.take(spans(firsts, lengths)))
        return np.bincount(pairs % size, minlength=size).tolist()  # type: ignore[no-any-return]
