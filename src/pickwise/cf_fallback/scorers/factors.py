"""Scorers that factorise the matrix of shoppers by products."""

import warnings
from typing import Any

import numpy as np
from scipy import sparse

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.base import Fitted, Reason, Scorer
from pickwise.cf_fallback.scorers.inputs.dataset import Dataset
from pickwise.cf_fallback.scorers.inputs.matrices import (
    Matrix,
    linking_rows,
)
from pickwise.cf_fallback.scorers.inputs.profile import Profile
from pickwise.cf_fallback.scorers.item_item import ItemItem, neighbour_table


class _Factors(Scorer):
    """Only products' factors are stored. A customer's come from their events, so that a new event counts at once."""

    def prepare(self) -> None:
        self._factors = np.pad(self.fitted.arrays["factors"], ((0, self.index.size - self.index.trained), (0, 0)))

    def score(self, profile: Profile) -> Array:
        taste = self._fold_in(self._factors.take(profile.products, 0), profile.weights(self.fade_after))
        return np.asarray(self._factors @ taste.astype(np.float32))

    def reason(self, profile: Profile, product: int) -> Reason | None:
        return Reason("for_you") if len(profile.products) else None

    def _fold_in(self, own: Array, weights: Array) -> Array:
        """Return the customer's factors, given those of their products."""
        return np.asarray(weights @ own)


class SVD(_Factors):
    name = "SVD"
    grid = ({"factors": 8}, {"factors": 24}, {"factors": 64})

    @classmethod
    def fit(cls, data: Dataset, factors: int) -> Fitted | None:
        from sklearn.utils.extmath import randomized_svd

        matrix = linking_rows(data.matrix)
        if min(matrix.shape) <= factors:
            return None
        products = randomized_svd(matrix, factors, n_iter=3, random_state=0)[2]
        return Fitted({}, {"factors": np.ascontiguousarray(products.T, np.float32)})


class ALS(_Factors):
    """Alternating least squares for implicit feedback (Hu, Koren and Volinsky, 2008)."""

    name = "ALS"
    grid = ({"confidence": 3.0, "regularization": 10.0}, {"confidence": 12.0, "regularization": 60.0})
    needs_implicit = True

    @classmethod
    def fit(cls, data: Dataset, confidence: float, regularization: float) -> Fitted | None:
        from implicit.cpu.als import AlternatingLeastSquares

        settings = {"factors": min(64, data.size), "alpha": confidence, "regularization": regularization}
        factors = _fit_implicit(AlternatingLeastSquares, data.matrix, iterations=8, **settings)
        if factors is None:
            return None
        return Fitted({"confidence": confidence, "regularization": regularization}, {"factors": factors})

    def prepare(self) -> None:
        super().prepare()
        # In this basis, the term that all customers' equations share is the identity.
        ridge = self.fitted.settings["regularization"] * np.eye(self._factors.shape[1])
        basis = np.linalg.inv(np.linalg.cholesky(self._factors.T @ self._factors + ridge)).T
        self._factors = self._factors @ basis.astype(np.float32)

    def _fold_in(self, own: Array, weights: Array) -> Array:
        """Take one step of ALS, solved on whichever side is smaller."""
        (products, factors), confidence = own.shape, weights * self.fitted.settings["confidence"]
        if products >= factors:
            return np.linalg.solve(np.eye(factors) + (own.T * confidence) @ own, confidence @ own)
        return np.asarray(np.linalg.solve(own @ own.T + np.diag(1 / confidence), np.ones(products, np.float32)) @ own)


class Embeddings(ItemItem):
    """Shoppers, keywords and products in one space, trained against sampled negatives (BPR; Rendle et al., 2009)."""

    name = "embeddings"
    needs_implicit = True

    @classmethod
    def fit(cls, data: Dataset) -> Fitted | None:
        from implicit.cpu.bpr import BayesianPersonalizedRanking

        products, keywords = data.commonest(), data.index.features.words[: data.size].T > 0
        matrix = sparse.vstack([data.matrix == 1, keywords], format="csr", dtype=np.float32)[:, products]
        vectors = _fit_implicit(BayesianPersonalizedRanking, matrix, factors=31, learning_rate=0.05, iterations=30)
        if vectors is None:
            return None
        vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        return neighbour_table(data.size, products, lambda rows: np.maximum(vectors[rows] @ vectors.T, 0) ** 3, 50)


def _fit_implicit(model_class: Any, matrix: Matrix, **settings: Any) -> Array | None:
    """Return the products' factors. One thread fits them, as more would race and give another model each time."""
    if not (matrix := linking_rows(matrix)).nnz:
        return None
    with warnings.catch_warnings(action="ignore"):  # it advises on BLAS threads, which training has set
        model = model_class(random_state=0, num_threads=1, **settings)
        model.fit(sparse.csr_matrix(matrix), show_progress=False)
    return np.asarray(model.item_factors, np.float32)
