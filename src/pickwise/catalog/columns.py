"""Typed columns. Each row holds a small code into the column's distinct values."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, Literal, Self, TypeAlias

import numpy as np
import pyarrow.compute as pc

from pickwise.catalog.arrow import Array, Arrow, Texts, from_texts, looked_up, tally, to_numpy
from pickwise.catalog.lookup import TextLookup, mapped
from pickwise.quantities import tidy
from pickwise.text import fold

Kind: TypeAlias = Literal["text", "number", "boolean", "list"]
Cell: TypeAlias = str | int | float | bool | tuple[str, ...] | None

_FEW_NUMBERS = 30_000
_NO_CODES = np.empty(0, np.int32)


class _Numbers:
    """Too many to turn into Python objects beforehand."""

    def __init__(self, numbers: Array) -> None:
        self._numbers = numbers.data

    def __getitem__(self, code: int) -> Cell:
        number = self._numbers[code]
        return None if number != number else tidy(number)


@dataclass(frozen=True, eq=False)
class Column:
    """A number's values are an ascending array that ends in NaN, so that codes compare as the numbers do."""

    kind: Kind
    codes: Array
    values: Any  # list[Cell], Texts, or an Array of floats
    unit: str | None = None
    order: tuple[str, ...] = ()

    @classmethod
    def of_numbers(cls, numbers: Array, codes: Array | None = None, unit: str | None = None) -> Self:
        """`numbers` has one entry for each row or, with `codes`, for each code."""
        values, ranks = np.unique(np.append(numbers, np.nan), return_inverse=True)
        ranks = ranks[:-1].astype(np.min_scalar_type(len(values)))
        return cls("number", ranks if codes is None else looked_up(ranks, codes), values, unit)

    @classmethod
    def of_values(cls, kind: Kind, values: list[Cell] | Texts, codes: Array, order: tuple[str, ...] = ()) -> Self:
        return cls(kind, codes.astype(np.min_scalar_type(len(values)), copy=False), values, order=order)

    def take(self, rows: Array) -> Self:
        """Return the column for some rows. Where each row is its own code, as with names, `rows` serve as the codes."""
        is_by_row = len(self.values) == len(self.codes) and np.array_equal(self.codes, np.arange(len(self.codes)))
        return replace(self, codes=rows if is_by_row else looked_up(self.codes, rows))

    def cell(self, row: int) -> Cell:
        value: Cell = self.cells[self.codes.item(row)]
        return value

    @cached_property
    def cells(self) -> Any:
        """The value for each code."""
        if self.kind != "number":
            return self.values
        return self.distinct() if len(self.values) <= _FEW_NUMBERS else _Numbers(self.values)

    def distinct(self) -> list[Cell]:
        if self.kind == "number":
            numbers = self.values[:-1]
            is_whole = (numbers == np.rint(numbers.clip(-1e14, 1e14))).all()
            return [*(numbers.astype(np.int64).tolist() if is_whole else map(tidy, numbers.tolist())), None]
        return list(self.values)

    def numbers_held(self) -> list[float]:
        """The distinct numbers that some row has, ascending."""
        is_held = self.counts[:-1] > 0
        return list(map(tidy, self.values[:-1][is_held].tolist()))

    @cached_property
    def counts(self) -> Array:
        """For each code, how many rows have it."""
        return tally(self.codes, len(self.values))

    @cached_property
    def known(self) -> Array:
        """For each code, whether it has a value."""
        if self.kind == "number":
            return ~np.isnan(self.values)  # type: ignore[no-any-return]
        if isinstance(self.values, Texts):
            return self.values.filled()
        return np.array([value is not None for value in self.values], bool)

    @cached_property
    def has_gaps(self) -> bool:
        if self.kind == "number":
            return bool(self.codes.max(initial=0) == len(self.values) - 1)
        return not self.known.all() and not looked_up(self.known, self.codes).all()

    def codes_holding(self, text: str) -> Array:
        """The codes whose text, or one of whose items, is this one when folded."""
        if isinstance(self.values, Texts):  # too many for `holders`
            return np.array([code for code in self._lookup.places(text) if self.known[code]], np.int32)
        return self._holder_arrays.get(fold(text), _NO_CODES)

    def codes_containing(self, part: str) -> Array:
        """The codes whose text has this part when both are folded."""
        is_holder = to_numpy(pc.match_substring(self._folded, fold(part).encode(errors="replace"))) & self.known
        return np.flatnonzero(is_holder)

    @cached_property
    def _folded(self) -> Arrow:
        is_arrow = isinstance(self.values, Texts)
        return mapped(self.values.array if is_arrow else from_texts([text or "" for text in self.values]), fold)

    @cached_property
    def _lookup(self) -> TextLookup:
        return TextLookup(self.values.array, fold)

    @cached_property
    def _holder_arrays(self) -> dict[str, Array]:
        return {text: np.array(codes, np.int32) for text, codes in self._find_holders().items()}

    @cached_property
    def holders(self) -> dict[str, list[int]]:
        """For each folded text or list item, the codes that hold it."""
        return self._find_holders()

    def _find_holders(self) -> dict[str, list[int]]:
        as_spelt = defaultdict(list)
        for code, items in enumerate(self._items()):
            for item in items:
                as_spelt[item].append(code)
        holders: dict[str, list[int]] = {}
        for item, codes in as_spelt.items():
            if (known := holders.setdefault(fold(item), codes)) is not codes:
                known += codes
        return holders

    @cached_property
    def lengths(self) -> Array:
        """For each code, how many items it holds."""
        return np.array(list(map(len, self._items())), np.int32)

    def _items(self) -> list[tuple[str, ...]]:
        return [(value,) if isinstance(value, str) else value or () for value in self.values]

    def spellings(self) -> list[str]:
        """Each text or list item once, in its commonest spelling."""
        frequency = self.counts
        codes = np.argsort(-frequency, kind="stable")[: np.count_nonzero(frequency)].tolist()
        spellings: dict[str, str] = {}
        for item in dict.fromkeys(chain.from_iterable(map(self._items().__getitem__, codes))):
            spellings.setdefault(fold(item), item)
        return list(spellings.values())

    @cached_property
    def numeric(self) -> "Column":
        """This column as numbers: itself, 0 and 1 for booleans, or places in `order`."""
        if self.kind == "number":
            return self
        if self.kind == "boolean":
            return Column.of_numbers(np.array(self.values, float), self.codes)
        return self._places(self.order)

    def in_order(self, order: tuple[str, ...]) -> "Column":
        return self.numeric if order == self.order else self._places(order)

    def _places(self, order: tuple[str, ...]) -> "Column":
        places = np.full(len(self.values), np.nan)
        for place, text in enumerate(order):
            places[self.holders.get(fold(text), [])] = place
        return Column.of_numbers(places, self.codes)

    def numbers(self, rows: slice = slice(None)) -> Array:
        numbers: Array = self.numeric.values.take(self.numeric.codes[rows])
        return numbers
