"""Likeness to what the customer liked. These need no history of the product itself."""

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.customer import Reason
from pickwise.cf_fallback.features import Matrix
from pickwise.cf_fallback.profile import Profile
from pickwise.cf_fallback.scorers.neighbours import weighted_rows
from pickwise.cf_fallback.scorers.protocol import Fitted
from pickwise.cf_fallback.space import Space


class SharedWords:
    """TF-IDF cosine."""

    def __init__(self, fitted: Fitted, space: Space) -> None:
        self._rows, self._memory = self._features(space), fitted.settings.get("memory")

    @staticmethod
    def _features(space: Space) -> Matrix:
        return space.features.words

    def _taste(self, profile: Profile) -> Array:
        weights = profile.weights(self._memory) * profile.strengths  # what was disliked counts for little
        return weighted_rows(self._rows, profile.products, weights / (weights.sum() or 1)).astype(np.float32)

    def score(self, profile: Profile) -> Array:
        scores: Array = self._rows @ self._taste(profile)
        return scores

    def reason(self, profile: Profile, product: int) -> Reason | None:
        return resemblance(self._rows, profile, product)


class SharedTraits(SharedWords):
    """Jaccard, with the customer holding each trait in the share of their products that have it."""

    @staticmethod
    def _features(space: Space) -> Matrix:
        return space.features.traits

    def score(self, profile: Profile) -> Array:
        taste = self._taste(profile)
        shared = self._rows @ taste
        scores: Array = shared / np.maximum(np.diff(self._rows.indptr) + taste.sum() - shared, 1e-9)
        return scores


def resemblance(rows: Matrix, profile: Profile, product: int) -> Reason | None:
    shared = (rows[profile.products] @ weighted_rows(rows, np.array([product]), np.ones(1))) * profile.strengths
    shared[profile.products == product] = 0
    return Reason("resembles", int(profile.products[shared.argmax()])) if shared.any() else None
