"""Numbers and ranges with their units: "1.5k", "3到5千", "an hour and a half"."""

from dataclasses import dataclass, replace

from pickwise.dialog.understanding.numerals import Numeral
from pickwise.dialog.understanding.words import Word, Words
from pickwise.knowledge_base.model import Wish
from pickwise.quantities import MULTIPLIERS, conversion, is_currency

_ORDINAL_MARKS = {"st", "nd", "rd", "th", "第", "#"}
_FRACTION_BARS = ("/", "⁄")
_CODE_MARKS = {*_FRACTION_BARS, ":", "x", "×", "^"}  # of dates, times and ratios
_BEFORE_ONE = {"below", "above", "at_most", "at_least", "about", "exactly"}


@dataclass(slots=True)
class Figure:
    number: float
    scale: str = ""  # k, m or w: a multiplier for some questions and a unit for others
    unit: str = ""


@dataclass(slots=True)
class Amount:
    start: int
    end: int  # the last word
    low: Figure
    high: Figure | None = None  # of a range
    sign: str = ""  # < <= > >= = ~, "not", or + and - for a change to the earlier answer
    in_words: bool = False
    wishes: tuple[Wish, ...] = ()  # "lighter than 2" says what is measured

    @property
    def unit(self) -> str:
        return self.low.unit or (self.high.unit if self.high else "")

    @property
    def is_money(self) -> bool:
        return is_currency(self.unit)


def find_amounts(words: Words) -> list[Amount]:
    amounts, at = [], 0
    while at < len(words):
        word = words[at]
        may_start = word.numeral or word.meaning.unit or word.text in ("a", "an")
        amount = _figure_at(words, at) if may_start else None
        if amount is None:
            at += 1
            continue
        _add_smaller_part(words, amount)
        _extend_to_range(words, amount)
        amounts.append(amount)
        at = amount.end + 1
    return amounts


def _figure_at(words: Words, start: int) -> Amount | None:
    first = words.at(start)
    prefix = first.meaning.unit if first.meaning.unit and _is_currency_sign(first) else ""
    end = start + bool(prefix)
    numeral = _numeral(words, end)
    if numeral is None:
        return None
    figure = Figure(numeral.value, unit=prefix)
    if words.at(end + 1).text in _CODE_MARKS and (below := words.at(end + 2).numeral):
        if words[end + 1].text not in _FRACTION_BARS or not _is_plain_fraction(numeral.value, below.value):
            return None
        figure.number, end = numeral.value / below.value, end + 2
    if words.at(end + 1).text in MULTIPLIERS:
        end += 1
        figure.scale = words[end].text
    if words.at(end + 1).text == "个" and words.at(end + 2).text == "半":  # 一个半小时
        figure.number, end = figure.number + 0.5, end + 2
    if _is_unit(words, end + 1):
        end += 1
        figure.unit = words[end].meaning.unit or ""
    high = None if numeral.up_to is None else replace(figure, number=numeral.up_to)
    return Amount(start, end, figure, high, in_words=numeral.in_words and not figure.scale and numeral.value < 100)


def _numeral(words: Words, at: int) -> Numeral | None:
    word = words.at(at)
    if word.text in ("a", "an"):
        return Numeral(1, 1, in_words=True) if _means_one(words, at) else None
    if word.numeral is None or word.is_used:
        return None
    is_ordinal = words.at(at + 1).text in _ORDINAL_MARKS or words.at(at - 1).text in _ORDINAL_MARKS
    is_vague = words.at(at - 1).text in ("few", "several", "几", "数")
    return None if is_ordinal or is_vague or _is_in_code(words, at) else word.numeral


def _means_one(words: Words, at: int) -> bool:
    """ "Under an hour" is 1, and "900 a month" is not."""
    following = words.at(at + 1)
    if following.text == "grand":
        return True
    return bool(following.meaning.unit) and (at == 0 or words[at - 1].cue in _BEFORE_ONE or words[at - 1].text == ",")


def _is_in_code(words: Words, at: int) -> bool:
    """Such as 2024-01 and 555-123-4567."""
    if words.at(at - 1).text in _CODE_MARKS and words.at(at - 2).numeral:
        return True
    start = end = at
    while words.at(start - 1).text == "-" and words.at(start - 2).numeral and at - start < 4:
        start -= 2
    while words.at(end + 1).text == "-" and words.at(end + 2).numeral and end - at < 4:
        end += 2
    last = words[end].text
    return end - start > 2 or (end > start and last.isdecimal() and last[0] == "0" and len(last) > 1)


def _is_plain_fraction(above: float, below: float) -> bool:
    return below in (2, 3, 4, 8) and 0 < above < below


def _is_currency_sign(word: Word) -> bool:
    """Currencies that are written out follow their number."""
    is_written_out = len(word.text) > 3 or word.text in ("元", "块", "块钱", "美元", "欧元", "日元")
    return not word.cue and not is_written_out and is_currency(word.meaning.unit)


def _is_unit(words: Words, at: int) -> bool:
    word, following = words.at(at), words.at(at + 1)
    if word.text == "in":
        return following.clause != word.clause or bool(following.cue or following.meaning.questions)
    if word.text == "min":  # minutes after a whole number of fives, and else "minimum"
        before = words[at - 1].numeral
        return before is not None and before.value % 5 == 0 and before.value <= 240 and not following.numeral
    return bool(word.meaning.unit) and word.cue != "break"


def _add_smaller_part(words: Words, amount: Amount) -> None:
    """As in "1 hour 30 minutes" and "an hour and a half"."""
    if not amount.unit or amount.high:
        return
    at = amount.end + 1
    if [word.text for word in words[at : at + 3]] == ["and", "a", "half"]:
        amount.low.number, amount.end = amount.low.number + 0.5, at + 2
        return
    if words.at(at).text == "半" and not words.at(at + 1).meaning.unit:
        amount.low.number, amount.end = amount.low.number + 0.5, at
        return
    part = _figure_at(words, at + (words.at(at).text == "and"))
    factor = part and part.unit and conversion(amount.unit, part.unit)
    if part and factor and part.low.number < factor <= 100 and factor > 1:
        amount.low, amount.end = Figure(amount.low.number * float(factor) + part.low.number, "", part.unit), part.end


def _extend_to_range(words: Words, amount: Amount) -> None:
    second = None if amount.high else _range_end(words, amount)
    if second is None:
        return
    if _is_old_value(words, amount):
        amount.low, amount.end, words[amount.start - 1].cue = second.low, second.end, None
        return
    low, high = amount.low, second.high or second.low
    own, lent = _spoken_scale(words, amount), _spoken_scale(words, second)
    if not low.scale and high.scale and low.number <= high.number and not low.unit.isalpha():
        low.scale = high.scale
    elif own < lent and not low.scale and low.number * lent <= high.number:
        low.number *= lent
    low.unit, high.unit = low.unit or high.unit, high.unit or low.unit
    amount.high, amount.end, amount.in_words = high, second.end, amount.in_words and second.in_words


def _range_end(words: Words, amount: Amount) -> Amount | None:
    joiner, at = words.at(amount.end + 1), amount.end + 2
    if joiner.numeral and joiner.numeral.value < 0 <= amount.low.number:  # "500 -900"
        if second := _figure_at(words, at - 1):
            second.low.number *= -1
        return second
    if joiner.cue == "to" or joiner.text == "up to":
        while words.at(at).cue == "to":
            at += 1
        return _figure_at(words, at)
    if joiner.cue == "and" and (second := _figure_at(words, at)):
        around = (*words.before(amount.start, 3), words.at(second.end + 1))
        return second if any(word.cue == "between" for word in around) else None
    return None


def _is_old_value(words: Words, amount: Amount) -> bool:
    """The 900 of "change it from 900 to 1200"."""
    earlier = words.before(amount.start, 5)
    return bool(earlier) and earlier[0].cue == "from" and any(w.cue in ("change", "raise", "cut") for w in earlier)


def _spoken_scale(words: Words, amount: Amount) -> int:
    return next((word.numeral.scale for word in words[amount.start : amount.end + 1] if word.numeral), 1)
