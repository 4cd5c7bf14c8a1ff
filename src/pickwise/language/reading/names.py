"""Which products have some words in their names, without a pass over the names."""

from collections.abc import Sequence
from functools import cached_property, lru_cache, reduce
from operator import and_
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
_COMMON = _SECTION // 16  # rows with a word, from which a bit for every row takes less room than their places
_MAX_ALIKE = 200  # rows with all of some words, among which those with no others are sought
# All languages of an advisor share a catalog, and mostly the columns of the name too.
_INDEXES: WeakKeyDictionary[Catalog, dict[frozenset[str], "_WordIndex"]] = WeakKeyDictionary()


class Names:
    """The index is built for the first name that is sought, or by `warm`."""

    def __init__(self, products: Products) -> None:
        self._products = products
        pieces = products.name.pieces if products.name else ()
        self._fixed = set(plain_words(" ".join(piece for piece in pieces if isinstance(piece, str))))
        self.rows_with = lru_cache(4)(self._rows_with)  # several readers may try the same words of a message

    def warm(self) -> None:
        self._index()

    def count_with(self, tokens: Sequence[str]) -> int:
        """Return how many rows `rows_with` would give."""
        return int(np.bitwise_count(self._bits_with(tokens).view(np.uint64)).sum())

    def no_longer_than(self, tokens: Sequence[str], rows: Sequence[int]) -> list[int]:
        """Return those of the first rows whose names may have no words but these."""
        most, length_of = len(" ".join(tokens).split()), self._index().length_of
        return [row for row in rows[:_MAX_ALIKE] if length_of(row) <= most]

    def shortest_first(self, rows: Sequence[int]) -> list[int]:
        """Return the first rows by their names' length, so that a "Golf" comes before a "Golf GTI"."""
        return sorted(rows[:_MAX_ALIKE], key=self._index().length_of)

    def _rows_with(self, tokens: tuple[str, ...]) -> Sequence[int]:
        """Return the available rows that have every token in some part of their name, in the catalog's order."""
        rows: Sequence[int] = np.unpackbits(self._bits_with(tokens)).view(bool).nonzero()[0].astype(np.int32).data
        return rows  # there may be too many for a list

    def _bits_with(self, tokens: Sequence[str]) -> Array:
        wanted = (token for token in tokens if len(tokens) == 1 or token not in self._fixed)
        return reduce(and_, map(self._index().holding, wanted), self._candidates)

    @cached_property
    def _candidates(self) -> Array:
        return _packed(self._products.available & bool(self._index().sections))

    def _index(self) -> "_WordIndex":
        catalog, parts = self._products.catalog, self._products.name_parts
        built = _INDEXES.setdefault(catalog, {})
        if parts not in built:
            columns = [each for name, each in catalog.columns.items() if name in parts and each.kind != "boolean"]
            built[parts] = _WordIndex(columns, len(catalog))
        return built[parts]


def _packed(marks: Array) -> Array:
    """Return a bit for each row, padded to whole words of 64."""
    return np.packbits(np.pad(marks, (0, -len(marks) % 64)))


class _WordIndex:
    def __init__(self, columns: list[Column], size: int) -> None:
        self.sections = [_Section(columns, start) for start in range(0, size, _SECTION) if columns]
        self._nothing = _packed(np.zeros(size, bool))
        self.holding = lru_cache(32)(self._holding)  # a search takes in one word of a message after another

    def length_of(self, row: int) -> int:
        """Return the number of words in a row's name."""
        return int(self.sections[row // _SECTION].lengths.item(row % _SECTION))

    def _holding(self, token: str) -> Array:
        """A token is in a name that has all of its words, or its number. Only one like "14 512" has several words."""
        bits: Array = reduce(and_, (self._with_key(hash(word)) for word in token.split()))
        return bits if (number := in_digits(token)) is None else bits | self._with_key(hash(number))

    def _with_key(self, key: int) -> Array:
        bits = self._nothing.copy()
        for at, section in enumerate(self.sections):
            if (found := section.with_key(key)) is not None:
                bits[at * _SECTION // 8 :][: len(found)] = found
        return bits


class _Section:
    """An inverted index of consecutive rows. A rare key has the places of its rows, and a common one their bits."""

    def __init__(self, columns: list[Column], start: int) -> None:
        rows = slice(start, start + _SECTION)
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
        places, sizes = (ordered % _SECTION).astype(np.uint16), np.bincount(ordered // _SECTION, None, len(self._keys))
        ends, is_common = sizes.cumsum(), sizes >= _COMMON
        self._common = {
            self._keys.item(at): self._bits_of(places[ends[at] - sizes[at] : ends[at]]) for at in is_common.nonzero()[0]
        }
        self._places = places[~is_common.repeat(sizes)]
        self._starts = np.append(0, (sizes * ~is_common).cumsum()).astype(np.int32)

    def with_key(self, key: int) -> Array | None:
        """Return a bit for each row, or None if no row has the key."""
        if key in self._common:
            return self._common[key]
        at = self._keys.searchsorted(key)
        if at == len(self._keys) or self._keys.item(at) != key:
            return None
        return self._bits_of(self._places[self._starts.item(at) : self._starts.item(at + 1)])

    def _bits_of(self, places: Array) -> Array:
        marks = np.zeros(len(self.lengths), bool)
        marks.put(places, True)
        return np.packbits(marks)
