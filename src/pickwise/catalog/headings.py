"""What the top of a table leaves unsaid or says on a second row: blank column names, and units."""

import re
from copy import copy
from dataclasses import replace

import numpy as np

from pickwise.catalog.cells import NOT_KNOWN
from pickwise.catalog.numbers import NumberReader
from pickwise.catalog.table import Cells, Table
from pickwise.quantities import UNITS
from pickwise.text import fold, name_key

UNNAMED = "unnamed"

_SAMPLE = 60  # rows
_UNIT = re.compile(r"[^\d\s]{1,12}( \D{1,8})?([23]|/100 ?km)?")


def with_all_names(table: Table) -> Table:
    """Name the columns whose header is blank. Text in the first is the products' names, as R and pandas write them."""
    if all(table.names):
        return table
    names = [name or f"{UNNAMED} {at}" for at, name in enumerate(table.names, 1)]
    first = table.columns[0].head(_SAMPLE)
    if table.names[0] or "name" in map(name_key, names) or _holds_numbers(first) or first.blank().any():
        return replace(table, names=names)
    return replace(table, names=["name", *names[1:]], row_names="name")


def with_units(table: Table) -> Table:
    """Take a first row that holds units above numbers as the units of those columns."""
    if len(table) < 2:
        return table
    firsts = (_unit_in(cells.head(1).text(0)) for cells in table.columns)
    words = {at: word for at, word in enumerate(firsts) if word}
    if any(re.match(r"\W*\d", word) for word in words.values()):
        return table
    below = np.arange(1, min(len(table), _SAMPLE))
    units = {
        at: word
        for at, word in words.items()
        if _UNIT.fullmatch(word) and _holds_numbers(table.columns[at].head(_SAMPLE).take(below))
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


def _holds_numbers(cells: Cells) -> bool:
    reader = NumberReader(cells)
    filled = sum(fold(text) not in ("", *NOT_KNOWN) for text in cells.texts())
    return bool(reader.readable_rows(reader.unit()) > filled / 2)
