"""Scorers that pass a customer's liking on to neighbours: of the products, or of the customer."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from pickwise.catalog.arrow import Array
from pickwise.catalog.spans import spans
from pickwise.cf_fallback.customer import Reason
from pickwise.cf_fallback.profile import Profile
from pickwise.cf_fallback.scorers.protocol import Fitted
from pickwise.cf_fallback.space import Space


class ProductNeighbours:
    """Co-occurrence, item neighbours, EASE, embeddings and the next product differ only in how this table is made."""

    def __init__(self, fitted: Fitted, space: Space) -> None:
        self.others, self.strengths = fitted.arrays["others"], fitted.arrays["strengths"]
        self._memory, self._reason, self._size = fitted.settings.get("memory"), fitted.settings["reason"], space.size

    def score(self, profile: Profile) -> Array:
        products, weights = self._trained(profile)
        passed = self.strengths.take(products, 0) * weights[:, None]
        return np.bincount(self.others.take(products, 0).ravel(), passed.ravel(), self._size)

    def reason(self, profile: Profile, product: int) -> Reason | None:
        products, weights = self._trained(profile)
        passed = (self.strengths.take(products, 0) * (self.others.take(products, 0) == product)).sum(axis=1) * weights
        if not (passed > 0).any():
            return None
        return Reason(self._reason, None if self._reason == "for_you" else int(products[passed.argmax()]))

    def _trained(self, profile: Profile) -> tuple[Array, Array]:
        is_trained = profile.products < len(self.others)
        return profile.products[is_trained], profile.weights(self._memory)[is_trained]


class UserNeighbours:
    """By cosine, or by Pearson's correlation where the rows are ratings less each person's mean."""

    def __init__(self, fitted: Fitted, space: Space) -> None:
        arrays, self._settings = fitted.arrays, fitted.settings
        self.users: Sequence[str] = self._settings["users"]
        self._places = {user: place for place, user in enumerate(self.users)}
        self._rows = sparse.csr_array(
            (arrays["values"], arrays["products"], arrays["starts"]), (len(self.users), space.size)
        )
        self._columns = self._rows.T.tocsr()
        self._lengths = np.sqrt(self._rows.multiply(self._rows).sum(axis=1)) + 1e-9

    def nearest(self, profile: Profile, count: int) -> tuple[Array, Array]:
        """Places in `users` with their likeness, the nearest first."""
        weights = profile.weights(self._settings.get("memory"))
        if self._settings["centred"]:
            is_rated = ~np.isnan(profile.ratings)
            weights = np.where(
                is_rated, profile.ratings - (profile.ratings[is_rated].mean() if is_rated.any() else 0), 0
            )
        likeness = weighted_rows(self._columns, profile.products, weights) / (
            self._lengths * (np.linalg.norm(weights) or 1)
        )
        if profile.user in self._places:
            likeness[self._places[profile.user]] = 0
        places = (likeness > 0).nonzero()[0]
        if len(places) > count:
            places = places[likeness[places].argpartition(-count)[-count:]]
        places = places[np.argsort(-likeness[places], kind="stable")]
        return places, likeness[places]

    def score(self, profile: Profile) -> Array:
        places, likeness = self.nearest(profile, self._settings["count"])
        return weighted_rows(self._rows, places, likeness**2)

    def reason(self, profile: Profile, product: int) -> Reason | None:
        return Reason("similar_customers") if len(profile.products) else None


def weighted_rows(matrix: sparse.csr_array, rows: Array, weights: Array) -> Array:
    """`weights @ matrix[rows]`, without the overhead that SciPy has for a few rows."""
    starts = matrix.indptr[rows]
    lengths = matrix.indptr[rows + 1] - starts
    places = spans(starts, lengths)
    return np.bincount(
        matrix.indices[places], matrix.data[places] * np.repeat(weights, lengths), matrix.shape[1]
    ).astype(float)
