"""The products: their ids and typed attributes."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow.compute as pc

from pickwise.catalog.arrow import Array, Arrow, Texts, each_text, take
from pickwise.catalog.cells import Unreadable
from pickwise.catalog.columns import Column
from pickwise.catalog.distinct import encoded
from pickwise.catalog.lookup import IdSearch
from pickwise.catalog.table import Note, Table
from pickwise.errors import CatalogError
from pickwise.text import quoted


@dataclass(frozen=True, eq=False)
class Catalog:
    source: str
    columns: dict[str, Column]
    ids: Arrow | None  # without them a product's id is its row, counted from 1
    row_numbers: Array  # as a spreadsheet shows them
    notes: list[Note] = field(default_factory=list)
    unreadable: dict[str, Unreadable] = field(default_factory=dict)
    groups: Array | None = None  # by row: the number of the product that the row is a variant of
    guessed_encoding: str | None = None
    # In a shop's export: the attributes that its shoppers choose by, and the one that holds the price paid.
    facets: frozenset[str] = frozenset()
    price: str | None = None

    def __len__(self) -> int:
        return len(self.row_numbers)

    def id(self, row: int) -> str:
        return str(row + 1) if self.ids is None else self._id_texts[row]

    def product_of(self, row: int) -> int:
        """Return a number that is the same for all variants of a product."""
        return row if self.groups is None else self.groups.item(row)

    @cached_property
    def _id_texts(self) -> Any:
        assert self.ids is not None
        return self.ids.to_pylist() if len(self.ids) <= 100_000 else Texts(self.ids)

    def all_ids(self) -> list[str]:
        return [str(row + 1) for row in range(len(self))] if self.ids is None else list(each_text(self.ids))

    def row_of(self, product_id: str) -> int | None:
        if self.ids is not None:
            row = self._search.place(product_id)
        else:
            row = int(product_id) - 1 if product_id.isdecimal() and len(product_id) < 12 else -1
        return row if 0 <= row < len(self) else None

    def warm(self) -> None:
        if self.ids is not None:
            self._search.warm()

    @cached_property
    def _search(self) -> IdSearch:
        return IdSearch(self.ids)


def group_numbers(table: Table, column: str) -> Array:
    """Return each row's product as a number. A row with a blank cell is a product of its own."""
    cells = table.column(column)
    codes = encoded(pc.utf8_lower(cells.distinct))[0][cells.codes]
    numbers: Array = np.unique(np.where(cells.blank(), -1 - np.arange(len(codes)), codes), return_inverse=True)[1]
    return numbers


def identify(table: Table, id_column: str) -> tuple[Table, Arrow]:
    """Return the table without its rows that lack an id, and the ids."""
    table = table.without(table.column(id_column).blank(), f"left out: {id_column} is blank")
    cells = table.column(id_column)
    if len(cells.distinct) == len(table) and not cells.was_padded():
        return table, cells.distinct  # codes are given in order of first appearance
    ids = take(cells.distinct, cells.codes)
    codes = encoded(ids)[0]
    repeats = np.flatnonzero(codes != np.arange(len(codes)))
    if len(repeats):
        second = int(repeats[0])
        both = " and ".join(table.place(row, id_column).split()[1] for row in (codes[second], second))
        raise CatalogError(
            f"{table.source} has the id {quoted(cells.text(second))} in {'cells' if table.turned else 'rows'} {both}. "
            "Give each product its own id, or name another column as catalog.id."
        )
    return table, ids
