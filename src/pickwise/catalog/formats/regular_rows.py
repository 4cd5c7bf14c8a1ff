"""Parses delimited text whose rows are all of one width, with Arrow and on every core.

Arrow's own threads would split all rows into cells before they build any column, which holds the file in memory a
third time. So the text is cut between rows, and each part is parsed in one thread.
"""

import re
from contextlib import suppress
from functools import partial, reduce
from itertools import islice, pairwise
from operator import iand

import numpy as np
import pyarrow as pa
from pyarrow import csv

from pickwise.catalog.arrow import Arrow, Buffer, blocks
from pickwise.catalog.table import in_parallel

_BLOCK_BYTES = 2**22  # what Arrow parses at a time; a row must fit in it
_LINE_END = re.compile(rb"\n(?=[^\xef])")  # Arrow would drop a byte order mark from the start of a part
_MOST_LINES = 1000  # of a quoted cell, in the search for its end


def count(data: Buffer, part: bytes) -> int:
    """Count in NumPy, which lets other threads run meanwhile."""
    found = 0
    for block in blocks(np.frombuffer(data, np.uint8), overlap=len(part) - 1):
        places = max(len(block) - len(part) + 1, 0)
        found += int(np.count_nonzero(reduce(iand, (block[at:][:places] == byte for at, byte in enumerate(part)))))
    return found


def parse_columns(body: Buffer, delimiter: str, width: int, *, has_quotes: bool) -> list[Arrow] | None:
    """Return the columns as text, or None if some row has another width."""
    parse = partial(_parse, delimiter=delimiter, width=width, has_quotes=has_quotes)
    if len(parts := _parts(body, has_quotes)) > 1:
        with suppress(pa.ArrowInvalid):
            tables = in_parallel(parse, parts)
            # A stray quote, as in 15", can lead to a cut within a quoted cell, which then ends in that line break.
            if not any(table.columns[-1][-1].as_py().endswith("\n") for table in tables[:-1]):
                return list(pa.concat_tables(tables).columns)
    with suppress(pa.ArrowInvalid):
        return list(parse(body).columns)
    return None


def _parts(body: Buffer, has_quotes: bool) -> list[Buffer]:
    """Cut the text into a part for each core, at line ends that have an even number of quotes before them."""
    step, cuts = max(len(body) // pa.cpu_count(), _BLOCK_BYTES // 4), [0]
    while cuts[-1] + 1.5 * step < len(body):
        quotes, counted = 0, cuts[-1]
        for line_end in islice(_LINE_END.finditer(body, cuts[-1] + step), _MOST_LINES):
            quotes += count(body[counted : line_end.end()], b'"') if has_quotes else 0
            counted = line_end.end()
            if quotes % 2 == 0:
                break
        if counted == cuts[-1]:
            break
        cuts.append(counted)
    return [body[start:stop] for start, stop in pairwise([*cuts, len(body)])]


def _parse(text: Buffer, delimiter: str, width: int, has_quotes: bool) -> Arrow:
    keys = list(map(str, range(width)))
    return csv.read_csv(
        text,
        csv.ReadOptions(column_names=keys, block_size=_BLOCK_BYTES, use_threads=False),
        csv.ParseOptions(delimiter=delimiter, newlines_in_values=has_quotes, ignore_empty_lines=False),
        csv.ConvertOptions(column_types=dict.fromkeys(keys, pa.string()), check_utf8=False),
    )
