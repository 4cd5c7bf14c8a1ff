"""Finding the table in a grid of cells: the header under any titles, the products above any totals."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np
import pyarrow.compute as pc

from pickwise.catalog.arrow import to_numpy
from pickwise.catalog.frames import cell_text, cells_of_values
from pickwise.catalog.limits import check_cells
from pickwise.catalog.table import Cells, ReadOptions, Table, column_key
from pickwise.errors import CatalogError
from pickwise.text import fold, name_key

HEAD_ROWS = 60
_NUMBER_LIKE = re.compile(r"[^\w\s]?\s?-?\d[\d.,]*\s?(?:[^\W\d]{1,3}|[^\w\s])?")
_TYPE_NAMES = {"string", "text", "double", "float", "int", "integer", "number", "numeric", "cat", "boolean", "date"}
_TOTAL = re.compile(r"(grand )?totals?:?|sum|summe|average|合计|总计|平均")

Row = Sequence[str]


def find_header(head: Sequence[Row], options: ReadOptions, source: str) -> tuple[list[str], int]:
    """The column names, and how many rows stand before the first product."""
    if options.columns:
        return list(options.columns), options.header_row or 0
    if options.header_row is None:
        at = _likeliest_header(head, options.expected, source)
    elif options.header_row <= len(head):
        at = options.header_row - 1
    else:
        raise CatalogError(f"read.header_row is {options.header_row}, but {source} has only {len(head)} rows.")
    return [" ".join(name.split()) for name in head[at]], at + 1


def _likeliest_header(head: Sequence[Row], expected: Sequence[str], source: str) -> int:
    filled = [sum(bool(cell.strip()) for cell in row) for row in head]
    if not any(filled):
        raise CatalogError(f"{source} is empty. It needs a row of column names, then a row for each product.")
    wanted = set(map(name_key, expected))
    hits = [len(wanted.intersection(map(name_key, row))) for row in head]
    if max(hits) * 2 > len(wanted):
        return max(range(len(head)), key=lambda at: (hits[at], hits[at] > 1 or filled[at] > 1))
    counts = sorted(filter(None, filled))
    usual = counts[len(counts) // 2]

    def is_wide(at: int) -> bool:
        # An exported index leaves the header's first cell empty.
        has_index = filled[at] > (usual > 2) and not head[at][0].strip()
        return filled[at] + has_index > 0.75 * usual

    at = next(filter(is_wide, range(len(head))))
    if _reads_like_a_product(head[at], head[at + 1 :]):
        raise CatalogError(
            f"{source} seems to have no header: row {at + 1} reads like a product. Add a row of column names, "
            "or list them under read.columns. If a row does hold the names, give its number as read.header_row."
        )
    return at


def _reads_like_a_product(row: Row, below: Sequence[Row]) -> bool:
    numeric = []
    for cell, column in zip(row, zip_longest(*below, fillvalue=""), strict=False):
        texts = [text.strip() for text in column if text.strip()]
        if cell.strip() and sum(bool(_NUMBER_LIKE.fullmatch(text)) for text in texts) > 0.8 * len(texts):
            numeric.append(cell.strip())
    return bool(numeric) and all(map(_NUMBER_LIKE.fullmatch, numeric))


class Outline(NamedTuple):
    """One of a file's several tables."""

    names: Iterable[str]
    rows: int
    columns: int


def likeliest(tables: Mapping[str, Outline], expected: Sequence[str]) -> list[str]:
    """Those with the most expected columns. Beside a table twice as wide, a shorter one is for looking things up."""
    wanted = set(map(column_key, expected))
    hits = {key: len(wanted.intersection(map(column_key, table.names))) for key, table in tables.items()}
    most = max(hits.values(), default=0)
    best = {key: tables[key] for key in hits if hits[key] == most}
    return [
        key
        for key, table in best.items()
        if not any(
            other.columns >= max(2 * table.columns, table.columns + 1) and other.rows >= table.rows
            for other in best.values()
        )
    ]


def table_from_rows(rows: Sequence[Sequence[Any]], options: ReadOptions, source: str, typed: bool = False) -> Table:
    """`typed` rows may hold numbers and dates beside text."""
    head = [list(map(cell_text, row)) for row in rows[: HEAD_ROWS + (options.header_row or 0)]]
    names, skipped = find_header(head, options, source)
    check_cells(len(rows), len(names), source)
    body = rows[skipped:]
    for number, row in enumerate(body, skipped + 1):
        if len(row) > len(names) and any(cell_text(cell).strip() for cell in row[len(names) :]):
            raise CatalogError(
                f"{source}, row {number}: {len(row)} cells stand under {len(names)} column names. "
                "Put quotes around a cell that holds the separator, or set read.delimiter or read.header_row."
            )
    make = cells_of_values if typed else Cells.of
    columns = [make([row[at] if at < len(row) else "" for row in body]) for at in range(len(names))]
    return Table(source, names, columns, np.arange(len(body)) + skipped + 1)


def products_only(table: Table) -> Table:
    """Without empty rows and columns, repeated headers, a row of type names, and totals at the end."""
    used = [at for at, name in enumerate(table.names) if name or not table.columns[at].blank().all()]
    table = replace(table, names=[table.names[at] for at in used], columns=[table.columns[at] for at in used])
    if not table.columns or not len(table):
        return table
    table = table.without(_rows_reading(table, [""] * len(table.names)))
    if len(table.names) > 1:
        table = table.without(_rows_reading(table, table.names), "left out: repeats the header")
    if len(table) < 2 or len(table.names) < 2:
        return table
    unwanted = np.zeros(len(table), bool)
    unwanted[0] = all(fold(cells.head(1).text(0)) in _TYPE_NAMES for cells in table.columns)
    last = len(table) - 1
    while last > max(0, len(table) - 6) and _is_footer(table, last):
        unwanted[last] = True
        last -= 1
    return table.without(unwanted, "left out: holds type names, totals or a remark, not a product")


def _rows_reading(table: Table, texts: Row) -> np.ndarray:
    same = np.ones(len(table), bool)
    for cells, text in zip(table.columns, texts, strict=True):
        equal = pc.equal(cells.distinct, Cells.of([text]).distinct[0])
        same &= to_numpy(equal)[cells.codes]
        if not same.any():
            break
    return same


def _is_footer(table: Table, row: int) -> bool:
    texts = [cells.take(np.array([row])).text(0) for cells in table.columns]
    filled = [text for text in texts if text]
    if _TOTAL.fullmatch(fold(filled[0])) and all(map(_NUMBER_LIKE.fullmatch, filled[1:])):
        return not any(map(_TOTAL.fullmatch, map(fold, table.columns[0].head(min(row, HEAD_ROWS)).texts())))
    if len(filled) > 1 or len(texts) < 3:
        return False
    set_apart = table.row_numbers[row] - table.row_numbers[row - 1] > 1 and " " in filled[0]
    return bool(set_apart or (not texts[0] and not table.columns[0].blank()[:row].any()))
