"""A question with the counts of its options, and how it is put to the shopper."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.engine.counting import as_answer
from pickwise.knowledge_base.answers import plain
from pickwise.knowledge_base.model import Question
from pickwise.language.wording.describing import Describer


class Menu(NamedTuple):
    question: Question
    values: Sequence[Any]
    counts: list[int] | Array


def posed(menu: Menu, describer: Describer, default: Any) -> dict[str, Any]:
    """The fields of `turn.question`."""
    question = menu.question
    places, choosable = _shown_places(menu, describer.kb.dialog.max_options)
    return {
        "name": question.name,
        "text": describer.question(question),
        "type": question.type,
        "options": [_option(describer, question, menu.values[at], int(menu.counts[at])) for at in places],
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
    answer = as_answer(question, value) if question.type == "range" else value
    return {"value": plain(answer), "label": describer.option(question, value), "count": count}


def _shown_places(menu: Menu, most: int) -> tuple[list[int], int]:
    """The places of the fullest options, and how many there are to choose from."""
    question, _, counts = menu
    live = len(counts) - counts.count(0) if isinstance(counts, list) else int(np.count_nonzero(counts))
    # A fact must be sayable, whatever it leaves.
    choosable = len(counts) if question.must or not live else live
    places = _fullest(counts, min(most, choosable))
    return sorted(places) if _has_own_order(question) else places, choosable


def _fullest(counts: list[int] | Array, most: int) -> list[int]:
    """Of equals, the earlier comes first."""
    if isinstance(counts, list):
        return sorted(range(len(counts)), key=counts.__getitem__, reverse=True)[:most]
    # Most counts are equal, which makes partitioning slow; a few passes for the maximum are quicker.
    left, places = counts.copy(), []
    for _ in range(most):
        places.append(place := int(left.argmax()))
        left[place] = -1
    return places


def _has_own_order(question: Question) -> bool:
    return question.own_options or question.kind != "text" or bool(question.attribute and question.attribute.order)
