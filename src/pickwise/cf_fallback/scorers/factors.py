"""SVD and ALS. The customer's own factors are worked out from the events, so a new one counts at once."""

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.customer import Reason
from pickwise.cf_fallback.profile import Profile
from pickwise.cf_fallback.scorers.protocol import Fitted
from pickwise.cf_fallback.space import Space


class Factors:
    def __init__(self, fitted: Fitted, space: Space) -> None:
        self._factors = np.pad(fitted.arrays["factors"], ((0, space.size - space.trained), (0, 0)))
        self._memory, self._confidence = fitted.settings.get("memory"), fitted.settings.get("confidence")
        if self._confidence is not None:  # in this basis, the term that all customers share is the identity
            gram = self._factors.T @ self._factors + fitted.settings["regularization"] * np.eye(self._factors.shape[1])
            self._factors = self._factors @ np.linalg.inv(np.linalg.cholesky(gram)).T.astype(np.float32)

    def score(self, profile: Profile) -> Array:
        own, weights = self._factors.take(profile.products, 0), profile.weights(self._memory)
        taste = weights @ own if self._confidence is None else _least_squares(own, weights * self._confidence)
        scores: Array = self._factors @ taste.astype(np.float32)
        return scores

    def reason(self, profile: Profile, product: int) -> Reason | None:
        return Reason("for_you") if len(profile.products) else None


def _least_squares(own: Array, confidence: Array) -> Array:
    """One step of ALS (Hu, Koren and Volinsky, 2008), solved on whichever side is smaller."""
    products, factors = own.shape
    if products < factors:
        taste: Array = np.linalg.solve(own @ own.T + np.diag(1 / confidence), np.ones(products, np.float32)) @ own
    else:
        taste = np.linalg.solve(np.eye(factors) + (own.T * confidence) @ own, confidence @ own)
    return taste
