"""What products are like, as sparse rows. Made from today's catalog, so a product needs no history to have one."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from pickwise.catalog.arrow import Array
from pickwise.catalog.columns import Column
from pickwise.cf_fallback.scorers.inputs.matrices import Matrix, scaled_rows, unit_rows
from pickwise.knowledge_base.model import Products
from pickwise.text import fold

_BINS = 5
_WORD = re.compile(r"[\u3400-\u9fff]+|[^\W\u3400-\u9fff]{2,}")


class Features:
    def __init__(self, products: Products, text: Sequence[str], positions: Array) -> None:
        """A position of -1 stands for a product that has left the catalog."""
        self._positions = positions
        columns = products.catalog.columns
        self._described = [columns[name] for name in text if name in columns]
        public = (name for name, each in products.attributes.items() if not each.private)
        self._traits = [columns[name] for name in public if name not in text or columns[name].kind == "list"]

    @cached_property
    def traits(self) -> Matrix:
        """A one-hot row of each product's attribute values, with numbers binned into fifths."""
        return self._stacked([self._encode(column, _traits_of(column)) for column in self._traits])

    @cached_property
    def words(self) -> Matrix:
        """The TF-IDF of each product's text, scaled to length 1."""
        return unit_rows(_idf_weighted(self._stacked([self._encode(column, _words_of) for column in self._described])))

    @cached_property
    def both(self) -> Matrix:
        return unit_rows(sparse.hstack([unit_rows(_idf_weighted(self.traits)), self.words], format="csr"))

    def _encode(self, column: Column, tokens_of: Callable[[Any], Iterable[object]]) -> Matrix:
        used, rows = np.unique(column.codes.take(self._positions), return_inverse=True)
        numbers: dict[object, int] = {}
        cells = (column.cells[code] for code in used.tolist())
        held = [
            [] if cell is None else [numbers.setdefault(each, len(numbers)) for each in dict.fromkeys(tokens_of(cell))]
            for cell in cells
        ]
        indices = np.array([number for each in held for number in each], np.int32)
        parts = (np.ones(len(indices), np.float32), indices, np.cumsum([0, *map(len, held)]))
        return sparse.csr_array(parts, shape=(len(used), len(numbers)))[rows]

    def _stacked(self, blocks: list[Matrix]) -> Matrix:
        nothing = sparse.csr_array((len(self._positions), 0), dtype=np.float32)
        matrix = scaled_rows(sparse.hstack([nothing, *blocks], format="csr"), self._positions >= 0)
        holders = np.bincount(matrix.indices, minlength=matrix.shape[1])
        return matrix[:, np.flatnonzero(holders > 1)]  # what only one product has links it to no other


def _idf_weighted(matrix: Matrix) -> Matrix:
    holders = np.bincount(matrix.indices, minlength=matrix.shape[1])
    weighted = matrix.copy()
    weighted.data *= np.log((1 + matrix.shape[0]) / holders)[matrix.indices].astype(np.float32)
    return weighted


def _traits_of(column: Column) -> Callable[[Any], Iterable[object]]:
    if column.kind != "number":
        return lambda cell: [fold(str(item)) for item in (cell if isinstance(cell, tuple) else (cell,))]
    cuts = column.values[:-1]
    if len(cuts) > 2 * _BINS:
        cuts = np.nanquantile(column.numbers(), np.arange(1, _BINS) / _BINS)
    return lambda cell: [int(cuts.searchsorted(cell))]


def _words_of(cell: Any) -> Iterable[str]:
    for word in _WORD.findall(fold(" ".join(cell) if isinstance(cell, tuple) else str(cell))):
        if "\u3400" <= word[0] <= "\u9fff":  # Chinese has no spaces, so its pairs of characters stand in for words
            yield from (word[at : at + 2] for at in range(max(len(word) - 1, 1)))
        else:
            yield word
