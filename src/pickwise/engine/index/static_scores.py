"""The scores that no answer changes, worked out once for every product."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array, tally
from pickwise.catalog.columns import Column
from pickwise.knowledge_base.model import Dimension, Products, Scoring
from pickwise.knowledge_base.rules.rows import rows_meeting
from pickwise.knowledge_base.rules.values import folded


class _Part(NamedTuple):
    scores: Array
    attribute: str | None = None  # the scores are by its codes or, without one, by row


class StaticScores(NamedTuple):
    """The mean of some scores. It is taken for one run of products at a time, which needs little memory."""

    parts: list[_Part]
    columns: Mapping[str, Column]

    def at(self, run: slice) -> Array:
        scores, *others = (
            scores[run].astype(float) if attribute is None else scores.take(self.columns[attribute].codes[run])
            for scores, attribute in self.parts
        )
        for other in others:
            scores += other
        if others:
            scores /= len(self.parts)
        return scores

    def in_order(self, rows: Array, columns: Mapping[str, Column]) -> "StaticScores":
        """Return the scores in the order of `rows`, which the `columns` have already."""
        parts = [_Part(part.scores[rows]) if part.attribute is None else part for part in self.parts]
        return StaticScores(parts, columns)


def static_scores(dimension: Dimension, products: Products) -> StaticScores:
    columns = products.catalog.columns
    if dimension.rule:
        return StaticScores([_Part(rows_meeting(dimension.rule.formula, columns, len(products.catalog)))], columns)
    return StaticScores([_scores(each, products) for each in dimension.scorings], columns)


def ranks_of(attribute: str, products: Products) -> StaticScores:
    """Return the share of all other products that have a lower value."""
    columns = products.catalog.columns
    by_code = _scores_by_code(Scoring(attribute, "higher"), columns[attribute], products.available)
    return StaticScores([_Part(by_code, attribute)], columns)


def _scores(scoring: Scoring, products: Products) -> _Part:
    """With categories, a product is held only against the others of its own."""
    column = products.catalog.columns[scoring.attribute]
    if products.categories is None or not isinstance(scoring.scale, str):
        return _Part(_scores_by_code(scoring, column, products.available), scoring.attribute)
    column = column.numeric
    return _Part(_shares(scoring.scale, *products.categories.standings(column)) * column.known.take(column.codes))


def _shares(scale: str, lower: Array, equal: Array, total: Array) -> Array:
    """Return the share of the others that are worse, with ties counting half. One that has no others scores 1."""
    worse = lower if scale == "higher" else total - lower - equal
    return np.where(total > 1, (worse + (equal - 1) / 2) / np.maximum(total - 1, 1), 1).clip(0, 1)


def _scores_by_code(scoring: Scoring, column: Column, available: Array) -> Array:
    """Score each distinct value once. `higher` and `lower` give the share of other products that are worse."""
    if isinstance(scoring.scale, str):
        counts = column.counts if available.all() else tally(column.codes[available], len(column.values))
        numeric = replace(column, codes=np.arange(len(column.values))).numeric  # with a row for each code
        equal = np.bincount(numeric.codes, counts, len(numeric.values))[:-1]
        by_code = np.append(_shares(scoring.scale, equal.cumsum() - equal, equal, equal.sum()), 0).take(numeric.codes)
    elif column.kind == "number":
        places, points = zip(*sorted(scoring.scale.items()), strict=True)
        by_code = np.append(np.interp(column.values[:-1], places, points), 0)
    else:
        lookup = {folded(value): points for value, points in scoring.scale.items()}
        cells = (cell if isinstance(cell, tuple) else (cell,) for cell in column.values)
        by_code = np.array([max((lookup.get(folded(item), 0) for item in cell), default=0) for cell in cells], float)
    return by_code
