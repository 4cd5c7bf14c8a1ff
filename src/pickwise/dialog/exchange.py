"""One message's effect: the state as it changes, what is said in reply, and the step that undoes it."""

import zlib
from collections.abc import Iterable
from typing import Any, Literal

from pickwise.dialog.state import MAX_EARLIER, MAX_STEPS, Preferences, State, Step, still_valid
from pickwise.engine.critiques import Critique, Wish
from pickwise.engine.defaults import assume
from pickwise.engine.engine import Outcome
from pickwise.engine.resolution import Resolution
from pickwise.errors import InputError
from pickwise.knowledge_base.answers import plain
from pickwise.knowledge_base.model import Question
from pickwise.models import Product, Table
from pickwise.recommender.recommender import Recommender, no_such_product
from pickwise.recommender.results import plain_answers
from pickwise.text import quoted

# What follows: the same again, whatever is due, a question even if few products are left, or a page of results.
Next = Literal["same", "due", "question", "results", "more", "done"]
_PREFERENCES = tuple(Preferences.model_fields)
_GROWING = ("unsure", "accepted", "critiques")
_MAX_NAMED = 10


class Refusal(InputError):
    """In the shopper's language, for an action that is well formed but cannot be carried out now."""


class ListChanged(Exception):
    """A product is referred to by a row number that may mean another product by now."""


class Exchange:
    def __init__(self, recommender: Recommender, state: State, user: str | None) -> None:
        self.recommender, self.state, self.user = recommender, state, user
        self.kb, self.engine, self.presenter = recommender.kb, recommender.engine, recommender.presenter
        self.describer = self.presenter.describer
        self.say = self.describer.say
        self.said: list[str] = []
        self.noted: list[str] = []
        self.next: Next = "same"
        self.wanted: Question | None = None  # to be asked next, whatever is due
        self.comparison: Table | None = None
        self.chosen: Product | None = None
        self.has_list_changed = state.shown_checksum not in (None, self._checksum(state.shown))
        if self.has_list_changed:
            self._forget_critiques()
        self._take_up(state.answers)
        self.earlier_answers = dict(self.given)  # what the shopper has already had a reply to
        self._mark()

    def row_of(self, product: str) -> int:
        """The row of a product that the shopper refers to. The caller writes the state, so no name is given away."""
        if self.has_list_changed:
            raise ListChanged
        if (row := self.available_row(product.strip())) is not None:
            return row
        if product in self.state.shown or product in self.state.shown_earlier:
            raise Refusal(self.say("no_longer_available"))
        raise no_such_product(product)

    def available_row(self, product: str) -> int | None:
        row = self.engine.stock.catalog.row_of(product)
        return row if row is not None and self.engine.stock.available[row] else None

    def note_shown(self, products: list[str]) -> None:
        state = self.state
        if self.has_list_changed:
            state.shown_earlier, self.has_list_changed = [], False
        elif earlier := [each for each in (*state.shown_earlier, *state.shown) if each not in products]:
            state.shown_earlier = list(dict.fromkeys(earlier))[-MAX_EARLIER:]
        state.shown = products
        if (checksum := self._checksum(products)) != state.shown_checksum:
            state.shown_checksum = checksum

    def tell(self, phrase: str, **values: Any) -> None:
        self.said.append(self.say(phrase, **values))

    def tell_apart(self, text: str) -> None:
        """On lines of its own."""
        self.said.append(f"\n{text}\n")

    @property
    def resolution(self) -> Resolution:
        return self.engine.resolve(dict(self.given), tuple(self.state.priorities))

    def outcome(self, top: int) -> Outcome:
        resolution, state = self.resolution, self.state
        critiques = self.critiques() if resolution.status in ("matched", "relaxed") else []
        outcome = self.recommender.outcome(
            resolution, 0 if critiques else top, state.weights or None, self.user, state.id
        )
        return self.engine.critiqued(outcome, critiques, top) if critiques else outcome

    def critiques(self) -> list[Critique]:
        """Those that still hold: an edit may have removed their products, or left nothing that meets them."""
        critic = self.engine.critic
        critiques = [
            Critique(row, Wish(attribute, direction))
            for product, attribute, direction in self.state.critiques
            if attribute in critic.attributes and (row := self.available_row(product)) is not None
        ]
        return critiques if critiques and critic.narrow(self.resolution.bits, critiques).any() else []

    def default(self, question: Question) -> Any:
        if not question.defaults:
            return None
        resolution = self.resolution
        assumed, _ = assume(resolution, self.recommender.votes(resolution))
        return assumed[question.name].value if question.name in assumed else None

    def undo(self) -> Step:
        """Takes back the latest step of the trail."""
        *self.state.trail, step = self.state.trail
        for key in step.model_fields_set.intersection(_PREFERENCES):
            setattr(self.state, key, getattr(step, key))
        for key, length in step.lengths.items():
            setattr(self.state, key, getattr(self.state, key)[:length])
        earlier = {name: plain(value) for name, value in self.given.items() if name not in step.opened}
        self._take_up(earlier | step.answers)
        self._mark()
        return step

    def close(self) -> None:
        """Writes the answers back to the state, with a step that undoes what changed."""
        state, given = self.state, self.given
        undo = {key: old for key, old in self._preferences.items() if old != getattr(state, key)}
        grown = [key for key in _GROWING if undo.get(key) and undo[key] == getattr(state, key)[: len(undo[key])]]
        if grown:
            undo["lengths"] = {key: len(undo.pop(key)) for key in grown}
        if replaced := {name: old for name, old in self._before.items() if name not in given or given[name] != old}:
            undo["answers"] = plain_answers(replaced)
        if opened := [name for name in given if name not in self._before]:
            undo["opened"] = opened
        if undo:
            state.trail = [*state.trail[1 - MAX_STEPS :], Step(asking=self._asking, **undo)]
        state.answers = plain_answers(given)

    def _checksum(self, products: list[str]) -> int | None:
        """Of what the shopper saw under these ids. None where the catalog has ids of its own, which do not move."""
        if not products or self.engine.stock.catalog.ids is not None:
            return None
        rows = map(self.available_row, products)
        return zlib.crc32(b"".join(b"-" if row is None else self.presenter.cards.digest(row) for row in rows))

    def _forget_critiques(self) -> None:
        for preferences in (self.state, *self.state.trail):
            if preferences.critiques:
                preferences.critiques = []

    def _labels(self, names: Iterable[str]) -> str:
        questions = self.kb.questions
        labels = [questions[name].label if name in questions else quoted(name) for name in names]
        return self.describer.phrases.listed(labels[:_MAX_NAMED])

    def _mark(self) -> None:
        self._before, self._asking = dict(self.given), self.state.asking
        self._preferences = {key: getattr(self.state, key) for key in _PREFERENCES}

    def _take_up(self, answers: dict[str, Any]) -> None:
        """The knowledge base may have been edited since the state was made."""
        state, questions = self.state, self.kb.questions
        self.given, stale = still_valid(self.kb, answers)
        if forgotten := [name for name in stale if name not in self.given]:
            self.tell("stale", questions=self._labels(forgotten))
        if shortened := [name for name in stale if name in self.given]:
            self.tell("stale_part", questions=self._labels(shortened))
        if stale:
            state.offers = []
        if state.asking is not None and state.asking not in questions:
            state.asking, self.next = None, "due"
        elif stale:
            self.next = "due"
        if state.weights:
            public = [name for name, dimension in self.kb.utility.items() if not dimension.private]
            weights = {name: weight for name, weight in state.weights.items() if name in public}
            state.weights = weights if any(weights.values()) else {}
