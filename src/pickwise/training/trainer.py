"""Tunes and blends on the validation part, looks at the test part once, and refits on everything."""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

from pickwise.cf_fallback.scorers.base import Fitted, Scorer
from pickwise.cf_fallback.scorers.companions import fit_companions
from pickwise.cf_fallback.scorers.inputs.dataset import Dataset
from pickwise.cf_fallback.scorers.inputs.event_table import EventTable
from pickwise.cf_fallback.scorers.inputs.products import catalog_positions
from pickwise.cf_fallback.scorers.inputs.profile import liked_threshold
from pickwise.cf_fallback.scorers.registry import SCORERS
from pickwise.cf_fallback.serving import Group
from pickwise.cf_fallback.serving.blend import FULL_CREDIT
from pickwise.cf_fallback.serving.model import COMPANIONS, PRIORS, RATINGS, TrainedModel, pack
from pickwise.cf_fallback.store.clients import one_choice_per_client
from pickwise.cf_fallback.store.records import Conversation, Event, StoredModel
from pickwise.errors import InputError
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.progress import Progress, step
from pickwise.training.backtest import backtest
from pickwise.training.blending import BASELINE, Blend, credit_for_unsold, default_blend, fit_blend
from pickwise.training.ratings import fit_ratings
from pickwise.training.replay import TOP, RankingTask, Replayer
from pickwise.training.splits import HeldOutRequest, Split, Splitter
from pickwise.training.tuning import mean_ndcg, tune, usable_scorers
from pickwise.training.verdicts import MIN_SHOPPERS, Training, Verdict

GROUPS: tuple[Group, ...] = get_args(Group)
_TO_TUNE, _TO_BLEND, _TO_TEST = 300, 1000, 1500  # requests of each group


class Trainer:
    def __init__(
        self, kb: KnowledgeBase, events: Sequence[Event], conversations: Sequence[Conversation], progress: Progress
    ) -> None:
        """`events` come oldest first."""
        assert kb.history
        self._kb, self._progress, self._position_of = kb, progress, catalog_positions(kb)
        with step(progress, "Checking events"):
            known = [event for event in events if event.product in self._position_of]
            counted = one_choice_per_client(conversations, known)
        if not counted:
            raise InputError(
                "The history has no event for a product in the catalog. Record or import some, then train."
            )
        self._conversations = {conversation.id: conversation for conversation in conversations}
        with step(progress, "Numbering events"):
            self._events, self._liked = EventTable.of(counted), liked_threshold(counted)
            self._splitter = Splitter(self._events, self._conversations, kb.history, self._liked)
        self._replayer = Replayer(kb, self._position_of)
        # These stand where the history is too short to tune or to test on.
        self._settings: dict[str, dict[str, Any]] = {}
        self._fades: dict[str, float | None] = {}
        self._blends, self._credit = {group: default_blend(group) for group in GROUPS}, FULL_CREDIT
        self._verdicts = {group: Verdict(verdict="too little evidence", blend={}) for group in GROUPS}
        answered = {conversation.id for conversation in conversations if conversation.answers}
        if not self._events.conversations.among(answered).any():
            self._verdicts["anonymous"].verdict = "not evaluable"
        self._usable, self._notes = usable_scorers()
        if gone := len(events) - len(known):
            self._notes.append(f"Events passed over because their product is no longer in the catalog: {gone:,}.")
        if repeated := len(known) - len(self._events):
            self._notes.append(f"Choices passed over because an anonymous client counts once a day: {repeated:,}.")

    def train(self) -> tuple[StoredModel, Training]:
        for use, cut in ((self._tune, self._splitter.validation), (self._test, self._splitter.test)):
            with step(self._progress, "Splitting the history"):
                split = cut()
            if split.past and split.requests:
                use(split)
        del split  # it holds a copy of most columns
        data = self._dataset(self._events)
        used = [name for name in SCORERS if any(name in blend.shares() for blend in self._blends.values())]
        parts = self._parts(data, self._refit(data, used, "Fitting on everything"))
        predictor, rating_error = fit_ratings(data, self._progress)
        stored = self._pack(data, parts | ({RATINGS: predictor} if predictor else {}), self._blends)
        for group, verdict in self._verdicts.items():
            verdict.blend = self._blends[group].among(parts).shares()
            if self._replayer.hands_off(len(self._events), verdict.verdict == "better"):
                verdict.served_by = "history"
        return stored, Training(
            notes=self._notes,
            events=len(self._events),
            conversations=len(self._conversations),
            split="by time" if self._splitter.by_time else "by shopper",
            groups=self._verdicts,
            ratings=rating_error,
            settings={name: each | {"memory": self._fades[name]} for name, each in self._settings.items()},
        )

    def _dataset(self, events: EventTable) -> Dataset:
        with step(self._progress, "Counting events"):
            return Dataset(self._kb, events, self._conversations, self._liked, self._position_of)

    def _tasks(self, data: Dataset, requests: Sequence[HeldOutRequest]) -> list[RankingTask]:
        return self._replayer.tasks(data, self._progress(requests, "Preparing requests"))

    def _tune(self, split: Split) -> None:
        """Choose the scorers' settings, each group's blend, and the credit for unsold products."""
        data = self._dataset(split.past)
        tasks = {group: self._tasks(data, _sample(split.requests, group, _TO_BLEND)) for group in GROUPS}
        few = [task for each in tasks.values() for task in each[:_TO_TUNE]]
        blended = []  # not kept beyond this step, as their tables are large
        for name in self._progress(self._usable, "Tuning"):
            if tuned := tune(SCORERS[name], data, few):
                self._settings[name], self._fades[name] = tuned.settings, tuned.scorer.fade_after
                if tuned.scorer.is_blended:
                    blended.append(tuned.scorer)
        for group in self._progress([group for group in GROUPS if len(tasks[group]) >= MIN_SHOPPERS // 2], "Blending"):
            self._blends[group] = fit_blend(_serving(group, blended), data, tasks[group])
            if group == "known":
                self._credit = credit_for_unsold(blended, self._blends[group], data, tasks[group])

    def _refit(self, data: Dataset, names: Sequence[str], label: str) -> dict[str, Scorer]:
        scorers = {}
        for name in self._progress(names, label):
            kind = SCORERS[name]
            if fitted := kind.fit(data, **self._settings.get(name, kind.grid[0])):
                scorers[name] = kind(fitted, data.index, self._fades.get(name))
        return scorers

    def _pack(self, data: Dataset, parts: dict[str, Fitted], blends: Mapping[Group, Blend]) -> StoredModel:
        over_popularity, ids = self._verdicts["known"].against_popularity, list(self._position_of)
        description = {
            "products": data.ids,
            "unsold": [ids[position] for position in data.index.positions[data.size :].tolist()],
            "credit": self._credit,
            "events": len(data.events),
            "liked": self._liked,
            "blends": {group: blend.among(parts).members for group, blend in blends.items()},
            "verdicts": {group: each.verdict for group, each in self._verdicts.items()},
            "is_personal": over_popularity is not None and over_popularity.low > 0,
        }
        with step(self._progress, "Measuring trends"):
            priors = Fitted({}, {group: blend.prior(data) for group, blend in blends.items()})
        return pack(description, parts | {PRIORS: priors})

    def _test(self, split: Split) -> None:
        data = self._dataset(split.past)
        scorers = self._refit(data, self._usable, "Fitting for the backtest")
        parts = self._parts(data, scorers)
        blend, baseline = (
            TrainedModel(self._pack(data, parts, blends), self._kb, data.index)
            for blends in (self._blends, dict.fromkeys(GROUPS, BASELINE))
        )
        for group, verdict in self._verdicts.items():
            if verdict.verdict != "not evaluable" and (requests := _sample(split.requests, group, _TO_TEST)):
                tasks, label = self._tasks(data, requests), f"Backtest ({group})"
                alone = self._progress(_serving(group, scorers.values()), f"{label}, each scorer")
                verdict.ndcg = {scorer.name: mean_ndcg(scorer, tasks, TOP) for scorer in alone}
                backtest(self._replayer, blend, baseline, self._progress(requests, f"{label}, the blend"), verdict)

    def _parts(self, data: Dataset, scorers: Mapping[str, Scorer]) -> dict[str, Fitted]:
        with step(self._progress, "Finding what is bought together"):
            return {name: scorer.fitted for name, scorer in scorers.items()} | {COMPANIONS: fit_companions(data)}


def _serving(group: Group, scorers: Iterable[Scorer]) -> list[Scorer]:
    return [scorer for scorer in scorers if group == "known" or not scorer.is_personal]


def _sample(requests: Sequence[HeldOutRequest], group: Group, count: int) -> list[HeldOutRequest]:
    own = [request for request in requests if request.group == group]
    return random.Random(0).sample(own, min(count, len(own)))
