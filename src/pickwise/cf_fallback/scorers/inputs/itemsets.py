"""Apriori, a level at a time: pairs by a sparse product, longer itemsets by bit sets over the transactions."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.inputs.matrices import Matrix, in_blocks
from pickwise.errors import InputError

MAX_ITEMSETS = 500_000
MAX_CANDIDATES = 10_000_000  # of one length
MAX_SPLITS = 30_000_000  # ways of cutting the itemsets into a left and a right side
_MAX_WORDS = 3_000_000_000  # of bit sets, read for one length
_MAX_BYTES = 1_000_000_000
_CACHED_WORDS = 60_000  # of bit sets, compared at once so that they stay in the processor's cache


class SupportTooLow(InputError):
    def __init__(self, limit: str) -> None:
        super().__init__(f"The support is too low for this history: it passes the limit of {limit}. Raise it.")


class Level(NamedTuple):
    """The frequent itemsets of one length, in lexical order."""

    items: Array  # a row each, ascending
    counts: Array
    keys: Array  # the row of all but the last item in the level before, times the number of items, plus the last


class Itemsets:
    def __init__(self, transactions: Matrix, at_least: int, longest: int | None = None) -> None:
        """Find the sets of products that `at_least` rows of `transactions` hold. Items are indices into `columns`."""
        counts = np.bincount(transactions.indices, minlength=transactions.shape[1])
        frequent = np.flatnonzero(counts >= at_least)
        # The rarest first, which gives each itemset the fewest siblings to be joined with.
        self.columns = frequent[counts[frequent].argsort(kind="stable")]
        self._matrix, self._at_least, self._size = transactions[:, self.columns], at_least, len(frequent)
        numbers = np.arange(self._size)
        self.levels = [Level(numbers[:, None], counts[self.columns], numbers)]
        while len(self.levels[-1].keys) > 1 and len(self.levels) != longest:
            self._add_level(*(self._pairs() if len(self.levels) == 1 else self._longer()))

    def __len__(self) -> int:
        return sum(len(level.keys) for level in self.levels)

    def find(self, items: Array) -> Array:
        """Return each itemset's row in its level, or -1 if it is not frequent."""
        rows = items[:, 0]
        for level, item in zip(self.levels[1:], items.T[1:], strict=False):
            keys = rows * self._size + item
            rows = level.keys.searchsorted(keys)
            rows[level.keys.take(rows, mode="clip") != keys] = -1
        return rows

    def _add_level(self, parents: Array, last: Array, counts: Array) -> None:
        self._check_room(len(last))
        items = np.column_stack((self.levels[-1].items[parents], last))
        self.levels.append(Level(items, counts.astype(np.int64), parents * self._size + last))
        if sum(level.items.shape[0] << level.items.shape[1] for level in self.levels) > MAX_SPLITS:
            raise SupportTooLow(f"{MAX_SPLITS:,} possible rules")

    def _check_room(self, more: int) -> None:
        if len(self) + more > MAX_ITEMSETS:
            raise SupportTooLow(f"{MAX_ITEMSETS:,} frequent itemsets")

    def _pairs(self) -> tuple[Array, ...]:
        transposed, parts, found = self._matrix.T.tocsr(), [], 0
        for rows in in_blocks(self._size, self._size):
            block = (transposed[rows] @ self._matrix).tocoo()
            first, second = block.row.astype(np.int64) + rows.start, block.col.astype(np.int64)
            kept = np.flatnonzero((block.data >= self._at_least) & (first < second))
            self._check_room(found := found + len(kept))
            kept = kept[np.lexsort((second[kept], first[kept]))]
            parts.append((first[kept], second[kept], block.data[kept]))
        return tuple(map(np.concatenate, zip(*parts, strict=True)))

    def _longer(self) -> tuple[Array, ...]:
        parents, candidates = self._candidates()
        counts, found = np.zeros(len(parents), np.int64), 0
        for rows, block in self._supports(candidates):
            counts[rows] = block
            self._check_room(found := found + int(np.count_nonzero(block >= self._at_least)))
        kept = counts >= self._at_least
        return parents[kept], candidates[kept, -1], counts[kept]

    def _candidates(self) -> tuple[Array, Array]:
        """Join itemsets that differ in their last item, and keep those whose every subset is frequent."""
        level = self.levels[-1]
        families, rows = level.keys // self._size, np.arange(len(level.keys))
        later = families.searchsorted(families, "right") - rows - 1
        if later.sum() > MAX_CANDIDATES:
            raise SupportTooLow(f"{MAX_CANDIDATES:,} candidate itemsets of one length")
        parents = rows.repeat(later)
        siblings = np.arange(len(parents)) + (rows + 1 - (later.cumsum() - later))[parents]
        candidates = np.column_stack((level.items[parents], level.items[siblings, -1]))
        for left_out in range(candidates.shape[1] - 2):
            kept = self.find(np.delete(candidates, left_out, axis=1)) >= 0
            parents, candidates = parents[kept], candidates[kept]
        return parents, candidates

    def _supports(self, candidates: Array) -> Iterator[tuple[slice, Array]]:
        if not len(candidates):
            return
        is_used = np.bincount(candidates.ravel(), minlength=self._size) > 0
        matrix = self._matrix[:, np.flatnonzero(is_used)]
        cells = matrix[np.diff(matrix.indptr) >= candidates.shape[1]].tocoo()  # a shorter one holds no candidate
        words = cells.shape[0] // 64 + 1
        if candidates.size * words > _MAX_WORDS or cells.shape[1] * words * 8 > _MAX_BYTES:
            raise SupportTooLow(f"{_MAX_WORDS * 8 // 10**9} GB of bit sets to compare, or 1 GB to hold")
        bits = np.zeros((cells.shape[1], words), np.uint64)
        np.bitwise_or.at(bits, (cells.col, cells.row >> 6), np.uint64(1) << (cells.row & 63).astype(np.uint64))
        places, step = (is_used.cumsum() - 1)[candidates], _CACHED_WORDS // words + 1
        for start in range(0, len(places), step):
            first, *others = places[start : start + step].T
            shared = bits[first]
            for other in others:
                shared &= bits[other]
            yield slice(start, start + step), np.bitwise_count(shared).sum(axis=1, dtype=np.uint32)
