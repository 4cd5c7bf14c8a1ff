"""One number question's unit and usual values, and what an amount comes to as its answer."""

import math
import re
from typing import Any, NamedTuple

from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.knowledge_base.rules.values import Range
from pickwise.language.reading.amounts import Amount, Figure
from pickwise.language.reading.pack import Concept
from pickwise.language.reading.subjects import Subject, unit_in_name
from pickwise.language.reading.tokens import phrase_tokens
from pickwise.quantities import MULTIPLIERS, conversion, is_currency, is_known, measures_like, readings, scaled, tidy

_ABOUT = 0.1  # "about" in a range question reaches this far to either side
_DIGITS = 4  # of a converted number
_YEARS = (1900, 2100)
_LIFETIME = 120
_BAND = re.compile(r"(\d{1,9})(?: ?[-–] ?(\d{1,9})|(\+| \D+))?")  # an option such as 3, "4-5" or "6+"
_MAX_BANDS = 30
# What a unit measures -> the questions that, having no unit of their own, may be in it.
_MEASURED: dict[str, set[Concept]] = {
    "mass": {"weight"},
    "length": {"screen", "size", "height"},
    "area": {"size", "place"},
    "volume": {"size"},
    "data": {"memory", "storage"},
    "time": {"duration", "age"},
    "power": {"power"},
}


class Span(NamedTuple):
    """An amount in one question's unit. It has no numbers if its unit cannot be converted."""

    low: float | None
    high: float | None
    sign: str

    @property
    def numbers(self) -> list[float]:
        return [number for number in (self.low, self.high) if number is not None]

    def meets(self, first: float, last: float) -> bool:
        """Whether any number from `first` to `last` lies in the span."""
        is_above = self.low is None or last > self.low or (last == self.low and self.sign != ">")
        return is_above and (self.high is None or first < self.high or (first == self.high and self.sign != "<"))


def bands_of(subject: Subject) -> dict[Any, tuple[float, float]]:
    """Return the numbers that each option covers, for a question whose options are numbers or are written as such."""
    question = subject.question
    if question.kind == "number":
        return {value: (value, value) for value in question.domain} if question.multiple else {}
    options = question.options if len(question.options) <= _MAX_BANDS and not subject.is_filter else ()
    bands = {
        option.value: (float(found[1]), math.inf if found[3] else float(found[2] or found[1]))
        for option in options
        if (found := _BAND.fullmatch(option.label)) and (found[3] in (None, "+") or option is options[-1])
    }
    return bands if len(bands) > 1 and 2 * len(bands) >= len(options) else {}


class Scale:
    def __init__(self, kb: KnowledgeBase, subject: Subject) -> None:
        question, use = subject.question, subject.use
        self.question, self.attribute, self.is_filter = question, use.attribute if use else None, subject.is_filter
        self.concepts, self.bands = subject.concepts, bands_of(subject)
        self.unit = question.unit or (self.attribute and self.attribute.unit) or unit_in_name(question.label)
        self.is_money = "price" in self.concepts and (
            not self.unit or not is_known(self.unit) or is_currency(self.unit)
        )
        self.counts_people = "people" in self.concepts and not self.is_money
        self.sense = (use and use.sense) or ("at_most" if self.is_money else None)
        self.ask_words = set(phrase_tokens(question.ask or ""))
        self.seen = self._seen_values(kb)
        self.usual = self._usual_values()
        self.is_year = bool(self.seen and not self.is_money and not self.unit and _YEARS[0] < self.seen[1] < _YEARS[1])

    def _seen_values(self, kb: KnowledgeBase) -> tuple[float, float] | None:
        """Return the lowest and the highest number that the catalog and the question know of."""
        question = self.question
        marks = [end for band in self.bands.values() for end in band if end < math.inf] or list(question.domain)
        for suggestion in question.suggest:
            ends = suggestion if isinstance(suggestion, Range) else [suggestion]
            marks += [end for end in ends if end is not None]
        if self.attribute:
            values = kb.products.catalog.columns[self.attribute.name].values[:-1]  # sorted; the last is "missing"
            marks += values[:1].tolist() + values[-1:].tolist()
        elif question.min is not None and question.max is not None:
            return question.min, question.max
        return (min(marks), max(marks)) if marks else None

    def _usual_values(self) -> tuple[float, float] | None:
        """Return generous bounds on what a shopper would say."""
        if self.seen is None:
            is_years = "age" in self.concepts or (self.unit and conversion("years", self.unit) == 1)
            return (0, _LIFETIME) if is_years else None
        if self.seen == (self.question.min, self.question.max):
            return self.seen
        low, high = self.seen
        reach = min(max(high, -low), 5 * (high - low) or abs(high))  # years are far from 0, and close together
        return max(low - reach, low / 3) if low > 0 else low * 2, high + reach * (4 if self.is_money else 1)

    def converts(self, unit: str) -> bool:
        return bool(self.unit and conversion(unit, self.unit))

    def may_be_in(self, unit: str) -> bool:
        """For a question without a unit, by its name: a weight may well be in kilograms."""
        if self.unit or is_currency(unit):
            return not self.unit and self.is_money
        return not self.concepts.isdisjoint(_MEASURED.get(readings(unit)[0].dimension, ()))

    def is_usual(self, amount: Amount) -> bool:
        return _lies_in(self.span(amount), self.usual)

    def is_seen(self, amount: Amount) -> bool:
        return _lies_in(self.span(amount), self.seen)

    def is_far(self, amount: Amount) -> bool:
        """Whether a number is far from what the question takes, as a screen of 1200 inches or a budget of 2 is."""
        if self.usual is None or amount.sign in ("+", "-"):
            return False
        lowest = self.usual[0] / 10 if self.usual[0] > 0 else -math.inf
        highest = math.inf if self.is_money else abs(self.usual[1]) * (10 if self.sense == "at_most" else 2)
        return any(number and not lowest <= number <= highest for number in self.span(amount).numbers)

    def span(self, amount: Amount) -> Span:
        low, sign = self._number(amount.low), amount.sign
        high = self._number(amount.high) if amount.high else low
        if low is None or high is None:
            return Span(None, None, sign)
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
        factor = conversion(written, unit)
        if not written and unit[0] in MULTIPLIERS and not unit.isascii() and number >= MULTIPLIERS[unit[0]]:
            return tidy(number / MULTIPLIERS[unit[0]])  # the question counts in ten thousands, and the shopper does not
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
        """Return the answer that a span gives, or None where the question cannot take such a bound."""
        low, high, sign = span
        if sign in ("!=", "+", "-") or not span.numbers:
            return None
        if self.bands:
            held = self.holding(span)
            return (held or None) if self.question.multiple else held[0] if len(held) == 1 else None
        if self.question.type == "range":
            return self._range(span)
        if self.sense in ("at_most", "at_least"):
            return high if self.sense == "at_most" else low
        if low is not None and high is not None:  # a need such as room for 2 to 3 people is met by its top
            return (
                tidy((low + high) / 2) if self.sense == "near" else high if low == high or self.counts_people else None
            )
        is_loose = sign in ("<=", ">=") or not self.question.named_in_rules
        return span.numbers[0] if is_loose and self.sense is None and not self.question.must else None

    def holding(self, span: Span) -> tuple[Any, ...]:
        return tuple(value for value, band in self.bands.items() if span.meets(*band) != (span.sign == "!="))

    def _range(self, span: Span) -> Range:
        low, high, sign = span
        if sign == "~" and low is not None and high is not None:
            reach = _ABOUT * min(abs(low), self.usual[1] - self.usual[0] if self.usual else math.inf)
            digits = 0 if self.question.integer or self.is_year else 9
            return Range(tidy(round(low - reach, digits)), tidy(round(high + reach, digits)))
        is_budget = self.is_money and not sign and low == high
        return Range(None if is_budget else low, high)

    def takes(self, value: Any) -> bool:
        if value is None or self.bands:
            return value is not None
        if self.question.type == "choice":
            return value in self.question.by_value
        numbers = [number for number in (value if isinstance(value, Range) else (value,)) if number is not None]
        is_debt = self.is_money and self.question.min is None and min(numbers, default=0) < 0
        return not is_debt and all(map(self.question.admits, numbers))


def _lies_in(span: Span, limits: tuple[float, float] | None) -> bool:
    return any(limits is None or limits[0] <= number <= limits[1] for number in span.numbers)


def _shortened(number: float) -> float:
    """33 cm is 12.99 inches, and no whole number loses a digit."""
    whole_digits = math.floor(math.log10(abs(number))) + 1 if number else 0
    return tidy(round(number, max(0, _DIGITS - whole_digits)))
