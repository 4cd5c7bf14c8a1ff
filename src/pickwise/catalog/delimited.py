"""CSV and its relatives."""

import csv
import io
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
    if encoding is None and not data.isascii():
        import chardet

        encoding = chardet.detect(data, max_bytes=len(data), include_encodings=_USUAL_ENCODINGS)["encoding"]
    try:
        return data.decode(encoding or "utf-8").removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise CatalogError(
            f"{source} cannot be read as text ({error}). Save it as CSV in UTF-8, or set read.encoding."
        ) from None


def read_delimited(data: bytes, options: ReadOptions, source: str) -> Table:
    text = decode(data, options.encoding, source)
    delimiter = options.delimiter
    if text[:4].lower() == "sep=" and text[5:6] in "\r\n":  # Excel's own hint
        delimiter, text = delimiter or text[4], text[5:].lstrip("\r\n")
    csv.field_size_limit(max(csv.field_size_limit(), 2**24))
    try:
        delimiter = delimiter or max(_DELIMITERS, key=lambda candidate: _regularity(_head(text, candidate, HEAD_ROWS)))
        table = _read_regular(text, delimiter, options, source) or _read_ragged(text, delimiter, options, source)
    except csv.Error as error:
        raise CatalogError(f"{source} cannot be read as a table: {error}.") from None
    return replace(table, delimiter=delimiter)


def _head(text: str, delimiter: str, rows: int) -> list[list[str]]:
    lines = io.StringIO(text[: 2**20], newline="")
    return list(islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), rows))


def _regularity(rows: list[list[str]]) -> tuple[float, int]:
    """The share of rows that have the usual number of cells, and that number."""
    widths = Counter(len(row) for row in rows if row)
    return max(((count / widths.total(), width) for width, count in widths.items() if width > 1), default=(0, 0))


def _read_regular(text: str, delimiter: str, options: ReadOptions, source: str) -> Table | None:
    """The fast way, for files whose rows are all as wide as their header."""
    names, skipped = find_header(_head(text, delimiter, HEAD_ROWS + (options.header_row or 0)), options, source)
    lines = io.StringIO(text[: 2**20], newline="")
    for _ in islice(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), skipped):
        pass
    has_quotes = '"' in text
    if has_quotes and (f'{delimiter} "' in text or text.count('"') % 2):
        return None
    body = pa.py_buffer(text.encode()).slice(len(text[: lines.tell()].encode()))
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
