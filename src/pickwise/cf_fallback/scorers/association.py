"""Association rules with one or two products on the left, and one on the right."""

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.base import Fitted, Reason, Scorer
from pickwise.cf_fallback.scorers.inputs.dataset import Dataset
from pickwise.cf_fallback.scorers.inputs.itemsets import Itemsets, SupportTooLow
from pickwise.cf_fallback.scorers.inputs.matrices import (
    Matrix,
)
from pickwise.cf_fallback.scorers.inputs.profile import Profile
from pickwise.cf_fallback.scorers.inputs.rule_mining import rules_among, transactions

_MAX_PRODUCTS, _MAX_PAIRS, _MAX_RULES = 1500, 10_000, 30_000
_CONFIDENCE = 0.05


class AssociationRules(Scorer):
    """The sum of support times confidence over the rules whose left side the customer has."""

    name = "association rules"

    @classmethod
    def fit(cls, data: Dataset) -> Fitted | None:
        ids, matrix = transactions(data.events)
        common = np.argsort(-matrix.sum(axis=0), kind="stable")[:_MAX_PRODUCTS]
        numbers = np.array([data.index.number_of(ids[column]) for column in common], np.int32)
        batches = list(rules_among(_few_itemsets(matrix[:, common]), _CONFIDENCE, longest_right=1))
        if not batches:
            return None
        left = numbers[np.concatenate([batch.left[:, [0, -1]] for batch in batches])]  # a single product stands twice
        right = numbers[np.concatenate([batch.right[:, 0] for batch in batches])]
        worth = np.concatenate([batch.together * batch.confidence for batch in batches]) / matrix.shape[0]
        kept = np.argsort(-worth, kind="stable")[:_MAX_RULES]
        return Fitted({}, {"left": left[kept], "right": right[kept], "worth": worth[kept].astype(np.float32)})

    def prepare(self) -> None:
        self._first, self._second = self.fitted.arrays["left"].T.astype(np.intp, order="C")
        self._right, self._worth = self.fitted.arrays["right"], self.fitted.arrays["worth"]

    def score(self, profile: Profile) -> Array:
        rules, worth = self._applying(profile)
        return np.bincount(self._right[rules], worth, self.index.size).astype(float)

    def reason(self, profile: Profile, product: int) -> Reason | None:
        rules, worth = self._applying(profile)
        worth *= self._right[rules] == product
        return Reason("bought_with", int(self._first[rules[worth.argmax()]])) if worth.any() else None

    def _applying(self, profile: Profile) -> tuple[Array, Array]:
        """Return the rules whose left side the customer has, and their worth, faded as its older product is."""
        is_rated = ~np.isnan(profile.ratings)
        ratings, is_taken = profile.ratings[is_rated], profile.strengths == 1
        if len(ratings) and ratings.min() < ratings.max():  # as in `transactions`
            is_taken[is_rated] = ratings > ratings.mean()
        weights = np.zeros(self.index.size, np.float32)
        weights[profile.products] = is_taken * profile.weights(self.fade_after) / profile.strengths
        held = weights > 0
        rules = np.flatnonzero(held.take(self._first) & held.take(self._second))
        return rules, self._worth[rules] * np.minimum(weights[self._first[rules]], weights[self._second[rules]])


def _few_itemsets(matrix: Matrix) -> Itemsets:
    """Mine at the support that leaves about `_MAX_PAIRS` pairs, or higher if the triples are then too many."""
    pairs = (matrix.T @ matrix).data  # each is there twice
    at_least = max(2, int(np.partition(pairs, -2 * _MAX_PAIRS)[-2 * _MAX_PAIRS]) if len(pairs) > 2 * _MAX_PAIRS else 0)
    while True:
        try:
            return Itemsets(matrix, at_least, longest=3)
        except SupportTooLow:
            at_least *= 2
