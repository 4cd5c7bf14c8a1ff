"""Scores from 0 to 1 that can be had for a few rows, and bounded from above for whole words of rows."""

from collections.abc import Sequence
from functools import reduce
from operator import iadd
from typing import Protocol

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.engine.bits import WORD, Bits, Selection, flags_at, words_of
from pickwise.engine.stock import Scale, Stock


class Term(Protocol):
    def at(self, rows: Array) -> Array: ...

    def ceiling(self, words: Array) -> Array: ...


class Level:
    def __init__(self, score: float) -> None:
        self._score = score

    def at(self, rows: Array) -> Array:
        return np.full(len(rows), self._score)

    def ceiling(self, words: Array) -> Array:
        return self.at(words)


class Members:
    def __init__(self, bits: Bits) -> None:
        self._bits = bits

    def at(self, rows: Array) -> Array:
        return flags_at(self._bits, rows)

    def ceiling(self, words: Array) -> Array:
        is_any: Array = words_of(self._bits)[words] != 0
        return is_any


def members(selection: Selection) -> Term:
    return Level(float(selection)) if isinstance(selection, bool) else Members(selection)


class Listed:
    """A score given for every row."""

    def __init__(self, scores: Array) -> None:
        self._scores = scores

    def at(self, rows: Array) -> Array:
        return self._scores.take(rows)

    def ceiling(self, words: Array) -> Array:
        highest: Array = self._scores.reshape(-1, WORD)[words].max(axis=1)
        return highest


class Given:
    """Scores for just the rows that will be asked about."""

    def __init__(self, scores: Array) -> None:
        self._scores = scores

    def at(self, rows: Array) -> Array:
        return self._scores

    def ceiling(self, words: Array) -> Array:
        return np.ones(len(words))


class Closeness:
    """1 between `low` and `high`, a half at one spread from them, and 0 for a missing value."""

    def __init__(self, scale: Scale, low: float, high: float) -> None:
        self._scale, self._low, self._high = scale, low, high

    def at(self, rows: Array) -> Array:
        column = self._scale.column
        codes = column.codes.take(rows)
        if len(column.values) < len(rows):
            return self._score(column.values, column.values).take(codes)
        numbers = column.values.take(codes)
        return self._score(numbers, numbers)

    def ceiling(self, words: Array) -> Array:
        return self._score(self._scale.lowest[words], self._scale.highest[words])

    def _score(self, lowest: Array, highest: Array) -> Array:
        distance = np.maximum(lowest - self._high, self._low - highest)
        np.maximum(distance, 0, out=distance)
        distance += self._scale.spread
        scores: Array = np.fmax(self._scale.spread / distance, 0)
        return scores


class Static:
    """A weighted sum of the scores that no answer changes."""

    def __init__(self, stock: Stock, weights: Sequence[float]) -> None:
        self._stock, self.weights = stock, np.array(weights)

    def at(self, rows: Array) -> Array:
        return self.weighted(self._stock.static.take(rows, 0))

    def ceiling(self, words: Array) -> Array:
        return self.weighted(self._stock.static_ceilings.take(words, 0))

    def weighted(self, scores: Array) -> Array:
        # BLAS would wake its threads for a long product, which on a busy machine costs milliseconds.
        total: Array = scores.dot(self.weights) if scores.size < 50_000 else np.einsum("rd,d->r", scores, self.weights)
        return total


class Sum:
    def __init__(self, parts: Sequence[tuple[float, Term]]) -> None:
        self._parts = parts

    def at(self, rows: Array) -> Array:
        return reduce(iadd, (weight * term.at(rows) for weight, term in self._parts))

    def ceiling(self, words: Array) -> Array:
        return reduce(iadd, (weight * term.ceiling(words) for weight, term in self._parts))


class Best:
    def __init__(self, terms: Sequence[Term]) -> None:
        self._terms = terms

    def at(self, rows: Array) -> Array:
        return reduce(np.maximum, [term.at(rows) for term in self._terms])

    def ceiling(self, words: Array) -> Array:
        return reduce(np.maximum, [term.ceiling(words) for term in self._terms])


def weighted_mean(parts: Sequence[tuple[float, Term]]) -> Term:
    if len(parts) <= 1:
        return parts[0][1] if parts else Level(0.0)
    total = sum(weight for weight, _ in parts)
    return Sum([(weight / total, term) for weight, term in parts])


def mean(terms: Sequence[Term]) -> Term:
    return weighted_mean([(1.0, term) for term in terms])
