"""What can be picked in a turn, for the keyboard and for a pipe alike."""

from typing import Any, NamedTuple

from pickwise.knowledge_base.answers import read_answer
from pickwise.models import Turn
from pickwise.wording.describing import Describer


class Item(NamedTuple):
    key: str
    label: str
    products: str
    action: dict[str, Any]
    markable: bool = False


class Menu:
    def __init__(self, describer: Describer, turn: Turn) -> None:
        say, question = describer.say, turn.question
        self.offers = [Item(offer.key, offer.label, "", offer.action) for offer in turn.offers]
        self.offers_title = say("trade_offs") if turn.offers and turn.offers[0].action["action"] == "critique" else ""
        self.options: list[Item] = []
        self.title = self.footer = self.default = self.status = ""
        self.hint = say("hint_results")
        self.words: list[str] = []
        if question is None:
            return
        asked = describer.kb.questions.get(question.name)
        self.title = question.text
        for number, option in enumerate(question.options, 1):
            action = {"action": "answer", "question": question.name, "value": option.value}
            key = str(number) if question.numbered else ""
            self.options.append(Item(key, option.label, f"{option.count:,}", action, question.multiple))
        self.footer = say("more_options", count=question.more_options) if question.more_options else ""
        if asked and question.default is not None:
            self.default = say("hint_default", value=describer.answer(asked, read_answer(asked, question.default)))
        self.status = say("status", products=say("products", count=turn.count), count=max(turn.questions_left, 1))
        self.hint = say("hint_multiple" if question.multiple else "hint_question")
        self.words = [option.label for option in asked.options] if asked else []

    @property
    def items(self) -> list[Item]:
        return [*self.offers, *self.options]

    def line(self, item: Item) -> str:
        key = f"{item.key}. " if item.key else "- "
        return f"{key}{item.label}  ({item.products})" if item.products else key + item.label
