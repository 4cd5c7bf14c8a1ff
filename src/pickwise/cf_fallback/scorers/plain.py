"""Scorers that compare nothing with anything."""

import zlib

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.customer import Reason
from pickwise.cf_fallback.profile import Profile
from pickwise.cf_fallback.scorers.protocol import Fitted
from pickwise.cf_fallback.space import Space


class Popularity:
    def __init__(self, fitted: Fitted, space: Space) -> None:
        self._scores = np.pad(fitted.arrays["counts"], (0, space.size - space.trained))

    def score(self, profile: Profile) -> Array:
        return self._scores

    def reason(self, profile: Profile, product: int) -> Reason | None:
        return Reason("popular") if self._scores[product] else None


class Chance:
    """The baseline."""

    def __init__(self, fitted: Fitted, space: Space) -> None:
        self._seed, self._size = fitted.settings["seed"], space.size

    def score(self, profile: Profile) -> Array:
        return np.random.default_rng([self._seed, zlib.crc32(ascii((profile.user, profile.answers)).encode())]).random(
            self._size
        )

    def reason(self, profile: Profile, product: int) -> Reason | None:
        return None


class Repeats:
    """For shops where people buy the same again."""

    def __init__(self, fitted: Fitted, space: Space) -> None:
        self._memory, self._size = fitted.settings.get("memory"), space.size

    def score(self, profile: Profile) -> Array:
        return np.bincount(profile.products, profile.weights(self._memory), self._size)

    def reason(self, profile: Profile, product: int) -> Reason | None:
        return Reason("for_you") if product in profile.products else None
