"""The blend's members and weights, chosen on the validation part."""

from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.base import Scorer
from pickwise.cf_fallback.scorers.inputs.dataset import Dataset
from pickwise.cf_fallback.scorers.registry import SCORERS
from pickwise.cf_fallback.serving import Group
from pickwise.cf_fallback.serving.blend import FULL_CREDIT, BlendScorer, Member, normalised_scores, with_credit
from pickwise.training.replay import DISCOUNTS, TOP, RankingTask
from pickwise.training.tuning import TUNING_TOP

_SLOW_AND_FAST = (None, 1.0)  # values of `fade_after` on offer beside the tuned one
_CANDIDATES, _AT_RANDOM = 320, 40  # the random ones show what a weight would bring up from below
_MAX_MEMBERS = 6  # each costs time in a customer's first request
_FOCUS = 0.3  # at 0 the loss is cross-entropy; above it, a product that no weights could bring up counts for less
_RIDGE = 0.4  # in requests
_CREDITS = (FULL_CREDIT, 0.7, 0.45)
_WORTH_A_CHANCE = 0.01  # of nDCG: an unsold product that is never shown stays unsold
_HALF_LIVES = (0.2, 0.05, 0.015)  # of the trends in the prior, as shares of the history's time
_SHRINKAGE = 3.0  # in events: a product with few is taken to be like the rest
_FLOOR = 0.3  # in recent events, so that one stray event makes no trend


class Blend(NamedTuple):
    members: Sequence[Member]
    prior_weights: Sequence[float] = ()  # one for each of `prior_features`

    def among(self, scorers: Container[str]) -> "Blend":
        return self._replace(members=[member for member in self.members if member.scorer in scorers])

    def shares(self) -> dict[str, float]:
        """Return each scorer's share of the members' weight."""
        whole = sum(member.weight for member in self.members)
        return {
            name: round(sum(weight for scorer, _, weight in self.members if scorer == name) / whole, 4)
            for name, _, _ in self.members
        }

    def prior(self, data: Dataset) -> Array:
        """Return the score that each trained product starts from."""
        if not self.prior_weights:
            return np.zeros(data.size, np.float32)
        return np.asarray(np.array(self.prior_weights, np.float32) @ prior_features(data)[:, : data.size])


BASELINE = Blend([Member(name, None, 1.0) for name, scorer in SCORERS.items() if scorer.is_baseline])


def default_blend(group: Group) -> Blend:
    """Return the blend for a group with too few requests to fit one on, the heaviest member first."""
    members = [
        Member(name, None, weight)
        for name, scorer in sorted(SCORERS.items())
        if (weight := scorer.weight_if_known if group == "known" else scorer.weight_if_anonymous)
    ]
    return Blend(sorted(members, key=lambda member: -member.weight))


def fit_blend(scorers: Sequence[Scorer], data: Dataset, tasks: Sequence[RankingTask]) -> Blend:
    """Fit all members at once, and then drop the weakest for as long as that costs less than one request's worth."""
    offered = [
        type(scorer)(scorer.fitted, data.index, fade_after)
        for scorer in scorers
        for fade_after in dict.fromkeys((scorer.fade_after, *_SLOW_AND_FAST) if scorer.is_personal else (None,))
    ]
    lists = _CandidateLists(offered, prior_features(data), tasks)
    if not lists.requests:
        return BASELINE
    weights, loss = lists.fit(np.zeros(len(lists.spreads)), np.arange(len(offered)))
    while len(kept := np.flatnonzero(weights[: len(offered)])) > 1:
        fewer, worse = lists.fit(weights, np.delete(kept, (weights * lists.spreads)[kept].argmin()))
        if len(kept) <= _MAX_MEMBERS and worse - loss > 1 / lists.requests:
            break
        weights, loss = fewer, worse
    members = [Member(offered[at].name, offered[at].fade_after, weights.item(at)) for at in kept]
    return Blend(members, weights[len(offered) :].tolist()) if members else BASELINE


def prior_features(data: Dataset) -> Array:
    """Return the rows that the prior weighs: each product's events, the share that were liked, and its trend."""

    def total(weights: Array | None) -> Array:
        return np.bincount(data.products, weights, data.index.size)

    def lift(weights: Array) -> Array:
        usual = weights.mean()
        prior = _SHRINKAGE * usual + _FLOOR
        return np.asarray(np.log((total(weights) + prior) / (counts * usual + prior)))

    counts, fresh = total(None), [data.freshness(half_life) for half_life in _HALF_LIVES]
    recent = [total(data.strengths**2 * weights) for weights in fresh]
    measures = [np.log1p(counts), lift(data.strengths == 1), *map(lift, fresh[:2])]
    return np.array([*measures, *(np.sqrt(each / (each.max() or 1)) for each in recent)], np.float32)


def credit_for_unsold(scorers: Sequence[Scorer], chosen: Blend, data: Dataset, tasks: Sequence[RankingTask]) -> float:
    """Return the largest share of their relatives' scores that unsold products can get at next to no loss."""
    fitted = {scorer.name: scorer.fitted for scorer in scorers}
    blend, gains = BlendScorer(chosen.members, fitted, chosen.prior(data), data.index), np.zeros(len(_CREDITS))
    credits = [np.full(data.index.size, credit, np.float32) for credit in _CREDITS]
    for task in tasks:
        total = blend.score(task.profile)[0]
        gains += [task.ndcg(with_credit(total, task.profile, data.index, credit), TUNING_TOP) for credit in credits]
    return _CREDITS[int(np.argmax(gains >= gains.max() * (1 - _WORTH_A_CHANCE)))]


class _CandidateLists:
    """Each request's candidates, described by the members' scores and then by the prior's features."""

    def __init__(self, scorers: Sequence[Scorer], priors: Array, tasks: Sequence[RankingTask]) -> None:
        self._members, rng = len(scorers), np.random.default_rng(0)
        features = np.zeros((len(scorers) + len(priors), len(tasks), _CANDIDATES), np.float32)
        gains, is_there = (np.zeros(features.shape[1:], np.float32) for _ in range(2))
        self.requests = 0
        for task in tasks:
            parts = normalised_scores(scorers, task.profile)
            candidates = _candidates(parts, task, rng)
            if (hits := np.isin(candidates, task.wanted)).any():
                place = self.requests, slice(len(candidates))
                features[:, *place] = np.vstack((parts[:, candidates], priors[:, candidates]))
                # Halfway between a request's part in nDCG, and all requests counting alike.
                gains[place] = hits / np.sqrt(hits.sum() * DISCOUNTS[: min(task.ideal, TOP)].sum())
                is_there[place] = 1
                self.requests += 1
        self._features, self._is_there = features[:, : self.requests], is_there[: self.requests]
        self._wanted = gains.nonzero()
        self._gains = gains[self._wanted] / (gains.sum() or 1)
        self.spreads = self._features.std(axis=2).sum(axis=1)

    def fit(self, start: Array, members: Array) -> tuple[Array, float]:
        """Return the weights and loss of a softmax over each list, under the generalised cross-entropy."""
        used = np.append(members, np.arange(self._members, len(start)))
        features, ridge = self._features[used].reshape(len(used), -1), _RIDGE / self.requests
        sizes = self._is_there.sum(axis=1)[self._wanted[0]]

        def loss_and_gradient(weights: Array) -> tuple[float, Array]:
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
            loss_and_gradient, start[used], jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-5}
        )
        weights = np.zeros(len(start))
        weights[used] = found.x
        return weights, float(found.fun)


def _candidates(parts: Array, task: RankingTask, rng: np.random.Generator) -> Array:
    """Return some products at random, and then each member's best, taken in turns."""
    leaders = np.array([task.leaders(part, _CANDIDATES // 3) for part in (parts.sum(axis=0), *parts)]).T.ravel()
    others = task.leaders(rng.random(parts.shape[1:]), _AT_RANDOM)
    return np.array(list(dict.fromkeys([*others.tolist(), *leaders.tolist()]))[:_CANDIDATES], int)
