"""Adding scorers up, and lending scores to the products that they were not trained on."""

from collections.abc import Iterable, Sequence

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.profile import Profile
from pickwise.cf_fallback.scorers.protocol import Scorer
from pickwise.cf_fallback.space import Space

FULL_CREDIT = 0.95  # the share of its relatives' score that a product gets when nothing speaks against it


def levelled(scores: Array, profile: Profile) -> Array:
    """With the best product that the customer lacks at 1, so that scorers can be added."""
    levelled: Array = scores.astype(np.float32)
    best = _best_lacked(levelled, profile)
    levelled /= best if best > 1e-12 else 1
    return levelled


def summed(members: Sequence[Scorer], weights: Iterable[float], profile: Profile, space: Space) -> tuple[Array, Array]:
    """For each product its score, and the member that adds most to it."""
    total, most = np.zeros(space.size, np.float32), np.zeros(space.size, np.float32)
    leaders = np.zeros(space.size, np.uint8)
    for at, (member, weight) in enumerate(zip(members, weights, strict=True)):
        part = levelled(member.score(profile), profile)
        part *= weight
        total += part
        np.maximum(leaders, (part > most) * np.uint8(at), out=leaders)
        np.maximum(most, part, out=most)
    return total, leaders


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


def _best_lacked(scores: Array, profile: Profile) -> float:
    lacked = scores.copy()
    lacked[profile.owned] = 0
    return float(lacked.max(initial=0))
