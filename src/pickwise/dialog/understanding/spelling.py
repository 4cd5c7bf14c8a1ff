"""Other forms and small misspellings of a knowledge base's own words."""

from functools import cached_property, lru_cache

from pickwise.dialog.understanding.lexicon import Lexicon
from pickwise.dialog.understanding.tokens import is_han
from pickwise.dialog.understanding.vocabulary import COMMON

# As typed, and as the knowledge base has it.
_ENDINGS = [(ending, "") for ending in ("s", "es", "ly", "ern", "ed", "d", "ing")]
_ENDINGS += [("ies", "y"), ("ing", "e"), ("", "s"), ("", "ing")]
_LONG_WORD = 9  # from this length on, two slips are forgiven


class Speller:
    def __init__(self, lexicon: Lexicon) -> None:
        self._own = lexicon.own_words
        self._known = COMMON.union(lexicon.meanings, lexicon.own_words, lexicon.beginnings)
        self._respelt = lru_cache(4096)(self._respell)

    def respelt(self, tokens: list[str], is_short: bool) -> list[str]:
        known = self._known
        return [token if token in known or len(token) < 3 else self._respelt(token, is_short) for token in tokens]

    def _respell(self, token: str, is_short: bool) -> str:
        if not token.isalpha():
            return token
        if stem := self._other_form(token):
            return stem
        word = self._nearest(token)
        return word if word and _is_likely_slip(token, word, is_short) else token

    def _other_form(self, token: str) -> str | None:
        stems = (token.removesuffix(ending) + own for ending, own in _ENDINGS if token.endswith(ending))
        return next((stem for stem in stems if len(stem) > 2 and stem in self._own and stem not in COMMON), None)

    def _nearest(self, token: str) -> str | None:
        """None where two words are as near."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        most = 1 + (len(token) >= _LONG_WORD)
        sizes = range(len(token) - most, len(token) + most + 1)
        candidates = [word for size in sizes for word in self._by_shape.get((token[0], size), ())]
        found = process.extract(token, candidates, scorer=OSA.distance, score_cutoff=most, limit=2)
        is_tie = len(found) > 1 and found[0][1] == found[1][1]
        return str(found[0][0]) if found and not is_tie else None

    @cached_property
    def _by_shape(self) -> dict[tuple[str, int], list[str]]:
        shapes: dict[tuple[str, int], list[str]] = {}
        for word in sorted(self._own):
            if len(word) > 3 and word.isalpha() and word not in COMMON and not is_han(word):
                shapes.setdefault((word[0], len(word)), []).append(word)
        return shapes


def _is_likely_slip(token: str, word: str, is_short: bool) -> bool:
    """Short words lie close together, so in a sentence a changed letter more likely makes another word."""
    if len(token) == 3:
        return set(token) == set(word)  # a double letter typed once
    is_swap = sorted(word) == sorted(token)
    is_gap = len(word) != len(token) and max(len(word), len(token)) >= 5
    return is_short or is_swap or is_gap or len(token) > 5
