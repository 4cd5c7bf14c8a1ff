"""Which products have some words in their names, without a pass over the names."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.catalog.catalog import Catalog
from pickwise.catalog.columns import Column
from pickwise.knowledge_base.model import Products
from pickwise.language.reading.name_words import numbers_in, words_in
from pickwise.language.reading.numerals import in_digits
from pickwise.language.reading.tokens import plain_words

_SECTION = 2**16  # rows. A place in a section takes two bytes, and building one takes little memory
_MAX_ALIKE = 200  # rows with all of some words, among which those with no others are sought
_SEARCH_COST = 16  # against marking one place
# All languages of an advisor share a catalog, and mostly the columns of the name too.
_INDEXES: WeakKeyDictionary[Catalog, dict[frozenset[str], list["_Section"]]] = WeakKeyDictionary()


class Names:
    """The index is built for the first name that is sought, or by `warm`."""

    def __init__(self, products: Products) -> None:
        self._products = products
        pieces = products.name.pieces if products.name else ()
        self._fixed = set(plain_words(" ".join(piece for piece in pieces if isinstance(piece, str))))
        self.rows_with = lru_cache(4)(self._rows_with)  # several readers may try the same words of a message

    def warm(self) -> None:
        self._sections()

    def no_longer_than(self, tokens: Sequence[str], rows: Sequence[int]) -> list[int]:
        """Return those of the first rows whose names may have no words but these."""
        most, sections = len(" ".join(tokens).split()), self._sections()
        return [row for row in rows[:_MAX_ALIKE] if sections[row // _SECTION].lengths.item(row % _SECTION) <= most]

    def _rows_with(self, tokens: tuple[str, ...]) -> Sequence[int]:
        """Return the available rows that have every token in some part of their name, in the catalog's order."""
        wanted = [_keys_of(token) for token in dict.fromkeys(tokens) if len(tokens) == 1 or token not in self._fixed]
        found = [np.empty(0, np.int32)]
        for section in self._sections():
            found.append(section.rows_with(wanted, self._products.available))
        rows: Sequence[int] = np.concatenate(found).data  # there may be too many for a list
        return rows

    def _sections(self) -> list["_Section"]:
        catalog, parts = self._products.catalog, self._products.name_parts
        built = _INDEXES.setdefault(catalog, {})
        if parts not in built:
            columns = [each for name, each in catalog.columns.items() if name in parts and each.kind != "boolean"]
            built[parts] = [_Section(columns, start) for start in range(0, len(catalog), _SECTION) if columns]
        return built[parts]


class _Keys(NamedTuple):
    """A token is in a name that has all of its words, or its number. Only one like "14 512" has several words."""

    words: list[int]
    number: int | None


def _keys_of(token: str) -> _Keys:
    number = in_digits(token)
    return _Keys(list(map(hash, token.split())), None if number is None else hash(number))


class _Section:
    """An inverted index of some consecutive rows: for each key, the places of the rows that have it."""

    def __init__(self, columns: list[Column], start: int) -> None:
        self._rows = rows = slice(start, start + _SECTION)
        words = [batch for each in columns if each.kind != "number" for batch in words_in(each, each.codes[rows])]
        found = words + [numbers_in(each, each.codes[rows]) for each in columns if each.kind == "number"]
        lengths = np.zeros(len(columns[0].codes[rows]), int)
        for each in words:
            lengths += np.bincount(each.places, minlength=len(lengths))
        self.lengths = lengths.clip(max=255).astype(np.uint8)  # in words
        self._keys, numbered = np.unique(np.concatenate([each.keys for each in found]), return_inverse=True)
        by_column = np.split(numbered, np.cumsum([len(each.keys) for each in found[:-1]], dtype=int))
        pairs = [
            numbers.take(each.which) * _SECTION + each.places for numbers, each in zip(by_column, found, strict=True)
        ]
        ordered = np.sort(np.concatenate(pairs))
        ordered = ordered[np.diff(ordered, prepend=-1) > 0]  # a name may have a word twice
        self._places = (ordered % _SECTION).astype(np.uint16)
        self._starts = ordered.searchsorted(np.arange(len(self._keys) + 1) * _SECTION).astype(np.int32)

    def rows_with(self, wanted: list[_Keys], available: Array) -> Array:
        holders = []
        for keys in wanted:
            holders.append(places := self._places_with(keys))
            if not len(places):
                return np.empty(0, np.int32)
        found, *others = sorted(holders, key=len) or [np.arange(len(self.lengths))]
        for places in others:
            found = self._shared(found, places)
        rows: Array = found.astype(np.int32) + self._rows.start
        return rows.compress(available.take(rows))

    def _places_with(self, keys: _Keys) -> Array:
        places, *others = map(self._places_of, keys.words)
        for other in others:
            places = self._shared(places, other)
        if keys.number is not None and len(by_number := self._places_of(keys.number)):
            return np.union1d(places, by_number) if len(places) else by_number
        return places

    def _places_of(self, key: int) -> Array:
        at = self._keys.searchsorted(key)
        is_known = at < len(self._keys) and self._keys.item(at) == key
        return self._places[self._starts.item(at) : self._starts.item(at + is_known)]

    def _shared(self, places: Array, others: Array) -> Array:
        """Both are ascending. A few places are sought among the others, and for many the others are marked."""
        if len(others) == len(self.lengths) or not len(places):
            return places
        if 0 < len(places) * _SEARCH_COST < len(others):
            return places.compress(others.take(others.searchsorted(places), mode="clip") == places)
        marks = np.zeros(len(self.lengths), bool)
        marks[others.astype(np.intp)] = True
        return places.compress(marks.take(places))
