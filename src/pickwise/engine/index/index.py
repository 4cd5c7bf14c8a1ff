"""The catalog, laid out for filtering and ranking."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial

import numpy as np

from pickwise.catalog.arrow import Array, looked_up
from pickwise.catalog.table import in_parallel, in_runs
from pickwise.engine.index.bits import WORD, by_word, pack
from pickwise.engine.index.blocks import blocks_for, ceilings_of
from pickwise.engine.index.favourites import favourite_slots, scores_at
from pickwise.engine.index.layout import Layout
from pickwise.engine.index.product_set import ProductSet
from pickwise.engine.index.ranking import NEARNESS_STEPS, Order, best_slots, keys_of, leaders
from pickwise.engine.index.rule_sets import RuleSets
from pickwise.engine.index.scores import BySlot, Closeness, Rank, Scale, Score, Static, StaticPart
from pickwise.engine.index.static_scores import StaticScores, ranks_of, static_scores
from pickwise.knowledge_base.model import Attribute, KnowledgeBase, Wish
from pickwise.knowledge_base.rules.tree import Test


class Index:
    def __init__(self, kb: KnowledgeBase) -> None:
        products, catalog = kb.products, kb.products.catalog
        dimensions = [dimension for dimension in kb.utility.values() if dimension.is_static]
        static = in_parallel(lambda dimension: static_scores(dimension, products), dimensions, len(catalog))
        # Nearness to a wished number is bounded well only where like numbers lie together.
        wished = [each.attribute for each in kb.questions.values() if each.ranks and each.match.sense]
        ranks = [ranks_of(each.name, products) for each in filter(None, wished)]
        self._layout = layout = Layout(len(catalog), [*static, *ranks], catalog.groups)
        rows = layout.rows
        columns = in_parallel(lambda column: column.take(rows), catalog.columns.values(), len(catalog))
        self._catalog, self._columns = catalog, dict(zip(catalog.columns, columns, strict=True))
        self._static = np.empty((len(layout), len(static)))
        self._static_ceilings = np.empty((len(layout) // WORD, len(static)))
        in_runs(partial(self._lay_out, [each.in_order(rows, self._columns) for each in static]), len(layout))
        self._scale, self.rank = cache(self._make_scale), cache(self._make_rank)
        self.available = ProductSet(pack(looked_up(products.available, rows) & layout.is_filled), layout, True)
        self.nothing = ProductSet(self.available.bits ^ self.available.bits, layout, False)
        self.rules = RuleSets(self._columns, self.available, self.nothing)
        self._static_names = [dimension.name for dimension in dimensions]
        self.static_scores = lru_cache(4096)(self._static_scores)
        self._blocks = blocks_for(layout, self._static, self._static_ceilings)

    def warm(self, attributes: Sequence[Attribute], tests: Sequence[Test]) -> None:
        """Build now what comparing these attributes, and judging these tests, would first have to build."""
        for each in attributes:
            column = self._columns[each.name]
            _ = column.has_gaps
            if each.is_ordered:
                self._scale(each.name)
            if each.kind in ("text", "list"):
                column.codes_holding("")
            if each.kind == "list":
                _ = column.lengths
        for name, operator, _other in filter(None, (test.attribute_first for test in tests)):
            if operator in ("holds", "lacks") and self._columns[name].kind == "text":
                self._columns[name].codes_containing("")

    def where(self, is_wanted: Array) -> ProductSet:
        """Return the available products among the rows that are marked."""
        return ProductSet(pack(is_wanted.take(self._layout.rows)) & self.available.bits, self._layout)

    def by_row(self, scores: Array) -> Score:
        return BySlot(scores.take(self._layout.rows))

    def overlap(self, attribute: str, items: Sequence[str]) -> Score:
        """Return the share of items that each product's list has in common with these (Jaccard's index)."""
        column = self._columns[attribute]
        shared = np.bincount(np.concatenate(list(map(column.codes_holding, items))), minlength=len(column.values))
        return BySlot(looked_up(shared / (column.lengths + len(items) - shared), column.codes))

    def closeness(self, attribute: str, low: float, high: float, spread: float = 0) -> Score:
        """Return how close each product's value, or its place in the attribute's order, comes to a range.

        At a distance of `spread` it is one half. Without one, the whole catalog sets that distance.
        """
        scale = self._scale(attribute)
        return Closeness(scale._replace(spread=spread) if spread else scale, low, high)

    def static(self, weights: Mapping[str, float]) -> Score:
        """Return the weighted sum of the dimensions that no answer changes."""
        in_order = np.array([weights.get(name, 0.0) for name in self._static_names])
        return Static(self._static, self._static_ceilings, self._blocks, in_order)

    def dimension(self, name: str) -> Score:
        """Return the score in one dimension that no answer changes."""
        return StaticPart(self._static, self._static_ceilings, self._static_names.index(name))

    def table_of(self, parts: Sequence[Score], rows: Array | list[int]) -> Array:
        """Return a row for each part, with a column for each of the products."""
        return scores_at(parts, self._layout.slots.take(rows))

    def favourites(self, products: ProductSet, parts: Sequence[Score], weights: Array) -> Array:
        """Return some rows in the catalog's order, among them the best for each weighting of the parts."""
        return np.sort(self._layout.rows_at(favourite_slots(products, parts, weights)))

    def variants_of(self, row: int) -> Array:
        """Return the rows of a row's product, available or not."""
        groups = self._layout.groups
        return groups.variants(self._layout.slots.item(row)) if groups else np.array([row])

    def scores_of(self, score: Score, rows: Array | list[int]) -> Array:
        return score.at(self._layout.slots.take(rows))

    def best(self, products: ProductSet, order: Order, top: int) -> list[int]:
        """Return the rows of the best products, best first, with one variant of each."""
        rows: list[int] = self._layout.rows.take(best_slots(products, order, top)).tolist() if top else []
        return rows

    def in_order(self, rows: list[int], order: Order) -> list[int]:
        """Return a few rows, best first."""
        keys = dict(zip(rows, order.at(self._layout.slots.take(rows)).tolist(), strict=True)) if rows else {}
        return sorted(rows, key=lambda row: (-keys[row], row))

    def best_among(self, rows: Array, scores: Array, flags: Array, nearness: Score | None, top: int) -> list[int]:
        """Do as `best` does, for rows whose scores and flags are handed in."""
        slots = self._layout.slots.take(rows)
        keys = keys_of(scores, flags, nearness and nearness.at(slots))
        best: list[int] = rows.take(leaders(self._layout, slots, keys, top)).tolist()
        return best

    def _static_scores(self, row: int) -> dict[str, float]:
        """Return a row's score in each dimension that no answer changes. The caller must not change it."""
        return dict(zip(self._static_names, self._static[self._layout.slots.item(row)].tolist()))

    def _lay_out(self, static: list[StaticScores], slots: slice) -> None:
        """Fill in the scores for some whole words of slots."""
        words = slice(slots.start // WORD, slots.stop // WORD)
        for at, scores in enumerate(static):
            self._static[slots, at] = by_slot = scores.at(slots)
            self._static_ceilings[words, at] = ceilings_of(by_slot)

    def _make_rank(self, wish: Wish) -> Score:
        """Return a nearness that puts the products in the order of an attribute, with missing values last."""
        column = self._columns[wish.attribute].numeric
        steps = np.arange(1, len(column.values)) / NEARNESS_STEPS
        by_code = np.append(steps if wish.direction == "more" else steps[::-1], 0)
        return Rank(column.codes, by_code, by_word(np.maximum, looked_up(by_code, column.codes)))

    def _make_scale(self, attribute: str) -> Scale:
        column = self._columns[attribute].numeric
        numbers, spread = column.values[:-1], 1.0
        counts = self._catalog.columns[attribute].numeric.counts
        if len(numbers) > 1:
            below = counts[:-1].cumsum()
            low, high = numbers[below.searchsorted([0.1 * below[-1], 0.9 * below[-1]])]  # outliers flatten nothing
            spread = float(high - low or numbers[-1] - numbers[0]) / 4
        codes = column.codes
        # The last code stands for missing. Shifted round to the first, it is the highest only where it is alone.
        shifted = np.where(codes == len(numbers), 0, codes + 1) if counts[-1] else codes + 1
        highest = np.roll(column.values, 1).take(by_word(np.maximum, shifted))
        return Scale(column, spread, column.values.take(by_word(np.minimum, codes)), highest)
