"""Scorers made by counting which products, or which shoppers, go together."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.features import Matrix
from pickwise.cf_fallback.scorers.protocol import Fitted
from pickwise.cf_fallback.space import in_blocks, strongest
from pickwise.training.log import Log

NEIGHBOURS = 150
_SHRINKAGE = 10.0  # in shoppers: a pair that few share is trusted less
_MAX_PRODUCTS = 20_000  # the most popular get neighbours; the rest have too few events to tell
_MAX_SHOPPERS = 100_000


def commonest(log: Log, count: int, at_least: int = 1) -> Array:
    shoppers = np.bincount(log.matrix.indices, minlength=log.size)
    products = np.argsort(-shoppers, kind="stable")[:count]
    kept: Array = np.sort(products[shoppers[products] >= at_least])
    return kept


def neighbour_table(
    log: Log, products: Array, block: Callable[[slice], Array], reason: str, count: int = NEIGHBOURS
) -> Fitted:
    """`block` gives some rows of the matrix of `products` by `products`."""
    width = max(1, min(count, len(products)))
    others, strengths = np.zeros((log.size, width), np.int32), np.zeros((log.size, width), np.float32)
    for rows in in_blocks(len(products), len(products)):
        values = block(rows)
        values[np.arange(len(values)), np.arange(rows.start, rows.stop)] = 0
        columns, strengths[products[rows]] = strongest(values, width)
        others[products[rows]] = products[columns]
    return Fitted("product neighbours", {"reason": reason}, {"others": others, "strengths": strengths})


def _pairs(left: Matrix, right: Matrix) -> Callable[[slice], Array]:
    transposed = left.T.tocsr()
    return lambda rows: (transposed[rows] @ right).toarray()


def _scaled_rows(matrix: Matrix, factors: Array) -> Matrix:
    return sparse.diags_array(factors.astype(np.float32)) @ matrix


def co_occurrence(log: Log, in_baskets: bool, half_life: float | None) -> Fitted | None:
    """The share of a product's baskets or histories that hold another. A long one says less about each pair."""
    matrix, products = log.baskets if in_baskets else log.matrix, commonest(log, _MAX_PRODUCTS, 2)
    if matrix is None:
        return None
    matrix = matrix[:, products]
    spread = _scaled_rows(matrix, 1 / np.sqrt(np.maximum(np.diff(matrix.indptr), 1)))
    totals, pairs = spread.sum(axis=0) + 1, _pairs(spread, matrix)
    lift = totals**-0.3
    if half_life:  # towards the products whose share of events has grown of late
        fresh = log.freshness(half_life)
        recent, ever = (
            np.bincount(log.products, weights, log.size)[products] for weights in (fresh / fresh.mean(), None)
        )
        lift = lift * np.sqrt((recent + 1) / (ever + 1))
    return neighbour_table(log, products, lambda rows: pairs(rows) * lift / totals[rows, None], "for_you")


def companions(log: Log) -> Fitted:
    """Only pairs that several shoppers share, and more than chance would have it: these are given as reasons."""
    products = commonest(log, _MAX_PRODUCTS, 2)
    liked = (log.matrix[:, products] == 1).astype(np.float32)
    totals, pairs = liked.sum(axis=0), _pairs(liked, liked)

    def block(rows: slice) -> Array:
        together, expected = pairs(rows), np.outer(totals[rows], totals)
        is_real = (together >= 2) & (together * liked.shape[0] > 1.2 * expected)
        likeness: Array = is_real * together / (np.sqrt(expected) + _SHRINKAGE)
        return likeness

    return neighbour_table(log, products, block, "bought_with", 40)


def item_neighbours(log: Log, centred: bool) -> Fitted | None:
    """Cosine; on centred ratings it is Pearson's."""
    products = commonest(log, _MAX_PRODUCTS, 2)
    matrix = (log.centred if centred else log.matrix)[:, products]
    if not matrix.count_nonzero():
        return None
    lengths, pairs = np.sqrt(matrix.multiply(matrix).sum(axis=0)), _pairs(matrix, matrix)
    return neighbour_table(
        log, products, lambda rows: pairs(rows) / (np.outer(lengths[rows], lengths) + _SHRINKAGE), "for_you"
    )


def nearest_by_words(log: Log) -> Fitted | None:
    """Where a profile of words finds what is a little like many of the customer's products, this finds their twins."""
    products = commonest(log, _MAX_PRODUCTS)
    words = log.space.features.words[products].T
    if not words.nnz:
        return None
    pairs = _pairs(words, words.tocsr())
    return neighbour_table(log, products, lambda rows: pairs(rows) ** 2, "resembles", 60)


def user_neighbours(log: Log, centred: bool, count: int) -> Fitted | None:
    users = [place for place, name in enumerate(log.names) if name[0] == "u"][-_MAX_SHOPPERS:]
    matrix = (log.centred if centred else log.matrix)[np.array(users, int)]
    if not matrix.count_nonzero():
        return None
    settings = {"users": [log.names[place][1:] for place in users], "centred": centred, "count": count}
    return Fitted(
        "user neighbours", settings, {"values": matrix.data, "products": matrix.indices, "starts": matrix.indptr}
    )


def next_product(log: Log, reach: int) -> Fitted | None:
    """What follows a product within `reach` steps of one shopper, the sooner the stronger."""
    products = commonest(log, _MAX_PRODUCTS, 2)
    order = np.sort(log.latest)
    order = order[np.argsort(log.shoppers[order], kind="stable")]
    shoppers, taken, strengths = log.shoppers[order], log.products[order], log.strengths[order]
    follows = sparse.csr_array((log.size, log.size), dtype=np.float32)
    for step in range(1, reach + 1):
        first = np.flatnonzero(shoppers[:-step] == shoppers[step:])
        weights = strengths[first + step] * (1 - step / (reach + 1))
        follows += sparse.csr_array((weights, (taken[first], taken[first + step])), follows.shape)
    if not follows.nnz:
        return None
    follows = (follows + 0.5 * follows.T)[products][:, products].tocsr()  # order within a sitting is loose
    totals = follows.sum(axis=1) + _SHRINKAGE
    return neighbour_table(
        log, products, lambda rows: follows[rows].toarray() / (totals[rows, None] ** 0.6 * totals**0.2), "follows"
    )
