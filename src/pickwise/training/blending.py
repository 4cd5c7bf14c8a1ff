"""The blend's members and weights, chosen on the validation part."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import optimize

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.blend import FULL_CREDIT, Blend, Blender, Member, levelled, with_credit
from pickwise.cf_fallback.scorers import serve
from pickwise.cf_fallback.scorers.protocol import Fitted, Scorer, remembering
from pickwise.training.log import Log
from pickwise.training.methods import METHODS
from pickwise.training.replay import DISCOUNTS, TOP, Drill
from pickwise.training.standing import prior_of, standing
from pickwise.training.tuning import STEADY_TOP

POPULAR = Blend([Member("popularity", None, 1.0)])
_LONG_AND_SHORT = (None, 1.0)  # memories on offer beside the tuned one
_CANDIDATES, _AT_RANDOM = 320, 40  # the random ones show what a weight would bring up from below
_MAX_MEMBERS = 6  # each costs time in a customer's first request
_FOCUS = 0.3  # at 0 the loss is cross-entropy; above it, a product that no weights could bring up counts for less
_RIDGE = 0.4  # in cases
_CREDITS = (FULL_CREDIT, 0.7, 0.45)
_WORTH_A_CHANCE = 0.01  # of the measure: an unsold product that is never shown stays unsold


def blend(scorers: Mapping[str, Fitted], log: Log, drills: Sequence[Drill]) -> Blend:
    """Fits all members at once, and then drops the weakest for as long as that costs less than one case's worth."""
    offered = {
        (name, memory): serve(remembering(fitted, memory), log.space)
        for name, fitted in scorers.items()
        for memory in ((fitted.settings["memory"], *_LONG_AND_SHORT) if METHODS[name].is_personal else (None,))
    }
    lists = _Lists(list(offered.values()), standing(log), drills)
    if not lists.cases:
        return POPULAR
    weights, loss = lists.fit(np.zeros(len(lists.spreads)), np.arange(len(offered)))
    while len(kept := np.flatnonzero(weights[: len(offered)])) > 1:
        others = np.delete(kept, (weights * lists.spreads)[kept].argmin())
        fewer, worse = lists.fit(weights, others)
        if len(kept) <= _MAX_MEMBERS and worse - loss > 1 / lists.cases:
            break
        weights, loss = fewer, worse
    members = [Member(*key, weight) for key, weight in zip(offered, weights.tolist(), strict=False) if weight]
    return Blend(members, weights[len(offered) :].tolist()) if members else POPULAR


def credit_for_unsold(scorers: Mapping[str, Fitted], chosen: Blend, log: Log, drills: Sequence[Drill]) -> float:
    """The largest share of their relatives' scores that products without events can get at next to no loss."""
    blender, gains = Blender(chosen.members, scorers, prior_of(chosen, log), log.space), np.zeros(len(_CREDITS))
    credits = [np.full(log.space.size, credit, np.float32) for credit in _CREDITS]
    for drill in drills:
        total = blender.summed(drill.profile)[0]
        gains += [drill.gain(with_credit(total, drill.profile, log.space, credit), STEADY_TOP) for credit in credits]
    return _CREDITS[int(np.argmax(gains >= gains.max() * (1 - _WORTH_A_CHANCE)))]


class _Lists:
    """Each case's candidates, described by the members' scores and then by the measures of standing."""

    def __init__(self, scorers: Sequence[Scorer], measures: Array, drills: Sequence[Drill]) -> None:
        self._members, chance = len(scorers), np.random.default_rng(0)
        features = np.zeros((len(scorers) + len(measures), len(drills), _CANDIDATES), np.float32)
        gains, is_there = (np.zeros(features.shape[1:], np.float32) for _ in range(2))
        self.cases = 0
        for drill in drills:
            parts = levelled(scorers, drill.profile)
            candidates = _candidates(parts, drill, chance)
            if (hits := np.isin(candidates, drill.wanted)).any():
                place = self.cases, slice(len(candidates))
                features[:, *place] = np.vstack((parts[:, candidates], measures[:, candidates]))
                # Halfway between a case's part in nDCG, and all cases counting alike.
                gains[place] = hits / np.sqrt(hits.sum() * DISCOUNTS[: min(drill.ideal, TOP)].sum())
                is_there[place] = 1
                self.cases += 1
        self._features, self._is_there = features[:, : self.cases], is_there[: self.cases]
        self._wanted = gains.nonzero()
        self._gains = gains[self._wanted] / (gains.sum() or 1)
        self.spreads = self._features.std(axis=2).sum(axis=1)

    def fit(self, start: Array, members: Array) -> tuple[Array, float]:
        """A softmax over each list, under the generalised cross-entropy. No member's weight is negative."""
        used = np.append(members, np.arange(self._members, len(start)))
        features, ridge = self._features[used].reshape(len(used), -1), _RIDGE / self.cases
        sizes = self._is_there.sum(axis=1)[self._wanted[0]]

        def loss_and_slope(weights: Array) -> tuple[float, Array]:
            scores = (weights.astype(np.float32) @ features).reshape(self._is_there.shape)
            shares = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -60)) * self._is_there
            shares /= shares.sum(axis=1, keepdims=True)
            earned = self._gains * (sizes * shares[self._wanted]) ** _FOCUS
            shares *= np.bincount(self._wanted[0], earned).astype(np.float32)[:, None]
            shares[self._wanted] -= earned
            loss = ridge * weights @ weights - earned.sum(dtype=float) / _FOCUS
            return loss, features @ shares.ravel() + 2 * ridge * weights

        bounds = [(0 if at < self._members else None, None) for at in used]
        found = optimize.minimize(
            loss_and_slope, start[used], jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-5}
        )
        weights = np.zeros(len(start))
        weights[used] = found.x
        return weights, float(found.fun)


def _candidates(parts: Array, drill: Drill, chance: np.random.Generator) -> Array:
    """The members' leaders, taken in turns."""
    leaders = np.array([drill.leaders(part, _CANDIDATES // 3) for part in (parts.sum(axis=0), *parts)]).T.ravel()
    others = drill.leaders(chance.random(parts.shape[1:]), _AT_RANDOM)
    return np.array(list(dict.fromkeys([*others.tolist(), *leaders.tolist()]))[:_CANDIDATES], int)
