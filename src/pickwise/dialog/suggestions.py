"""Round numbers that divide the products left."""

import math
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.catalog.columns import Column
from pickwise.engine.bits import Bits, rows_in_words, rows_of, words_of
from pickwise.engine.encoding import admits
from pickwise.knowledge_base.model import Attribute, KnowledgeBase, Question
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.rules.values import Range
from pickwise.quantities import tidy

MAX_SUGGESTIONS = 10
_SAMPLE = 400
_FEW_VALUES = 6


class Bearing(NamedTuple):
    """How a number is held against products."""

    attribute: Attribute | None
    sense: str | None  # at_most, at_least, range, near or equals


def bearing_of(kb: KnowledgeBase, question: Question) -> Bearing:
    """As the question says or, without `attribute`, as the first filter that compares it with a product shows."""
    if question.attribute:
        return Bearing(question.attribute, question.match)
    tests = (test for constraint in kb.filters for test in constraint.require.formula.tests)
    test = next((test for test in tests if _is_bound_by(test, question)), None)
    if test is None:
        return Bearing(None, "range" if question.type == "range" else None)
    is_upper = (test.operator[0] == "<") == (question.name in test.right.questions)
    sense = "range" if question.type == "range" else "at_most" if is_upper else "at_least"
    attribute = kb.products.attributes[test.attributes[0]]
    is_plain = test.attribute_first and isinstance(test.attribute_first[2], tree.Answer)
    return Bearing(attribute if is_plain and attribute.kind == "number" and not attribute.private else None, sense)


def _is_bound_by(test: tree.Test, question: Question) -> bool:
    return test.operator in tree.ORDERING and question.name in test.questions and bool(test.attributes)


def sample_of(bits: Bits, count: int) -> Array:
    """Rows spread evenly over the set."""
    if count <= 8 * _SAMPLE:
        rows = rows_of(bits)
    else:
        words = words_of(bits)
        live = (words != 0).nonzero()[0]
        rows = rows_in_words(words, live[:: len(live) // 100 + 1])
    return rows[:: len(rows) // _SAMPLE + 1]


def round_suggestions(question: Question, sense: str | None, column: Column, sample: Array) -> tuple[Any, ...]:
    codes = np.sort(column.codes.take(sample))
    codes = codes[: codes.searchsorted(len(column.values) - 1)]
    if not len(codes):
        return ()
    distinct = codes[np.append(True, codes[1:] != codes[:-1])]
    if len(distinct) <= _FEW_VALUES or sense == "equals":
        values = column.values.take(distinct[:: len(distinct) // MAX_SUGGESTIONS + 1]).tolist()
        return tuple(tidy(value) for value in values if admits(question, value))
    marks = [column.values.item(codes.item(len(codes) * fifth // 5)) for fifth in range(1, 5)]
    span = column.values.item(codes.item(-1)) - column.values.item(codes.item(0))
    gap = (marks[-1] - marks[0]) / 3 or span / 5
    is_whole = question.integer or all(mark == int(mark) for mark in marks)
    cuts = [cut for cut in dict.fromkeys(_rounded(mark, gap, is_whole) for mark in marks) if admits(question, cut)]
    if question.type != "range":
        return tuple(cuts)
    return tuple(Range(low, high) for low, high in pairwise([None, *cuts, None])) if cuts else ()


def _rounded(number: float, gap: float, is_whole: bool) -> float:
    """To a step of 1, 2 or 5 times a power of ten that is small beside the gaps and beside the number."""
    room = min(gap, abs(number) / 2 or gap)
    power = 10.0 ** math.floor(math.log10(room))
    step = power * (5 if room >= 5 * power else 2 if room >= 2 * power else 1)
    step = max(step, 1) if is_whole else step
    return tidy(float(f"{round(number / step) * step:.12g}"))
