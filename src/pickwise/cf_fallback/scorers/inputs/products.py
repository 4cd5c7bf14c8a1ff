"""Numbers the products that a model scores: first those it was trained on, then the rest of today's catalog."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.inputs.features import Features
from pickwise.cf_fallback.scorers.inputs.matrices import in_blocks, largest
from pickwise.knowledge_base.model import KnowledgeBase

_MAX_NEW = 20_000  # the last in the catalog, where new products usually go
_MAX_PAIRS = 100_000_000  # of a new product and a trained one, to be compared
_RELATIVES = 10


class ProductIndex:
    def __init__(self, kb: KnowledgeBase, trained: Sequence[str], position_of: dict[str, int]) -> None:
        """`position_of` gives each id's position in today's catalog."""
        self.trained = len(trained)
        positions = np.array([position_of.get(product, -1) for product in trained], np.int64)
        is_new = kb.products.available.copy()
        is_new[positions[positions >= 0]] = False
        self.positions = np.concatenate((positions, np.flatnonzero(is_new)[-_MAX_NEW:]))  # -1 for one that has left
        self.size = len(self.positions)
        # The number for each catalog position. Products outside the index share one more number, which always scores 0.
        self.numbers = np.full(len(is_new) + 1, self.size, np.int32)
        self.numbers[self.positions] = np.arange(self.size)
        self.position_of = position_of
        self._trained_numbers = {product: number for number, product in enumerate(trained)}
        self.features = Features(kb.products, kb.history.text if kb.history else (), self.positions)

    def number_of(self, product: str) -> int | None:
        number = self._trained_numbers.get(product)
        if number is None and product in self.position_of:
            number = self.numbers.item(self.position_of[product])
        return None if number == self.size else number

    @cached_property
    def relatives(self) -> tuple[Array, Array]:
        """For each of the last new products, the most similar trained ones, and weights that sum to their likeness."""
        count = min(self.size - self.trained, _MAX_PAIRS // max(self.trained, 1))
        if not count:
            return np.empty((0, 1), np.int32), np.empty((0, 1), np.float32)
        rows = self.features.both
        new, trained = rows[self.size - count :], rows[: self.trained].T.tocsr()
        blocks = [largest((new[block] @ trained).toarray(), _RELATIVES) for block in in_blocks(count, self.trained)]
        others, likeness = map(np.concatenate, zip(*blocks, strict=True))
        emphasis = likeness**4
        return others, emphasis * np.sqrt(likeness) / np.maximum(emphasis.sum(axis=1, keepdims=True), 1e-9)


def catalog_positions(kb: KnowledgeBase) -> dict[str, int]:
    return {product: at for at, product in enumerate(kb.products.catalog.all_ids())}
