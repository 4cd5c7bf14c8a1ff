"""The scorers' weights, chosen on the validation part."""

from collections.abc import Mapping, Sequence

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.blend import FULL_CREDIT, levelled, summed, with_credit
from pickwise.cf_fallback.scorers.protocol import Scorer
from pickwise.cf_fallback.space import Space
from pickwise.training.replay import DISCOUNTS, Drill
from pickwise.training.tuning import STEADY_TOP

_RECALLED = 40  # by each scorer
_CANDIDATES = 250
_ROUNDS, _BAGS = 8, 6
_WORTH_KEEPING = 0.002  # of the measure
_CREDITS = (FULL_CREDIT, 0.7, 0.45)
_WORTH_A_CHANCE = 0.01  # of the measure: an unsold product that is never shown stays unsold


def blend(scorers: Mapping[str, Scorer], drills: Sequence[Drill]) -> dict[str, float]:
    """Greedy selection with replacement, averaged over resamples of the shoppers (Caruana et al., 2004)."""
    scores, gains = _recall(list(scorers.values()), drills)
    useful = gains.any(axis=1)
    scores, gains = scores[:, useful], gains[useful]
    if not len(gains):
        return {"popularity": 1.0}
    chance, weights = np.random.default_rng(0), np.zeros(len(scorers))
    for _ in range(_BAGS):
        bag = chance.permutation(len(gains))[: min(-(-len(gains) * 2 // 3), 500)]
        weights += _select(scores[:, bag], gains[bag])
    measure = _measure(np.tensordot(weights.astype(np.float32), scores, 1), gains)
    for at in np.argsort(weights)[:-1]:  # a scorer that does not help should cost nothing
        fewer = weights * (np.arange(len(weights)) != at)
        if weights[at] and (
            without := _measure(np.tensordot(fewer.astype(np.float32), scores, 1), gains)
        ) >= measure * (1 - _WORTH_KEEPING):
            weights, measure = fewer, max(measure, without)
    return {
        name: round(float(weight / weights.sum()), 4) for name, weight in zip(scorers, weights, strict=True) if weight
    }


def credit_for_unsold(
    scorers: Mapping[str, Scorer], weights: Mapping[str, float], drills: Sequence[Drill], space: Space
) -> float:
    """The largest share of their relatives' scores that products without events can get at next to no loss."""
    members, gains = [scorers[name] for name in weights], np.zeros(len(_CREDITS))
    credits = [np.full(space.size, credit, np.float32) for credit in _CREDITS]
    for drill in drills:
        total = summed(members, weights.values(), drill.profile, space)[0]
        gains += [drill.gain(with_credit(total, drill.profile, space, credit), STEADY_TOP) for credit in credits]
    return _CREDITS[int(np.argmax(gains >= gains.max() * (1 - _WORTH_A_CHANCE)))]


def _recall(scorers: Sequence[Scorer], drills: Sequence[Drill]) -> tuple[Array, Array]:
    """Scorers by cases by candidates; and what each candidate would gain in first place."""
    scores = np.full((len(scorers), len(drills), _CANDIDATES), -1e3, np.float32)
    gains = np.zeros((len(drills), _CANDIDATES), np.float32)
    for at, drill in enumerate(drills):
        parts = [levelled(scorer.score(drill.profile), drill.profile) for scorer in scorers]
        leaders = np.array([drill.leaders(part, _RECALLED) for part in parts]).T.ravel()
        candidates = np.array(list(dict.fromkeys(leaders.tolist()))[:_CANDIDATES], int)
        scores[:, at, : len(candidates)] = [part[candidates] for part in parts]
        gains[at, : len(candidates)] = (
            np.isin(candidates, drill.wanted) / DISCOUNTS[: min(drill.ideal, STEADY_TOP)].sum()
        )
    return scores, gains


def _measure(scores: Array, gains: Array) -> float:
    """Only the wanted candidates' places are needed. A tie counts against them, lest a flat scorer look good."""
    cases, places = gains.nonzero()
    ranks = (scores[cases] >= scores[cases, places][:, None]).sum(axis=1)
    return float((gains[cases, places] * (ranks <= STEADY_TOP)).dot(1 / np.log2(1 + ranks)))


def _select(scores: Array, gains: Array) -> Array:
    counts, total = np.zeros(len(scores)), np.zeros_like(gains)
    for _ in range(_ROUNDS):
        best = int(np.argmax([_measure(total + part, gains) for part in scores]))
        counts[best] += 1
        total += scores[best]
    return counts
