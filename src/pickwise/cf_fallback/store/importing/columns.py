"""The columns that both kinds of import share. Each distinct text is read once."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.catalog.catalog import Catalog
from pickwise.catalog.cells import NOT_KNOWN, ColumnSpec, read_column
from pickwise.catalog.table import Note, Table
from pickwise.cf_fallback.store.arguments import read_name
from pickwise.cf_fallback.store.importing.times import BadTime, read_times
from pickwise.cf_fallback.store.records import Conversation, Event
from pickwise.errors import InputError
from pickwise.text import fold, quoted

_BLANK = frozenset({"", "none", "nat", *NOT_KNOWN})
_WHOLE = re.compile(r"(-?\d+)[.,]00?")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)


@dataclass
class Imported:
    """What was read from a file."""

    rows: int
    notes: list[Note]
    events: list[Event] = field(default_factory=list)
    conversations: list[Conversation] = field(default_factory=list)
    unknown: Counter[str] = field(default_factory=Counter)  # rows by product that the catalog lacks


def is_blank(text: str) -> bool:
    return fold(text) in _BLANK


def plain_id(text: str) -> str:
    """Turn 17850.0 into 17850, as a column of whole numbers with gaps is often exported with decimals."""
    found = _WHOLE.fullmatch(text)
    return found[1] if found else text


def keys_of(contents: Iterable[Any]) -> Iterator[str]:
    """Yield keys such that the same content gets the same key in any file, and a repeat within a file another."""
    seen: dict[str, int] = {}
    for content in contents:
        digest = hashlib.blake2b(ascii(content).encode(), digest_size=12).hexdigest()
        count = seen[digest] = seen.get(digest, 0) + 1
        yield f"{digest}-{count}"


class ColumnReader:
    """Each method gives a value for every row: None for a blank cell, and throughout where no column is named."""

    def __init__(self, table: Table) -> None:
        if not len(table):
            raise InputError(f"{table.source} has no rows under its header. Name a file that holds some history.")
        self.table, self.imported = table, Imported(len(table), list(table.notes))

    def note(self, message: str, rows: Array) -> None:
        if rows.any():
            self.imported.notes.append(Note(message, self.table.row_numbers[rows].tolist()))

    def each(self, column: str | None, read: Callable[[str], Any]) -> Array:
        if column is None:
            return np.full(len(self.table), None)
        cells = self.table.column(column)
        values: Array = np.fromiter(map(read, cells.distinct.to_pylist()), object)[cells.codes]
        return values

    def names(self, column: str | None) -> Array:
        """Return ids of users or baskets."""

        def read(text: str) -> str | None:
            if _ROUNDED.fullmatch(text):
                raise self.refusal(column, text, "is an id that a spreadsheet has rounded. Export the column as text")
            try:
                return None if is_blank(text) else read_name("An id", plain_id(text))
            except InputError:
                raise self.refusal(column, text, "is too long for an id, or not printable. Mend it") from None

        return self.each(column, read)

    def times(self, column: str | None, order: str | None) -> Array:
        texts = [] if column is None else self.table.column(column).distinct.to_pylist()
        try:
            times = read_times([text for text in texts if not is_blank(text)], order)
        except BadTime as bad:
            raise self.refusal(column, bad.text, bad.why) from None
        return self.each(column, lambda text: float(times[text]) if text in times else None)

    def numbers(self, column: str, unit: str | None = None) -> tuple[Array, Array]:
        """Return the numbers, with NaN where there is none, and which cells are neither a number nor blank."""
        numbers = read_column(self.table, ColumnSpec(column, "number", unit))[0].numbers()
        return numbers, np.isnan(numbers) & ~self.each(column, is_blank).astype(bool)

    def products(self, column: str | None, catalog: Catalog, wanted: Array) -> Array:
        """Return the catalog's own spelling of each id. Unknown ones are counted among the `wanted` rows."""
        ids = set(catalog.all_ids())
        loosely: dict[str, str | None] = {}
        for known in ids:
            key = plain_id(fold(known))
            loosely[key] = None if key in loosely else known
        products = self.each(column, lambda text: text if text in ids else loosely.get(plain_id(fold(text))))
        texts = self.each(column, lambda text: None if is_blank(text) else text)
        unknown = self.imported.unknown
        unknown.update(texts[wanted & missing(products) & ~missing(texts)].tolist())
        if unknown and missing(products).all():
            raise InputError(
                f"No product in column {quoted(column)} is in the catalog: it has {quoted(min(unknown))}, "
                f"and the catalog has ids such as {quoted(min(ids))}. Name the column of ids with --product."
            )
        return products

    def refusal(self, column: str | None, text: str, why: str) -> InputError:
        row = self.table.row_numbers[np.argmax(self.each(column, text.__eq__))]
        place = f"{self.table.source}, row {row}"
        return InputError(f"{place}: {quoted(text)} in column {quoted(column)} {why}. Nothing was imported.")


def missing(values: Array) -> Array:
    return np.asarray(np.equal(values, np.array(None)))
