"""Fits rating prediction: biases, a factorisation and nearest neighbours, mixed as held-out ratings advise."""

from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.features import Matrix
from pickwise.cf_fallback.ratings import BIAS_SHRINKAGE, RatingPredictor, penalties
from pickwise.cf_fallback.scorers.protocol import Fitted
from pickwise.cf_fallback.space import in_blocks, strongest
from pickwise.models import Model
from pickwise.progress import Progress
from pickwise.training.log import Log

_FACTORS, _ROUNDS = 16, 5
_REGULARIZATIONS = (14.0, 7.0, 28.0)  # the first is used where there is too little to tune on
_NEIGHBOURS, _MAX_PRODUCTS = 100, 4000
_VALIDATION, _TEST = 0.8, 0.9  # where each part starts, as a share of each person's ratings
_ENOUGH = 30  # held-out ratings
_PEOPLE = 1500  # whose held-out ratings are foretold
_UNTUNED = np.array([0.0, 0.5, 0.5])
_PRIOR = 3.0  # holds the mix near the untuned one, about as firmly as a few hundred ratings would


class RatingError(Model):
    """On each person's latest ratings, which neither fitting nor tuning saw."""

    ratings: int
    rmse: float
    rmse_of_mean: float


class _Ratings(NamedTuple):
    people: Array
    products: Array
    values: Array

    def only(self, kept: Array) -> "_Ratings":
        return _Ratings(*(column[kept] for column in self))


def fit_ratings(log: Log, progress: Progress) -> tuple[Fitted | None, RatingError | None]:
    ratings, places = _ratings(log)
    if not len(places):
        return None, None
    past, regularization, weights, error = ratings.only(places < _VALIDATION), _REGULARIZATIONS[0], _UNTUNED, None
    validation, test = ratings.only((places >= _VALIDATION) & (places < _TEST)), ratings.only(places >= _TEST)
    if min(len(part.values) for part in (past, validation, test)) >= _ENOUGH:
        fitter = _Fitter(past, log.size)
        tried = [_tuned(fitter.fit(each), past, validation) for each in progress(_REGULARIZATIONS, "Fitting ratings")]
        best = min(tried, key=lambda pair: pair[0])[1]
        regularization, weights = best.settings["regularization"], np.array(best.settings["weights"])
        error = _error(best, ratings.only(places < _TEST), test)
    return _Fitter(ratings, log.size).fit(regularization, weights), error


def _ratings(log: Log) -> tuple[_Ratings, Array]:
    """Each person's latest rating of each product, by person and time; and how far through theirs each comes."""
    rated = np.flatnonzero(~np.isnan(log.ratings))[::-1]
    rated = rated[np.unique(log.shoppers[rated].astype(np.int64) * log.size + log.products[rated], True)[1]]
    chance = np.random.default_rng(0)  # files without times are often sorted by product or rating
    rated = rated[np.lexsort((chance.random(len(rated)), np.nan_to_num(log.times[rated]), log.shoppers[rated]))]
    _, starts, people, counts = np.unique(log.shoppers[rated], True, True, True)
    places = (np.arange(len(rated)) - starts[people] + chance.random(len(counts))[people]) / counts[people]
    return _Ratings(people, log.products[rated], log.ratings[rated]), places


def _requests(known: _Ratings, held: _Ratings) -> tuple[list[tuple[Array, Array, Array]], Array]:
    """What the predictor is given for each person, and the ratings that it should foretell."""
    requests, truths = [], []
    for person in np.random.default_rng(0).permutation(np.unique(held.people))[:_PEOPLE]:
        own, later = (slice(*part.people.searchsorted([person, person + 1])) for part in (known, held))
        requests.append((known.products[own], known.values[own], held.products[later]))
        truths.append(held.values[later])
    return requests, np.concatenate(truths)


def _tuned(fitted: Fitted, known: _Ratings, held: _Ratings) -> tuple[float, Fitted]:
    (requests, truths), predictor = _requests(known, held), RatingPredictor(fitted)
    estimates = np.concatenate([predictor.estimates(*request) for request in requests])
    standard = (truths - fitted.settings["mean"]) / fitted.settings["spread"]
    weights, loss = optimize.nnls(np.vstack((estimates, _PRIOR * np.eye(3))), np.append(standard, _PRIOR * _UNTUNED))
    return loss, fitted._replace(settings=fitted.settings | {"weights": weights.tolist()})


def _error(fitted: Fitted, known: _Ratings, held: _Ratings) -> RatingError:
    (requests, truths), predictor = _requests(known, held), RatingPredictor(fitted)
    predicted = np.concatenate([predictor.predict(*request) for request in requests])
    rmse, of_mean = (np.sqrt(np.mean((truths - each) ** 2)) for each in (predicted, known.values.mean()))
    return RatingError(ratings=len(truths), rmse=rmse, rmse_of_mean=of_mean)


class _Fitter:
    def __init__(self, ratings: _Ratings, products: int) -> None:
        """Ratings are standardised, so that the settings suit any scale."""
        values = ratings.values
        mean, spread = float(values.mean()), float(values.std()) or 1.0
        self._settings = {"mean": mean, "spread": spread, "scale": [float(values.min()), float(values.max())]}
        self._shape = int(ratings.people.max()) + 1, products + 1
        self._ratings = ratings._replace(values=(values - mean) / spread)
        self._by_person = self._matrix(self._ratings.values)
        self._by_product = self._by_person.T.tocsr()
        biases, surprises = self._biases()
        self._arrays = {"biases": biases, **self._neighbours(self._matrix(surprises))}

    def fit(self, regularization: float, weights: Array = _UNTUNED) -> Fitted:
        """Alternating least squares on the ratings that were given. Each side's first column is its bias."""
        products = np.random.default_rng(0).normal(0, 0.1, (self._shape[1], 1 + _FACTORS)).astype(np.float32)
        products[:, 0] = self._arrays["biases"]
        for _ in range(_ROUNDS):
            products = _solved(self._by_product, _solved(self._by_person, products, regularization), regularization)
        arrays = self._arrays | {"offsets": products[:, 0].copy(), "factors": _with_ones(products)}
        settings = self._settings | {"regularization": regularization, "weights": weights.tolist()}
        return Fitted("ratings", settings, arrays)

    def _matrix(self, values: Array) -> Matrix:
        return sparse.csr_array((values.astype(np.float32), self._ratings[:2]), self._shape)

    def _biases(self) -> tuple[Array, Array]:
        """Each product's, and what the biases leave of each rating."""
        (people, products, values), biases = self._ratings, np.zeros(self._shape[1])
        by_person, by_product = (np.diff(each.indptr) + BIAS_SHRINKAGE for each in (self._by_person, self._by_product))
        for _ in range(_ROUNDS):
            leniency = np.bincount(people, values - biases[products]) / by_person
            biases = np.bincount(products, values - leniency[people], len(biases)) / by_product
        return biases.astype(np.float32), values - biases[products] - leniency[people]

    def _neighbours(self, surprises: Matrix) -> dict[str, Array]:
        """Pearson's correlation about the biases, with a missing rating as no surprise."""
        common = np.argsort(-np.diff(self._by_product.indptr), kind="stable")[:_MAX_PRODUCTS]
        matrix, width = surprises[:, common], min(_NEIGHBOURS, len(common))
        transposed = matrix.T.tocsr()
        lengths = np.sqrt(matrix.multiply(matrix).sum(axis=0) + BIAS_SHRINKAGE, dtype=np.float32)
        others, similarities = (np.zeros((self._shape[1], width), kind) for kind in (np.int32, np.float32))
        for rows in in_blocks(len(common), len(common)):
            block = (transposed[rows] @ matrix).toarray() / np.outer(lengths[rows], lengths)
            np.fill_diagonal(block[:, rows], 0)
            columns, values = strongest(block, width)
            others[common[rows]], similarities[common[rows]] = common[columns], np.maximum(values, 0)
        return {"others": others, "similarities": similarities}


def _with_ones(side: Array) -> Array:
    """What the other side's bias and factors are multiplied by."""
    return np.column_stack((np.ones(len(side), np.float32), side[:, 1:]))


def _solved(ratings: Matrix, other: Array, regularization: float) -> Array:
    """Each row's bias and factors by ridge regression, given the columns'."""
    design, size = _with_ones(other), other.shape[1]
    solved, ridge = np.zeros((ratings.shape[0], size), np.float32), penalties(size, regularization)
    active = np.flatnonzero(np.diff(ratings.indptr))
    for rows in in_blocks(len(active), size * size):
        block = ratings[active[rows]]
        given = sparse.csr_array((np.ones_like(block.data), block.indices, block.indptr), block.shape)
        gram = np.stack([given @ (design * column[:, None]) for column in design.T], axis=1)
        targets = block @ design - given @ (design * other[:, :1])
        solved[active[rows]] = np.linalg.solve(gram + ridge, targets[..., None])[..., 0]
    return solved
