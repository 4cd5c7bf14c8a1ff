"""The scores that no answer changes, worked out once for every product."""

from typing import NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.catalog.columns import Column
from pickwise.knowledge_base.model import Dimension, Products, Scoring
from pickwise.knowledge_base.rules.rows import rows_meeting
from pickwise.knowledge_base.rules.values import folded


class _Part(NamedTuple):
    scores: Array
    codes: Array | None = None  # by row, into `scores`; without them, the scores are by row

    def at(self, rows: Array | slice) -> Array:
        return self.scores[rows].astype(float) if self.codes is None else self.scores.take(self.codes[rows])


class StaticScores(NamedTuple):
    """The mean of some scores, which is taken only for the rows that are asked for."""

    parts: list[_Part]

    def at(self, rows: Array | slice) -> Array:
        scores, *others = (part.at(rows) for part in self.parts)
        for other in others:
            scores += other
        if others:
            scores /= len(self.parts)
        return scores


def static_scores(dimension: Dimension, products: Products) -> StaticScores:
    catalog = products.catalog
    if dimension.rule:
        return StaticScores([_Part(rows_meeting(dimension.rule.formula, catalog.columns, len(catalog)))])
    return StaticScores([_scores(each, products) for each in dimension.scorings])


def ranks_of(attribute: str, products: Products) -> StaticScores:
    """Return the share of all other products that have a lower value."""
    column = products.catalog.columns[attribute]
    return StaticScores([_scores_by_code(Scoring(attribute, "higher"), column, products.available)])


def _scores(scoring: Scoring, products: Products) -> _Part:
    """With categories, a product is held only against the others of its own."""
    column = products.catalog.columns[scoring.attribute]
    if products.categories is None or not isinstance(scoring.scale, str):
        return _scores_by_code(scoring, column, products.available)
    column = column.numeric
    return _Part(_shares(scoring.scale, *products.categories.standings(column)) * column.known.take(column.codes))


def _shares(scale: str, lower: Array, equal: Array, total: Array) -> Array:
    """Return the share of the others that are worse, with ties counting half. One that has no others scores 1."""
    worse = lower if scale == "higher" else total - lower - equal
    return np.where(total > 1, (worse + (equal - 1) / 2) / np.maximum(total - 1, 1), 1).clip(0, 1)


def _scores_by_code(scoring: Scoring, column: Column, available: Array) -> _Part:
    """Score each distinct value once. `higher` and `lower` give the share of other products that are worse."""
    if isinstance(scoring.scale, str):
        column = column.numeric
        counts = (
            column.counts if available.all() else np.bincount(column.codes[available], minlength=len(column.values))
        )
        equal = counts[:-1]
        by_code = np.append(_shares(scoring.scale, equal.cumsum() - equal, equal, equal.sum()), 0)
    elif column.kind == "number":
        places, points = zip(*sorted(scoring.scale.items()), strict=True)
        by_code = np.append(np.interp(column.values[:-1], places, points), 0)
    else:
        lookup = {folded(value): points for value, points in scoring.scale.items()}
        cells = (cell if isinstance(cell, tuple) else (cell,) for cell in column.values)
        by_code = np.array([max((lookup.get(folded(item), 0) for item in cell), default=0) for cell in cells], float)
    return _Part(by_code, column.codes)
