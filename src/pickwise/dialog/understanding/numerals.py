"""Numbers in digits, in English words and in Chinese characters."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pickwise.quantities import MULTIPLIERS

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety""".split()  # noqa: SIM905
_SCALES = {"hundred": 100, "百": 100, "十": 10} | {
    word: MULTIPLIERS[word] for word in ("thousand", "million", "billion", *"千万亿")
}
_ENGLISH = frozenset([*_SMALL, "hundred", "thousand", "million", "billion"])
_DIGITS = "零一二三四五六七八九"
_CHINESE = frozenset(f"{_DIGITS}〇两十百千万亿")
_GROUPED = re.compile(r"-?\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?")
_GROUPED_BY_POINTS = re.compile(r"-?\d{1,3}(?:(?:\.\d{3}){2,}|\.\d{3}(?=,))(?:,\d\d?)?")
_LONGEST = 16
_LARGEST = 1e18
_AND_SOME = ("多", "几", "余")


class Numeral(NamedTuple):
    value: float
    length: int  # in tokens
    scale: int = 1  # the last word's, which "3 to 5 thousand" lends to the 3
    in_words: bool = False
    up_to: float | None = None  # 三四千 and 五百多 are ranges


def in_digits(token: str) -> float | None:
    token = token.replace(" ", "")
    if "," in token or token.count(".") > 1:
        if _GROUPED.fullmatch(token):
            token = token.replace(",", "")
        elif _GROUPED_BY_POINTS.fullmatch(token) or re.fullmatch(r"-?\d+,\d\d?|0,\d+", token):
            token = token.replace(".", "").replace(",", ".")
    try:
        number = float(token)
    except ValueError:
        return None
    return number if len(token) < 25 and abs(number) < _LARGEST else None


def numeral_at(tokens: Sequence[str], at: int) -> Numeral | None:
    first, following = tokens[at], tokens[at + 1] if at + 1 < len(tokens) else ""
    if first[-1].isdigit() and not first[0].isalpha():
        if (following in _CHINESE and following in _SCALES) or following in ("多", "余"):
            return _chinese(tuple(tokens[at : at + _LONGEST]))
        value, scale = in_digits(first), _SCALES.get(following, 1)
        return None if value is None else Numeral(value * scale, 1 + (scale > 1), scale)
    if first in ("minus", "negative", "负") and following not in ("", "minus", "negative", "负"):
        size = numeral_at(tokens, at + 1)
        return size._replace(value=-size.value, length=size.length + 1) if size and size.up_to is None else None
    if first in _CHINESE:
        return _chinese(tuple(tokens[at : at + _LONGEST]))
    if first in _ENGLISH or first in ("half", "couple") or (first in ("a", "an") and following in _SCALES):
        return _english(tuple(tokens[at : at + _LONGEST]))
    return None


@lru_cache(1024)
def _english(tokens: tuple[str, ...]) -> Numeral | None:
    from text_to_num import text2num

    if tokens[0] == "half":
        length = 1 + (tokens[1:2] in (("a",), ("an",)))
        scale = _SCALES.get("".join(tokens[length : length + 1]), 1)
        return Numeral(scale / 2, length + (scale > 1), scale, True)
    if tokens[0] == "couple":
        length = 1 + (tokens[1:2] == ("of",))
        scale = (MULTIPLIERS | _SCALES).get("".join(tokens[length : length + 1]), 0)
        return Numeral(2 * scale, length + 1, scale, True) if scale else None
    words = _number_words(tokens)
    for length in range(len(words), 0, -1):  # "five hundred and nine hundred" is two numbers
        if words[length - 1] == "and" or (words[length:] and words[length] in _SCALES):
            continue
        try:
            value = float(text2num(" ".join(words[:length]), "en"))
        except ValueError:
            continue
        return _with_fraction(value, tokens, length)
    return None


def _number_words(tokens: tuple[str, ...]) -> list[str]:
    words = ["one" if tokens[0] in ("a", "an") else tokens[0]]
    for word, following in zip(tokens[1:], (*tokens[2:], ""), strict=False):
        if word not in _ENGLISH and not (word == "and" and words[-1] in _SCALES and following in _SMALL):
            break
        words.append(word)
    return words


def _with_fraction(value: float, tokens: tuple[str, ...], length: int) -> Numeral:
    """Takes in a following "and a half" or "point five"."""
    rest, end = tokens[length:], length
    if rest[:3] == ("and", "a", "half"):
        value, end = value + 0.5 * _SCALES.get(tokens[length - 1], 1), length + 3
    elif rest[:1] == ("point",):
        for place, word in enumerate(rest[1:], 1):
            if word not in _SMALL[:10]:
                break
            value, end = round(value + _SMALL.index(word) / 10**place, 9), length + 1 + place
    if end > length and (scale := _SCALES.get("".join(tokens[end : end + 1]), 0)):
        value, end = value * scale, end + 1
    return Numeral(value, end, _SCALES.get(tokens[end - 1], 1), True)


@lru_cache(1024)
def _chinese(tokens: tuple[str, ...]) -> Numeral | None:
    length = _chinese_length(tokens)
    text = "".join(tokens[:length]).replace("两", "二").replace("〇", "零")
    if text in ("百", "千", "万"):  # 万元以内
        return Numeral(_SCALES[text], 1, _SCALES[text], True) if tokens[1:2] in (("元",), ("块",)) else None
    scale, in_words = _SCALES.get(text[-1], 1), not text[0].isdigit() or not text[0].isascii()
    if vague := re.fullmatch(r"(.+?)[多几余]([千万亿]?)", text):
        low, size = _value(vague[1]), _SCALES.get(vague[2], 1)
        if not low or low != int(low):
            return None
        step = 10 ** (len(str(int(low))) - len(str(int(low)).rstrip("0")))
        return Numeral(low * size, length, scale, in_words, (low + step) * size)
    if (pair := re.fullmatch(rf"([{_DIGITS}])([{_DIGITS}])([十百千万亿]+)", text)) and pair[1] + pair[2] in _DIGITS:
        return Numeral(_value(pair[1] + pair[3]) or 0, length, scale, True, _value(pair[2] + pair[3]))
    value = _value(text)
    return None if value is None else Numeral(value, length, scale, in_words)


def _chinese_length(tokens: tuple[str, ...]) -> int:
    length = 1
    while length < len(tokens):
        token, before, after = tokens[length], tokens[length - 1], "".join(tokens[length + 1 : length + 2])
        is_tail = token.isdecimal() and len(token) < 5 and before in _SCALES  # 1万5
        is_point = token == "点" and after and after in _DIGITS
        is_vague = token in _AND_SOME and (before in _SCALES or before[-1] == "0")
        if not (token in _CHINESE or is_tail or is_point or is_vague):
            break
        length += 1
    return length


def _value(text: str) -> float | None:
    if plain := re.fullmatch(r"(-?[\d.,]+)(百万|千万|[千万亿]?)", text):
        number = in_digits(plain[1])
        return None if number is None else round(number * MULTIPLIERS.get(plain[2], 1), 9)
    from cn2an import cn2an

    if decimal := re.fullmatch(r"(.+点.+?)([万亿])", text):
        return round((_value(decimal[1]) or 0) * MULTIPLIERS[decimal[2]], 9)
    try:
        return float(cn2an(text, "smart"))
    except (ValueError, KeyError, IndexError, TypeError):
        return None
