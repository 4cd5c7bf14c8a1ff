"""Serves held-out requests as the advisor would, and measures the lists. No other part of training uses the engine."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.inputs.dataset import Dataset
from pickwise.cf_fallback.scorers.inputs.profile import Profile, profile_of
from pickwise.cf_fallback.serving import Ranker
from pickwise.engine.engine import Engine
from pickwise.engine.resolution import Resolution
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.knowledge_base.saved_answers import still_valid
from pickwise.recommender.handoff import hands_off, learned_for
from pickwise.training.splits import HeldOutRequest

TOP = 10
DISCOUNTS = 1 / np.log2(np.arange(2, 102))


class RankingTask(NamedTuple):
    """A held-out request in one model's product numbers, so that many scorers can be tried without the engine."""

    profile: Profile
    barred: Array  # by the rules, or as already owned
    wanted: Array
    ideal: int  # how many were wanted, those outside the index included

    def leaders(self, scores: Array, count: int) -> Array:
        """Return the best products that are not barred, the best first."""
        scores = -scores.astype(np.float32)
        scores[self.barred] = np.inf
        leaders = scores.argpartition(count)[:count] if len(scores) > count else np.arange(len(scores))
        leaders = leaders[scores[leaders].argsort(kind="stable")]
        return np.asarray(leaders[scores[leaders] < np.inf])

    def ndcg(self, scores: Array, top: int) -> float:
        return _ndcg((self.leaders(scores, top)[:, None] == self.wanted).any(axis=1), self.ideal, top)


def _ndcg(hits: Sequence[bool] | Array, wanted: int, top: int = TOP) -> float:
    return float(DISCOUNTS[: len(hits)].dot(hits) / DISCOUNTS[: min(wanted, top)].sum())


class Replayer:
    def __init__(self, kb: KnowledgeBase, position_of: dict[str, int]) -> None:
        assert kb.history
        self._engine, self._settings, self._position_of = Engine(kb), kb.history, position_of
        self._catalog = kb.products.catalog

    def tasks(self, data: Dataset, requests: Iterable[HeldOutRequest]) -> list[RankingTask]:
        index, tasks = data.index, []
        for request in requests:
            customer = request.customer
            profile = profile_of(index, customer.user, customer.events, customer.answers, data.liked)
            barred = (index.positions < 0) | ~self._resolve(request).products.holds(index.positions)
            barred[profile.owned] |= not self._settings.repeat
            wanted = np.array([number for number in map(index.number_of, request.wanted) if number is not None], int)
            tasks.append(RankingTask(profile, np.flatnonzero(barred).astype(np.int32), wanted, len(request.wanted)))
        return tasks

    def learned(self, request: HeldOutRequest, ranker: Ranker) -> float:
        learned = learned_for(ranker, request.customer, self._settings)
        return self._ndcg_of(request, self._engine.recommend(self._resolve(request), TOP, learned=learned).rows)

    def utility(self, request: HeldOutRequest) -> float:
        """Measure the order by utility, with owned products last. Otherwise that alone would beat it, even on noise."""
        taken = [event.product for event in request.customer.events if event.event != "view"]
        owned = self._products(() if self._settings.repeat else taken)
        rows = self._engine.recommend(self._resolve(request), TOP + len(owned)).rows
        return self._ndcg_of(request, sorted(rows, key=lambda row: self._catalog.product_of(row) in owned)[:TOP])

    def hands_off(self, events: int, is_better: bool) -> bool:
        """Return whether the recommender would serve a model with this backtest."""
        return hands_off(self._settings.handoff, events, is_better)

    def _resolve(self, request: HeldOutRequest) -> Resolution:
        answers, _ = still_valid(self._engine.kb, request.customer.answers)
        return Resolution(self._engine.matcher, answers, asks_required=False)

    def _products(self, ids: Sequence[str] | frozenset[str]) -> set[int]:
        return {self._catalog.product_of(self._position_of[each]) for each in ids if each in self._position_of}

    def _ndcg_of(self, request: HeldOutRequest, rows: list[int]) -> float:
        wanted = self._products(request.wanted)
        return _ndcg([self._catalog.product_of(row) in wanted for row in rows], max(len(wanted), 1))
