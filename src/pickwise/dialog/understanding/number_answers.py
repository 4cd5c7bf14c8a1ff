"""Answers to number questions, and what is said back where an amount cannot be one."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pickwise.dialog.understanding.amounts import Amount, Figure, find_amounts
from pickwise.dialog.understanding.bands import Bands
from pickwise.dialog.understanding.bounds import read_bounds
from pickwise.dialog.understanding.facts import is_plainly_stated
from pickwise.dialog.understanding.gauges import NumberQuestion, Span
from pickwise.dialog.understanding.placing import Placing, are_two_ends
from pickwise.dialog.understanding.reading import Reading
from pickwise.dialog.understanding.words import Words, use
from pickwise.knowledge_base.model import KnowledgeBase, Question, Wish
from pickwise.knowledge_base.number_uses import NumberUse
from pickwise.knowledge_base.rules.values import Range
from pickwise.quantities import tidy

_POINT_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_MAX_AMOUNTS = 30


class NumberAnswers:
    def __init__(self, kb: KnowledgeBase, number_uses: Mapping[str, NumberUse], money: list[Question]) -> None:
        self._gauges = [
            NumberQuestion(kb, kb.questions[name], use, kb.questions[name] in money)
            for name, use in number_uses.items()
        ]
        self._bands = list(filter(None, map(Bands, kb.questions.values())))
        self.counting_people = [each.question for each in self._gauges if each.counts_people]
        self.counting_people += [each.question for each in self._bands if each.counts_people]

    def open_to(self, number: int, reading: Reading) -> list[tuple[Question, Any]]:
        """The answers that a bare number could be, to questions that have none yet."""
        amount, context = Amount(0, 0, Figure(number)), reading.context
        usual = [each for each in self._gauges if each.is_usual(amount) and (each.usual or not each.is_money)]
        found = [(each.question, value) for each in usual if each.takes(value := each.value(each.span(amount)))]
        found += [(each.question, value) for each in self._bands for value in each.holding(number, number)]
        return [
            (question, value)
            for question, value in found
            if question.name not in context.answers and question.name not in context.not_askable
        ]

    def _measures(self, amount: Amount, wish: Wish) -> bool:
        gauges = [each for each in self._gauges if each.attribute and each.attribute.name == wish.attribute]
        return any(
            not amount.unit
            or each.converts(amount.unit)
            or each.may_be_in(amount.unit)
            or (each.is_money and amount.is_money)
            for each in gauges
        )

    def read(self, words: Words, reading: Reading) -> list[Amount]:
        """Returns the amounts that answer no question."""
        amounts = find_amounts(words)
        if not amounts or len(amounts) > _MAX_AMOUNTS:
            return amounts
        read_bounds(words, amounts, self._measures)
        spans: dict[NumberQuestion, list[Span]] = {}
        banded: dict[Bands, list[Amount]] = {}
        unplaced = []
        for amount in amounts:
            if bands := next((each for each in self._bands if each.is_meant(amount, words, reading)), None):
                is_option = any(
                    word.meaning.options for word in words[amount.start : amount.end + 1] if not word.numeral
                )
                if bands.question.must and not is_option and not is_plainly_stated(amount, words):
                    _ask_plainly(bands.question, reading)
                else:
                    banded.setdefault(bands, []).append(amount)
                use(words[amount.start : amount.end + 1])
                continue
            gauges, is_sure = Placing(self._gauges, amount, words, reading).place()
            if not gauges:
                unplaced.append(amount)
                continue
            meant = _ways_to_mean(amount, words, gauges)
            if len(gauges) == 1 and _is_fact(gauges[0], amount) and not is_plainly_stated(amount, words):
                _ask_plainly(gauges[0].question, reading)
            elif is_sure and len(meant) == 1 and (len(gauges) == 1 or are_two_ends(gauges, amount)):
                for gauge in gauges:
                    spans.setdefault(gauge, []).append(gauge.span(amount))
            elif not _ask_back([(gauge, gauge.span(each)) for gauge in gauges for each in meant], reading):
                unplaced.append(amount)
                continue
            use(words[amount.start : amount.end + 1])
        for gauge, found in spans.items():
            is_corrected = "correction" in words.cues and not found[-1].sign
            _answer(gauge, found[-1:] if is_corrected else list(dict.fromkeys(found)), reading)
        for bands, said in banded.items():
            bands.answer(said[-1:] if "correction" in words.cues else said, reading)
        return unplaced


def _is_fact(gauge: NumberQuestion, amount: Amount) -> bool:
    """A budget is a wish even where it is a must, and so is a bound that the question asks for."""
    asks_for_it = (gauge.sense, amount.sign[:1]) in (("at_most", "<"), ("at_least", ">")) and not gauge.is_age
    return gauge.question.must and not (gauge.is_money or asks_for_it or gauge.question.type == "range")


def _ask_plainly(question: Question, reading: Reading) -> None:
    reading.remark("need_plain", question)
    if question is not reading.pending:
        reading.do_on("ask", question)


def _ways_to_mean(amount: Amount, words: Words, gauges: list[NumberQuestion]) -> list[Amount]:
    """Much of the world writes 1200 as 1.200."""
    if amount.high or not any(_POINT_OR_THOUSANDS.fullmatch(w.text) for w in words[amount.start : amount.end + 1]):
        return [amount]
    grouped = replace(amount, low=replace(amount.low, number=round(amount.low.number * 1000)))
    return [grouped, amount] if any(each.usual and each.is_usual(grouped) for each in gauges) else [amount]


def _ask_back(spans: list[tuple[NumberQuestion, Span]], reading: Reading, key: str | None = None) -> bool:
    values = ((gauge, gauge.value(span)) for gauge, span in spans)
    readings = [(gauge.question, value) for gauge, value in values if gauge.takes(value)]
    if readings:
        reading.ask_back(readings, key)
    return bool(readings)


def _answer(gauge: NumberQuestion, spans: list[Span], reading: Reading) -> None:
    question = gauge.question
    spans = [span for span in spans if span.sign != "not"] or spans  # "not 900, 1200"
    if question.multiple:
        held = tuple(number for number in question.domain if any(_holds(span, number) for span in spans))
        return reading.answer(question, held) if held else _refuse(gauge, spans[0], reading)
    span = spans[0] if len(spans) == 1 else _joined(spans)
    if span is None:
        key = "bounds_clash" if all(each.sign for each in spans) else "which_meant"
        if not _ask_back([(gauge, each) for each in spans], reading, key):
            reading.remark("bounds_clash", question)
        return None
    value = _shifted(gauge, span, reading) if span.sign in ("+", "-") else gauge.value(span)
    is_debt = gauge.is_money and min(span.numbers, default=0) < 0 and question.min is None
    if gauge.takes(value) and not is_debt:
        return reading.answer(question, value)
    return _refuse(gauge, Span(None, None, "not") if is_debt else span, reading)


def _holds(span: Span, number: float) -> bool:
    is_within = (span.low is None or span.low <= number) and (span.high is None or number <= span.high)
    is_excluded_end = span.sign in ("<", ">") and number in span.numbers
    return is_within and not is_excluded_end and span.sign not in ("not", "unit", "+", "-")


def _joined(spans: list[Span]) -> Span | None:
    """One lower and one upper bound make a range, if they leave room."""
    lows = [span.low for span in spans if span.low is not None]
    highs = [span.high for span in spans if span.high is not None]
    return Span(lows[0], highs[0], "=") if len(spans) == 2 and len(lows) == len(highs) == 1 and lows <= highs else None


def _shifted(gauge: NumberQuestion, span: Span, reading: Reading) -> float | Range | None:
    """The earlier answer moved; of a range, its top if it has one."""
    current = reading.context.answers.get(gauge.question.name)
    step = span.numbers[0] * (1 if span.sign == "+" else -1)
    if not isinstance(current, Range):
        return None if current is None else tidy(round(current + step, 9))
    low, high = current
    if high is None:
        return Range(tidy(round((low or 0) + step, 9)), None)
    return Range(low, tidy(round(high + step, 9))) if low is None or low <= high + step else None


def _refuse(gauge: NumberQuestion, span: Span, reading: Reading) -> None:
    question, describer, value = gauge.question, reading.describer, gauge.value(span)
    if span.sign == "unit":
        reading.remark("need_unit", question, unit=gauge.unit)
    elif value is None and gauge.sense == "near" and span.sign not in ("not", "+", "-"):
        reading.ask_back([(question, span.numbers[0])])
    elif value is None:
        reading.remark(f"need_{gauge.sense}" if gauge.sense in ("at_most", "at_least") else "need_number", question)
    elif question.type == "choice":
        reading.remark("need_option", question, value=describer.value(value, question.unit))
    elif question.integer and any(number != int(number) for number in span.numbers):
        reading.remark("need_whole", question)
    else:
        limits = describer.bare_answer(replace(question, type="range", kind="range"), Range(question.min, question.max))
        reading.remark("need_within", question, bounds=limits)
