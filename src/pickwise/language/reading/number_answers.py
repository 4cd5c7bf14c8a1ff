"""Answers to number questions, and what is said back where an amount cannot be one."""

import re
from dataclasses import replace
from typing import Any

from pickwise.knowledge_base.answers import plain
from pickwise.knowledge_base.model import Question
from pickwise.knowledge_base.rules.values import Range
from pickwise.language.reading.amounts import Amount, Figure, find_amounts
from pickwise.language.reading.bounds import read_bound
from pickwise.language.reading.doubt import is_sure
from pickwise.language.reading.parties import PARTY_BUT_SHOPPER
from pickwise.language.reading.placing import Placing, are_two_ends
from pickwise.language.reading.reading import Reading
from pickwise.language.reading.scales import Scale, Span
from pickwise.language.reading.words import END, Clause, use
from pickwise.quantities import conversion, tidy

_POINT_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_MAX_AMOUNTS = 30


def read_numbers(clauses: list[Clause], scales: list[Scale], reading: Reading) -> list[Amount]:
    """Return the amounts of wishes that answer no question."""
    spans: dict[Scale, list[Span]] = {}
    doubtful: list[tuple[Scale, Span]] = []
    unplaced = []
    found = [(clause, amount) for clause in clauses for amount in find_amounts(clause)]
    for clause, amount in found[:_MAX_AMOUNTS]:
        read_bound(amount)
        placed, is_named, is_explained = Placing(scales, amount, clause, reading).place()
        if not placed or (clause.has("past") and not amount.sign):
            unplaced.append(amount)
            continue
        scale, meant = placed[0], _ways_to_mean(amount, placed)
        if len(placed) == 1 and _is_fact(scale, amount) and not _is_plainly_stated(amount, clause, clauses):
            reading.remark("need_plain", scale.question)
            if scale.question is not reading.pending:
                reading.do_on("ask", scale.question)
        elif (
            (len(placed) == 1 or are_two_ends(placed, amount))
            and len(meant) == 1
            and is_explained
            and _suits(scale, amount)
            and is_sure(scale.question, amount.first, amount.last, clause, reading, is_named)
        ):
            for each in placed:
                spans.setdefault(each, []).append(each.span(amount))
        elif readings := [
            (each, each.span(way)) for each in placed for way in meant if _readings(each, each.span(way))
        ]:
            doubtful += readings
        else:
            unplaced.append(amount)
            continue
        use(amount.words)
    is_corrected = any(clause.has("correction") for clause in clauses)
    for scale, said in spans.items():
        _answer(scale, said[-1:] if is_corrected and not said[-1].sign else list(dict.fromkeys(said)), reading)
    _ask_back([each for each in doubtful if each[0] not in spans], reading)
    return unplaced


def open_to(number: int, scales: list[Scale], reading: Reading) -> list[tuple[Question, Any]]:
    """Return the answers that a bare number could be, to questions that have none yet."""
    amount, context = Amount(END, END, Figure(number)), reading.context
    usual = [
        each for each in scales if each.is_usual(amount) and not each.is_filter and (each.usual or not each.is_money)
    ]
    is_open = [
        each
        for each in usual
        if each.question.name not in context.answers and each.question.name not in context.not_askable
    ]
    return [found for each in is_open for found in _readings(each, each.span(amount))]


def _suits(scale: Scale, amount: Amount) -> bool:
    """Whether the number can be meant as it stands. One that the question refuses gets its own remark."""
    if not scale.takes(scale.value(scale.span(amount))):
        return True
    is_age = "age" in scale.concepts and conversion(amount.unit, "years") == 1
    is_unconverted = bool(amount.unit) and not (scale.unit or scale.is_money or is_age)
    return not scale.is_far(amount) and not is_unconverted


def _is_fact(scale: Scale, amount: Amount) -> bool:
    """A budget is a wish even where it is a must, and so is a bound that the question asks for."""
    asks_for_it = (scale.sense, amount.sign[:1]) in (
        ("at_most", "<"),
        ("at_least", ">"),
    ) and "age" not in scale.concepts
    is_option = any(word.meaning.options and not word.numeral for word in amount.words)
    return scale.question.must and not (scale.is_money or asks_for_it or is_option or scale.question.type == "range")


def _is_plainly_stated(amount: Amount, clause: Clause, clauses: list[Clause]) -> bool:
    """ "I am 18" is, and "almost 18", "my son is 18" and "18, in a week" are not."""
    asides = [each for each in clauses if each is clause or not any(word.is_topic for word in each.words)]
    words = [word for each in asides for word in each.words if word not in amount.words]
    is_hedged = any(
        word.has("hedge", "unsure", "companion") or (word.meaning.unit and not word.meaning.cues) for word in words
    )
    return amount.sign in ("", "=") and not (amount.high or clause.unexplained or clause.is_question or is_hedged)


def _ways_to_mean(amount: Amount, scales: list[Scale]) -> list[Amount]:
    number = amount.low.number
    if amount.first.meaning is PARTY_BUT_SHOPPER:
        return [amount, replace(amount, low=Figure(number + 1))]
    if amount.high or number >= 1000 or not any(_POINT_OR_THOUSANDS.fullmatch(word.text) for word in amount.words):
        return [amount]
    grouped = replace(amount, low=replace(amount.low, number=round(number * 1000)))  # much of the world writes 1.200
    return [grouped, amount] if any(each.usual and each.is_usual(grouped) for each in scales) else [amount]


def _readings(scale: Scale, span: Span) -> list[tuple[Question, Any]]:
    if scale.bands and not scale.question.multiple:
        return [(scale.question, value) for value in scale.holding(span) if span.numbers]
    return [(scale.question, value)] if scale.takes(value := scale.value(span)) else []


def _ask_back(spans: list[tuple[Scale, Span]], reading: Reading, key: str | None = None) -> bool:
    readings = [found for scale, span in spans for found in _readings(scale, span)]
    if readings:
        reading.ask_back(readings, key)
    return bool(readings)


def _answer(scale: Scale, spans: list[Span], reading: Reading) -> None:
    question = scale.question
    spans = [span for span in spans if span.sign != "!="] or spans  # "not 900, 1200"
    if question.multiple:
        held = tuple(dict.fromkeys(value for span in spans if span.numbers for value in scale.holding(span)))
        return reading.answer(question, held) if held else _refuse(scale, spans[0], reading)
    span = spans[0] if len(spans) == 1 else _joined(spans)
    if span is None:
        key = "bounds_clash" if all(each.sign for each in spans) else None
        if not _ask_back([(scale, each) for each in spans], reading, key):
            reading.remark("bounds_clash", question)
        return None
    value = _shifted(scale, span, reading) if span.sign in ("+", "-") and span.numbers else scale.value(span)
    if scale.counts_people and scale.sense == "at_least" and scale.question.min and isinstance(value, int | float):
        value = max(value, scale.question.min) if value > 0 else value  # room for more is room for one
    if not scale.takes(value):
        return _refuse(scale, span, reading)
    reading.answer(question, value)
    if scale.attribute and scale.sense == "at_most" and span.low and span.high and span.low < span.high:
        reading.do("filter", attribute=scale.attribute.name, value=plain(Range(span.low, None)))  # the other end
    return None


def _joined(spans: list[Span]) -> Span | None:
    """One lower and one upper bound make a range, if they leave room."""
    lows = [span.low for span in spans if span.low is not None]
    highs = [span.high for span in spans if span.high is not None]
    return Span(lows[0], highs[0], "=") if len(spans) == 2 and len(lows) == len(highs) == 1 and lows <= highs else None


def _shifted(scale: Scale, span: Span, reading: Reading) -> float | Range | None:
    """Return the earlier answer moved; of a range, its top if it has one."""
    current = None if scale.bands else reading.held(scale.question)
    step = span.numbers[0] * (1 if span.sign == "+" else -1)
    if not isinstance(current, Range):
        return None if current is None else tidy(round(current + step, 9))
    low, high = current
    if high is None:
        return Range(tidy(round((low or 0) + step, 9)), None)
    return Range(low, tidy(round(high + step, 9))) if low is None or low <= high + step else None


def _refuse(scale: Scale, span: Span, reading: Reading) -> None:
    question, describer, value = scale.question, reading.describer, scale.value(span)
    if not span.numbers:
        reading.remark("need_unit", question, unit=scale.unit)
    elif scale.bands or (value is not None and question.type == "choice"):
        if not _ask_back([(scale, span)], reading):
            reading.remark("need_option", question, value=describer.value(span.numbers[0], question.unit))
    elif value is None and scale.sense == "near" and span.sign not in ("!=", "+", "-"):
        reading.ask_back([(question, span.numbers[0])])
    elif value is None or (scale.is_money and question.min is None and min(span.numbers) < 0):
        reading.remark(f"need_{scale.sense}" if scale.sense in ("at_most", "at_least") else "need_number", question)
    elif question.integer and any(number != int(number) for number in span.numbers):
        reading.remark("need_whole", question)
    else:
        limits = describer.bare_answer(replace(question, type="range", kind="range"), Range(question.min, question.max))
        reading.remark("need_within", question, bounds=limits)
