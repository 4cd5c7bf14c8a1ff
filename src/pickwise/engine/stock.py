"""The catalog laid out for speed.

Products with like scores are put side by side. The best score in each word of 64 rows then says much about all of
them, and ranking can pass over most words unread.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from bitarray.util import count_and

from pickwise.catalog.arrow import Array
from pickwise.catalog.columns import Column
from pickwise.catalog.table import in_parallel
from pickwise.engine.bits import WORD, Bits, Selection, pack, words_of
from pickwise.engine.groups import Groups
from pickwise.engine.scores import is_static, score_rows, static_scores
from pickwise.knowledge_base.model import KnowledgeBase, Scoring

SCORE_ALL = 1500  # products up to which bounds cost more than they save
_WORTH_BLOCKS = 20_000  # rows
_LOOSE = 0.1  # by how much a word's ceiling may lie above a block's, on average
_KEY_BITS = 16  # NumPy sorts keys this short in linear time


class Scale(NamedTuple):
    """A comparable attribute, ready for measuring distances."""

    column: Column
    spread: float  # the distance at which closeness is one half
    lowest: Array  # by word
    highest: Array


class Blocks(NamedTuple):
    """The rows again, 64 of like scores to a block, for where a product's unlike variants have to share a word."""

    rows: Array
    ceilings: Array
    first_positions: Array


class Stock:
    def __init__(self, kb: KnowledgeBase) -> None:
        products = kb.products
        dimensions, size = list(filter(is_static, kb.utility.values())), len(products.catalog)
        static = in_parallel(lambda dimension: static_scores(dimension, products), dimensions, size)
        near = [
            question.attribute.name
            for question in kb.questions.values()
            if question.match == "near" and question.attribute
        ]
        ranks = [
            score_rows(Scoring(name, "higher"), products.catalog.columns[name], products.available) for name in near
        ]
        keys = _interleaved([*static, *ranks], size)
        groups = products.catalog.groups
        self.groups = None if groups is None or groups.max() + 1 == len(groups) else Groups(groups, keys)
        self.is_in_order = len(keys) <= SCORE_ALL and self.groups is None
        if self.groups:
            rows = self.groups.rows
        else:
            order = np.arange(len(keys)) if self.is_in_order else np.argsort(keys, kind="stable")
            rows = np.append(order, np.full(-len(order) % WORD, -1))

        self.catalog = products.catalog.arranged(rows)
        self.columns = self.catalog.columns
        self._as_read = products.catalog.columns  # without padding
        self.positions = self.catalog.positions
        self.first_positions = self.positions.reshape(-1, WORD).min(axis=1)
        self.available = pack(products.available.take(self.positions) & (rows >= 0))
        self.static_names = tuple(dimension.name for dimension in dimensions)
        self.static = np.empty((len(rows), len(static)))
        self.static_ceilings = np.empty((len(rows) // WORD, len(static)))
        in_parallel(lambda job: self._lay_out(*job), enumerate(static), size)
        self.blocks = self._blocks(keys) if self.groups and static and size > _WORTH_BLOCKS else None
        self.scale = cache(self._scale)

    def __len__(self) -> int:
        return len(self.positions)

    def count(self, bits: Bits) -> int:
        """Of products, however many variants each has."""
        return bits.count() if self.groups is None else self.groups.count(words_of(bits))

    def count_each(self, bits: Bits, total: int, selections: Sequence[Selection]) -> list[int]:
        """`total` is the count of `bits`."""
        count = count_and if self.groups is None else lambda first, second: self.count(first & second)
        return [total * each if isinstance(each, bool) else count(bits, each) for each in selections]

    def product_of(self, row: int) -> int:
        """The same number for all variants of a product."""
        return row if self.groups is None else int(self.groups.of_row[row])

    def apart_from(self, bits: Bits, rows: Iterable[int]) -> Bits:
        """Without those rows' products."""
        others = bits.copy()
        for row in rows:
            others[self.groups.span(row) if self.groups else row] = 0
        return others

    def _lay_out(self, at: int, scores: Array) -> None:
        self.static[:, at] = arranged = scores.take(self.positions)
        self.static_ceilings[:, at] = _ceilings(arranged)

    def _blocks(self, keys: Array) -> Blocks | None:
        """None where the words bound the scores about as well."""
        rows = np.argsort(keys.take(self.positions), kind="stable").astype(np.int32).reshape(-1, WORD)
        ceilings = np.column_stack([_ceilings(scores.take(rows)) for scores in self.static.T])
        if self.static_ceilings.mean() - ceilings.mean() < _LOOSE:
            return None
        return Blocks(rows, ceilings, self.positions.take(rows).min(axis=1))

    def _scale(self, attribute: str) -> Scale:
        column = self.columns[attribute].numeric
        numbers = column.values[:-1]
        spread = 1.0
        counts = np.bincount(self._as_read[attribute].numeric.codes, minlength=len(column.values))
        if len(numbers) > 1:
            below = counts[:-1].cumsum()
            low, high = numbers[below.searchsorted([0.1 * below[-1], 0.9 * below[-1]])]  # outliers flatten nothing
            spread = float(high - low or numbers[-1] - numbers[0]) / 4
        by_word = column.codes.reshape(-1, WORD)
        # The last code stands for missing. Shifted round to the first, it is the highest only where it is alone.
        shifted = np.where(by_word == len(numbers), 0, by_word + 1) if counts[-1] else by_word + 1
        highest = np.roll(column.values, 1).take(shifted.max(axis=1))
        return Scale(column, spread, column.values.take(by_word.min(axis=1)), highest)


def _ceilings(scores: Array) -> Array:
    highest: Array = scores.reshape(-1, WORD).max(axis=1) + 1e-14  # sums round variously
    return highest


def _interleaved(scores: list[Array], size: int) -> Array:
    """A Morton key: rows that are close in it are close in every score."""
    keys = np.zeros(size, np.uint16)
    scores = scores[:_KEY_BITS]
    for at, score in enumerate(scores):
        places = range(_KEY_BITS - 1 - at, -1, -len(scores))[:8]
        levels = np.arange(256)
        spread = sum(((levels >> (7 - bit)) & 1) << place for bit, place in enumerate(places))
        keys |= np.asarray(spread, np.uint16).take((score * 255).astype(np.uint8))
    return keys
