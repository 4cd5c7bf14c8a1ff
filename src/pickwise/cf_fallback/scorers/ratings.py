"""Rating prediction: a mix of biases, a factorisation and nearest neighbours. Nothing personal is stored."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.base import Fitted
from pickwise.cf_fallback.scorers.inputs.matrices import Matrix, in_blocks
from pickwise.cf_fallback.scorers.item_item import neighbour_table, pair_sums

DEFAULT_MIX = np.array([0.0, 0.5, 0.5])  # of the three estimates
_FACTORS, _ROUNDS = 16, 5
_NEIGHBOURS, _MAX_PRODUCTS = 100, 4000
_BIAS_SHRINKAGE = 5.0  # in ratings
_NEIGHBOUR_SHRINKAGE = 0.3  # in similarity: one faint neighbour says little


class RatingPredictor:
    """Predicts from a customer's ratings of the `rated` products. Untrained products share a last row of zeros."""

    def __init__(self, fitted: Fitted) -> None:
        self._settings, self._arrays = fitted.settings, fitted.arrays
        self._unknown = len(fitted.arrays["biases"]) - 1

    def predict(self, rated: Array, ratings: Array, wanted: Array) -> Array:
        settings = self._settings
        estimates = self.estimates(rated, ratings, wanted).dot(settings["weights"])
        return np.asarray((settings["mean"] + settings["spread"] * estimates).clip(*settings["scale"]))

    def estimates(self, rated: Array, ratings: Array, wanted: Array) -> Array:
        """Return three columns of standardised estimates: by biases alone, by factors, and by neighbours."""
        rated, wanted = np.minimum(rated, self._unknown), np.minimum(wanted, self._unknown)
        ratings = (ratings - self._settings["mean"]) / self._settings["spread"]
        biases = self._arrays["biases"]
        user_bias = (ratings - biases[rated]).sum() / (len(rated) + _BIAS_SHRINKAGE)
        expected = biases[wanted] + user_bias
        by_neighbours = expected + self._by_neighbours(rated, ratings - biases[rated] - user_bias, wanted)
        return np.column_stack((expected, self._by_factors(rated, ratings, wanted), by_neighbours))

    def _by_factors(self, rated: Array, ratings: Array, wanted: Array) -> Array:
        factors, offsets = self._arrays["factors"], self._arrays["offsets"]
        own = factors[rated].astype(float)
        ridge = _ridge(own.shape[1], self._settings["regularization"])
        taste = np.linalg.solve(own.T @ own + ridge, own.T @ (ratings - offsets[rated]))
        return np.asarray(offsets[wanted] + factors[wanted] @ taste)

    def _by_neighbours(self, rated: Array, residuals: Array, wanted: Array) -> Array:
        residual_of = np.full(self._unknown + 1, np.nan)
        residual_of[rated] = residuals
        near = residual_of[self._arrays["others"][wanted]]
        weights = self._arrays["similarities"][wanted] * ~np.isnan(near)
        return np.asarray((weights * np.nan_to_num(near)).sum(axis=1) / (weights.sum(axis=1) + _NEIGHBOUR_SHRINKAGE))


def _ridge(size: int, regularization: float) -> Array:
    """Return the penalty matrix for a bias followed by factors."""
    return np.diag([_BIAS_SHRINKAGE, *[regularization] * (size - 1)])


class Ratings(NamedTuple):
    people: Array
    products: Array
    values: Array

    def only(self, kept: Array) -> "Ratings":
        return Ratings(*(column[kept] for column in self))


class RatingFitter:
    def __init__(self, ratings: Ratings, products: int) -> None:
        """Ratings are standardised, so that the settings suit any scale."""
        values = ratings.values
        mean, spread = float(values.mean()), float(values.std()) or 1.0
        self._settings = {"mean": mean, "spread": spread, "scale": [float(values.min()), float(values.max())]}
        self._shape = int(ratings.people.max()) + 1, products + 1
        self._ratings = ratings._replace(values=(values - mean) / spread)
        self._by_person = self._matrix(self._ratings.values)
        self._by_product = self._by_person.T.tocsr()
        biases, residuals = self._biases()
        self._arrays = {"biases": biases, **self._neighbours(self._matrix(residuals))}

    def fit(self, regularization: float, weights: Array = DEFAULT_MIX) -> Fitted:
        """Run alternating least squares on the ratings that were given. Each side's first column is its bias."""
        products = np.random.default_rng(0).normal(0, 0.1, (self._shape[1], 1 + _FACTORS)).astype(np.float32)
        products[:, 0] = self._arrays["biases"]
        for _ in range(_ROUNDS):
            products = _solved(self._by_product, _solved(self._by_person, products, regularization), regularization)
        arrays = self._arrays | {"offsets": products[:, 0].copy(), "factors": _with_ones(products)}
        settings = self._settings | {"regularization": regularization, "weights": weights.tolist()}
        return Fitted(settings, arrays)

    def _matrix(self, values: Array) -> Matrix:
        return sparse.csr_array((values.astype(np.float32), self._ratings[:2]), self._shape)

    def _biases(self) -> tuple[Array, Array]:
        """Return each product's bias, and the residual that the biases leave of each rating."""
        (people, products, values), biases = self._ratings, np.zeros(self._shape[1])
        by_person, by_product = (np.diff(each.indptr) + _BIAS_SHRINKAGE for each in (self._by_person, self._by_product))
        for _ in range(_ROUNDS):
            user_bias = np.bincount(people, values - biases[products]) / by_person
            biases = np.bincount(products, values - user_bias[people], len(biases)) / by_product
        return biases.astype(np.float32), values - biases[products] - user_bias[people]

    def _neighbours(self, residuals: Matrix) -> dict[str, Array]:
        """Find neighbours by Pearson's correlation of residuals. A missing rating has a residual of 0."""
        common = np.argsort(-np.diff(self._by_product.indptr), kind="stable")[:_MAX_PRODUCTS]
        matrix = residuals[:, common]
        pairs, norms = pair_sums(matrix, matrix), np.sqrt(matrix.multiply(matrix).sum(axis=0) + _BIAS_SHRINKAGE)
        table = neighbour_table(self._shape[1], common, lambda at: pairs(at) / np.outer(norms[at], norms), _NEIGHBOURS)
        return {"others": table.arrays["others"], "similarities": np.maximum(table.arrays["strengths"], 0)}


def _with_ones(side: Array) -> Array:
    """Return what the other side's bias and factors are multiplied by."""
    return np.column_stack((np.ones(len(side), np.float32), side[:, 1:]))


def _solved(ratings: Matrix, other: Array, regularization: float) -> Array:
    """Return each row's bias and factors by ridge regression, given those of the columns."""
    design, size = _with_ones(other), other.shape[1]
    solved, ridge = np.zeros((ratings.shape[0], size), np.float32), _ridge(size, regularization)
    active = np.flatnonzero(np.diff(ratings.indptr))
    for rows in in_blocks(len(active), size * size):
        block = ratings[active[rows]]
        given = sparse.csr_array((np.ones_like(block.data), block.indices, block.indptr), block.shape)
        gram = np.stack([given @ (design * column[:, None]) for column in design.T], axis=1)
        targets = block @ design - given @ (design * other[:, :1])
        solved[active[rows]] = np.linalg.solve(gram + ridge, targets[..., None])[..., 0]
    return solved
