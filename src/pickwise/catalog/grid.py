"""Finding the table in a grid of cells: the header under any titles, the products above any totals."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np
import pyarrow.compute as pc

from pickwise.catalog.arrow import to_numpy
from pickwise.catalog.table import Cells, ReadOptions, Table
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
        return filled[at] + (filled[at] > 1 and not head[at][0].strip()) > 0.75 * usual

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


def table_from_rows(rows: Sequence[Row], options: ReadOptions, source: str) -> Table:
    names, skipped = find_header(rows[: HEAD_ROWS + (options.header_row or 0)], options, source)
    body = rows[skipped:]
    for number, row in enumerate(body, skipped + 1):
        if len(row) > len(names) and any(cell.strip() for cell in row[len(names) :]):
            raise CatalogError(
                f"{source}, row {number}: {len(row)} cells stand under {len(names)} column names. "
                "Put quotes around a cell that holds the separator, or set read.delimiter or read.header_row."
            )
    columns = [Cells.of([row[at] if at < len(row) else "" for row in body]) for at in range(len(names))]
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
