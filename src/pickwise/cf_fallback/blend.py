"""Adding scorers up, and lending scores to the products that they were not trained on."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.profile import Profile
from pickwise.cf_fallback.scorers import serve
from pickwise.cf_fallback.scorers.protocol import Fitted, Scorer, remembering
from pickwise.cf_fallback.space import Space

FULL_CREDIT = 0.95  # the share of its relatives' score that a product gets when nothing speaks against it


class Member(NamedTuple):
    """One scorer may be a member twice, with a long memory and a short one."""

    scorer: str
    memory: float | None
    weight: float


class Blend(NamedTuple):
    members: Sequence[Member]
    standing: Sequence[float] = ()  # the weights that make each product's prior

    def among(self, scorers: Mapping[str, Fitted]) -> "Blend":
        return self._replace(members=[member for member in self.members if member.scorer in scorers])

    def shares(self) -> dict[str, float]:
        """Each scorer's part of the members' weight."""
        whole = sum(member.weight for member in self.members)
        return {
            name: round(sum(weight for scorer, _, weight in self.members if scorer == name) / whole, 4)
            for name, _, _ in self.members
        }


class Blender:
    def __init__(self, members: Sequence[Member], fitted: Mapping[str, Fitted], prior: Array, space: Space) -> None:
        self.scorers = [serve(remembering(fitted[name], memory), space) for name, memory, _ in members]
        self.weights = np.array([member.weight for member in members], np.float32)
        self._prior = np.pad(prior, (0, space.size - len(prior)))
        self._prior -= self._prior.min()

    def summed(self, profile: Profile) -> tuple[Array, Array]:
        """Each product's score, and each member's part in it before weighting."""
        if not self.scorers:
            return self._prior, np.empty((0, len(self._prior)), np.float32)
        parts = levelled(self.scorers, profile)
        # Not a matrix product, which would wait for BLAS's threads on a busy server.
        return np.einsum("m,mn->n", self.weights, parts) + self._prior, parts


def levelled(scorers: Sequence[Scorer], profile: Profile) -> Array:
    """A row each, with the best product that the customer lacks at 1, so that they can be added.

    The square root favours a product on which several scorers agree over one that a single scorer is sure of.
    """
    parts = np.array([scorer.score(profile) for scorer in scorers], np.float32)
    best = _best_lacked(parts, profile)
    parts *= 1 / np.where(best > 1e-12, best, 1)
    return np.sqrt(parts.clip(0, np.inf, out=parts), out=parts)


def with_credit(total: Array, profile: Profile, space: Space, credit: Array) -> Array:
    """An untrained product gets its share, in `credit`, of what the trained ones most like it get."""
    if not len(profile.products):
        return total
    relatives, weights = space.relatives
    if not len(relatives):
        return total
    # What is owned scores far above the rest, and would lift its every twin to the top.
    lent = np.einsum("nk,nk->n", np.minimum(total, _best_lacked(total, profile)).take(relatives), weights)
    start = space.size - len(relatives)
    return np.concatenate((total[:start], np.maximum(total[start:], credit[start:] * lent)))


def _best_lacked(scores: Array, profile: Profile) -> Array:
    lacked = scores.copy()
    lacked[..., profile.owned] = 0
    best: Array = lacked.max(axis=-1, keepdims=True)
    return best
