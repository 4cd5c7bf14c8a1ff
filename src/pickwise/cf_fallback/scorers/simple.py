"""Scorers that compare nothing with anything."""

import zlib

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.base import Fitted, Reason, Scorer
from pickwise.cf_fallback.scorers.inputs.dataset import Dataset
from pickwise.cf_fallback.scorers.inputs.profile import Profile


class Random(Scorer):
    name = "random"
    is_personal = is_blended = False

    @classmethod
    def fit(cls, data: Dataset) -> Fitted:
        return Fitted({"seed": 0}, {})

    def score(self, profile: Profile) -> Array:
        customer = zlib.crc32(ascii((profile.user, profile.answers)).encode())
        return np.random.default_rng([self.fitted.settings["seed"], customer]).random(self.index.size)


class Popularity(Scorer):
    name = "popularity"
    grid = tuple({"half_life": half_life} for half_life in (None, 0.2, 0.05, 0.015))
    is_personal, is_baseline = False, True
    weight_if_known = weight_if_anonymous = 0.1

    @classmethod
    def fit(cls, data: Dataset, half_life: float | None) -> Fitted:
        counts = data.by_shopper(data.strengths**2 * data.freshness(half_life)).sum(axis=0)
        return Fitted({}, {"counts": np.asarray(counts, np.float32)})

    def prepare(self) -> None:
        self._scores = np.pad(self.fitted.arrays["counts"], (0, self.index.size - self.index.trained))

    def score(self, profile: Profile) -> Array:
        return self._scores

    def reason(self, profile: Profile, product: int) -> Reason | None:
        return Reason("popular") if self._scores[product] else None


class Repeats(Scorer):
    """The customer's own products, for shops where people buy the same again."""

    name = "repeats"

    @classmethod
    def fit(cls, data: Dataset) -> Fitted | None:
        return Fitted({}, {}) if data.kb.history and data.kb.history.repeat else None

    def score(self, profile: Profile) -> Array:
        return np.bincount(profile.products, profile.weights(self.fade_after), self.index.size)

    def reason(self, profile: Profile, product: int) -> Reason | None:
        return Reason("for_you") if product in profile.products else None
