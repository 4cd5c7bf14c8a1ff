"""What the nearest earlier conversations chose, shrunk towards popularity. It needs no user."""

from functools import lru_cache

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.answer_index import AnswerColumn, AnswerIndex
from pickwise.cf_fallback.customer import Reason
from pickwise.cf_fallback.profile import Profile
from pickwise.cf_fallback.scorers.protocol import Fitted
from pickwise.cf_fallback.space import Space

_PRIOR = 2.0  # popularity counts as this many conversations that agree in full


class SimilarAnswers:
    def __init__(self, fitted: Fitted, space: Space) -> None:
        self._chosen, self._sharpness, self._size = fitted.arrays["chosen"], fitted.settings["sharpness"], space.size
        columns = zip(fitted.settings["values"].items(), fitted.arrays["codes"], strict=True)
        self._index = AnswerIndex(
            {name: AnswerColumn(values, codes) for (name, values), codes in columns}, len(self._chosen)
        )
        self._popularity = np.bincount(self._chosen, minlength=space.size) / max(len(self._chosen), 1)
        self._agreement = lru_cache(4)(lambda profile: self._index.agreement(profile.answers))  # reasons ask again
        self._alike = lru_cache(4)(self._chosen_by_alike)

    def score(self, profile: Profile) -> Array:
        agreement = self._agreement(profile)
        weights = np.exp(self._sharpness * (agreement - agreement.max(initial=0)))
        scores: Array = (np.bincount(self._chosen, weights, self._size) + _PRIOR * self._popularity) / (
            weights.sum() + _PRIOR
        )
        return scores

    def reason(self, profile: Profile, product: int) -> Reason | None:
        if not self._popularity[product]:
            return None
        return Reason("similar_answers" if self._alike(profile)[product] else "popular")

    def _chosen_by_alike(self, profile: Profile) -> Array:
        return np.bincount(self._chosen[self._agreement(profile) > 0.5], minlength=self._size)
