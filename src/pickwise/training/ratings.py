"""Tunes rating prediction on held-out ratings, and measures its error."""

import numpy as np
from scipy import optimize

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.base import Fitted
from pickwise.cf_fallback.scorers.inputs.dataset import Dataset
from pickwise.cf_fallback.scorers.ratings import DEFAULT_MIX, RatingFitter, RatingPredictor, Ratings
from pickwise.progress import Progress, step
from pickwise.training.verdicts import RatingError

_REGULARIZATIONS = (14.0, 7.0, 28.0)  # the first is used where there is too little to tune on
_VALIDATION, _TEST = 0.8, 0.9  # where each part starts, as a share of each person's ratings
_ENOUGH = 30  # held-out ratings
_PEOPLE = 1500  # whose held-out ratings are predicted
_PRIOR = 3.0  # holds the mix near the untuned one, about as firmly as a few hundred ratings would


def fit_ratings(data: Dataset, progress: Progress) -> tuple[Fitted | None, RatingError | None]:
    ratings, shares = _ratings(data)
    if not len(shares):
        return None, None
    past, regularization, weights, error = ratings.only(shares < _VALIDATION), _REGULARIZATIONS[0], DEFAULT_MIX, None
    validation, test = ratings.only((shares >= _VALIDATION) & (shares < _TEST)), ratings.only(shares >= _TEST)
    if min(len(part.values) for part in (past, validation, test)) >= _ENOUGH:
        with step(progress, "Finding neighbours by ratings"):
            fitter = RatingFitter(past, data.size)
        tried = [_tuned(fitter.fit(each), past, validation) for each in progress(_REGULARIZATIONS, "Fitting ratings")]
        best = min(tried, key=lambda pair: pair[0])[1]
        regularization, weights = best.settings["regularization"], np.array(best.settings["weights"])
        error = _error(best, ratings.only(shares < _TEST), test)
    with step(progress, "Fitting on all ratings"):
        return RatingFitter(ratings, data.size).fit(regularization, weights), error


def _ratings(data: Dataset) -> tuple[Ratings, Array]:
    """Return the latest ratings, sorted by person and time, and how far through its person's ratings each comes."""
    rated = np.flatnonzero(~np.isnan(data.ratings))[::-1]
    rated = rated[np.unique(data.shoppers[rated].astype(np.int64) * data.size + data.products[rated], True)[1]]
    chance = np.random.default_rng(0)  # files without times are often sorted by product or rating
    rated = rated[np.lexsort((chance.random(len(rated)), np.nan_to_num(data.times[rated]), data.shoppers[rated]))]
    _, starts, people, counts = np.unique(data.shoppers[rated], True, True, True)
    shares = (np.arange(len(rated)) - starts[people] + chance.random(len(counts))[people]) / counts[people]
    return Ratings(people, data.products[rated], data.ratings[rated]), shares


def _per_person(known: Ratings, held: Ratings) -> tuple[list[tuple[Array, Array, Array]], Array]:
    """Return the predictor's arguments for each person, and the ratings that it should predict."""
    requests, truths = [], []
    for person in np.random.default_rng(0).permutation(np.unique(held.people))[:_PEOPLE]:
        own, later = (slice(*part.people.searchsorted([person, person + 1])) for part in (known, held))
        requests.append((known.products[own], known.values[own], held.products[later]))
        truths.append(held.values[later])
    return requests, np.concatenate(truths)


def _tuned(fitted: Fitted, known: Ratings, held: Ratings) -> tuple[float, Fitted]:
    """Choose the mix of the three estimates, and return its loss with it."""
    (requests, truths), predictor = _per_person(known, held), RatingPredictor(fitted)
    estimates = np.concatenate([predictor.estimates(*request) for request in requests])
    standard = (truths - fitted.settings["mean"]) / fitted.settings["spread"]
    weights, loss = optimize.nnls(np.vstack((estimates, _PRIOR * np.eye(3))), np.append(standard, _PRIOR * DEFAULT_MIX))
    return loss, fitted._replace(settings=fitted.settings | {"weights": weights.tolist()})


def _error(fitted: Fitted, known: Ratings, held: Ratings) -> RatingError:
    (requests, truths), predictor = _per_person(known, held), RatingPredictor(fitted)
    predicted = np.concatenate([predictor.predict(*request) for request in requests])
    rmse, of_mean = (np.sqrt(np.mean((truths - each) ** 2)) for each in (predicted, known.values.mean()))
    return RatingError(ratings=len(truths), rmse=rmse, rmse_of_mean=of_mean)
