"""Cleans a table as people write it: drops the rows that are no products, reads a row of units, and fills in names."""

import re
from copy import copy
from dataclasses import replace

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.catalog.cells import NOT_KNOWN
from pickwise.catalog.cells.numbers import NumberReader
from pickwise.catalog.formats.grid import HEAD_ROWS, NUMBER_LIKE
from pickwise.catalog.table import Cells, Table
from pickwise.language import in_any_table
from pickwise.quantities import UNITS
from pickwise.text import fold, name_key

UNNAMED = "unnamed"

_TYPE_NAMES = {"string", "text", "double", "float", "int", "integer", "number", "numeric", "cat", "boolean", "date"}
_TOTAL = re.compile("|".join(in_any_table("TOTAL")))
_UNIT = re.compile(r"[^\d\s]{1,12}( \D{1,8})?([23]|/100 ?km)?")


def with_all_names(table: Table) -> Table:
    """Name the columns whose header is blank. Text in the first is the products' names, as R and pandas write them."""
    if all(table.names):
        return table
    names = [name or f"{UNNAMED} {at}" for at, name in enumerate(table.names, 1)]
    first = table.columns[0].head(HEAD_ROWS)
    if table.names[0] or "name" in map(name_key, names) or _is_mostly_numbers(first) or first.blank().any():
        return replace(table, names=names)
    return replace(table, names=["name", *names[1:]], row_names="name")


def with_units(table: Table) -> Table:
    """Take a first row that holds units above numbers as the units of those columns."""
    if len(table) < 2:
        return table
    words = {at: word for at, word in enumerate(map(_unit_in, _row(table, 0))) if word}
    if any(re.match(r"\W*\d", word) for word in words.values()):
        return table
    below = np.arange(1, min(len(table), HEAD_ROWS))
    units = {
        at: word
        for at, word in words.items()
        if _UNIT.fullmatch(word) and _is_mostly_numbers(table.columns[at].head(HEAD_ROWS).take(below))
    }
    # The row may also hold a label, such as "Unit" or "yes/no", but a product has more of those than of known units.
    if not units or len(words) - len(units) > sum(fold(word) in UNITS for word in units.values()):
        return table
    columns = list(map(copy, table.columns))
    for at, unit in units.items():
        columns[at].unit = unit
    return replace(table, columns=columns).without(np.arange(len(table)) == 0, "read as the units of the columns")


def _unit_in(text: str) -> str:
    """Return the unit in "kg", "(kg)", "[kg]" or "in kg"."""
    word = re.sub(r"^\((.*)\)$|^\[(.*)\]$", r"\1\2", text).strip().removeprefix("in ")
    return "" if fold(word) in NOT_KNOWN else word


def _is_mostly_numbers(cells: Cells) -> bool:
    filled = sum(fold(text) not in ("", *NOT_KNOWN) for text in cells.texts())
    return NumberReader(cells).count_numbers() > filled / 2


def products_only(table: Table) -> Table:
    """Drop empty rows and columns, repeated headers, a row of type names, and totals at the end."""
    used = table.columns_in_use()
    table = replace(table, names=[table.names[at] for at in used], columns=[table.columns[at] for at in used])
    if not table.columns or not len(table):
        return table
    table = table.without(_rows_equal_to(table, [""] * len(table.names)))
    if len(table.names) > 1:
        table = table.without(_rows_equal_to(table, table.names), "left out: repeats the header")
    if len(table) < 2 or len(table.names) < 2:
        return table
    unwanted = np.zeros(len(table), bool)
    unwanted[0] = all(fold(text) in _TYPE_NAMES for text in _row(table, 0))
    last = len(table) - 1
    while last > max(0, len(table) - 6) and _is_footer(table, last):
        unwanted[last] = True
        last -= 1
    return table.without(unwanted, "left out: holds type names, totals or a remark, not a product")


def _row(table: Table, row: int) -> list[str]:
    # Taking the row first spares a large table from encoding the columns that nobody uses.
    return [cells.between(row, row + 1).text(0) for cells in table.columns]


def _rows_equal_to(table: Table, texts: list[str]) -> Array:
    same = table.columns[0].equal_to(texts[0])
    for cells, text in zip(table.columns[1:], texts[1:], strict=True):
        if not same.any():
            break
        same[same] = cells.where(same).equal_to(text)
    return same


def _is_footer(table: Table, row: int) -> bool:
    """Return whether the row holds totals, or is a lone remark under the products."""
    texts = _row(table, row)
    filled = [text for text in texts if text]
    if _TOTAL.fullmatch(fold(filled[0])) and all(map(NUMBER_LIKE.fullmatch, filled[1:])):
        return not any(map(_TOTAL.fullmatch, map(fold, table.columns[0].head(min(row, HEAD_ROWS)).texts())))
    if len(filled) > 1 or len(texts) < 3:
        return False
    set_apart = table.row_numbers[row] - table.row_numbers[row - 1] > 1 and " " in filled[0]
    return bool(set_apart or (not texts[0] and not table.columns[0].blank()[:row].any()))
