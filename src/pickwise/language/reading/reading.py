"""What a message was found to say."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pickwise.knowledge_base.answers import plain
from pickwise.knowledge_base.model import Question
from pickwise.knowledge_base.rules.values import NOTHING_TO_AVOID
from pickwise.language.reading.context import Context
from pickwise.language.reading.names import Names
from pickwise.language.reading.tokens import padded_key
from pickwise.language.wording.cards import Cards
from pickwise.language.wording.describing import Describer
from pickwise.language.wording.phrases import capitalized

_MAX_READINGS = 8
_MAX_REMARKS = 6
_MAX_ACTIONS = 20


class Unreachable(Exception):
    """The message is about a product that has gone, or about a list that has changed."""

    def __init__(self, product: str) -> None:
        self.product = product


@dataclass
class Reading:
    describer: Describer
    cards: Cards
    names: Names
    context: Context
    actions: list[dict[str, Any]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    offers: list[tuple[str, dict[str, Any]]] = field(default_factory=list)
    touched: set[Question] = field(default_factory=set)  # the questions that were answered or asked back
    is_long: bool = False  # such a message tells a story, and few of its values are wishes
    only_asks: bool = False  # the message asks about a product, and has no word of wanting
    has_asked: bool = False  # whether a remark already introduces the offers
    # What only the engine can settle:
    why_one_of: Sequence[int] = field(default_factory=list)  # rows that bear one name, of which the closest is meant

    def __post_init__(self) -> None:
        self.kb, self.pending = self.describer.kb, self.context.pending

    def __bool__(self) -> bool:
        return bool(self.actions or self.remarks)

    @property
    def is_about_product(self) -> bool:
        actions = [*self.actions, *(action for _, action in self.offers)]
        return bool(self.why_one_of) or any("product" in each or "products" in each for each in actions)

    @cached_property
    def listed(self) -> dict[int, str]:
        """The names on the list as padded keys, by row."""
        return {row: padded_key(self.cards.of(row).name) for row in self._rows(self.context.shown)}

    @cached_property
    def gone(self) -> dict[int, str]:
        """Likewise, the names of the products that were shown and are no longer available."""
        rows = self._rows([*self.context.shown, *self.context.shown_earlier])
        return {row: padded_key(self.cards.of(row).name) for row in rows if not self.kb.products.available[row]}

    def _rows(self, ids: Sequence[str]) -> list[int]:
        return [row for row in map(self.kb.products.catalog.row_of, ids) if row is not None]

    def row_of(self, product: str) -> int:
        row = self.kb.products.available_row(product)
        if row is None or self.context.has_list_changed:
            raise Unreachable(product)
        return row

    def meant_by_it(self) -> list[str]:
        """Return the product last spoken of, or else all that are in view."""
        return [self.context.focus] if self.context.focus else list(self.context.in_view)

    def is_filter(self, question: Question) -> bool:
        """Whether the question only stands for an attribute that the knowledge base does not ask about."""
        return self.kb.questions.get(question.name) is not question

    def held(self, question: Question) -> Any:
        """Return the answer that the shopper gave before this message."""
        return None if self.is_filter(question) else self.context.answers.get(question.name)

    def do(self, action: str, **arguments: Any) -> None:
        written = {"action": action, **arguments}
        if written not in self.actions and len(self.actions) < _MAX_ACTIONS:
            self.actions.append(written)

    def do_on(self, action: str, question: Question) -> None:
        self.touched.add(question)
        self.do(action, question=question.name)

    def answer(self, question: Question, value: Any) -> None:
        self.touched.add(question)
        self.actions.append(self.answering(question, value))

    def remark(self, key: str, question: Question | None = None, **values: Any) -> None:
        if question:
            self.touched.add(question)
            values["question"] = question.label
        if len(self.remarks) < _MAX_REMARKS and (text := self.describer.say(key, **values)) not in self.remarks:
            self.remarks.append(text)

    def offer(self, label: str, action: dict[str, Any]) -> None:
        if len(self.offers) < _MAX_READINGS and all(action != other for _, other in self.offers):
            self.offers.append((capitalized(label), action))

    def ask_back(self, readings: list[tuple[Question, Any]], key: str | None = None) -> None:
        """Take nothing, and put each way to read the words one pick away."""
        if key:
            self.remark(key, readings[0][0])
        self.touched.update(question for question, _ in readings)
        for question, value in readings[:_MAX_READINGS]:
            self.offer(self.describer.named_answer(question, value), self.answering(question, value))
        self.has_asked = self.has_asked or bool(key)

    def ask_which_option(self, options: list[tuple[Question, Any]], key: str | None = None) -> None:
        if options:
            self.ask_back([(each, self._with(each, value) if each.multiple else value) for each, value in options], key)

    def answering(self, question: Question, value: Any) -> dict[str, Any]:
        if self.is_filter(question):
            return {"action": "filter", "attribute": question.name, "value": plain(value)}
        return {"action": "answer", "question": question.name, "value": plain(value)}

    def _with(self, question: Question, value: Any) -> tuple[Any, ...]:
        """A thing to avoid is added to the others: picking a reading must not take an allergy off the list."""
        if not question.match.rules_out or not (question.must or question.required) or value == NOTHING_TO_AVOID:
            return (value,)
        said = [
            each["value"] for each in self.actions if each["action"] == "answer" and each["question"] == question.name
        ]
        held = (said[-1] if said else self.held(question)) or ()
        return tuple(dict.fromkeys([*(each for each in held if each != NOTHING_TO_AVOID), value]))
