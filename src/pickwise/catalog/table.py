"""A table as it stands in a file: named columns of text, not yet typed."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pickwise.catalog.arrow import Array, Arrow, Texts, each_text, from_texts, pieces, rows_where, take, to_numpy
from pickwise.catalog.distinct import encoded
from pickwise.catalog.padding import trimmed
from pickwise.errors import CatalogError
from pickwise.text import fold, hint, name_key, quoted

ITEM_BREAK = "\x1f"  # joins the items of a cell that was a real list in its source

_WORTH_THREADS = 20_000  # rows
_RUN = 2**16  # rows

Job = TypeVar("Job")
Done = TypeVar("Done")


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    delimiter: str | None = None
    decimal: Literal[".", ","] | None = None
    header_row: int | None = None
    columns: Sequence[str] | None = None
    sheet: str | None = None
    records: str | None = None
    products_in: Literal["rows", "columns"] | None = None  # by default the values tell
    shop: bool = True  # False reads a shop's export as a plain table
    address: str | None = None  # any address at the shop: its host goes before the links that lack one
    expected: Sequence[str] = ()  # the columns that the knowledge base names, by which the header is found
    expects_all: bool = True  # False where the header has only some of them


@dataclass(frozen=True)
class Note:
    """A remark for the author on rows that were left out or could not be used."""

    message: str
    rows: list[int]


@dataclass(frozen=True)
class Turned:
    """Where the values of a sheet with products in columns stand. Its table's `row_numbers` count those columns."""

    rows: dict[str, int]  # of each feature; the first holds the products' names


@dataclass(frozen=True)
class Shop:
    """The role of each column in a shop's export. It holds unless the knowledge base says otherwise."""

    platform: str
    id: str
    name: str
    available: str  # yes or no
    group: str | None = None
    url: str | None = None
    image: str | None = None
    price: str | None = None
    facets: tuple[str, ...] = ()  # what shoppers filter on: options, brand, type, tags
    private: tuple[str, ...] = ()  # what the shop keeps from shoppers
    changes_at: float | None = None  # when a price or availability next changes, in seconds since 1970


class _Encoding(NamedTuple):
    codes: Array
    distinct: Arrow
    was_padded: bool


class Cells:
    """One column of text, dictionary-encoded: `distinct` has each text once, and `codes` each row's index into it."""

    def __init__(self, array: Arrow) -> None:
        self._array = array
        self._encoding: _Encoding | None = None
        self.holds_numbers = pa.types.is_integer(array.type) or pa.types.is_floating(array.type)
        # In a column of numbers and text: the cells that were numbers, whose point is surely a decimal mark.
        self.true_decimals: Sequence[str] = ()
        # What the file says of the column outside its cells.
        self.unit: str | None = None  # of the numbers that carry none
        self.separator: str | None = None  # between the items of a list
        self.holds_codes = False  # its digits are text, as in a barcode

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Cells":
        return cls(from_texts(texts))

    @property
    def as_read(self) -> Arrow:
        return self._array

    @property
    def codes(self) -> Array:
        return self._encoded().codes

    @property
    def distinct(self) -> Arrow:
        return self._encoded().distinct

    def _encoded(self) -> _Encoding:
        # Python 3.11's cached_property holds one lock for all instances, so columns could not be encoded in parallel.
        self._encoding = self._encoding or _encode(self._array)
        return self._encoding

    def was_padded(self) -> bool:
        """Return whether trimming changed a cell, so that two codes may share a text."""
        return not self.holds_numbers and self._encoded().was_padded

    def rewritten(self, distinct: Arrow) -> "Cells":
        """Return the same rows with another text for each code."""
        cells = copy(self)
        cells._encoding = self._encoded()._replace(distinct=distinct)
        return cells

    def filled(self) -> Array:
        """Return whether each distinct text is not empty."""
        return Texts(self.distinct).filled()

    def blank(self) -> Array:
        """Return whether each row is empty."""
        filled = self.filled()
        return np.zeros(len(self._array), bool) if filled.all() else ~filled.take(self.codes)

    def equal_to(self, text: str) -> Array:
        """Return whether each row holds this text, without encoding a column that nobody may use."""
        wanted = trimmed(from_texts([text]))[0]
        found = [to_numpy(pc.equal(trimmed(_as_text(piece)), wanted)) for piece in pieces(self._array)]
        return np.concatenate([np.empty(0, bool), *found])

    def texts(self) -> list[str]:
        texts: list[str] = self.judged(str, object).tolist()
        return texts

    def judged(self, judge: Callable[[str], object], dtype: type) -> Array:
        """Return what a function gives for each row's text. It is called once for each distinct one."""
        return np.fromiter(map(judge, each_text(self.distinct)), dtype, len(self.distinct)).take(self.codes)

    def text(self, row: int) -> str:
        return str(self.distinct[int(self.codes[row])].as_py())

    def head(self, rows: int) -> "Cells":
        return self.between(0, rows)

    def between(self, start: int, stop: int) -> "Cells":
        return self._part(self._array.slice(start, stop - start))

    def where(self, is_wanted: Array) -> "Cells":
        return self._part(rows_where(self._array, is_wanted))

    def take(self, rows: Array) -> "Cells":
        return self._part(take(self._array, rows))

    def _part(self, array: Arrow) -> "Cells":
        part = copy(self)
        part._array, part._encoding = array, None
        return part


def _encode(array: Arrow) -> _Encoding:
    codes, distinct = encoded(array)
    if pa.types.is_floating(distinct.type):
        with suppress(pa.ArrowInvalid):  # a barcode held as a float must not read 4.0063e+12
            distinct = distinct.cast(pa.int64())
    texts = _as_text(distinct)
    bare = trimmed(texts)
    return _Encoding(codes, bare, bare is not texts)


def _as_text(array: Arrow) -> Arrow:
    texts = array.cast(pa.string())
    return texts.fill_null(from_texts([""])[0]) if texts.null_count else texts


@dataclass(frozen=True)
class Table:
    source: str
    names: list[str]
    columns: list[Cells]
    row_numbers: Array  # as a spreadsheet shows them
    notes: list[Note] = field(default_factory=list)
    decimal: str | None = None
    delimiter: str | None = None
    shop: Shop | None = None
    guessed_encoding: str | None = None
    row_names: str | None = None  # the column that had no header and names the products
    turned: Turned | None = None
    may_be_plain: bool = False  # a knowledge base that does not fit this reading gets the file's plain rows
    doubt: str | None = None  # on the way it was read; this may be why a knowledge base does not fit

    def __len__(self) -> int:
        return len(self.row_numbers)

    def find(self, name: str) -> Cells | None:
        """Return the column of this name, trying the exact spelling first and then ever looser ones."""
        for key in (str.strip, fold, name_key, column_key):
            found = [cells for known, cells in zip(self.names, self.columns, strict=True) if key(known) == key(name)]
            if len(found) > 1:
                raise CatalogError(
                    f"{self.source} has {len(found)} columns called {quoted(name)}. "
                    "Rename one, or name all columns with read.columns and read.header_row."
                )
            if found:
                return found[0]
        return None

    def column(self, name: str) -> Cells:
        cells = self.find(name)
        if cells is None:
            raise CatalogError(f"{self.source} has no column {quoted(name)}. {hint(name, filter(None, self.names))}")
        return cells

    def columns_in_use(self) -> list[int]:
        """Return the places of the columns that have a header or a value."""
        return [at for at, name in enumerate(self.names) if name or not self.columns[at].blank().all()]

    def sheet_row(self, row: int, column: str) -> int:
        """Return the row in which a spreadsheet shows a product's cell."""
        if not self.turned:
            return int(self.row_numbers[row])
        return self.turned.rows[self.names[self.columns.index(self.column(column))]]

    def place(self, row: int, column: str) -> str:
        """Return where a product's cell stands in the file: "row 7", or "cell D7" if the products are columns."""
        before = f"cell {column_letters(int(self.row_numbers[row]))}" if self.turned else "row "
        return f"{before}{self.sheet_row(row, column)}"

    def _note(self, message: str, numbers: list[int]) -> Note:
        if not self.turned:
            return Note(message, numbers)
        letters = ", ".join(map(column_letters, numbers[:10])) + " and more" * (len(numbers) > 10)
        return Note(f"in column {letters} {message}", list(self.turned.rows.values()))

    def without(self, unwanted: Array, why: str | None = None) -> "Table":
        """Return the table without the `unwanted` rows. With `why`, a note tells the author."""
        if not unwanted.any():
            return self
        kept = ~unwanted
        notes = [*self.notes, self._note(why, self.row_numbers[unwanted].tolist())] if why else self.notes
        columns = in_parallel(lambda cells: cells.where(kept), self.columns, len(self))
        return replace(self, columns=columns, row_numbers=self.row_numbers[kept], notes=notes)


def column_letters(number: int) -> str:
    """Return a spreadsheet's name for a column: A for 1, AA for 27."""
    before, last = divmod(number - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)


def column_key(name: str) -> str:
    """Return the loosest form of a column's name, by which charger_power finds charger.power."""
    return name_key(name.replace(".", " "))


def in_parallel(work: Callable[[Job], Done], jobs: Iterable[Job], rows: int = _WORTH_THREADS) -> list[Done]:
    """Map `work` over `jobs`, in threads if there are many `rows`: Arrow and NumPy release the GIL."""
    if rows < _WORTH_THREADS:
        return list(map(work, jobs))
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        return list(pool.map(work, jobs))


def in_runs(work: Callable[[slice], object], rows: int) -> None:
    """Do `work` on each run of rows. What it computes on the way stays in the cache, and takes up little memory."""
    in_parallel(work, (slice(start, start + _RUN) for start in range(0, rows, _RUN)), rows)


def meanwhile(work: Callable[[], Done], rows: int) -> Callable[[], Done]:
    """Start `work` in a thread if there are many `rows`. Return a function that gives its result."""
    if rows < _WORTH_THREADS:
        return work
    pool = ThreadPoolExecutor(1)
    result = pool.submit(work).result
    pool.shutdown(wait=False)
    return result
