"""The stored history, read once and joined to today's knowledge base."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from pickwise.authoring.report.linking import linked
from pickwise.authoring.report.products import Products
from pickwise.authoring.report.visits import Visit
from pickwise.cf_fallback.store.must_answers import secret_questions
from pickwise.cf_fallback.store.records import Conversation, Event
from pickwise.engine.engine import Engine
from pickwise.knowledge_base.rules.values import Range
from pickwise.knowledge_base.saved_answers import still_valid
from pickwise.language.wording.describing import Describer
from pickwise.progress import Progress
from pickwise.quantities import nice_step

_BANDS = 5  # about that many span the middle four fifths of a question's answers


class StoredHistory:
    def __init__(
        self, engine: Engine, conversations: Sequence[Conversation], events: Sequence[Event], progress: Progress
    ) -> None:
        self.engine, self.kb = engine, engine.kb
        self.describer = Describer(self.kb)
        self.products = Products(self.describer)
        self.conversations, events = linked(conversations, events)
        product_of = self.products.of
        self.events = [  # of products, not variants
            each if (product := product_of(each.product)) == each.product else Event(product, *each[1:])
            for each in events
        ]
        events_in: dict[str, list[Event]] = defaultdict(list)
        for event in self.events:
            if event.conversation:
                events_in[event.conversation].append(event)
        self.visits = {each.id: Visit.of(each, events_in.get(each.id, ()), product_of) for each in self.conversations}
        self.live = [each for each in self.visits.values() if each.conversation.knowledge_base]  # not imported
        self._secret = secret_questions(self.kb)
        visits = progress(list(self.visits.values()), "Reading answers")
        self.wishes = {each.conversation.id: self.still_valid(each.wishes) for each in visits}
        self.bands = NumberBands(self.describer, self.wishes.values())

    def still_valid(self, answers: dict[str, Any]) -> dict[str, Any]:
        """A question that has since become a `must`, or the follow-up of one, is left out, as its new answers are."""
        given, stale = still_valid(self.kb, answers)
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
