"""CSV, TSV and other delimited text."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np

from pickwise.catalog.arrow import Buffer
from pickwise.catalog.formats.grid import HEAD_ROWS, MOST_FEATURES, find_header, may_be_turned, table_from_rows
from pickwise.catalog.formats.regular_rows import parse_columns
from pickwise.catalog.table import Cells, ReadOptions, Table
from pickwise.errors import CatalogError

_DELIMITERS = ",;\t|"
_HEAD_BYTES = 2**20


def read_delimited(data: Buffer, options: ReadOptions, source: str) -> Table:
    """Read UTF-8 `data`. Unless a delimiter is stated, take the one that gives the most regular rows."""
    delimiter = "\t" if options.delimiter in ("tab", r"\t") else options.delimiter
    if hint := re.match(rb'"?sep=([ -~\t])"?\r?\n', data, re.IGNORECASE):  # Excel's way to name the delimiter
        delimiter, data = delimiter or hint[1].decode(), data[hint.end() :]
    head = io.StringIO(str(data[:_HEAD_BYTES], "utf-8", "ignore"), newline="")
    csv.field_size_limit(max(csv.field_size_limit(), 2**24))
    try:
        delimiter = delimiter or max(_DELIMITERS, key=lambda each: _regularity(_first_rows(head, each, HEAD_ROWS)))
        table = _read_comparison(data, head, delimiter, options, source)
        table = table or _read_regular(data, head, delimiter, options, source)
        table = table or _read_ragged(data, delimiter, options, source)
    except csv.Error as error:
        raise CatalogError(f"{source} cannot be read as a table: {error}.") from None
    return replace(table, delimiter=delimiter)


def _first_rows(head: io.StringIO, delimiter: str, count: int) -> list[list[str]]:
    head.seek(0)
    return list(islice(csv.reader(head, delimiter=delimiter, skipinitialspace=True), count))


def _regularity(rows: list[list[str]]) -> tuple[float, int]:
    """Return the share of rows that have the usual number of cells, and that number."""
    widths = Counter(len(row) for row in rows if row)
    return max(((count / widths.total(), width) for width, count in widths.items() if width > 1), default=(0, 0))


def _read_comparison(
    data: Buffer, head: io.StringIO, delimiter: str, options: ReadOptions, source: str
) -> Table | None:
    """Return the table if its products stand in columns, or seem to."""
    if options.products_in == "columns":
        return _read_ragged(data, delimiter, options, source)
    if len(data) > _HEAD_BYTES or not may_be_turned(_first_rows(head, delimiter, HEAD_ROWS), options):
        return None
    if len(_first_rows(head, delimiter, MOST_FEATURES + 1)) <= MOST_FEATURES:
        with suppress(CatalogError):  # the usual reading names the fault
            table = _read_ragged(data, delimiter, options, source)
            return table if table.turned or table.doubt else None
    return None


def _read_regular(data: Buffer, head: io.StringIO, delimiter: str, options: ReadOptions, source: str) -> Table | None:
    """Parse with Arrow, which is fast. Return None if the file needs Python's more forgiving parser."""
    names, skipped = find_header(_first_rows(head, delimiter, HEAD_ROWS + (options.header_row or 0)), options, source)
    if not delimiter.isascii():
        return None
    _first_rows(head, delimiter, skipped)  # moves `head` to where the products start
    columns = parse_columns(data, len(head.getvalue()[: head.tell()].encode()), delimiter, len(names))
    if columns is None:
        return None
    first = skipped + 1
    return Table(source, names, list(map(Cells, columns)), np.arange(first, first + len(columns[0]), dtype=np.int32))


def _read_ragged(data: Buffer, delimiter: str, options: ReadOptions, source: str) -> Table:
    ending = "\x00end"  # swallowed by a cell if a quote is left open
    lines = io.StringIO(str(data, "utf-8") + f"\n{ending}", newline="")
    *rows, last = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    if last != [ending]:
        raise CatalogError(f'{source}, row {len(rows) + 1}: a quote (") opens a cell and never closes. Close it.')
    return table_from_rows(rows, options, source)
