"""What the most similar users liked: by cosine, or by Pearson's correlation on centred ratings."""

import numpy as np
from scipy import sparse

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.base import Fitted, Reason, Scorer
from pickwise.cf_fallback.scorers.inputs.dataset import Dataset
from pickwise.cf_fallback.scorers.inputs.matrices import (
    row_lengths,
    weighted_rows,
)
from pickwise.cf_fallback.scorers.inputs.profile import Profile

_MAX_USERS = 100_000  # the latest to appear


class UserNeighbours(Scorer):
    name = "user neighbours"
    grid = ({"centred": False, "count": 40}, {"centred": False, "count": 200}, {"centred": True, "count": 100})

    @classmethod
    def fit(cls, data: Dataset, centred: bool, count: int) -> Fitted | None:
        rows = [row for row, shopper in enumerate(data.shopper_ids) if shopper[0] == "u"][-_MAX_USERS:]
        matrix = (data.centred if centred else data.matrix)[np.array(rows, int)]
        if not matrix.count_nonzero():
            return None
        settings = {"users": [data.shopper_ids[row][1:] for row in rows], "centred": centred, "count": count}
        return Fitted(settings, {"values": matrix.data, "products": matrix.indices, "starts": matrix.indptr})

    def prepare(self) -> None:
        arrays, users = self.fitted.arrays, self.fitted.settings["users"]
        self._row_of = {user: row for row, user in enumerate(users)}
        cells = arrays["values"], arrays["products"], arrays["starts"]
        self._by_user = sparse.csr_array(cells, (len(users), self.index.size))
        self._by_product, self._lengths = self._by_user.T.tocsr(), row_lengths(self._by_user) + 1e-9

    def score(self, profile: Profile) -> Array:
        cosines, count = self._cosines(profile), self.fitted.settings["count"]
        nearest = (cosines > 0).nonzero()[0]
        if len(nearest) > count:
            nearest = nearest[cosines[nearest].argpartition(-count)[-count:]]
        return weighted_rows(self._by_user, nearest, cosines[nearest] ** 2)

    def reason(self, profile: Profile, product: int) -> Reason | None:
        return Reason("similar_customers") if len(profile.products) else None

    def _cosines(self, profile: Profile) -> Array:
        weights = profile.weights(self.fade_after)
        if self.fitted.settings["centred"]:
            given = profile.ratings[~np.isnan(profile.ratings)]
            weights = np.nan_to_num(profile.ratings - (given.mean() if len(given) else 0))
        cosines: Array = weighted_rows(self._by_product, profile.products, weights)
        cosines /= self._lengths * (np.linalg.norm(weights) or 1)
        if profile.user in self._row_of:  # no one is their own neighbour
            cosines[self._row_of[profile.user]] = 0
        return cosines
