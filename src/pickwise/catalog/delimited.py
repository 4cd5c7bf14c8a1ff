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
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WESTERN = ("cp1252", "mac-roman")
_OTHER_SCRIPTS = ("gb18030", "big5hkscs", "cp932", "cp949", "cp1251")
_NOT_ASCII = re.compile(rb"(?:\x83[\x40-\x7e]|[\x80-\xff])+")  # katakana in cp932 end in an ASCII byte
_FENCED = re.compile(rb"\s*```[^\r\n]*\r?\n(.*\n)```\s*", re.DOTALL)  # as copied from Markdown


def encoding_of(data: bytes) -> str:
    if data.isascii() and b"\0" not in data[:100]:
        return "utf-8"
    import chardet

    return chardet.detect(data, max_bytes=len(data), include_encodings=_candidates(data))["encoding"] or "utf-8"


def _candidates(data: bytes) -> list[str]:
    """A catalog gives the detector few words to go on. Accents stand alone or in a word; other scripts come in runs."""
    runs = list(islice(_NOT_ASCII.finditer(data, 0, 2**22), 1000))
    alone = sum(len(run[0]) == 1 for run in runs)
    if alone >= 0.7 * len(runs):
        return [*_UNICODE, *_WESTERN, *(["cp1250"] if len(runs) >= 20 else [])]  # on less, £ is taken for Ł
    in_words = sum(
        data[run.start() - 1 : run.start()].isalpha() or data[run.end() : run.end() + 1].isalpha() for run in runs
    )
    return [*_UNICODE, *_OTHER_SCRIPTS, *([*_WESTERN, "cp1250"] if alone + in_words > 0.2 * len(runs) else [])]


def decode(data: bytes, encoding: str | None, source: str) -> str:
    try:
        return data.decode(encoding or encoding_of(data)).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise CatalogError(
            f"{source} cannot be read as text ({error}). Save it in UTF-8, or set read.encoding."
        ) from None


def unfenced(data: bytes) -> bytes:
    return fenced[1] if (fenced := _FENCED.fullmatch(data)) else data


def read_delimited(data: bytes, options: ReadOptions, source: str) -> Table:
    """`data` is in UTF-8."""
    delimiter = "\t" if options.delimiter in ("tab", r"\t") else options.delimiter
    if hint := re.match(rb'"?sep=([ -~\t])"?\r?\n', data, re.IGNORECASE):  # Excel's own
        delimiter, data = delimiter or hint[1].decode(), data[hint.end() :]
    head = io.StringIO(data[: 2**20].decode(errors="ignore"), newline="")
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


def _rows(head: io.StringIO, delimiter: str, count: int) -> tuple[list[list[str]], str]:
    """The first rows, and the text that they take up."""
    head.seek(0)
    rows = list(islice(csv.reader(head, delimiter=delimiter, skipinitialspace=True), count))
    length = head.tell()
    head.seek(0)
    return rows, head.read(length)


def _regularity(rows: list[list[str]]) -> tuple[float, int]:
    """The share of rows that have the usual number of cells, and that number."""
    widths = Counter(len(row) for row in rows if row)
    return max(((count / widths.total(), width) for width, count in widths.items() if width > 1), default=(0, 0))


def _read_regular(data: bytes, head: io.StringIO, delimiter: str, options: ReadOptions, source: str) -> Table | None:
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
