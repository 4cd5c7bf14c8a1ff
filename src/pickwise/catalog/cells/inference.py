"""Guesses about a column that declares nothing: its kind, and the mark between the items of its lists."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from pickwise.catalog.arrow import take
from pickwise.catalog.cells.numbers import NumberReader
from pickwise.catalog.columns import Kind
from pickwise.catalog.table import ITEM_BREAK, Cells
from pickwise.quantities import is_known
from pickwise.text import fold, truth_of

_SAMPLE = 2000


def infer_kind(cells: Cells, reader: NumberReader, *, is_extracted: bool) -> Kind:
    if cells.holds_codes and not is_extracted:
        return "text"
    filled = np.flatnonzero(cells.filled())
    sample = take(cells.distinct, filled[:: max(1, len(filled) // _SAMPLE)]).to_pylist()
    if not sample:
        return "number" if cells.holds_numbers else "text"
    if any(ITEM_BREAK in text or (cells.separator and cells.separator in text) for text in sample):
        return "list"
    if all(truth_of(text) is not None for text in sample) and _says_yes_or_no(sample):
        return "boolean"
    if _reads_as_numbers(cells, reader, sample):
        return "number"
    return "list" if list_separator(sample) else "text"


def _says_yes_or_no(texts: list[str]) -> bool:
    """Return whether truth values are meant: 0 and 1 may be counts, and a lone F or N may be a code."""
    words = set(map(fold, texts))
    return not words <= {"0", "1"} and (len(words) > 1 or words.isdisjoint("tfn"))


def _reads_as_numbers(cells: Cells, reader: NumberReader, sample: list[str]) -> bool:
    if len(sample) >= _SAMPLE and NumberReader(Cells.of(sample), reader.name).count_numbers() < len(sample) / 2:
        return False  # the sample spares a million names a full parse
    unit = reader.unit()
    is_strange = unit and unit not in ("K", cells.unit) and not is_known(unit) and unit.isascii()
    if any(re.fullmatch(r"0\d+", form.example) for form in reader.forms) or (is_strange and len(sample) < 6):
        return False  # 007 and 4WD are codes
    if all(form.suffix in ("G", "K") for form in reader.forms) and len(sample) < 4:
        return False  # 5G and 4K are names
    if _letter_on_a_few(reader):
        return False  # among 7 and 10, "10 S" is an edition and not ten seconds
    filled, readable = int((~cells.blank()).sum()), reader.count_numbers()
    # A few stray cells, such as "on request", do not turn prices into text.
    return readable >= 0.9 * filled or (readable >= 3 and filled - readable == 1)


def _letter_on_a_few(reader: NumberReader) -> bool:
    lettered = [form for form in reader.forms if re.fullmatch("[ABCDFHSTX]", form.suffix)]
    bare = sum(form.rows for form in reader.forms if not form.suffix and not form.prefix)
    return 1 < sum(form.rows for form in lettered) < bare


def commonest_separator(texts: list[str]) -> str:
    """Return the mark that the most cells hold. A comma loses a tie, as it also stands inside items."""
    plain = [re.sub(r"&#?\w+;", "", text) for text in texts]
    counts = {mark: sum(mark in text for text in plain) for mark in ";；|"}
    counts[","] = sum(any(comma in text for comma in ",，、") for text in plain)
    if not any(counts.values()):
        return "\n" if any("\n" in text for text in texts) else ","
    return max(counts, key=counts.__getitem__)


def list_separator(texts: list[str], marks: Iterable[str] = ",|;、，；") -> str | None:
    """Return the mark between items that recur in other combinations, as the parts of "Austin, TX" do not."""
    texts = list(filter(None, texts))
    for separator in marks:
        if sum(separator in text for text in texts) < max(2, 0.1 * len(texts)):
            continue
        lists = [[fold(item) for item in text.split(separator)] for text in texts]
        several = [items for items in lists if len(items) > 1]
        seen = Counter(item for items in lists for item in set(items))
        recurring = [seen[item] > 1 for items in several for item in items]
        if sum(recurring) >= 0.7 * len(recurring) and sum(map(len, seen)) <= 40 * len(seen):
            return separator
    return None
