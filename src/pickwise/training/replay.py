"""Serves a case as the product would, and measures the list."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.customer import Ranker
from pickwise.cf_fallback.profile import Profile, profile_of
from pickwise.engine.engine import Engine
from pickwise.engine.resolution import Resolution
from pickwise.knowledge_base.saved_answers import still_valid
from pickwise.recommender.handoff import learned_for
from pickwise.training.log import Log
from pickwise.training.splits import Case

TOP = 10
DISCOUNTS = 1 / np.log2(np.arange(2, 102))


class Drill(NamedTuple):
    """A case in one model's numbers, for trying many scorers quickly."""

    profile: Profile
    barred: Array  # by the rules, or as already owned
    wanted: Array
    ideal: int  # how many were wanted, those outside the space included

    def leaders(self, scores: Array, count: int) -> Array:
        """Best first."""
        scores = -scores.astype(np.float32)
        scores[self.barred] = np.inf
        leaders = scores.argpartition(count)[:count] if len(scores) > count else np.arange(len(scores))
        leaders = leaders[scores[leaders].argsort(kind="stable")]
        allowed: Array = leaders[scores[leaders] < np.inf]
        return allowed

    def gain(self, scores: Array, top: int) -> float:
        return ndcg((self.leaders(scores, top)[:, None] == self.wanted).any(axis=1), self.ideal, top)


def ndcg(hits: Sequence[bool] | Array, wanted: int, top: int = TOP) -> float:
    return float(DISCOUNTS[: len(hits)].dot(hits) / DISCOUNTS[: min(wanted, top)].sum())


class Replayer:
    def __init__(self, engine: Engine, place_of: dict[str, int]) -> None:
        assert engine.kb.history
        self._engine, self._settings, self._place_of = engine, engine.kb.history, place_of
        self._catalog = engine.kb.products.catalog

    def drills(self, log: Log, cases: Sequence[Case]) -> list[Drill]:
        space, drills = log.space, []
        rows, is_gone = space.positions, space.positions < 0
        for case in cases:
            profile = profile_of(space, case.customer.user, case.customer.events, case.customer.answers, log.liked)
            barred = is_gone | ~self._resolve(case).products.holds(rows)
            barred[profile.owned] |= not self._settings.repeat
            wanted = np.array([number for number in map(space.number_of, case.wanted) if number is not None], int)
            drills.append(Drill(profile, np.flatnonzero(barred).astype(np.int32), wanted, len(case.wanted)))
        return drills

    def learned(self, case: Case, ranker: Ranker) -> float:
        learned = learned_for(ranker, case.customer, self._settings)
        return self._gain(case, self._engine.recommend(self._resolve(case), TOP, learned=learned).rows)

    def utility(self, case: Case) -> float:
        """With what is owned put last here too. Otherwise that alone would win, even on a history of noise."""
        owned = (
            set()
            if self._settings.repeat
            else self._products([e.product for e in case.customer.events if e.event != "view"])
        )
        rows = self._engine.recommend(self._resolve(case), TOP + len(owned)).rows
        return self._gain(case, sorted(rows, key=lambda row: self._catalog.product_of(row) in owned)[:TOP])

    def _resolve(self, case: Case) -> Resolution:
        answers, _ = still_valid(self._engine.kb, case.customer.answers)
        return Resolution(self._engine.matcher, answers, asks_required=False)

    def _products(self, ids: Sequence[str] | frozenset[str]) -> set[int]:
        return {self._catalog.product_of(self._place_of[each]) for each in ids if each in self._place_of}

    def _gain(self, case: Case, rows: list[int]) -> float:
        wanted = self._products(case.wanted)
        return ndcg([self._catalog.product_of(row) in wanted for row in rows], max(len(wanted), 1))
