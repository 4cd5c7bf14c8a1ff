"""A question with the counts of its options, and how it is put to the shopper."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pickwise.knowledge_base.answers import plain
from pickwise.knowledge_base.model import Question
from pickwise.language.wording.describing import Describer


class Menu(NamedTuple):
    question: Question
    values: Sequence[Any]
    counts: list[int]


def posed(menu: Menu, describer: Describer, default: Any) -> dict[str, Any]:
    """Return the fields of `turn.question`."""
    question = menu.question
    places, choosable = _shown_places(menu, describer.kb.dialog.max_options)
    return {
        "name": question.name,
        "text": describer.question(question),
        "type": question.type,
        "options": [_option(describer, question, menu.values[at], menu.counts[at]) for at in places],
        "numbered": question.type == "boolean" or (question.kind == "text" and not question.has_numerals),
        "more_options": choosable - len(places),
        "default": plain(default),
        "multiple": question.multiple,
        "required": question.required,
        "unit": question.unit,
        "min": question.min,
        "max": question.max,
        "help": question.help,
    }


def _option(describer: Describer, question: Question, value: Any, count: int) -> dict[str, Any]:
    answer = question.as_answer(value) if question.type == "range" else value
    meaning = option.help if (option := question.by_value.get(value)) else None
    return {"value": plain(answer), "label": describer.option(question, value), "count": count, "help": meaning}


def _shown_places(menu: Menu, most: int) -> tuple[list[int], int]:
    """Return the places of the fullest options, and how many there are to choose from."""
    question, _, counts = menu
    live = len(counts) - counts.count(0)
    choosable = len(counts) if question.must or not live else live  # a fact must be sayable, whatever it leaves
    places = sorted(range(len(counts)), key=counts.__getitem__, reverse=True)[: min(most, choosable)]
    return sorted(places) if _has_own_order(question) else places, choosable


def _has_own_order(question: Question) -> bool:
    return question.own_options or question.kind != "text" or bool(question.attribute and question.attribute.order)
