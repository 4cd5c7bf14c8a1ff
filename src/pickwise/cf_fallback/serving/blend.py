"""Adds scorers up, and lends scores to the products that they were not trained on."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.base import Fitted, Scorer
from pickwise.cf_fallback.scorers.inputs.products import ProductIndex
from pickwise.cf_fallback.scorers.inputs.profile import Profile
from pickwise.cf_fallback.scorers.registry import SCORERS

FULL_CREDIT = 0.95  # the share of its relatives' score that a product gets when nothing speaks against it


class Member(NamedTuple):
    """A scorer in a blend. It may be a member twice, with the customer's events fading slowly and fast."""

    scorer: str
    fade_after: float | None
    weight: float


class BlendScorer:
    def __init__(
        self, members: Sequence[Member], fitted: Mapping[str, Fitted], prior: Array, index: ProductIndex
    ) -> None:
        self.scorers = [SCORERS[name](fitted[name], index, fade_after) for name, fade_after, _ in members]
        self.uses_answers = any(scorer.uses_answers for scorer in self.scorers)
        self.weights = np.array([member.weight for member in members], np.float32)
        self._prior = np.pad(prior, (0, index.size - len(prior)))
        self._prior -= self._prior.min()

    def score(self, profile: Profile) -> tuple[Array, Array]:
        """Return each product's score, and each member's part in it before weighting."""
        if not self.scorers:
            return self._prior, np.empty((0, len(self._prior)), np.float32)
        parts = normalised_scores(self.scorers, profile)
        # Not a matrix product, which would wait for BLAS's threads on a busy server.
        return np.einsum("m,mn->n", self.weights, parts) + self._prior, parts


def normalised_scores(scorers: Sequence[Scorer], profile: Profile) -> Array:
    """Return each scorer's row, scaled so that the best unowned product has 1, which lets the rows be added.

    The square root favours a product on which several scorers agree over one that a single scorer is sure of.
    """
    parts = np.array([scorer.score(profile) for scorer in scorers], np.float32)
    best = _best_unowned(parts, profile)
    parts *= 1 / np.where(best > 1e-12, best, 1)
    return np.sqrt(parts.clip(0, np.inf, out=parts), out=parts)


def with_credit(total: Array, profile: Profile, index: ProductIndex, credit: Array) -> Array:
    """Give each untrained product a share, its `credit`, of the scores of the trained ones most like it."""
    if not len(profile.products) or not len(index.relatives[0]):
        return total
    relatives, weights = index.relatives
    # What is owned scores far above the rest, and would lift its every twin to the top.
    lent = np.einsum("nk,nk->n", np.minimum(total, _best_unowned(total, profile)).take(relatives), weights)
    start = index.size - len(relatives)
    return np.concatenate((total[:start], np.maximum(total[start:], credit[start:] * lent)))


def _best_unowned(scores: Array, profile: Profile) -> Array:
    unowned = scores.copy()
    unowned[..., profile.owned] = 0
    return np.asarray(unowned.max(axis=-1, keepdims=True))
