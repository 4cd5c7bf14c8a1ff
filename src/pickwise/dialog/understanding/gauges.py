"""One number question's unit and usual values, and what an amount comes to as its answer."""

import math
from typing import Any, NamedTuple

from pickwise.dialog.understanding.amounts import Amount, Figure
from pickwise.dialog.understanding.lexicon import phrase_tokens, unit_in_name
from pickwise.dialog.understanding.parties import counts_people
from pickwise.dialog.understanding.vocabulary import MEASURED_IN
from pickwise.knowledge_base.model import KnowledgeBase, Question
from pickwise.knowledge_base.number_uses import NumberUse
from pickwise.knowledge_base.rules.values import Range
from pickwise.quantities import MULTIPLIERS, conversion, is_currency, is_known, measures_like, readings, scaled, tidy

_ABOUT = 0.1  # "about" in a range question reaches this far to either side
_DIGITS = 4  # of a converted number
_YEARS = (1900, 2100)
LIFETIME = 120
_MONEY_SCALES = ("grand", "lakh", "lakhs", "crore", "cr")


class Span(NamedTuple):
    """An amount in one question's unit."""

    low: float | None
    high: float | None
    sign: str  # an amount's, or "unit" where it cannot be converted

    @property
    def numbers(self) -> list[float]:
        return [number for number in (self.low, self.high) if number is not None]


class NumberQuestion:
    def __init__(self, kb: KnowledgeBase, question: Question, use: NumberUse, is_money: bool) -> None:
        self.question, self.attribute, self.is_money = question, use.attribute, is_money
        self.sense = use.sense or ("at_most" if is_money else None)
        names = [question.label, *([self.attribute.name] if self.attribute else [])]
        self.unit = question.unit or (self.attribute and self.attribute.unit) or unit_in_name(names)
        self._name_words = {token for name in names for token in (name, *phrase_tokens(name))}
        self.counts_people = not is_money and counts_people(question)
        asks_age = (question.ask or "").casefold().startswith("how old are you")
        self.is_age = asks_age or not self._name_words.isdisjoint(MEASURED_IN["years"])
        self.seen = self._seen_values(kb)
        self.usual = self._usual_values()
        self.is_year = bool(self.seen and not is_money and not self.unit and _YEARS[0] < self.seen[1] < _YEARS[1])

    def _seen_values(self, kb: KnowledgeBase) -> tuple[float, float] | None:
        """The lowest and highest that the catalog and the question know of."""
        question = self.question
        marks = list(question.domain)
        for suggestion in question.suggest:
            marks += suggestion if isinstance(suggestion, Range) else [suggestion]
        if self.attribute:
            values = kb.products.catalog.columns[self.attribute.name].values[:-1]  # sorted; the last is "missing"
            marks += values[:1].tolist() + values[-1:].tolist()
        elif question.min is not None and question.max is not None:
            return question.min, question.max
        known = [mark for mark in marks if mark is not None]
        return (min(known), max(known)) if known else None

    def _usual_values(self) -> tuple[float, float] | None:
        """Generous bounds on what a shopper would say."""
        if self.seen is None or self.seen == (self.question.min, self.question.max):
            return self.seen
        low, high = self.seen
        reach = min(max(high, -low), 5 * (high - low) or abs(high))  # years are far from 0, and close together
        return max(low - reach, low / 3) if low > 0 else low * 2, high + reach * (4 if self.is_money else 1)

    def converts(self, unit: str) -> bool:
        return bool(self.unit and conversion(unit, self.unit))

    def may_be_in(self, unit: str) -> bool:
        """For a question without a unit, by its name: a weight may well be in kilograms."""
        if self.unit:
            return False
        if is_currency(unit):
            return self.is_money
        measure = readings(unit)[0]
        return not self._name_words.isdisjoint(MEASURED_IN.get(measure.name) or MEASURED_IN.get(measure.dimension, ()))

    def is_usual(self, amount: Amount) -> bool:
        return _lies_in(self.span(amount), self.usual)

    def is_far_too_large(self, amount: Amount) -> bool:
        """Too small a budget is still a budget, but nobody wants a screen of 1200 inches."""
        if self.usual is not None:
            return any(number > 2 * self.usual[1] for number in self.span(amount).numbers)
        if self.is_age or (self.unit and conversion("years", self.unit) == 1):
            return any(number > LIFETIME for number in self.span(amount).numbers)
        return amount.low.scale in _MONEY_SCALES and not self.is_money

    def is_seen(self, amount: Amount) -> bool:
        return _lies_in(self.span(amount), self.seen)

    def span(self, amount: Amount) -> Span:
        low, sign = self._number(amount.low), amount.sign
        high = self._number(amount.high) if amount.high else low
        if low is None or high is None:
            return Span(None, None, "unit")
        if sign in ("<", ">") and (self.question.integer or self.is_year) and low == int(low):
            low = high = low + (1 if sign == ">" else -1)
            sign += "="
        if sign[:1] in ("<", ">"):
            return Span(None, high, sign) if sign[0] == "<" else Span(low, None, sign)
        return Span(min(low, high), max(low, high), sign)

    def _number(self, figure: Figure) -> float | None:
        unit, written, number = self.unit, figure.unit, figure.number
        if figure.scale and not written and is_known(figure.scale) and unit and not is_currency(unit):
            written = figure.scale  # "2m" of a length
        elif figure.scale and not self._is_named_with_k(figure):
            number *= MULTIPLIERS[figure.scale]
        if not unit:
            return tidy(round(number, 9))
        if not written and number >= 10_000 and unit[0] in "万亿":  # 20万 where the question counts in 万
            written = "元"
        factor = conversion(written, unit)
        if factor is None:
            return None
        return tidy(round(number, 9)) if factor == 1 else _shortened(scaled(number, factor))

    def _is_named_with_k(self, figure: Figure) -> bool:
        """Light of 3000K and gold of 14K are not thousands, unless thousands are what the question usually gets."""
        if figure.scale != "k" or figure.unit or self.is_money:
            return False
        if self.usual and self.usual[0] <= figure.number * 1000 <= self.usual[1]:
            return False
        return measures_like("k", self.unit) if self.unit else bool(self.usual) and figure.number >= 1000

    def value(self, span: Span) -> Any:
        """None where the question cannot take such a bound."""
        low, high, sign = span
        if sign in ("not", "unit", "+", "-"):
            return None
        if self.question.type == "range":
            return self._range(span)
        if self.sense in ("at_most", "at_least"):
            return high if self.sense == "at_most" else low
        if low is not None and high is not None:
            middle = tidy((low + high) / 2)
            return middle if low == high or self.sense == "near" else None
        is_loose = sign in ("<=", ">=") or not self.question.named_in_rules
        return span.numbers[0] if is_loose and self.sense is None and not self.question.must else None

    def _range(self, span: Span) -> Range:
        low, high, sign = span
        if sign == "~" and low is not None and high is not None:
            reach = _ABOUT * min(abs(low), self.usual[1] - self.usual[0] if self.usual else math.inf)
            digits = 0 if self.question.integer or self.is_year else 9
            return Range(tidy(round(low - reach, digits)), tidy(round(high + reach, digits)))
        is_budget = self.is_money and not sign and low == high
        return Range(None if is_budget else low, high)

    def takes(self, value: Any) -> bool:
        if value is None:
            return False
        if self.question.type == "choice":
            return value in self.question.by_value
        numbers = value if isinstance(value, Range) else (value,)
        return all(self.question.admits(number) for number in numbers if number is not None)


def _lies_in(span: Span, limits: tuple[float, float] | None) -> bool:
    return any(limits is None or limits[0] <= number <= limits[1] for number in span.numbers)


def _shortened(number: float) -> float:
    """33 cm is 12.99 inches, and no whole number loses a digit."""
    whole_digits = math.floor(math.log10(abs(number))) + 1 if number else 0
    return tidy(round(number, max(0, _DIGITS - whole_digits)))
