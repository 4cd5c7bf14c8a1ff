"""Tunes and blends on the validation part, looks at the test part once, and refits on everything."""

import random
from collections.abc import Mapping, Sequence
from typing import get_args

import numpy as np

from pickwise.cf_fallback.blend import FULL_CREDIT, Blend, Member
from pickwise.cf_fallback.customer import Group
from pickwise.cf_fallback.model import COMPANIONS, PRIORS, pack
from pickwise.cf_fallback.profile import liked_from
from pickwise.cf_fallback.ratings import RATINGS
from pickwise.cf_fallback.scorers.protocol import Fitted
from pickwise.cf_fallback.store.clients import one_choice_per_client
from pickwise.cf_fallback.store.records import Conversation, Event, StoredModel
from pickwise.engine.engine import Engine
from pickwise.errors import InputError
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.progress import Progress, silently
from pickwise.recommender.handoff import hands_off
from pickwise.training.backtest import Backtest
from pickwise.training.blending import blend, credit_for_unsold
from pickwise.training.log import Log
from pickwise.training.methods import METHODS, fit, loadable, serving
from pickwise.training.methods.counting import companions
from pickwise.training.ratings import fit_ratings
from pickwise.training.replay import Replayer
from pickwise.training.splits import Case, Split, Splitter
from pickwise.training.standing import prior_of
from pickwise.training.tuning import Tuned, tune
from pickwise.training.verdicts import MIN_SHOPPERS, Training, Verdict

GROUPS: tuple[Group, ...] = get_args(Group)
_TO_TUNE, _TO_BLEND, _TO_TEST = 300, 1000, 1500  # cases of each group
_UNTUNED_WEIGHTS = {  # for a group without a case to tune on
    "known": {"item neighbours": 0.5, "co-occurrence": 0.3, "content: attributes": 0.1, "popularity": 0.1},
    "anonymous": {"similar answers": 0.9, "popularity": 0.1},
}
_UNTUNED = {
    group: Blend([Member(name, None, weight) for name, weight in weights.items()])
    for group, weights in _UNTUNED_WEIGHTS.items()
}


class Trainer:
    def __init__(
        self,
        kb: KnowledgeBase,
        events: Sequence[Event],
        conversations: Sequence[Conversation],
        progress: Progress = silently,
    ) -> None:
        assert kb.history
        self._kb, self._handoff, self._progress = kb, kb.history.handoff, progress
        self._place_of = {product: at for at, product in enumerate(kb.products.catalog.all_ids())}
        known = [event for event in events if event.product in self._place_of]
        known.sort(key=lambda event: -np.inf if event.time is None else event.time)
        self._events = one_choice_per_client(conversations, known)
        if not self._events:
            raise InputError(
                "The history has no event for a product in the catalog. Record or import some, then train."
            )
        self._conversations = {conversation.id: conversation for conversation in conversations}
        self._liked = liked_from(self._events)
        self._splitter = Splitter(self._events, self._conversations, kb.history, self._liked)
        self._replayer = Replayer(Engine(kb), self._place_of)
        self._credit = FULL_CREDIT
        self._methods, self._notes = loadable()
        if gone := len(events) - len(known):
            self._notes.append(f"Events passed over because their product is no longer in the catalog: {gone:,}.")
        if repeated := len(known) - len(self._events):
            self._notes.append(f"Choices passed over because an anonymous client counts once a day: {repeated:,}.")

    def train(self) -> tuple[StoredModel, Training]:
        tuned, blends = self._tune(self._splitter.validation())
        verdicts = self._test(self._splitter.test(), tuned, blends)
        log = self._log(self._events)
        used = [name for name in METHODS if any(name in each.shares() for each in blends.values())]
        scorers = self._refit(log, tuned, used, "Fitting on everything")
        predictor, rating_error = fit_ratings(log, self._progress)
        stored = self._pack(log, scorers | ({RATINGS: predictor} if predictor else {}), blends, verdicts)
        for group, verdict in verdicts.items():
            verdict.blend = blends[group].among(scorers).shares()
            if hands_off(self._handoff, len(self._events), verdict.verdict == "better"):
                verdict.served_by = "history"
        return stored, Training(
            notes=self._notes,
            events=len(self._events),
            conversations=len(self._conversations),
            split="by time" if self._splitter.by_time else "by shopper",
            groups=verdicts,
            ratings=rating_error,
            settings={name: each.choice | {"memory": each.memory} for name, each in tuned.items()},
        )

    def _log(self, events: Sequence[Event]) -> Log:
        return Log(self._kb, events, self._conversations, self._liked, self._place_of)

    def _tune(self, split: Split) -> tuple[dict[str, Tuned], dict[str, Blend]]:
        if not split.past or not split.cases:
            return {}, dict(_UNTUNED)
        log = self._log(split.past)
        drills = {group: self._replayer.drills(log, _sample(split.cases, group, _TO_BLEND)) for group in GROUPS}
        few = [drill for each in drills.values() for drill in each[:_TO_TUNE]]
        tuned = {name: found for name in self._progress(self._methods, "Tuning") if (found := tune(name, log, few))}
        blends = dict(_UNTUNED)
        for group in self._progress([group for group in GROUPS if len(drills[group]) >= MIN_SHOPPERS // 2], "Blending"):
            scorers = {name: tuned[name].fitted for name in serving(group, tuned) if name != "random"}
            blends[group] = blend(scorers, log, drills[group])
            if group == "known":
                self._credit = credit_for_unsold(scorers, blends[group], log, drills[group])
        return tuned, blends

    def _refit(self, log: Log, tuned: Mapping[str, Tuned], names: Sequence[str], label: str) -> dict[str, Fitted]:
        scorers = {}
        for name in self._progress(names, label):
            choice, memory, _ = tuned.get(name, (METHODS[name].choices[0], None, None))
            if fitted := fit(name, log, choice, memory):
                scorers[name] = fitted
        return scorers

    def _pack(
        self,
        log: Log,
        scorers: dict[str, Fitted],
        blends: Mapping[str, Blend],
        verdicts: Mapping[Group, Verdict],
    ) -> StoredModel:
        over_popularity = verdicts["known"].against_popularity if verdicts else None
        ids = list(self._place_of)
        description = {
            "products": log.ids,
            "unsold": [ids[position] for position in log.space.positions[log.size :].tolist()],
            "credit": self._credit,
            "events": len(log.events),
            "liked": self._liked,
            "blends": {group: each.among(scorers).members for group, each in blends.items()},
            "verdicts": {group: each.verdict for group, each in verdicts.items()},
            "is_personal": over_popularity is not None and over_popularity.low > 0,
        }
        priors = Fitted(PRIORS, {}, {group: prior_of(each, log) for group, each in blends.items()})
        return pack(description, scorers | {COMPANIONS: companions(log), PRIORS: priors})

    def _test(self, split: Split, tuned: Mapping[str, Tuned], blends: dict[str, Blend]) -> dict[Group, Verdict]:
        verdicts = {group: Verdict(verdict="too little evidence", blend=blends[group].shares()) for group in GROUPS}
        answered = {name for name, conversation in self._conversations.items() if conversation.answers}
        if not any(event.conversation in answered for event in self._events):
            verdicts["anonymous"].verdict = "not evaluable"
        if not split.past or not split.cases:
            return verdicts
        log = self._log(split.past)
        scorers = self._refit(log, tuned, self._methods, "Fitting for the backtest")
        backtest = Backtest(self._replayer, log, scorers, self._pack(log, scorers, blends, {}))
        for group, verdict in verdicts.items():
            if verdict.verdict != "not evaluable" and (cases := _sample(split.cases, group, _TO_TEST)):
                verdicts[group] = verdict.model_copy(update=backtest.findings(group, cases, self._progress))
        return verdicts


def _sample(cases: Sequence[Case], group: Group, count: int) -> list[Case]:
    own = [case for case in cases if case.group == group]
    return random.Random(0).sample(own, min(count, len(own)))
