"""Numbers in Chinese characters, alone or mixed with digits: 一万五, 1.5万, 三四千, 六千多."""

import re
from collections.abc import Sequence
from functools import lru_cache

from pickwise.language.reading.numerals import in_digits
from pickwise.language.reading.pack import Numeral

SCALES = {"十": 10, "百": 100, "千": 10**3, "万": 10**4, "亿": 10**8}
_MULTIPLIERS = SCALES | {"百万": 10**6, "千万": 10**7}
_DIGITS = "零一二三四五六七八九"
_CHARACTERS = frozenset([*_DIGITS, *SCALES, "〇", "两"])
_AND_SOME = ("多", "几", "余")


def read_numeral(tokens: Sequence[str]) -> Numeral | None:
    first, following = tokens[0], "".join(tokens[1:2])
    is_mixed = first[0].isdecimal() and (following in SCALES or (following in _AND_SOME and first[-1] == "0"))
    return _numeral(tuple(tokens)) if is_mixed or first in _CHARACTERS else None


@lru_cache(1024)
def _numeral(tokens: tuple[str, ...]) -> Numeral | None:
    length = _length(tokens)
    text = "".join(tokens[:length]).replace("两", "二").replace("〇", "零")
    if text in ("百", "千", "万"):  # a number only as in 万元以内
        return Numeral(SCALES[text], 1, SCALES[text], True) if tokens[1:2] in (("元",), ("块",)) else None
    scale, in_words = SCALES.get(text[-1], 1), not text[0].isascii()
    if vague := re.fullmatch(r"(.+?)[多几余]([千万亿]?)", text):
        low, size = _value(vague[1]), SCALES.get(vague[2], 1)
        if not low or low != int(low):
            return None
        step = 10 ** (len(str(int(low))) - len(str(int(low)).rstrip("0")))
        return Numeral(low * size, length, scale, in_words, (low + step) * size)
    if (pair := re.fullmatch(rf"([{_DIGITS}])([{_DIGITS}])([十百千万亿]+)", text)) and pair[1] + pair[2] in _DIGITS:
        return Numeral(_value(pair[1] + pair[3]) or 0, length, scale, True, _value(pair[2] + pair[3]))
    value = _value(text)
    return None if value is None else Numeral(value, length, scale, in_words)


def _length(tokens: tuple[str, ...]) -> int:
    length = 1
    while length < len(tokens):
        token, before, after = tokens[length], tokens[length - 1], "".join(tokens[length + 1 : length + 2])
        is_tail = token.isdecimal() and len(token) < 5 and before in SCALES  # 1万5
        is_point = token == "点" and after and after in _DIGITS
        is_vague = token in _AND_SOME and (before in SCALES or before[-1] == "0")
        if not (token in _CHARACTERS or is_tail or is_point or is_vague):
            break
        length += 1
    return length


def _value(text: str) -> float | None:
    if plain := re.fullmatch(r"(-?[\d.,]+)(百万|千万|[千万亿]?)", text):
        number = in_digits(plain[1])
        return None if number is None else round(number * _MULTIPLIERS.get(plain[2], 1), 9)
    if len(text) == 1 and text in _DIGITS:  # the commonest case need not wait for cn2an's import
        return _DIGITS.index(text)
    from cn2an import cn2an

    if decimal := re.fullmatch(r"(.+点.+?)([万亿])", text):
        return round((_value(decimal[1]) or 0) * SCALES[decimal[2]], 9)
    try:
        return float(cn2an(text, "smart"))
    except (ValueError, KeyError, IndexError, TypeError):
        return None
