"""The stored history, read once and joined to today's knowledge base."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import numpy as np

from pickwise.cf_fallback.store.must_answers import secret_questions
from pickwise.cf_fallback.store.records import Conversation, Event
from pickwise.engine.engine import Engine
from pickwise.knowledge_base.rules.values import Range
from pickwise.knowledge_base.saved_answers import still_valid
from pickwise.language.wording.cards import Cards
from pickwise.language.wording.describing import Describer
from pickwise.progress import Progress
from pickwise.quantities import nice_step

_BANDS = 5  # about that many span the middle four fifths of a question's answers


class StoredHistory:
    def __init__(
        self, engine: Engine, conversations: Sequence[Conversation], events: Sequence[Event], progress: Progress
    ) -> None:
        self.engine, self.kb, self.conversations, self.events = engine, engine.kb, conversations, events
        self.describer = Describer(self.kb)
        self._cards = Cards(self.describer)
        self.live = [each for each in conversations if each.knowledge_base is not None]  # not imported
        # Of the others, the store does not say what was shown, dropped or being asked.
        self.detailed = [each for each in self.live if each.details != "removed"]
        self._secret = secret_questions(self.kb)
        self.answers = {each.id: self._still_valid(each) for each in progress(conversations, "Reading answers")}
        self.bands = NumberBands(self.describer, self.answers.values())
        self.taken: dict[str, set[str]] = defaultdict(set)  # products by conversation
        self.bought: set[str] = set()  # conversations
        for event in events:
            if event.conversation and event.event in ("choose", "purchase"):
                self.taken[event.conversation].add(event.product)
                if event.event == "purchase":
                    self.bought.add(event.conversation)

    def name(self, product: str) -> str:
        if (row := self.kb.products.catalog.row_of(product)) is None:
            return f"{product} (no longer in the catalog)"
        return self._cards.of(row).name

    def names(self, products: Iterable[str]) -> dict[str, str]:
        """Name products that stand side by side. Those that share a name get their ids."""
        names = {product: self.name(product) for product in products}
        counts = Counter(names.values())
        return {product: f"{name} ({product})" if counts[name] > 1 else name for product, name in names.items()}

    def _still_valid(self, conversation: Conversation) -> dict[str, Any]:
        """A question that has since become a `must`, or the follow-up of one, is left out, as its new answers are."""
        given, stale = still_valid(self.kb, conversation.wishes)
        return {name: value for name, value in given.items() if name not in stale and name not in self._secret}


class NumberBands:
    """Round bands for numbers, so that budgets of 410 and 450 count as one wish."""

    def __init__(self, describer: Describer, stored: Collection[dict[str, Any]]) -> None:
        self._questions, self._describer = describer.kb.questions, describer
        self._widths = {
            name: _width([answers[name] for answers in stored if answers.get(name) is not None])
            for name, question in self._questions.items()
            if question.type in ("number", "range")
        }

    def key(self, name: str, value: Any) -> Any:
        """Return a key that is equal for answers that count as one wish."""
        if name not in self._widths:
            return frozenset(value) if type(value) is tuple else value
        if isinstance(value, Range):
            return tuple(None if bound is None else self.key(name, bound) for bound in value)
        return math.floor(round(value / self._widths[name], 9))

    def text(self, name: str, values: Collection[Any]) -> str:
        """Word a band, given its answers with the most frequent first."""
        question, describer, first = self._questions[name], self._describer, next(iter(values))
        if name not in self._widths or len(values) == 1:
            return describer.named_answer(question, first)
        if isinstance(first, Range):
            span = describer.say("about", value=describer.bare_answer(question, first))
        else:  # what was really asked for, since the band's edge may be a wish that the catalog meets
            span = f"{describer.answer(question, min(values))} … {describer.bare_answer(question, max(values))}"
        return describer.say("answer", question=question.label, value=span)


def _width(answers: list[Any]) -> float:
    """A band's width goes by the spread of the answers, not their size, so that years stay apart."""
    numbers = [n for each in answers for n in (each if isinstance(each, Range) else (each,)) if n is not None]
    if not numbers:
        return 1.0
    low, high = np.quantile(np.array(numbers, float), [0.1, 0.9])
    rough = max(float(high - low or max(numbers) - min(numbers) or abs(high)) / _BANDS, 1e-6)
    return nice_step(rough)
