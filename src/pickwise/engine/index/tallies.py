"""Counting how many products of one set lie in each of many others."""

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, chain, repeat

import numpy as np
from bitarray.util import count_and

from pickwise.catalog.arrow import Array
from pickwise.catalog.columns import Column
from pickwise.catalog.spans import spans
from pickwise.engine.index.bits import words_in_use, words_of
from pickwise.engine.index.groups import Groups
from pickwise.engine.index.product_set import ProductSet

_IN_CACHE = 40_000  # words up to which one pass for all sets beats a pass for each named list
_FEW = 12_000  # rows up to which a call for each set beats NumPy's overhead


class Tally:
    """For fixed, named lists of sets. They are stacked in one array, so that only the counted set's words are read."""

    def __init__(self, lists: Mapping[str, Sequence[ProductSet]]) -> None:
        ends = accumulate(map(len, lists.values()))
        self._runs = {name: slice(end - len(sets), end) for (name, sets), end in zip(lists.items(), ends, strict=True)}
        self._bits, self._stacked = {name: [each.bits for each in sets] for name, sets in lists.items()}, None
        sets = list(chain.from_iterable(lists.values()))
        if sets and (len(sets[0].layout) > _FEW or sets[0].layout.groups):
            self._stacked, self._bits = np.array([words_of(each.bits) for each in sets]), {}

    def count(self, products: ProductSet, names: Collection[str]) -> dict[str, list[int]]:
        """Return a count for each set in the named lists."""
        if self._stacked is None:
            own = repeat(products.bits)
            return {name: [*map(count_and, own, self._bits[name])] for name in names}
        words = words_of(products.bits)
        in_use = words_in_use(words)
        chosen = None if len(in_use) > 0.7 * len(words) else in_use  # picking so many costs more than reading all
        if len(in_use) * len(self._stacked) < _IN_CACHE:
            counts = _count(self._stacked, words, chosen, products.layout.groups)
            return {name: counts[self._runs[name]] for name in names}
        return {name: _count(self._stacked[self._runs[name]], words, chosen, products.layout.groups) for name in names}


def _count(stacked: Array, words: Array, chosen: Array | None, groups: Groups | None) -> list[int]:
    """Count what each row of `stacked` shares with `words`, which are 0 outside those `chosen`."""
    if chosen is None:
        common = stacked & words
    else:
        common = stacked.take(chosen, 1)
        common &= words.take(chosen)
    if groups:
        common = groups.one_bit_each(common, slice(None) if chosen is None else chosen)
    totals = np.add.reduce(np.bitwise_count(common), 1, np.uint32)
    if groups and groups.small_words < len(words):
        totals = totals + groups.count_large(stacked[:, groups.small_words :] & words[groups.small_words :])
    counts: list[int] = totals.tolist()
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
