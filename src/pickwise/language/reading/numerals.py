"""Numbers in digits, and in the words of a language that text2num knows."""

import logging
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.util import find_spec

from pickwise.language.reading.pack import Cue, Numeral, Pack, phrases_in

LONGEST_NUMERAL = 16  # tokens
_GROUPED_BY_COMMAS = re.compile(r"-?\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?")
_GROUPED_BY_POINTS = re.compile(r"-?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?")
_LARGEST = 1e18


def in_digits(token: str, decimal_mark: str = ".") -> float | None:
    """Return the number that a token gives. The language's decimal mark counts only where the token leaves doubt."""
    token = token.replace(" ", "")
    marks = token.count(",") + token.count(".")
    if _GROUPED_BY_POINTS.fullmatch(token) and (marks > 1 or decimal_mark == ","):
        token = token.replace(".", "")
    elif _GROUPED_BY_COMMAS.fullmatch(token) and (marks > 1 or (decimal_mark == "." and token[0] != "0")):
        token = token.replace(",", "")
    try:
        number = float(token.replace(",", "."))
    except ValueError:
        return None
    return number if len(token) < 25 and abs(number) < _LARGEST else None


def numeral_at(tokens: Sequence[str], pack: Pack) -> Numeral | None:
    """Return the numeral with which these tokens start. They are as typed, because text2num needs the accents."""
    first = tokens[0]
    if pack.read_numeral and (numeral := pack.read_numeral(tokens)):
        return numeral
    if first[-1].isdigit() and not first[0].isalpha():
        value = in_digits(first, pack.decimal_mark)
        return None if value is None else _scaled(Numeral(value, 1), tokens, pack)
    if pack.read_numeral or not _has_text2num():  # with the pack's words alone, "five hundred" would be 100
        return None
    if not (first in pack.fractions or _is_number_word(first, pack) or _is(first, "article", pack)):
        return None
    return _in_words(tuple(tokens), pack)


def _in_words(tokens: tuple[str, ...], pack: Pack) -> Numeral | None:
    first = tokens[0]
    if _is(first, "article", pack) and tokens[1:] and _needs_a_count(tokens[1], pack):
        rest = _in_words(tokens[1:], pack)
        return rest and rest._replace(length=rest.length + 1)
    if first in pack.fractions:
        return _with_fraction(Numeral(1, 0, in_words=True), tokens, pack)
    if first in pack.numbers:
        return _scaled(Numeral(pack.numbers[first], 1, in_words=True), tokens, pack)
    whole = _whole_number(tokens, pack)
    return whole and _with_fraction(whole, tokens, pack)


def _whole_number(tokens: tuple[str, ...], pack: Pack) -> Numeral | None:
    length = 0
    while length < len(tokens) and (
        _is_number_word(tokens[length], pack)
        or (length and tokens[length - 1] in pack.scales and _is(tokens[length], "and", pack))
    ):
        length += 1
    for end in range(length, 0, -1):  # "five hundred and nine hundred" is two numbers
        is_whole = not _is(tokens[end - 1], "and", pack) and not (end < length and tokens[end] in pack.scales)
        value = _spelt(" ".join(tokens[:end]), pack.code) if is_whole else None
        if value is not None or (end == 1 and (value := pack.scales.get(tokens[0]))):
            return Numeral(value, end, pack.scales.get(tokens[end - 1], 1), True)
    return None


def _with_fraction(numeral: Numeral, tokens: tuple[str, ...], pack: Pack) -> Numeral:
    """Take in what may follow, as in "three quarters", "half a million" and "one point five"."""
    value, end = numeral.value, numeral.length
    following = tokens[end] if end < len(tokens) else ""
    if following in pack.fractions:
        value, end = value * pack.fractions[following], end + 1
        articles = (at for at in range(end, min(end + 2, len(tokens))) if _is(tokens[at], "article", pack))
        end = next(articles, end - 1) + 1
    elif _is(following, "point", pack):
        for place, word in enumerate(tokens[end + 1 :], 1):
            if (digit := _spelt(word, pack.code)) is None or digit > 9:
                break
            value, end = round(value + digit / 10**place, 9), numeral.length + 1 + place
    return _scaled(numeral._replace(value=value, length=end), tokens, pack) if end > numeral.length else numeral


def _scaled(numeral: Numeral, tokens: Sequence[str], pack: Pack) -> Numeral:
    scale = pack.scales.get(tokens[numeral.length]) if numeral.length < len(tokens) else None
    return Numeral(numeral.value * scale, numeral.length + 1, scale, numeral.in_words) if scale else numeral


def _needs_a_count(token: str, pack: Pack) -> bool:
    return token in pack.scales or token in pack.fractions or token in pack.numbers


def _is_number_word(token: str, pack: Pack) -> bool:
    return token in pack.scales or token in pack.numbers or (token.isalpha() and _spelt(token, pack.code) is not None)


@lru_cache(8192)
def _is(token: str, cue: Cue, pack: Pack) -> bool:
    return token in phrases_in(pack.cues.get(cue, ""))


@cache
def _has_text2num() -> bool:
    if not (is_there := find_spec("text_to_num") is not None):
        from pickwise.extras import command_to_install

        logging.getLogger("pickwise").warning(
            'Numbers are read in digits but not in words, such as "five", because text2num is not installed. '
            "To add it, which may take a Rust compiler, run: %s",
            command_to_install("text2num"),
        )
    return is_there


@lru_cache(8192)
def _spelt(words: str, language: str) -> float | None:
    from text_to_num import text2num

    try:
        return float(text2num(words, language))
    except ValueError:
        return None
