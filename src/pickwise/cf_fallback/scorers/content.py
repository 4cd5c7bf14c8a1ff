"""Scorers by likeness to what the customer liked. They need no history of the product itself."""

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.base import Fitted, Reason, Scorer
from pickwise.cf_fallback.scorers.inputs.dataset import Dataset
from pickwise.cf_fallback.scorers.inputs.matrices import (
    Matrix,
    weighted_rows,
)
from pickwise.cf_fallback.scorers.inputs.profile import Profile
from pickwise.cf_fallback.scorers.item_item import ItemItem, neighbour_table, pair_sums


class SharedWords(Scorer):
    """The cosine between a product's TF-IDF and the mean of the customer's products."""

    name = "content: text"
    feature = "words"  # of `Features`

    @classmethod
    def fit(cls, data: Dataset) -> Fitted | None:
        return Fitted({}, {}) if getattr(data.index.features, cls.feature).nnz else None

    def prepare(self) -> None:
        self._rows: Matrix = getattr(self.index.features, self.feature)

    def score(self, profile: Profile) -> Array:
        return np.asarray(self._rows @ self._taste(profile))

    def reason(self, profile: Profile, product: int) -> Reason | None:
        return resemblance(self._rows, profile, product)

    def _taste(self, profile: Profile) -> Array:
        weights = profile.weights(self.fade_after) * profile.strengths  # what was disliked counts for little
        return weighted_rows(self._rows, profile.products, weights / (weights.sum() or 1)).astype(np.float32)


class SharedTraits(SharedWords):
    """Jaccard's index, with the customer holding each trait in the share of their products that have it."""

    name = "content: attributes"
    feature = "traits"
    weight_if_known = 0.1

    def score(self, profile: Profile) -> Array:
        taste = self._taste(profile)
        shared = self._rows @ taste
        return np.asarray(shared / np.maximum(np.diff(self._rows.indptr) + taste.sum() - shared, 1e-9))


class NearestByWords(ItemItem):
    """Finds near twins of single products, where `SharedWords` finds what is a little like many of them."""

    name = "content: nearest"
    reason_kind = "resembles"

    @classmethod
    def fit(cls, data: Dataset) -> Fitted | None:
        products = data.commonest(at_least=1)
        words = data.index.features.words[products].T
        cosines = pair_sums(words, words.tocsr())
        return neighbour_table(data.size, products, lambda rows: cosines(rows) ** 2, 60) if words.nnz else None


def resemblance(features: Matrix, profile: Profile, product: int) -> Reason | None:
    """Name the customer's product that shares most features with this one."""
    shared = (features[profile.products] @ weighted_rows(features, np.array([product]), np.ones(1))) * profile.strengths
    shared[profile.products == product] = 0
    return Reason("resembles", int(profile.products[shared.argmax()])) if shared.any() else None
