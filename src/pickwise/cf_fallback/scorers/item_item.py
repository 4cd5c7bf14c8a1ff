"""Scorers that pass a customer's liking for each product on to that product's neighbours."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from scipy import sparse

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.base import Fitted, Reason, ReasonKind, Scorer
from pickwise.cf_fallback.scorers.inputs.dataset import Dataset
from pickwise.cf_fallback.scorers.inputs.matrices import (
    Matrix,
    in_blocks,
    largest,
    linking_rows,
    scaled_rows,
)
from pickwise.cf_fallback.scorers.inputs.profile import Profile

SHRINKAGE = 10.0  # in shoppers: a pair that few share is trusted less
_EASE_PRODUCTS = 3500  # the inverse is dense, and its time grows with the cube

Blocks: TypeAlias = Callable[[slice], Array]  # gives some rows of a product-by-product matrix


class ItemItem(Scorer):
    """Scores from a `neighbour_table`. Subclasses differ only in how they fit it."""

    reason_kind: ReasonKind = "for_you"

    def score(self, profile: Profile) -> Array:
        _, neighbours, strengths, weights = self._neighbours(profile)
        return np.bincount(neighbours.ravel(), (strengths * weights[:, None]).ravel(), self.index.size)

    def reason(self, profile: Profile, product: int) -> Reason | None:
        own, neighbours, strengths, weights = self._neighbours(profile)
        passed = (strengths * (neighbours == product)).sum(axis=1) * weights
        if not (passed > 0).any():
            return None
        return Reason(self.reason_kind, None if self.reason_kind == "for_you" else int(own[passed.argmax()]))

    def _neighbours(self, profile: Profile) -> tuple[Array, Array, Array, Array]:
        """Return the customer's trained products, their rows of the table, and their weights."""
        is_trained, table = profile.products < self.index.trained, self.fitted.arrays
        own, weights = profile.products[is_trained], profile.weights(self.fade_after)[is_trained]
        return own, table["others"].take(own, 0), table["strengths"].take(own, 0), weights


def neighbour_table(size: int, products: Array, similarities: Blocks, count: int = 150) -> Fitted:
    """Keep the `count` most similar others for each of `products`. The rest of the `size` rows stay empty."""
    width = max(1, min(count, len(products)))
    others, strengths = np.zeros((size, width), np.int32), np.zeros((size, width), np.float32)
    for rows in in_blocks(len(products), len(products)):
        block = similarities(rows)
        np.fill_diagonal(block[:, rows], 0)
        columns, strengths[products[rows]] = largest(block, width)
        others[products[rows]] = products[columns]
    return Fitted({}, {"others": others, "strengths": strengths})


def pair_sums(left: Matrix, right: Matrix) -> Blocks:
    """Return `left.T @ right`, to be computed a block at a time."""
    transposed = left.T.tocsr()
    return lambda rows: (transposed[rows] @ right).toarray()


class CoOccurrence(ItemItem):
    """The share of a product's baskets or histories that hold another. A long one says less about each pair."""

    name = "co-occurrence"
    grid = (
        {"in_baskets": False, "half_life": None},
        {"in_baskets": True, "half_life": None},
        {"in_baskets": True, "half_life": 0.1},
    )
    weight_if_known = 0.3

    @classmethod
    def fit(cls, data: Dataset, in_baskets: bool, half_life: float | None) -> Fitted | None:
        matrix, products = data.baskets if in_baskets else data.matrix, data.commonest()
        if matrix is None:
            return None
        matrix = matrix[:, products]
        damped = scaled_rows(matrix, 1 / np.sqrt(np.maximum(np.diff(matrix.indptr), 1)))
        totals, pairs = damped.sum(axis=0) + 1, pair_sums(damped, matrix)
        lift = totals**-0.3  # or the best sellers would be every product's neighbours
        if half_life:  # favours the products whose share of events has grown of late
            fresh = data.freshness(half_life)
            recent, ever = np.bincount(data.products, fresh / fresh.mean()), np.bincount(data.products)
            lift = lift * np.sqrt((recent + 1) / (ever + 1))[products]
        return neighbour_table(data.size, products, lambda rows: pairs(rows) * lift / totals[rows, None])


class ItemNeighbours(ItemItem):
    """The cosine between two products' shoppers. On centred ratings, that is Pearson's correlation."""

    name = "item neighbours"
    grid = ({"centred": False}, {"centred": True})
    weight_if_known = 0.5

    @classmethod
    def fit(cls, data: Dataset, centred: bool) -> Fitted | None:
        products = data.commonest()
        matrix = (data.centred if centred else data.matrix)[:, products]
        if not matrix.count_nonzero():
            return None
        norms, pairs = np.sqrt(matrix.multiply(matrix).sum(axis=0)), pair_sums(matrix, matrix)
        return neighbour_table(data.size, products, lambda at: pairs(at) / (np.outer(norms[at], norms) + SHRINKAGE))


class NextProduct(ItemItem):
    """What follows a product within `reach` steps of one shopper, the sooner the stronger."""

    name = "next product"
    grid = ({"reach": 3}, {"reach": 30})
    reason_kind = "follows"

    @classmethod
    def fit(cls, data: Dataset, reach: int) -> Fitted | None:
        products, order = data.commonest(), np.sort(data.strongest_events)
        order = order[np.argsort(data.shoppers[order], kind="stable")]
        numbers = np.full(data.size, -1, np.int32)
        numbers[products] = np.arange(len(products))
        shoppers, taken, strengths = data.shoppers[order], numbers[data.products[order]], data.strengths[order]
        follows, is_common = sparse.csr_array((len(products), len(products)), dtype=np.float32), taken >= 0
        for step in range(1, reach + 1):
            first = np.flatnonzero((shoppers[:-step] == shoppers[step:]) & is_common[:-step] & is_common[step:])
            weights = strengths[first + step] * (1 - step / (reach + 1))
            follows += sparse.csr_array((weights, (taken[first], taken[first + step])), follows.shape)
        if not follows.nnz:
            return None
        precedes = follows.T.tocsr()
        precedes.data *= 0.5  # order within a sitting is loose
        totals = follows.sum(axis=1) + precedes.sum(axis=1) + SHRINKAGE

        def shares(rows: slice) -> Array:
            return np.asarray((follows[rows] + precedes[rows]).toarray() / (totals[rows, None] ** 0.6 * totals**0.2))

        return neighbour_table(data.size, products, shares)


class EASE(ItemItem):
    """A ridge regression of each product on all the others (Steck, 2019)."""

    name = "EASE"
    grid = ({"regularization": 60.0}, {"regularization": 400.0})

    @classmethod
    def fit(cls, data: Dataset, regularization: float) -> Fitted | None:
        from scipy import linalg

        products = data.commonest(_EASE_PRODUCTS, at_least=3)
        matrix = linking_rows(data.matrix[:, products])
        if not matrix.nnz:
            return None
        if matrix.shape[0] < len(products) / 2:  # Woodbury's identity inverts the smaller side
            rows = matrix.toarray()
            gram = rows @ rows.T + regularization * np.eye(len(rows), dtype=np.float32)
            inverse = np.eye(len(products), dtype=np.float32) - rows.T @ linalg.solve(gram, rows, assume_a="pos")
        else:
            gram = (matrix.T @ matrix).toarray() + regularization * np.eye(len(products), dtype=np.float32)
            inverse = linalg.inv(gram, overwrite_a=True, check_finite=False)
        diagonal = inverse.diagonal().copy()
        return neighbour_table(data.size, products, lambda block: -inverse[block] / diagonal, 300)
