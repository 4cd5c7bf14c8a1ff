"""Association rules, served."""

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.customer import Reason
from pickwise.cf_fallback.profile import Profile
from pickwise.cf_fallback.scorers.protocol import Fitted
from pickwise.cf_fallback.space import Space


class AssociationRules:
    """The sum of support times confidence over the rules whose left side the customer has."""

    def __init__(self, fitted: Fitted, space: Space) -> None:
        # A left side of one product has it twice.
        self._first, self._second = fitted.arrays["left"].T.astype(np.intp, order="C")
        self._right, self._worth = fitted.arrays["right"], fitted.arrays["worth"]
        self._size, self._memory = space.size, fitted.settings.get("memory")

    def score(self, profile: Profile) -> Array:
        rules, worth = self._fired(profile)
        return np.bincount(self._right[rules], worth, self._size).astype(float)

    def reason(self, profile: Profile, product: int) -> Reason | None:
        rules, worth = self._fired(profile)
        worth *= self._right[rules] == product
        return Reason("bought_with", int(self._first[rules[worth.argmax()]])) if worth.any() else None

    def _fired(self, profile: Profile) -> tuple[Array, Array]:
        is_rated = ~np.isnan(profile.ratings)
        ratings, is_taken = profile.ratings[is_rated], profile.strengths == 1
        if len(ratings) and ratings.min() < ratings.max():
            is_taken[is_rated] = ratings > ratings.mean()
        weights = np.zeros(self._size, np.float32)
        weights[profile.products] = is_taken * profile.weights(self._memory) / profile.strengths
        held = weights > 0
        rules = np.flatnonzero(held.take(self._first) & held.take(self._second))
        return rules, self._worth[rules] * np.minimum(weights[self._first[rules]], weights[self._second[rules]])
