"""A message as a row of words, each with what it may mean. The longest known phrase wins."""

import re
from functools import cached_property, lru_cache

from pickwise.dialog.understanding.lexicon import Lexicon, Meaning
from pickwise.dialog.understanding.numerals import Numeral, numeral_at
from pickwise.dialog.understanding.tokens import is_han, joined, tokenize
from pickwise.dialog.understanding.vocabulary import COMMON

_NOTHING = Meaning()
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ly", ""), ("ern", ""), ("ed", ""), ("d", ""), ("ing", ""), ("ing", "e"), ("", "s"), ("", "ing"))  # fmt: skip
_SHORT_MESSAGE = 4


class Word:
    __slots__ = ("clause", "cue", "is_guess", "is_used", "meaning", "numeral", "text")

    def __init__(self, text: str, meaning: Meaning, clause: int, numeral: Numeral | None = None) -> None:
        self.text, self.meaning, self.clause, self.numeral = text, meaning, clause, numeral
        self.cue = meaning.cue
        self.is_used = False
        self.is_guess = False  # read through a misspelling

    @property
    def is_punctuation(self) -> bool:
        return len(self.text) == 1 and not self.text.isalnum()


END = Word("", _NOTHING, -1)


class Words(list[Word]):
    def at(self, index: int) -> Word:
        return self[index] if 0 <= index < len(self) else END

    def clause(self, number: int) -> list[Word]:
        return [word for word in self if word.clause == number]

    def before(self, index: int, reach: int) -> list[Word]:
        """Within the clause, the nearest first."""
        return [word for word in reversed(self[max(0, index - reach) : index]) if word.clause == self[index].clause]

    def after(self, index: int, reach: int) -> list[Word]:
        return [word for word in self[index + 1 : index + 1 + reach] if word.clause == self[index].clause]


class Scanner:
    def __init__(self, lexicon: Lexicon, language: str) -> None:
        self._lexicon = lexicon
        self._has_decimal_commas = language != "zh"
        self._respelt = lru_cache(4096)(self._respell)

    def scan(self, text: str) -> Words:
        if not self._has_decimal_commas:
            text = re.sub(r",(?=\d)(?!\d{3}(?!\d))", ", ", text)
        written = [part for token in tokenize(text) for part in self._split(token)]
        is_short = len(written) <= _SHORT_MESSAGE
        tokens = [self._respelt(token, is_short) if self._is_strange(token) else token for token in written]
        words, at, clause = Words(), 0, 0
        while at < len(tokens):
            meaning, length = self._longest(written, at)
            respelt, longer = self._longest(tokens, at) if tokens != written else (meaning, 0)
            if is_guess := longer > length:
                meaning, length = respelt, longer
            numeral = numeral_at(written, at)
            if numeral and numeral.length > length:
                meaning, length = _NOTHING, numeral.length
            elif numeral and (numeral.length < length or meaning.cue):
                numeral = None
            word = Word(" ".join(written[at : at + length]) or written[at], meaning, clause, numeral)
            word.is_guess = is_guess and not tokens[at].startswith(written[at][:-3])
            words.append(word)
            clause += word.cue == "break" and not meaning.options
            at += length or 1
        return words

    def _longest(self, tokens: list[str], at: int) -> tuple[Meaning, int]:
        meanings, beginnings = self._lexicon.meanings, self._lexicon.beginnings
        key = tokens[at]
        found, length = (meanings[key], 1) if key in meanings else (_NOTHING, 0)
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

    def _is_strange(self, token: str) -> bool:
        known = self._lexicon
        return (
            len(token) > 3
            and token.isalpha()
            and not (
                token in COMMON or token in known.meanings or token in known.own_words or token in known.beginnings
            )
        )

    def _respell(self, token: str, is_short: bool) -> str:
        own = self._lexicon.own_words
        for ending, stem_ending in _ENDINGS:
            if (
                token.endswith(ending)
                and len(stem := token.removesuffix(ending) + stem_ending) > 2
                and stem in own
                and stem not in COMMON
            ):
                return stem
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        most = 1 + (len(token) >= 9)
        candidates = [
            word
            for size in range(len(token) - most, len(token) + most + 1)
            for word in self._by_shape.get((token[0], size), ())
        ]
        found = process.extract(token, candidates, scorer=OSA.distance, score_cutoff=most, limit=2)
        if not found or (len(found) > 1 and found[0][1] == found[1][1]):
            return token
        word: str = found[0][0]
        # Short words lie close together, so in a sentence a changed letter more likely makes another word.
        is_slip = sorted(word) == sorted(token) or (len(word) != len(token) and max(len(word), len(token)) >= 5)
        return word if is_short or is_slip or len(token) > 5 else token

    @cached_property
    def _by_shape(self) -> dict[tuple[str, int], list[str]]:
        shapes: dict[tuple[str, int], list[str]] = {}
        for word in sorted(self._lexicon.own_words):
            if len(word) > 3 and word.isalpha() and word not in COMMON and not is_han(word):
                shapes.setdefault((word[0], len(word)), []).append(word)
        return shapes
