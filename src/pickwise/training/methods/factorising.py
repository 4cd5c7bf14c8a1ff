"""Scorers that factorise or invert the matrix of shoppers by products."""

import warnings
from typing import Any

import numpy as np
from scipy import linalg, sparse

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.features import Matrix
from pickwise.cf_fallback.scorers.protocol import Fitted
from pickwise.training.log import Log
from pickwise.training.methods.counting import commonest, neighbour_table

_EASE_PRODUCTS = 3500  # the inverse is dense, and its time grows with the cube
_FACTORS = 64


def _several(matrix: Matrix) -> Matrix:
    """A shopper with one product links it to nothing."""
    return matrix[np.flatnonzero(np.diff(matrix.indptr) > 1)]


def svd(log: Log, factors: int) -> Fitted | None:
    from sklearn.utils.extmath import randomized_svd

    matrix = _several(log.matrix)
    if min(matrix.shape) <= factors:
        return None
    products = randomized_svd(matrix, factors, n_iter=3, random_state=0)[2]
    return Fitted("factors", {}, {"factors": np.ascontiguousarray(products.T, np.float32)})


def _fit_implicit(kind: Any, matrix: Matrix, **settings: Any) -> Array | None:
    if not matrix.nnz:
        return None
    with warnings.catch_warnings(action="ignore"):  # it advises on BLAS threads, which training has set
        model = kind(random_state=0, **settings)
        model.fit(sparse.csr_matrix(matrix), show_progress=False)
    return np.asarray(model.item_factors, np.float32)


def als(log: Log, confidence: float, regularization: float) -> Fitted | None:
    from implicit.cpu.als import AlternatingLeastSquares

    factors = _fit_implicit(
        AlternatingLeastSquares, _several(log.matrix), factors=min(_FACTORS, log.size), alpha=confidence,
        regularization=regularization, iterations=8, num_threads=1,
    )  # fmt: skip
    settings = {"confidence": confidence, "regularization": regularization}
    return None if factors is None else Fitted("factors", settings, {"factors": factors})


def ease(log: Log, regularization: float) -> Fitted | None:
    """Steck, 2019, on the most popular products."""
    products = commonest(log, _EASE_PRODUCTS, 3)
    matrix = _several(log.matrix[:, products])
    if not matrix.nnz:
        return None
    if matrix.shape[0] < len(products) / 2:  # Woodbury's identity inverts the smaller side
        rows = matrix.toarray()
        inner = linalg.solve(rows @ rows.T + regularization * np.eye(len(rows), dtype=np.float32), rows, assume_a="pos")
        inverse = np.eye(len(products), dtype=np.float32) - rows.T @ inner
    else:
        gram = (matrix.T @ matrix).toarray() + regularization * np.eye(len(products), dtype=np.float32)
        inverse = linalg.inv(gram, overwrite_a=True, check_finite=False)
    diagonal = inverse.diagonal().copy()
    return neighbour_table(log, products, lambda block: -inverse[block] / diagonal, "for_you", 300)


def embeddings(log: Log) -> Fitted | None:
    """Shoppers, keywords and products in one space, trained against sampled negatives (BPR; Rendle et al., 2009)."""
    from implicit.cpu.bpr import BayesianPersonalizedRanking

    products = commonest(log, 20_000, 2)
    keywords = (log.space.features.words[: log.size].T > 0).astype(np.float32)
    matrix = _several(sparse.vstack([(log.matrix == 1).astype(np.float32), keywords], format="csr")[:, products])
    # One thread, as more would race and give another model each time.
    vectors = _fit_implicit(
        BayesianPersonalizedRanking, matrix, factors=31, learning_rate=0.05, iterations=30, num_threads=1
    )
    if vectors is None:
        return None
    vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return neighbour_table(log, products, lambda rows: np.maximum(vectors[rows] @ vectors.T, 0) ** 3, "for_you", 50)
