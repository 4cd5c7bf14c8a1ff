"""The products that a model scores: those it was trained on, then newer ones, which only content reaches."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.features import Features, Matrix
from pickwise.knowledge_base.model import KnowledgeBase

_MAX_NEW = 20_000  # the last in the catalog, where new products usually go
_MAX_PAIRS = 100_000_000
_RELATIVES = 10


class Space:
    def __init__(self, kb: KnowledgeBase, trained: Sequence[str], place_of: dict[str, int]) -> None:
        """`place_of` gives each id's position in today's catalog."""
        self.trained = len(trained)
        positions = np.array([place_of.get(product, -1) for product in trained], np.int64)
        is_new = kb.products.available.copy()
        is_new[positions[positions >= 0]] = False
        self.positions = np.concatenate((positions, np.flatnonzero(is_new)[-_MAX_NEW:]))
        self.size = len(self.positions)
        # By position. Products outside the space share one more number, which always scores 0.
        self.numbers = np.full(len(is_new) + 1, self.size, np.int32)
        self.numbers[self.positions] = np.arange(self.size)
        self.place_of = place_of
        self._trained_numbers = {product: number for number, product in enumerate(trained)}
        self.features = Features(kb.products, kb.history.text if kb.history else (), self.positions)

    def number_of(self, product: str) -> int | None:
        number = self._trained_numbers.get(product)
        if number is None and product in self.place_of:
            number = self.numbers.item(self.place_of[product])
        return None if number == self.size else number

    @cached_property
    def relatives(self) -> tuple[Array, Array]:
        """For the last new products: the trained ones most like each, and weights that sum to their mean likeness."""
        count = min(self.size - self.trained, _MAX_PAIRS // max(self.trained, 1))
        if not count:
            return np.empty((0, 1), np.int32), np.empty((0, 1), np.float32)
        rows = self.features.both
        others, likeness = strongest_products(rows[self.size - count :], rows[: self.trained].T.tocsr(), _RELATIVES)
        emphasis = likeness**4
        return others, emphasis * np.sqrt(likeness) / np.maximum(emphasis.sum(axis=1, keepdims=True), 1e-9)


def strongest(block: Array, count: int) -> tuple[Array, Array]:
    """For each row, the columns with the largest values and those values, the largest first."""
    count = min(count, block.shape[1])
    columns = block.argpartition(-count, axis=1)[:, -count:]
    values = np.take_along_axis(block, columns, axis=1)
    order = (-values).argsort(axis=1, kind="stable")
    columns, values = np.take_along_axis(columns, order, 1), np.take_along_axis(values, order, 1)
    return columns.astype(np.int32), values.astype(np.float32)


def in_blocks(rows: int, columns: int) -> list[slice]:
    """So that no product-by-product matrix is ever whole in memory."""
    step = max(1, 4_000_000 // max(columns, 1))
    return [slice(start, min(start + step, rows)) for start in range(0, rows, step)]


def strongest_products(left: Matrix, right: Matrix, count: int) -> tuple[Array, Array]:
    parts = [strongest((left[rows] @ right).toarray(), count) for rows in in_blocks(left.shape[0], right.shape[1])]
    return np.concatenate([columns for columns, _ in parts]), np.concatenate([values for _, values in parts])
