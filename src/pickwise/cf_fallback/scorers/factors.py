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
        self._gram = self._factors.T @ self._factors
        self._gram += np.eye(len(self._gram), dtype=np.float32) * fitted.settings.get("regularization", 0)

    def score(self, profile: Profile) -> Array:
        own, weights = self._factors.take(profile.products, 0), profile.weights(self._memory)
        if self._confidence is None:
            taste = weights @ own
        else:  # one step of ALS (Hu, Koren and Volinsky, 2008)
            confidence = weights * self._confidence
            taste = np.linalg.solve(self._gram + (own.T * confidence) @ own, confidence @ own)
        scores: Array = self._factors @ taste.astype(np.float32)
        return scores

    def reason(self, profile: Profile, product: int) -> Reason | None:
        return Reason("for_you") if len(profile.products) else None
