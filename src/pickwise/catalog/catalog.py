"""The products: their ids and typed attributes."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pyarrow.compute as pc

from pickwise.catalog.arrow import Array, Arrow, Texts, from_texts, take, to_numpy
from pickwise.catalog.cells import Unreadable
from pickwise.catalog.columns import Column
from pickwise.catalog.table import Note, Table, in_parallel
from pickwise.errors import CatalogError
from pickwise.text import quoted


@dataclass(frozen=True, eq=False)
class Catalog:
    source: str
    columns: dict[str, Column]
    positions: Array  # each row's place in the catalog as it was read
    ids: Arrow | None  # by position; without them a product's id is its position, from 1
    row_numbers: Array  # by position
    notes: list[Note] = field(default_factory=list)
    unreadable: dict[str, Unreadable] = field(default_factory=dict)
    groups: Array | None = None  # by position: the number of the product that the row is a variant of
    guessed_encoding: str | None = None
    places: Array | None = None  # by position: the row, once the catalog is rearranged

    def __len__(self) -> int:
        return len(self.positions)

    def arranged(self, rows: Array) -> "Catalog":
        """From the order as read to another. A row of -1 pads, and repeats the row before it."""
        filled, padding = rows.copy(), np.flatnonzero(rows < 0)
        starts_run = np.diff(padding, prepend=-2) > 1
        filled[padding] = rows[np.maximum.accumulate(padding * starts_run) - 1]
        places = np.empty(len(self) + 1, np.int32)  # all padding goes to the last
        places[rows] = np.arange(len(rows), dtype=np.int32)
        columns = in_parallel(lambda column: column.take(filled), self.columns.values(), len(rows))
        by_name = dict(zip(self.columns, columns, strict=True))
        return replace(self, columns=by_name, positions=filled.astype(np.int32), places=places[:-1])

    def id(self, row: int) -> str:
        position = self.positions.item(row)
        return str(position + 1) if self.ids is None else self._id_texts[position]

    @cached_property
    def _id_texts(self) -> Any:
        assert self.ids is not None
        return self.ids.to_pylist() if len(self.ids) <= 100_000 else Texts(self.ids)

    def all_ids(self) -> list[str]:
        """By position."""
        if self.ids is None:
            return [str(position + 1) for position in range(len(self.row_numbers))]
        return list(self.ids.to_pylist())

    def row_of(self, product_id: str) -> int | None:
        if self.ids is not None:
            position = self._position_of(product_id)
        else:
            position = int(product_id) - 1 if product_id.isdecimal() and len(product_id) < 12 else -1
        return int(self.rows_by_position[position]) if 0 <= position < len(self.row_numbers) else None

    @cached_property
    def _position_of(self) -> Callable[[str], int]:
        """A search reads all ids, and a conversation comes back to the same few."""
        ids = self.ids
        return lru_cache(256)(lambda product_id: pc.index(ids, from_texts([product_id])[0]).as_py())

    @property
    def rows_by_position(self) -> Array:
        return self.positions if self.places is None else self.places


def group_numbers(table: Table, column: str) -> Array:
    """A row with a blank cell is a product of its own."""
    cells = table.column(column)
    codes = to_numpy(pc.dictionary_encode(pc.utf8_lower(cells.distinct)).indices)[cells.codes]
    numbers: Array = np.unique(np.where(cells.blank(), -1 - np.arange(len(codes)), codes), return_inverse=True)[1]
    return numbers


def identify(table: Table, id_column: str) -> tuple[Table, Arrow]:
    """The table without its rows that lack an id, and the ids."""
    table = table.without(table.column(id_column).blank(), f"left out: {id_column} is blank")
    cells = table.column(id_column)
    if len(cells.distinct) == len(table) and not cells.was_padded():
        return table, cells.distinct  # codes are given in order of first appearance
    ids = take(cells.distinct, cells.codes)
    codes = to_numpy(pc.dictionary_encode(ids).indices)
    repeats = np.flatnonzero(codes != np.arange(len(codes)))
    if len(repeats):
        second = int(repeats[0])
        raise CatalogError(
            f"{table.source} has the id {quoted(cells.text(second))} in rows {table.row_numbers[codes[second]]} and "
            f"{table.row_numbers[second]}. Give each product its own id, or name another column as catalog.id."
        )
    return table, ids
