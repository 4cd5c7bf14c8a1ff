"""Cuts a message into words, each with what it may mean. The longest known phrase wins."""

import re

from pickwise.dialog.understanding.lexicon import Lexicon, Meaning
from pickwise.dialog.understanding.numerals import numeral_at
from pickwise.dialog.understanding.spelling import Speller
from pickwise.dialog.understanding.tokens import is_han, joined, tokenize
from pickwise.dialog.understanding.vocabulary import COMMON
from pickwise.dialog.understanding.words import NO_MEANING, Word, Words

_LISTING_COMMA = re.compile(r",(?=\d)(?!\d{3}(?!\d))")
_SHORT_MESSAGE = 4


class Scanner:
    def __init__(self, lexicon: Lexicon, language: str) -> None:
        self._lexicon = lexicon
        self._speller = Speller(lexicon)
        self._has_decimal_commas = language != "zh"

    def scan(self, text: str) -> Words:
        if not self._has_decimal_commas:
            text = _LISTING_COMMA.sub(", ", text)
        written = [part for token in tokenize(text) for part in self._split(token)]
        respelt = self._speller.respelt(written, is_short=len(written) <= _SHORT_MESSAGE)
        has_slips = respelt != written
        words: list[Word] = []
        at = clause = 0
        while at < len(written):
            meaning, length = self._longest(written, at)
            is_guess = False
            if has_slips and (mended := self._longest(respelt, at))[1] > length:
                (meaning, length), is_guess = mended, not respelt[at].startswith(written[at][:-3])
            if length > 1 and _takes_too_much(meaning, written, at, length, words):
                meaning, length = self._lexicon.meanings.get(written[at], NO_MEANING), 1
            numeral = numeral_at(written, at)
            if numeral and numeral.length > length:
                meaning, length = NO_MEANING, numeral.length
            elif numeral and (numeral.length < length or meaning.cue):
                numeral = None
            text = written[at] if length < 2 else _written_out(written[at : at + length])
            word = Word(text, meaning, len(words), clause, numeral)
            word.is_guess = is_guess
            words.append(word)
            clause += word.cue == "break" and not meaning.options
            at += length or 1
        return Words(words)

    def _longest(self, tokens: list[str], at: int) -> tuple[Meaning, int]:
        meanings, beginnings = self._lexicon.meanings, self._lexicon.beginnings
        key = tokens[at]
        found, length = (meanings[key], 1) if key in meanings else (NO_MEANING, 0)
        for end in range(at + 1, len(tokens)):
            is_known_start = key in beginnings
            # Two words may be one written apart, unless one is an everyday word: "me at" is no meat.
            if not is_known_start and (end > at + 1 or key in COMMON or tokens[end] in COMMON or len(key) < 2):
                break
            key = joined(key, tokens[end])
            if key in meanings and (is_known_start or meanings[key].options or meanings[key].questions):
                found, length = meanings[key], end - at + 1
        return found, length

    def _split(self, token: str) -> tuple[str, ...]:
        """Parts "under900" and "usd900", but leaves "i5" and "xps13" whole."""
        if token.isalpha() or not token[0].isalpha() or token in self._lexicon.own_words:
            return (token,)
        parts = re.fullmatch(r"([a-z]{2,})(\d+)([a-z]*)", token)
        return tuple(filter(None, parts.groups())) if parts and parts[1] in self._lexicon.meanings else (token,)


def _written_out(tokens: list[str]) -> str:
    return ("" if is_han(tokens[-1]) else " ").join(tokens)


def _takes_too_much(meaning: Meaning, tokens: list[str], at: int, length: int, earlier: list[Word]) -> bool:
    """Whether a phrase's last word starts the next one, as in "I do | not know" and "and more | than 8"."""
    rest = tokens[at + length : at + length + 2]
    if meaning.cue == "yes":
        return rest[:1] == ["not"] and tokens[at] == "i"
    if meaning.cue not in ("and_below", "and_above") or tokens[at] not in ("and", "or"):
        return False
    follows_value = any(word.numeral or word.meaning.options for word in earlier[-3:])
    return not follows_value or (len(rest) == 2 and (rest[0] == "than" or rest == ["or", "equal"]))
