"""Rating prediction. All that is personal is worked out from the customer's ratings at request time."""

from collections.abc import Iterable

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.protocol import Fitted
from pickwise.cf_fallback.store.records import Event

RATINGS = "ratings"
BIAS_SHRINKAGE = 5.0  # in ratings
_NEIGHBOUR_SHRINKAGE = 0.3  # in similarity: one faint neighbour says little


class RatingPredictor:
    """Products are numbers in the model's space. Those past the trained ones share a last row of zeros."""

    def __init__(self, fitted: Fitted) -> None:
        self._settings, self._arrays = fitted.settings, fitted.arrays
        self._unknown = len(fitted.arrays["biases"]) - 1

    def predict(self, rated: Array, ratings: Array, wanted: Array) -> Array:
        settings = self._settings
        estimates = self.estimates(rated, ratings, wanted).dot(settings["weights"])
        predicted: Array = (settings["mean"] + settings["spread"] * estimates).clip(*settings["scale"])
        return predicted

    def estimates(self, rated: Array, ratings: Array, wanted: Array) -> Array:
        """In standard units, a column each: by biases alone, by the factorisation, and by the nearest neighbours."""
        rated, wanted = np.minimum(rated, self._unknown), np.minimum(wanted, self._unknown)
        ratings = (ratings - self._settings["mean"]) / self._settings["spread"]
        biases = self._arrays["biases"]
        leniency = (ratings - biases[rated]).sum() / (len(rated) + BIAS_SHRINKAGE)
        expected = biases[wanted] + leniency
        by_neighbours = expected + self._by_neighbours(rated, ratings - biases[rated] - leniency, wanted)
        return np.column_stack((expected, self._by_factors(rated, ratings, wanted), by_neighbours))

    def _by_factors(self, rated: Array, ratings: Array, wanted: Array) -> Array:
        factors, offsets = self._arrays["factors"], self._arrays["offsets"]
        own = factors[rated].astype(float)
        ridge = penalties(own.shape[1], self._settings["regularization"])
        taste = np.linalg.solve(own.T @ own + ridge, own.T @ (ratings - offsets[rated]))
        estimates: Array = offsets[wanted] + factors[wanted] @ taste
        return estimates

    def _by_neighbours(self, rated: Array, surprises: Array, wanted: Array) -> Array:
        surprise_at = np.full(self._unknown + 1, np.nan)
        surprise_at[rated] = surprises
        near = surprise_at[self._arrays["others"][wanted]]
        say = self._arrays["similarities"][wanted] * ~np.isnan(near)
        estimates: Array = (say * np.nan_to_num(near)).sum(axis=1) / (say.sum(axis=1) + _NEIGHBOUR_SHRINKAGE)
        return estimates


def penalties(size: int, regularization: float) -> Array:
    """The ridge for a bias followed by factors."""
    return np.diag([BIAS_SHRINKAGE, *[regularization] * (size - 1)])


def latest_ratings(events: Iterable[Event]) -> dict[str, float]:
    return {event.product: event.rating for event in events if event.rating is not None}
