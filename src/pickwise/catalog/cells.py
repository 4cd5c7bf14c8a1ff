"""From the text of a column to its typed values, as an attribute declares them or as the whole column shows."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pickwise.catalog.arrow import Array, Arrow, Texts, from_texts, take
from pickwise.catalog.columns import Cell, Column, Kind
from pickwise.catalog.numbers import NumberReader
from pickwise.catalog.table import ITEM_BREAK, Cells, Table
from pickwise.errors import CatalogError
from pickwise.quantities import is_known, parse_quantity
from pickwise.text import fold, quoted, truth_of

NOT_KNOWN = (
    "n/a", "na", "n.a.", "#n/a", "nan", "null", "<na>", "-", "--", "–", "—", "?", "unknown", "not known",
    "not available", "tbd", "未知", "暂无", "不详", "暂无数据", "n.a", "n/d", "k.a.", "unbekannt", "inconnu",
    "not applicable", "not specified", "unspecified", "tba", "---", "\\n", "不明", "待定",
)  # fmt: skip
_NO_ITEMS = ("none", "nil", "无", "没有")  # an empty list, which is not a missing one
_SAMPLE = 2000
_FEW = 20_000  # distinct texts that Python may visit one by one at load


@dataclass(frozen=True)
class ColumnSpec:
    column: str
    kind: Kind | None = None
    unit: str | None = None
    order: Sequence[str] = ()
    extract: str | None = None
    values: Mapping[str, Sequence[str]] = field(default_factory=dict)
    missing: Sequence[str] = ()
    blank: str | None = None
    separator: str | None = None


@dataclass(frozen=True)
class Unreadable:
    """The cells of one attribute that could not be read and so are missing, or that its `order` has no place for."""

    count: int
    rows: list[int]
    texts: list[str]


def read_column(table: Table, spec: ColumnSpec) -> tuple[Column, Unreadable | None]:
    original = table.column(spec.column)
    cells = original.rewritten(_prepared(original.distinct, spec))
    reader = NumberReader(cells, spec.column, spec.unit)
    kind = spec.kind or _infer(cells, reader, spec)
    if kind == "number":
        unit = spec.unit or reader.unit()
        numbers = reader.read(unit, table, spec.column)
        unreadable = np.isnan(numbers) & cells.filled()
        numbers[np.isin(numbers, [n for text in spec.missing if (n := parse_quantity(text, unit)) is not None])] = (
            np.nan
        )
        column = Column.of_numbers(numbers, cells.codes, unit)
    elif kind == "boolean":
        truths: list[Cell] = [truth_of(text) for text in cells.distinct.to_pylist()]
        column = Column.of_values(kind, truths, cells.codes)
        unreadable = ~column.known & cells.filled()
    elif kind == "list":
        return Column.of_values(kind, _lists(cells, spec), cells.codes), None
    else:
        texts = Texts(pc.replace_substring(pc.utf8_rtrim(cells.distinct, ITEM_BREAK), ITEM_BREAK, ", "))
        column = Column.of_values(kind, list(texts) if len(texts) <= _FEW else texts, cells.codes, tuple(spec.order))
        if not spec.order:
            return column, None
        placed = {"", *map(fold, spec.order)}
        unreadable = np.array([fold(text or "") not in placed for text in texts], bool)
    if not unreadable.any() or not len(rows := np.flatnonzero(unreadable[cells.codes])):
        return column, None
    shown = rows[:1000]
    return column, Unreadable(len(rows), table.row_numbers[shown].tolist(), [original.text(row) for row in shown])


def check_pattern(pattern: str) -> None:
    _extract(from_texts([""]), pattern)


def _extract(texts: Arrow, pattern: str) -> Arrow:
    """Arrow matches with RE2, in linear time."""
    try:
        has_group = re.compile(pattern).groups > 0
        rewritten = pc.replace_substring_regex(texts, f"(?is)^.*?({pattern}).*$", r"\2" if has_group else r"\1")
        found = pc.match_substring_regex(texts, f"(?is){pattern}")
    except (re.error, pa.ArrowInvalid, RecursionError, OverflowError) as error:
        raise CatalogError(
            f"The pattern {quoted(pattern)} cannot be used ({error}). Write \\( and \\) for plain brackets; "
            "look-around and back-references are not supported."
        ) from None
    return pc.utf8_trim_whitespace(pc.if_else(found, rewritten, from_texts([""])[0]))


def _respellings(spec: ColumnSpec) -> dict[str, str]:
    """Folded text to what it stands for; "" stands for missing."""
    respellings = dict.fromkeys(NOT_KNOWN, "")
    respellings |= {fold(text): text for text in spec.order}
    respellings |= {fold(text): canonical for canonical, others in spec.values.items() for text in (canonical, *others)}
    return respellings | dict.fromkeys(map(fold, spec.missing), "")


def _prepared(texts: Arrow, spec: ColumnSpec) -> Arrow:
    respellings = _respellings(spec)
    if spec.extract:
        unknown = _replace(texts, {text: "" for text, meaning in respellings.items() if not meaning})
        was_unknown = pc.not_equal(unknown, texts)
        texts = pc.if_else(was_unknown, texts, _extract(texts, spec.extract))
    if spec.blank is not None:
        respellings[""] = spec.blank or (ITEM_BREAK if spec.kind == "list" else "")
    return _replace(texts, respellings)


def _replace(texts: Arrow, respellings: dict[str, str]) -> Arrow:
    if len(texts) <= _FEW and not pc.all(pc.string_is_ascii(texts)).as_py():  # only Python folds Unicode in full
        return from_texts([respellings.get(fold(text), text) for text in texts.to_pylist()])
    found = pc.index_in(pc.utf8_lower(texts), value_set=from_texts(list(respellings)))
    if found.null_count == len(found):
        return texts
    return pc.coalesce(from_texts(list(respellings.values())).take(found), texts)


def _lists(cells: Cells, spec: ColumnSpec) -> list[Cell]:
    texts = cells.distinct.to_pylist()
    separator = spec.separator or cells.separator or _list_separator(texts) or _commonest_separator(texts)
    respellings = dict.fromkeys(_NO_ITEMS, "") | _respellings(spec)

    @cache  # lists are many, but their items few
    def read(part: str) -> tuple[str, str]:
        item = respellings.get(fold(part), part.strip())
        return fold(item), item

    def split(text: str) -> tuple[str, ...]:
        # The knowledge base joins the items of `blank` with commas, whatever the column uses.
        mark = "," if text == spec.blank and not spec.separator else separator
        if ITEM_BREAK in text:
            text, mark = text.replace(cells.separator or ITEM_BREAK, ITEM_BREAK), ITEM_BREAK
        parts = (text.replace("，", ",").replace("、", ",") if mark == "," else text).split(mark)
        distinct: dict[str, str] = {}
        for key, item in map(read, parts):
            if item and key not in distinct:
                distinct[key] = item
        return tuple(distinct.values())

    return [split(text) if text else None for text in texts]


def _infer(cells: Cells, reader: NumberReader, spec: ColumnSpec) -> Kind:
    if spec.order:
        return "text"
    if spec.separator:
        return "list"
    if spec.unit:
        return "number"
    if cells.holds_codes and not spec.extract:
        return "text"
    filled = np.flatnonzero(cells.filled())
    sample = take(cells.distinct, filled[:: max(1, len(filled) // _SAMPLE)]).to_pylist()
    if not sample:
        return "number" if cells.holds_numbers else "text"
    if any(ITEM_BREAK in text or (cells.separator and cells.separator in text) for text in sample):
        return "list"
    if all(truth_of(text) is not None for text in sample) and _says_yes_or_no(sample):
        return "boolean"
    if _holds_numbers(cells, reader, sample, spec):
        return "number"
    return "list" if _list_separator(sample) else "text"


def _says_yes_or_no(texts: list[str]) -> bool:
    """0 and 1 may be counts, and a lone F or N may be a code."""
    words = set(map(fold, texts))
    return not words <= {"0", "1"} and (len(words) > 1 or words.isdisjoint("tfn"))


def _holds_numbers(cells: Cells, reader: NumberReader, sample: list[str], spec: ColumnSpec) -> bool:
    if len(sample) >= _SAMPLE:  # spare a million names the full look
        probe = NumberReader(Cells.of(sample), spec.column)
        if probe.readable_rows(probe.unit()) < len(sample) / 2:
            return False
    unit = reader.unit()
    is_strange = unit and unit not in ("K", cells.unit) and not is_known(unit) and unit.isascii()
    if reader.has_leading_zeros() or (is_strange and len(sample) < 6):
        return False  # 007 and 4WD are codes
    if all(shape.suffix in ("G", "K") for shape in reader.shapes) and len(sample) < 4:
        return False  # 5G and 4K are names
    if _letter_on_a_few(reader):
        return False  # among 7 and 10, "10 S" is an edition and not ten seconds
    filled: Array = cells.filled()[cells.codes]
    readable = reader.readable_rows(unit)
    # A few stray cells, such as "on request", do not turn prices into text.
    return bool(readable >= 0.9 * filled.sum() or (readable >= 3 and filled.sum() - readable == 1))


def _letter_on_a_few(reader: NumberReader) -> bool:
    lettered = [shape for shape in reader.shapes if re.fullmatch("[ABCDFHSTX]", shape.suffix)]
    bare = sum(shape.rows for shape in reader.shapes if not shape.suffix and not shape.prefix)
    return 1 < sum(shape.rows for shape in lettered) < bare


def _commonest_separator(texts: list[str]) -> str:
    """Return the mark that the most cells hold. A comma loses a tie, as it also stands inside items."""
    plain = [re.sub(r"&#?\w+;", "", text) for text in texts]
    counts = {mark: sum(mark in text for text in plain) for mark in ";；|"}
    counts[","] = sum(any(comma in text for comma in ",，、") for text in plain)
    if not any(counts.values()):
        return "\n" if any("\n" in text for text in texts) else ","
    return max(counts, key=counts.__getitem__)


def _list_separator(texts: list[str]) -> str | None:
    """Lists show in items that come back in other company; the parts of "Austin, TX" do not."""
    for separator in ",|;、，；":
        lists = [[fold(item) for item in text.split(separator)] for text in texts if text]
        several = [items for items in lists if len(items) > 1]
        if len(several) < max(2, 0.1 * len(lists)):
            continue
        seen = Counter(item for items in lists for item in set(items))
        recurring = [seen[item] > 1 for items in several for item in items]
        if sum(recurring) >= 0.7 * len(recurring) and sum(map(len, seen)) <= 40 * len(seen):
            return separator
    return None
