"""Numbers and ranges with their units, such as "1.5k", "3 to 5 thousand" and "five foot ten"."""

from dataclasses import dataclass, replace
from itertools import takewhile

from pickwise.knowledge_base.model import Wish
from pickwise.language.reading.pack import Numeral
from pickwise.language.reading.tokens import is_unspaced
from pickwise.language.reading.words import END, Clause, Word
from pickwise.quantities import MULTIPLIERS, conversion, is_currency

_FRACTION_BARS = ("/", "⁄")
_CODE_MARKS = (*_FRACTION_BARS, ":", "x", "×", "*", "^")  # of dates, times, resolutions and ratios
_SMALLER_UNITS = {"ft": "inch", "m": "cm", "h": "min"}  # what a bare number after such a unit is in


@dataclass(slots=True)
class Figure:
    number: float
    scale: str = ""  # such as k or m: a multiplier for some questions and a unit for others
    unit: str = ""


@dataclass(slots=True)
class Amount:
    first: Word
    last: Word
    low: Figure
    high: Figure | None = None  # of a range
    sign: str = ""  # < <= > >= = ~, != for a rejected number, or + and - for a change to the earlier answer
    in_words: bool = False  # a small number that is spelt out
    wishes: tuple[Wish, ...] = ()  # "lighter than 2" says what is measured

    @property
    def unit(self) -> str:
        return self.low.unit or (self.high.unit if self.high else "")

    @property
    def words(self) -> list[Word]:
        return [self.first, *takewhile(lambda word: word.start <= self.last.start, self.first.after())]


def find_amounts(clause: Clause) -> list[Amount]:
    amounts, word = [], clause.words[0]
    while word:
        if amount := _figure_at(word):
            _add_smaller_part(amount)
            _extend_to_range(amount)
            amounts.append(amount)
        word = (amount.last if amount else word).next
    return amounts


def _figure_at(first: Word) -> Amount | None:
    is_signed = _is_currency_sign(first) or first.has("minus")
    last = first.next if is_signed else first
    numeral = _numeral(last)
    if numeral is None:
        return None
    figure = Figure(
        -numeral.value if first.has("minus") else numeral.value, unit=is_signed * (first.meaning.unit or "")
    )
    if fraction := _fraction(last):
        figure.number, last = fraction, last.next.next
    elif fraction := _fraction(last.next):  # 29 7/8
        figure.number, last = figure.number + fraction, last.next.next.next
    elif last.next.text in _CODE_MARKS and last.next.next.numeral:
        return None
    if last.next.has("and_a_half"):
        figure.number, last = figure.number + 0.5 * numeral.scale, last.next
    if last.next.text in MULTIPLIERS:
        last = last.next
        figure.scale = last.text
        if last.next.is_joined and last.next.text.isdecimal() and len(last.next.text) == 1:  # 1k5
            figure.number, last = figure.number + int(last.next.text) / 10, last.next
    if _is_unit(last.next):
        last = last.next
        figure.unit = last.meaning.unit or ""
    elif last.next.text == "+" and _is_unit(last.next.next):  # the + stays, to be read as a bound
        figure.unit = last.next.next.meaning.unit or ""
    elif last.next.is_joined and last.next.is_unknown and not is_unspaced(last.next.text):
        return None  # a model's name, such as 1050ti
    high = None if numeral.up_to is None else replace(figure, number=numeral.up_to)
    return Amount(first, last, figure, high, in_words=numeral.in_words and not figure.scale and numeral.value < 100)


def _numeral(word: Word) -> Numeral | None:
    if word.has("article") and not word.numeral:  # "under an hour" is 1, and "900 a month" is not
        is_bounded = not word.previous or word.previous.has("below", "above", "at_most", "at_least", "about")
        is_scale = word.next.text in MULTIPLIERS and len(word.next.text) > 2
        return Numeral(1, 1, in_words=True) if is_scale or (is_bounded and word.next.meaning.unit) else None
    if word.numeral is None or word.is_used or _is_in_code(word):
        return None
    is_place = word.previous.has("ordinal") or (word.next.has("ordinal") and word.next.is_joined)
    return None if is_place or word.previous.has("vague") else word.numeral


def _fraction(above: Word) -> float | None:
    below = above.next.next.numeral
    if above.numeral and above.next.text in _FRACTION_BARS and below and below.value in (2, 3, 4, 8, 16):
        return above.numeral.value / below.value if 0 < above.numeral.value < below.value else None
    return None


def _is_in_code(word: Word) -> bool:
    """Whether a number is part of a date, a telephone number or a model's name."""
    mark, before = word.previous, word.previous.previous
    if mark.text in _CODE_MARKS and before.numeral:
        return True
    if (
        mark.text == "-"
        and mark.is_joined
        and word.is_joined
        and before.text[:1].isalpha()
        and before.text[-1].isdigit()
    ):
        return True
    first = last = word
    while first.previous.text == "-" and first.previous.previous.numeral and word.start - first.start < 20:
        first = first.previous.previous
    count = 1
    for last in takewhile(lambda each: each.numeral or each.text == "-", first.after(5)):
        count += bool(last.numeral and last.previous.text == "-")
    return count > 2 or (count == 2 and last.text.isdecimal() and last.text[0] == "0" and len(last.text) > 1)


def _is_currency_sign(word: Word) -> bool:
    """Currencies that are written out follow their number."""
    return len(word.text) <= 3 and not (word.meaning.cues or is_unspaced(word.text)) and is_currency(word.meaning.unit)


def _is_unit(word: Word) -> bool:
    if not word.meaning.unit or word.has("break"):
        return False
    if word.has("at_least"):  # "min" is minutes after a whole number of fives
        number = word.previous.numeral
        return number is not None and number.value % 5 == 0 and number.value <= 240 and not word.next.numeral
    # A unit that is also a small word, such as "in", counts only where no noun follows.
    return (
        not word.has("filler")
        or word.is_joined
        or word.next.is_mark
        or bool(word.next.meaning.questions)
        or word.next.has("and", "or", "and_above", "and_below", "or_so")
    )


def _add_smaller_part(amount: Amount) -> None:
    """Take in the rest of "an hour and a half", "1 hour 30 minutes" and "1m78"."""
    unit, following = amount.unit or amount.low.scale, amount.last.next
    if not unit or amount.high:
        return
    if following.has("and_a_half") and not following.next.meaning.unit:
        amount.low.number, amount.last = amount.low.number + 0.5, following
        return
    part = _figure_at(following.next if following.has("and") else following)
    if part is None or amount.low.number % 1:
        return
    implied = next((small for large, small in _SMALLER_UNITS.items() if conversion(unit, large) == 1), "")
    smaller = part.unit or (implied if part.first is following else "")
    factor = conversion(unit, smaller) if smaller else None
    if factor and 0 <= part.low.number < factor <= 100 and factor > 1:
        amount.low, amount.last = Figure(amount.low.number * float(factor) + part.low.number, "", smaller), part.last
        amount.in_words = False


def _extend_to_range(amount: Amount) -> None:
    second = None if amount.high else _range_end(amount)
    if second is None:
        return
    if amount.first.previous.has("from") and any(word.has("change", "raise", "cut") for word in amount.first.before(5)):
        amount.first, amount.low, amount.last = amount.first.previous, second.low, second.last  # "from 900 to 1200"
        return
    low, high = amount.low, second.high or second.low
    own, lent = _spoken_scale(amount), _spoken_scale(second)
    if not low.scale and high.scale and low.number <= high.number and not low.unit.isalpha():
        low.scale = high.scale
    elif own < lent and not low.scale and low.number * lent <= high.number:
        low.number *= lent
    low.unit, high.unit = low.unit or high.unit, high.unit or low.unit
    amount.high, amount.last, amount.in_words = high, second.last, amount.in_words and second.in_words


def _range_end(amount: Amount) -> Amount | None:
    joiner = amount.last.next
    if joiner.numeral and joiner.numeral.value < 0 <= amount.low.number:  # "500 -900"
        if second := _figure_at(joiner):
            second.low.number *= -1
        return second
    if joiner.has("to"):
        return _figure_at(next((word for word in joiner.after(3) if not word.has("to")), END))
    if joiner.has("and") and (second := _figure_at(joiner.next)):
        return second if any(word.has("between") for word in (*amount.first.before(3), second.last.next)) else None
    return None


def _spoken_scale(amount: Amount) -> int:
    return next((word.numeral.scale for word in amount.words if word.numeral), 1)
