"""Which cells of a column mention a thing, however the shop wrote it: "milk.", "(cocoa, milk)", "may contain milk".

A `must` answer that rules a thing out is judged this way, so every doubt here is settled towards a mention.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain, pairwise

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.catalog.columns import Column
from pickwise.text import fold

# Thai, Lao, Khmer, Japanese, Chinese and Korean put no space around a word, or none before its endings.
_UNSPACED = "\u0e00-\u0eff\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uff66-\uff9f\U00020000-\U000323af"
UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_WORD = re.compile(rf"[{_UNSPACED}]+|\d+|[^\W\d_⁰¹²³⁴-⁹{_UNSPACED}]+")
_SHARE = r"(?<![\d.,])\d+(?:[.,]\d+)?\s?[%％]"
_NOT_A_WORD = re.compile(rf"{_SHARE}|['’][sS]\b")
_ACCENT = re.compile("[\u0300-\u036f]")
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("ae", "a"), ("i", "us"), ("a", "um"))
SEPARATORS, OPENING, CLOSING = ",;|\n，；、", "([{（【", ")]}）】"
_MARK = re.compile(rf"(?!(?<=\d),\d)[{re.escape(SEPARATORS + OPENING + CLOSING)}]")  # but 1,2-hexanediol is one thing
_ASIDE = re.compile(f" ?[{re.escape(OPENING)}]([^{re.escape(OPENING + CLOSING)}]*)[{re.escape(CLOSING)}]")
_BETWEEN_THINGS = re.compile(rf"{_SHARE}|{_MARK.pattern}|[/:：。]|\.\s")
_TRIMMED = re.compile(r"[^\W_](?:.*[^\W_])?[+#]*")


class Mentions:
    """A cell mentions a thing if one of its entries has all of the thing's words, in the singular or the plural.

    An entry runs from one separator to the next, with all that stands in brackets: "oil (palm, soy)" mentions soy oil,
    and "soy, palm oil" does not.
    """

    def __init__(self, column: Column, available: Array, spellings: Mapping[str, Sequence[str]]) -> None:
        self._column, self._available = column, available
        synonyms = [(value, *others) for value, others in spellings.items()]
        self._synonyms = {fold(text): texts for texts in synonyms for text in texts}
        self.is_in_stock = lru_cache(1024)(self._is_in_stock)
        self.compounds = lru_cache(1024)(self._compounds)

    def warm(self) -> None:
        _ = self._entries_by_word, self._words_in_stock

    def cells_with(self, things: Iterable[str]) -> Array:
        """Return, for each of the column's codes, whether its cell mentions any of the things."""
        marks = np.zeros(len(self._column.values), bool)
        spellings = chain.from_iterable(self._synonyms.get(fold(thing), (thing,)) for thing in things)
        for entry in set().union(*map(self._entries_with, spellings)):
            marks[self._codes_by_entry[entry]] = True
        return marks

    def _is_in_stock(self, thing: str) -> bool:
        """Whether an available product mentions the thing."""
        return bool(self.cells_with([thing])[self._codes_in_stock].any())

    def _compounds(self, thing: str) -> list[str]:
        """Return the longer words that start or end with the thing: buttermilk is milk, but an eggplant is no egg."""
        forms = tuple(form for form in singulars("".join(words_of(thing))) if len(form) > 2)
        ends = (*forms, *(f"{form}s" for form in forms))
        found = (word for word in self._words_in_stock if word.startswith(forms) or word.endswith(ends))
        return sorted(word for word in found if singulars(word).isdisjoint(forms))

    @cached_property
    def _codes_in_stock(self) -> Array:
        return np.bincount(self._column.codes[self._available], minlength=len(self._column.values)) > 0

    @cached_property
    def _words_in_stock(self) -> set[str]:
        is_in_stock = self._codes_in_stock.tolist().__getitem__
        entries = (entry for entry, codes in self._codes_by_entry.items() if any(map(is_in_stock, codes)))
        return {word for entry in entries for word in words_of(entry) if not UNSPACED_RUN.fullmatch(word)}

    def _entries_with(self, thing: str) -> set[str]:
        if not (words := words_of(thing)):
            return set()
        found = set.intersection(*map(self._entries_with_word, words))
        return found | self._entries_with_word("".join(words)) if len(words) > 1 else found

    def _entries_with_word(self, word: str) -> set[str]:
        index = self._entries_by_word
        if not UNSPACED_RUN.fullmatch(word):
            return set().union(*(index.get(form, ()) for form in singulars(word)))
        rarest = min((index.get(character, ()) for character in word), key=len)
        return {entry for entry in rarest if word in "".join(words_of(entry))}

    @cached_property
    def _codes_by_entry(self) -> dict[str, list[int]]:
        codes = defaultdict(list)
        for code, cell in enumerate(self._column.values):
            for entry in _entries(cell if isinstance(cell, str) else ",".join(cell or ())):
                codes[entry].append(code)
        return codes

    @cached_property
    def _entries_by_word(self) -> dict[str, list[str]]:
        entries = defaultdict(list)
        for entry in self._codes_by_entry:
            words = words_of(entry)
            joined = map("".join, pairwise(words))  # "shell fish" is shellfish
            keys = (word if UNSPACED_RUN.fullmatch(word) else singulars(word) for word in (*words, *joined))
            for key in set().union(*keys):
                entries[key].append(entry)
        return entries


def words_of(text: str) -> list[str]:
    """Return the words of a text without case or accents, and without shares such as 12%."""
    text = _NOT_A_WORD.sub(" ", text)
    if text.isascii():
        return _WORD.findall(text.lower())
    words = _WORD.findall(unicodedata.normalize("NFC", text))
    return [unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", fold(word)))) for word in words]


def singulars(word: str) -> set[str]:
    """Return the word, and whatever it could be the plural of. Two words are alike if they share one of these."""
    endings = (pair for pair in _PLURALS if word.endswith(pair[0]) and len(word) > len(pair[0]) + 1)
    return {word, *(word.removesuffix(plural) + singular for plural, singular in endings)}


def things_in(texts: Iterable[str]) -> list[str]:
    """Return the things that the texts list, each once and without the punctuation around it."""
    things: dict[str, str] = {}
    # "Prunus (almond) oil" lists Prunus oil and almond, and not oil as such.
    parts = (part for text in texts for part in (_ASIDE.sub("", text), *_ASIDE.findall(text)))
    for piece in chain.from_iterable(map(_BETWEEN_THINGS.split, parts)):
        if thing := _TRIMMED.search(piece):
            things.setdefault(fold(thing[0]), thing[0])
    return list(things.values())


def parts_of(text: str) -> list[str]:
    """Return the words of a text, with unspaced scripts in pairs of characters."""
    pairs = (map("".join, pairwise(word)) if UNSPACED_RUN.fullmatch(word) else [word] for word in words_of(text))
    return list(chain.from_iterable(pairs))


def _entries(cell: str) -> Iterator[str]:
    start = depth = 0
    for mark in _MARK.finditer(cell):
        if mark[0] in OPENING:
            depth += 1
        elif mark[0] in CLOSING:
            depth = max(depth - 1, 0)
        elif not depth:
            yield cell[start : mark.start()]
            start = mark.end()
    yield cell[start:]
