"""The stored history, read once and joined to today's knowledge base."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from pickwise.cf_fallback.store.must_answers import secret_questions
from pickwise.cf_fallback.store.records import Conversation, Event
from pickwise.engine.engine import Engine
from pickwise.errors import InputError
from pickwise.knowledge_base.answers import read_answer
from pickwise.language.wording.cards import Cards
from pickwise.language.wording.describing import Describer
from pickwise.progress import Progress

TAKING = ("choose", "purchase")


class Past:
    def __init__(
        self, engine: Engine, conversations: Sequence[Conversation], events: Sequence[Event], progress: Progress
    ) -> None:
        self.engine, self.kb, self.conversations, self.events = engine, engine.kb, conversations, events
        self.describer = Describer(self.kb)
        self._cards = Cards(self.describer)
        self.live = [each for each in conversations if each.knowledge_base is not None]
        # Of the others, the store does not say what was shown, dropped or being asked.
        self.detailed = [each for each in self.live if each.details != "removed"]
        self._secret = secret_questions(self.kb)
        self.answers = {each.id: self._still_valid(each) for each in progress(conversations, "Reading answers")}
        self.taken: dict[str, set[str]] = defaultdict(set)  # products by conversation
        self.bought: set[str] = set()  # conversations
        for event in events:
            if event.conversation and event.event in TAKING:
                self.taken[event.conversation].add(event.product)
                if event.event == "purchase":
                    self.bought.add(event.conversation)

    def name(self, product: str) -> str:
        if (row := self._rows.get(product)) is None:
            return f"{product} (no longer in the catalog)"
        return self._cards.of(row).name

    def names(self, products: Iterable[str]) -> dict[str, str]:
        """For products that stand side by side: those that share a name get their ids."""
        names = {product: self.name(product) for product in products}
        counts = Counter(names.values())
        return {product: f"{name} ({product})" if counts[name] > 1 else name for product, name in names.items()}

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {product: at for at, product in enumerate(self.kb.products.catalog.all_ids())}

    def _still_valid(self, conversation: Conversation) -> dict[str, Any]:
        """A question that has since become a `must`, or the follow-up of one, is left out, as its new answers are."""
        answers = {}
        for name, value in conversation.wishes.items():
            question = self.kb.questions.get(name)
            if question and name not in self._secret:
                try:
                    answers[name] = read_answer(question, value)
                except InputError:
                    continue
        return answers
