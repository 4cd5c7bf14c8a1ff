"""Imports a table with a row for each purchase, view or rating."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import repeat

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.catalog.catalog import Catalog
from pickwise.catalog.table import Table
from pickwise.cf_fallback.store.arguments import MAX_RATING
from pickwise.cf_fallback.store.importing.columns import ColumnReader, Imported, is_blank, keys_of, missing
from pickwise.cf_fallback.store.records import Event, Kind
from pickwise.language import in_any_table
from pickwise.progress import Progress, silently
from pickwise.text import fold, name_key

_QUANTITY = in_any_table("QUANTITY")
_ACCOUNTANTS_MINUS = re.compile(r"\(\d[\d.,\s]*\)|\d[\d.,\s]*-")


@dataclass(frozen=True)
class EventColumns:
    product: str
    user: str | None = None
    time: str | None = None
    rating: str | None = None
    basket: str | None = None
    quantity: str | None = None  # None looks for one by its name; "" has none
    cancelled: Sequence[tuple[str, str]] = ()  # a column, and a pattern of its cells
    date_order: str | None = None


def read_events(
    table: Table, catalog: Catalog, named: EventColumns, kind: Kind, progress: Progress = silently
) -> Imported:
    columns = ColumnReader(table)
    kept = _not_taken_back(columns, named)
    products = columns.products(named.product, catalog, kept)
    columns.note("left out: no product", kept & missing(products) & columns.each(named.product, is_blank).astype(bool))
    kept &= ~missing(products)
    ratings = _ratings(columns, named.rating)
    if kind == "rating":
        columns.note("left out: no rating", kept & missing(ratings))
        kept &= ~missing(ratings)
    users, times = columns.names(named.user), columns.times(named.time, named.date_order)
    if named.user:
        columns.note("kept without a user", kept & missing(users))
    if named.time:
        columns.note("kept without a time", kept & missing(times))
    fields = [values[kept].tolist() for values in (products, times, users, columns.names(named.basket), ratings)]
    contents = list(zip(repeat(kind), *fields))
    columns.imported.events = [
        Event(product, kind, time, user, basket, None, rating, key)
        for (_, product, time, user, basket, rating), key in zip(
            contents, keys_of(progress(contents, "Reading rows")), strict=True
        )
    ]
    return columns.imported


def _not_taken_back(columns: ColumnReader, named: EventColumns) -> Array:
    kept = np.ones(len(columns.table), bool)
    for column, pattern in named.cancelled:
        is_cancelled = _matching(columns, column, pattern)
        columns.note(f"left out: {column} is {pattern}", kept & is_cancelled)
        kept &= ~is_cancelled
    quantity = named.quantity
    if quantity is None:
        quantity = next((name for name in columns.table.names if name_key(name) in _QUANTITY), None)
    if quantity:
        numbers, unreadable = columns.numbers(quantity)
        is_returned = (numbers <= 0) | columns.each(quantity, _ACCOUNTANTS_MINUS.fullmatch).astype(bool)
        columns.note(f"left out: {quantity} is zero or less", kept & is_returned)
        kept &= ~is_returned
        columns.note(f"kept, though {quantity} is no number", kept & unreadable)
    return kept


def _matching(columns: ColumnReader, column: str, pattern: str) -> Array:
    return columns.each(column, lambda text: fnmatchcase(fold(text), fold(pattern))).astype(bool)


def _ratings(columns: ColumnReader, column: str | None) -> Array:
    ratings = np.full(len(columns.table), None)
    if column is None:
        return ratings
    numbers, unreadable = columns.numbers(column)
    if (bad := unreadable | (np.abs(numbers) >= MAX_RATING)).any():
        text = columns.table.column(column).text(int(np.argmax(bad)))
        raise columns.refusal(column, text, "is no rating. Write a number, or leave the cell empty")
    is_rated = ~np.isnan(numbers)
    ratings[is_rated] = numbers[is_rated].astype(float)
    return ratings
