"""CSV and its relatives."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from pickwise.catalog.grid import HEAD_ROWS, find_header, table_from_rows
from pickwise.catalog.table import Cells, ReadOptions, Table
from pickwise.errors import CatalogError

_DELIMITERS = ",;\t|"
_USUAL_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "gb18030", "cp932", "cp1251", "mac-roman")


def decode(data: bytes, encoding: str | None, source: str) -> str:
    if encoding is None and (not data.isascii() or b"\0" in data[:100]):
        import chardet

        encoding = chardet.detect(data, max_bytes=len(data), include_encodings=_USUAL_ENCODINGS)["encoding"]
    try:
        return data.decode(encoding or "utf-8").removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise CatalogError(
            f"{source} cannot be read as text ({error}). Save it as CSV in UTF-8, or set read.encoding."
        ) from None


def read_delimited(data: bytes, options: ReadOptions, source: str) -> Table:
    if options.encoding or not data.isascii() or b"\0" in data[:100]:
        data = decode(data, options.encoding, source).encode(errors="replace")
    delimiter = options.delimiter
    if hint := re.match(rb'"?sep=([ -~\t])"?\r?\n', data, re.IGNORECASE):  # Excel's own
        delimiter, data = delimiter or hint[1].decode(), data[hint.end() :]
    head = data[: 2**20].decode(errors="ignore")
    csv.field_size_limit(max(csv.field_size_limit(), 2**24))
    try:
        delimiter = delimiter or max(
            _DELIMITERS, key=lambda candidate: _regularity(_rows(head, candidate, HEAD_ROWS)[0])
        )
        table = _read_regular(data, head, delimiter, options, source)
        table = table or _read_ragged(data.decode(), delimiter, options, source)
    except csv.Error as error:
        raise CatalogError(f"{source} cannot be read as a table: {error}.") from None
    return replace(table, delimiter=delimiter)


def _rows(text: str, delimiter: str, count: int) -> tuple[list[list[str]], str]:
    """The first rows, and the text that they take up."""
    lines = io.StringIO(text, newline="")
    return list(islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), count)), text[: lines.tell()]


def _regularity(rows: list[list[str]]) -> tuple[float, int]:
    """The share of rows that have the usual number of cells, and that number."""
    widths = Counter(len(row) for row in rows if row)
    return max(((count / widths.total(), width) for width, count in widths.items() if width > 1), default=(0, 0))


def _read_regular(data: bytes, head: str, delimiter: str, options: ReadOptions, source: str) -> Table | None:
    """The fast way, for files whose rows are all as wide as their header."""
    names, skipped = find_header(_rows(head, delimiter, HEAD_ROWS + (options.header_row or 0))[0], options, source)
    has_quotes = b'"' in data
    if not delimiter.isascii() or (has_quotes and (f'{delimiter} "'.encode() in data or data.count(b'"') % 2)):
        return None
    body = pa.py_buffer(data).slice(len(_rows(head, delimiter, skipped)[1].encode()))
    keys = [str(at) for at in range(len(names))]
    try:
        parsed = arrow_csv.read_csv(
            body,
            arrow_csv.ReadOptions(column_names=keys, block_size=2**22),
            arrow_csv.ParseOptions(delimiter=delimiter, newlines_in_values=has_quotes, ignore_empty_lines=False),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(keys, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    return Table(source, names, list(map(Cells, parsed.columns)), np.arange(len(parsed)) + skipped + 1)


def _read_ragged(text: str, delimiter: str, options: ReadOptions, source: str) -> Table:
    ending = "\x00end"  # swallowed by a cell if a quote is left open
    lines = io.StringIO(f"{text}\n{ending}", newline="")
    *rows, last = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    if last != [ending]:
        raise CatalogError(f'{source}, row {len(rows) + 1}: a quote (") opens a cell and never closes. Close it.')
    return table_from_rows(rows, options, source)
