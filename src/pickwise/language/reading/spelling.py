"""Inflected forms and small misspellings of a knowledge base's own words."""

from functools import cached_property, lru_cache
from typing import Any

from pickwise.language.reading.lexicon import Lexicon
from pickwise.language.reading.pack import phrases_in
from pickwise.language.reading.tokens import is_unspaced

_LONG_WORD = 9  # from this length on, two slips are forgiven
_SHORTEST_PART = 4  # of a compound


class Speller:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._pack = lexicon, lexicon.packs[-1]
        self.respelt = lru_cache(4096)(self._respelt)
        self._stems = lru_cache(8192)(self._find_stems)

    def warm(self) -> None:
        self._stems("")
        _nearest("", list(self._by_initial))

    def _respelt(self, token: str, is_short: bool) -> tuple[str, bool]:
        """Return the author's word that a token stands for, or else the token, and whether that is a guess."""
        lexicon = self._lexicon
        if token in lexicon.meanings or token in lexicon.own_words or len(token) < 3 or not token.isalpha():
            return token, False
        if form := self.inflected(token):
            return form, False
        word = None if token in lexicon.beginnings else _nearest(token, self._by_initial.get(token[0], []))
        if word and _is_likely_slip(token, word, is_short):
            return word, True
        return (part, True) if self._pack.has_compounds and (part := self._part_of(token)) else (token, False)

    def inflected(self, token: str) -> str | None:
        """Return the author's word with the token's stem; of several, one that means something alone."""
        candidates = self._by_initial.get(token[0], [])
        forms = [word for word in candidates if word[:2] == token[:2] and self._stems(word) & self._stems(token)]
        meanings = self._lexicon.meanings
        return min(forms, key=lambda word: (word not in meanings, abs(len(word) - len(token))), default=None)

    def _find_stems(self, word: str) -> frozenset[str]:
        stems = {word, *(word.removesuffix(ending) for ending in phrases_in(self._pack.endings))}
        if self._pack.stemmer:
            stems.add(self._stemmer.stemWord(word))
        return frozenset(stem for stem in stems if len(stem) > 2)

    def _part_of(self, token: str) -> str | None:
        sizes = range(len(token) - _SHORTEST_PART + 1, _SHORTEST_PART - 1, -1)
        parts = (part for size in sizes for part in (token[:size], token[-size:]))
        known = [part for part in parts if part in self._by_initial.get(part[0], ())]
        meanings = self._lexicon.meanings  # where the parts are an option and its label, the option says more
        return min(known, key=lambda part: not (part in meanings and meanings[part].options), default=None)

    @cached_property
    def _stemmer(self) -> Any:
        import snowballstemmer

        return snowballstemmer.stemmer(self._pack.stemmer)

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        words: dict[str, list[str]] = {}
        for word in sorted(self._lexicon.own_words):
            meaning = self._lexicon.meanings.get(word)
            if (
                len(word) > 2
                and word.isalpha()
                and not is_unspaced(word)
                and not (meaning and "filler" in meaning.cues)
            ):
                words.setdefault(word[0], []).append(word)
        return words


def _nearest(token: str, words: list[str]) -> str | None:
    """Return the word that is a slip or two away, or None where two are as near."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    found = process.extract(token, words, scorer=OSA.distance, score_cutoff=1 + (len(token) >= _LONG_WORD), limit=2)
    is_tie = len(found) > 1 and found[0][1] == found[1][1]
    return str(found[0][0]) if found and not is_tie and len(found[0][0]) > 3 else None


def _is_likely_slip(token: str, word: str, is_short: bool) -> bool:
    """Short words lie close together, so in a sentence a changed letter more likely makes another word."""
    if len(token) == 3:
        return set(token) == set(word)  # a double letter typed once
    is_swap = sorted(word) == sorted(token)
    is_gap = len(word) != len(token) and max(len(word), len(token)) >= 5
    return is_short or is_swap or is_gap or len(token) > 5
