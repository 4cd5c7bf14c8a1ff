"""Parses delimited text whose rows are all of one width, with Arrow and on every core.

Left to its own threads, Arrow takes twice the memory that the columns need, and keeps much of it afterwards. So the
text is cut between rows, and each part is parsed in one thread.
"""

import re
from contextlib import suppress
from functools import partial, reduce
from itertools import islice
from operator import iand
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow import csv

from pickwise.catalog.arrow import Arrow, Buffer, blocks
from pickwise.catalog.table import in_parallel

_PART_BYTES = 2**20
_BLOCK_BYTES = 2**22  # what Arrow parses at a time; a row must fit in it
_LINE_END = re.compile(rb"\n(?=[^\xef])")  # Arrow would drop a byte order mark from the start of a part
_MOST_LINES = 300  # of a quoted cell, in the search for its end


class _Part(NamedTuple):
    text: Buffer
    quotes: int


def parse_columns(data: Buffer, start: int, delimiter: str, width: int) -> list[Arrow] | None:
    """Return the columns of the rows from byte `start` on, or None if they need a more forgiving parser."""
    head, parts = _Part(data[:start], _count(data[:start], b'"')), _parts(data[start:])
    quotes = sum(part.quotes for part in (head, *parts))
    quoted = [part.text for part in (head, *parts) if part.quotes]
    if quotes % 2 or any(in_parallel(partial(_count, sought=f'{delimiter} "'.encode()), quoted, len(data) // 100)):
        return None
    parse = partial(_parse, delimiter=delimiter, width=width)
    if len(parts) > 1:
        with suppress(pa.ArrowInvalid):
            parsed = in_parallel(parse, parts)
            # A stray quote, as in 15", can lead to a cut within a quoted cell, which then ends in that line break.
            if not any(columns[-1][-1].as_py().endswith("\n") for columns in parsed[:-1]):
                return list(map(pa.chunked_array, zip(*parsed, strict=True)))
    with suppress(pa.ArrowInvalid):
        return parse(_Part(data[start:], quotes))
    return None


def _parts(text: Buffer) -> list[_Part]:
    parts = [_first_part(text)]
    while len(text := text[len(parts[-1].text) :]):
        parts.append(_first_part(text))
    return parts


def _first_part(text: Buffer) -> _Part:
    """Cut at a line end that has an even number of quotes before it, as it is then hardly within a cell."""
    quotes, end = 0, 0
    for line_end in islice(_LINE_END.finditer(text, _PART_BYTES), _MOST_LINES):
        quotes, end = quotes + _count(text[end : line_end.end()], b'"'), line_end.end()
        if quotes % 2 == 0:
            break
    return _Part(text[:end], quotes) if end else _Part(text, _count(text, b'"'))


def _count(text: Buffer, sought: bytes) -> int:
    """Count in NumPy, which lets other threads run meanwhile."""
    found = 0
    for block in blocks(np.frombuffer(text, np.uint8), overlap=len(sought) - 1):
        places = max(len(block) - len(sought) + 1, 0)
        found += int(np.count_nonzero(reduce(iand, (block[at:][:places] == byte for at, byte in enumerate(sought)))))
    return found


def _parse(part: _Part, delimiter: str, width: int) -> list[Arrow]:
    keys = list(map(str, range(width)))
    table = csv.read_csv(
        part.text,
        csv.ReadOptions(column_names=keys, block_size=_BLOCK_BYTES, use_threads=False),
        csv.ParseOptions(delimiter=delimiter, newlines_in_values=part.quotes > 0, ignore_empty_lines=False),
        csv.ConvertOptions(column_types=dict.fromkeys(keys, pa.string()), check_utf8=False),
    )
    return [pa.concat_arrays(column.chunks) for column in table.columns]  # a copy without the parser's spare room
