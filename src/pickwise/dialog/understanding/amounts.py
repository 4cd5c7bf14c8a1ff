"""Numbers with their units and bounds: "under 1.5k", "3到5千", "15寸左右"."""

from dataclasses import dataclass, replace

from pickwise.dialog.understanding.numerals import Numeral
from pickwise.dialog.understanding.scanning import Word, Words
from pickwise.engine.critiques import Wish
from pickwise.quantities import MULTIPLIERS, is_currency

_SIGNS = {"below": "<", "above": ">", "at_most": "<=", "at_least": ">=", "from": ">=", "about": "~", "exactly": "="}
_TRAILING = {"and_below": "<=", "and_above": ">="}
_DENIED = {"<": ">=", ">": "<="}
_SIZES = {"大": ">", "多": ">", "高": ">", "贵": ">", "重": ">", "小": "<", "少": "<", "低": "<", "轻": "<"}
_ORDINAL_MARKS = {"st", "nd", "rd", "th", "第", "#"}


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
    sign: str = ""  # < <= > >= = ~, or "not"
    in_words: bool = False
    wishes: tuple[Wish, ...] = ()  # "lighter than 2" says what is measured

    @property
    def unit(self) -> str:
        return self.low.unit or (self.high.unit if self.high else "")


def find_amounts(words: Words) -> list[Amount]:
    amounts, at = [], 0
    while at < len(words):
        amount = _figure_at(words, at)
        if amount is None:
            at += 1
            continue
        _extend_to_range(words, amount)
        amounts.append(amount)
        at = amount.end + 1
    starts = {amount.start for amount in amounts}
    floor = 0
    for amount in amounts:
        _bound(words, amount, floor, starts)
        floor = amount.end + 1
    return amounts


def _figure_at(words: Words, start: int) -> Amount | None:
    first, end = words.at(start), start
    prefix = (
        first.meaning.unit
        if first.meaning.unit and not first.cue and not is_word(first) and is_currency(first.meaning.unit)
        else ""
    )
    end += bool(prefix)
    word, following = words.at(end), words.at(end + 1)
    numeral = word.numeral
    if word.text in ("a", "an") and (
        following.text == "grand" or (following.meaning.unit and words.at(end - 1).cue in _SIGNS)
    ):
        numeral = Numeral(1, 1, in_words=True)
    if numeral is None or word.is_used or following.text in _ORDINAL_MARKS or words.at(end - 1).text in _ORDINAL_MARKS:
        return None
    figure = Figure(numeral.value, unit=prefix or "")
    if following.text in ("/", "⁄", ":", "x", "×", "^") and (second := words.at(end + 2)).numeral:
        second.is_used = True  # a date, a time or a ratio, unless it is a plain fraction
        if (
            following.text not in "/⁄"
            or second.numeral.value not in (2, 3, 4, 8)
            or not 0 < numeral.value < second.numeral.value
        ):
            return None
        figure.number, end = numeral.value / second.numeral.value, end + 2
    if words.at(end + 1).text in MULTIPLIERS:
        end += 1
        figure.scale = words[end].text
    if _is_unit(words, end + 1):
        end += 1
        figure.unit = words[end].meaning.unit or ""
    high = None if numeral.up_to is None else replace(figure, number=numeral.up_to)
    return Amount(start, end, figure, high, in_words=numeral.in_words and not figure.scale and numeral.scale < 100)


def is_word(word: Word) -> bool:
    """Such currencies follow their number."""
    return len(word.text) > 3 or word.text in ("元", "块")


def _is_unit(words: Words, at: int) -> bool:
    word, following = words.at(at), words.at(at + 1)
    if word.text == "in":
        return following.clause != word.clause or bool(following.cue or following.meaning.questions)
    return bool(word.meaning.unit) and word.cue not in ("break", "at_least")


def _extend_to_range(words: Words, amount: Amount) -> None:
    joiner, at = words.at(amount.end + 1), amount.end + 2
    while joiner.cue == "to" and words.at(at).cue == "to":
        at += 1
    if joiner.numeral and joiner.numeral.value < 0 <= amount.low.number:  # "500 -900"
        at -= 1
    second = _figure_at(words, at)
    if second is None or amount.high:
        return
    is_between = (
        any(word.cue == "between" for word in words.before(amount.start, 3)) or words.at(second.end + 1).text == "之"
    )
    if at == amount.end + 1:
        second.low.number *= -1
    elif not (joiner.cue == "to" or joiner.text == "up to" or (joiner.cue == "and" and is_between)):
        return
    if words.at(amount.start - 1).text == "from" and any(
        word.cue == "change" for word in words.before(amount.start, 4)
    ):
        amount.low, amount.end, words[amount.start - 1].cue = (
            second.low,
            second.end,
            None,
        )  # "change it from 900 to 1200"
        return
    low, high = amount.low, second.high or second.low
    own, lent = (next((w.numeral.scale for w in words[a.start : a.end + 1] if w.numeral), 1) for a in (amount, second))
    if not low.scale and high.scale and low.number <= high.number and not low.unit.isalpha():
        low.scale = high.scale
    elif own < lent and not low.scale and low.number * lent <= high.number:
        low.number *= lent
    low.unit, high.unit = low.unit or high.unit, high.unit or low.unit
    amount.high, amount.end, amount.in_words = high, second.end, amount.in_words and second.in_words


def _bound(words: Words, amount: Amount, floor: int, starts: set[int]) -> None:
    """Takes in the words before and after the figure that say which way it bounds."""
    earlier = words.before(amount.start, min(amount.start - floor, 10))
    is_vague = amount.high is not None and words[amount.end].numeral and amount.start == amount.end
    lead = 0
    for distance, word in enumerate(earlier[:5], 1):
        if word.is_used or word.meaning.options or (word.cue in ("and", "or", "than") and word.text != "than"):
            break
        if word.cue == "than" and (comparative := words.at(amount.start - distance - 1)).meaning.wishes:
            amount.wishes, amount.sign = (
                tuple(comparative.meaning.wishes),
                "<" if comparative.meaning.wishes[0].direction == "less" else ">",
            )
            comparative.is_used, lead = True, distance + 1
        elif word.cue == "than" and (
            way := next((w.cue for w in earlier[distance : distance + 3] if w.cue in ("less", "more")), None)
        ):
            amount.sign, lead = "<" if way == "less" else ">", distance  # "more memory than 8"
        elif word.cue in _SIGNS and (distance == 1 or word.cue not in ("from", "about")):
            amount.sign, lead = _SIGNS[word.cue], distance
        elif word.text == "~" and distance == 1:
            amount.sign, lead = "~", 1
        if amount.sign not in ("", "~", "="):
            break
    for word in earlier[:lead]:
        word.is_used = word.is_used or bool(word.cue)
    trailing = _trailing(words, amount, starts, has_than=any(word.text == "比" for word in earlier[:2]))
    if trailing and amount.sign in ("", "~", "="):
        amount.sign = trailing
    elif trailing and trailing != "~" and trailing[0] != amount.sign[0]:
        amount.sign = "not"  # "under 900 or more"
    denial = next((word for word in earlier[lead : lead + 6] if word.cue in ("not", "no") and not word.is_used), None)
    between = earlier[lead : earlier.index(denial)] if denial else []
    if denial and not any(
        word.meaning.options or word.cue == "and" or any(q.type == "boolean" for q in word.meaning.questions)
        for word in between
    ):
        if amount.sign in _DENIED or trailing:
            amount.sign = _DENIED.get(amount.sign[0], "not")
        elif len(between) <= 2 and amount.sign not in ("<=", ">="):
            amount.sign = "not"
        denial.is_used = True
    if amount.high and amount.sign not in ("not", "") and is_vague and amount.sign != "~":
        amount.low, amount.high = amount.high if amount.sign[0] == "<" else amount.low, None
    elif amount.high and amount.sign != "not":
        amount.sign = ""


def _trailing(words: Words, amount: Amount, starts: set[int], has_than: bool) -> str:
    at = amount.end + 1
    at += (
        bool(words.at(at).meaning.questions)
        + (words.at(at).text in ("of", "的") and bool(words.at(at + 1).meaning.questions)) * 2
    )
    is_joined = words.at(at).cue in ("or", "and")
    word = words.at(at + is_joined)
    if has_than:
        text = words.at(at + (word.text in "还要")).text
        sign = _SIZES.get(text[-1:], "") or {"less": "<", "more": ">"}.get(word.cue or "", "")
        word.is_used = word.is_used or bool(sign and word.text)
        return sign
    leads_on = not starts.isdisjoint(
        range(at + is_joined + 1, at + is_joined + 2 + bool(words.at(at + is_joined + 1).meaning.questions))
    )
    sign = _TRAILING.get(word.cue or "", "")
    if not sign and word.cue in _SIGNS and word.cue != "from" and (not leads_on or word.text[0] in "左上附"):
        is_last = words.at(at + is_joined + 1).clause != word.clause or bool(words.at(at + is_joined + 1).cue)
        if is_joined or is_last or word.cue in ("at_most", "at_least") or not word.text.isascii():
            sign = {"<": "<=", ">": ">="}.get(_SIGNS[word.cue], _SIGNS[word.cue])
    if sign:
        word.is_used = True
    return sign
