"""From the text of a column to its typed values.

`inference` guesses the kind of a column that declares none. `numbers` reads numbers, one of their `forms` at a time,
after `compounds` has joined those that are written in two parts.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pickwise.catalog.arrow import (
    Arrow,
    Texts,
    each_text,
    from_texts,
    may_hold,
    replace_texts,
    rewritten_where,
    to_numpy,
)
from pickwise.catalog.cells.inference import commonest_separator, infer_kind, list_separator
from pickwise.catalog.cells.numbers import NumberReader
from pickwise.catalog.columns import Cell, Column, Kind
from pickwise.catalog.table import ITEM_BREAK, Cells, Table
from pickwise.errors import CatalogError
from pickwise.language import in_any_table
from pickwise.quantities import parse_quantity
from pickwise.text import fold, quoted, truth_of

NOT_KNOWN = ("#n/a", "nan", "null", "<na>", "\\n", "-", "--", "---", "–", "—", "?", *in_any_table("NOT_KNOWN"))
_NO_ITEMS = in_any_table("NO_ITEMS")  # an empty list, which is not a missing one
_FEW = 20_000  # distinct texts that Python may visit one by one at load


@dataclass(frozen=True)
class ColumnSpec:
    """How to read a column: what an attribute of the knowledge base declares about it."""

    column: str
    kind: Kind | None = None
    unit: str | None = None
    order: Sequence[str] = ()
    extract: str | None = None
    values: Mapping[str, Sequence[str]] = field(default_factory=dict)
    missing: Sequence[str] = ()
    blank: str | None = None
    separator: str | None = None
    otherwise: str | None = None  # the column whose number counts where this one has none


@dataclass(frozen=True)
class Unreadable:
    """The cells of one attribute that could not be read and so are missing, or that its `order` has no place for."""

    count: int
    rows: list[int]
    texts: list[str]
    cells: Sequence[str] = ()  # such as "cell D7", where the products stand in columns


def read_column(table: Table, spec: ColumnSpec) -> tuple[Column, Unreadable | None]:
    original = table.column(spec.column)
    cells = original.rewritten(_cleaned(original.distinct, spec))
    reader = NumberReader(cells, spec.column, spec.unit)
    implied: Kind | None = (
        "text" if spec.order else "list" if spec.separator else "number" if spec.unit or spec.otherwise else None
    )
    kind = spec.kind or implied or infer_kind(cells, reader, is_extracted=bool(spec.extract))
    if spec.otherwise and kind != "number":
        raise CatalogError(f'"otherwise" is for numbers, and {quoted(spec.column)} is read as {kind}. Remove it.')
    if kind == "number":
        unit = spec.unit or reader.unit()
        numbers = reader.read(unit, table)
        unreadable = np.isnan(numbers) & cells.filled()
        stand_ins = [number for text in spec.missing if (number := parse_quantity(text, unit)) is not None]
        numbers[np.isin(numbers, stand_ins)] = np.nan
        column = Column.of_numbers(numbers, cells.codes, unit)
        if spec.otherwise:
            other = read_column(table, replace(spec, column=spec.otherwise, otherwise=None, kind=kind, unit=unit))[0]
            own = column.numbers()
            column = Column.of_numbers(np.where(np.isnan(own), other.numbers(), own), unit=unit)
    elif kind == "boolean":
        truths: list[Cell] = [truth_of(text) for text in each_text(cells.distinct)]
        column = Column.of_values(kind, truths, cells.codes)
        unreadable = ~column.known & cells.filled()
    elif kind == "list":
        return Column.of_values(kind, _lists(cells, spec), cells.codes), None
    else:
        texts = Texts(_with_commas(cells.distinct))
        column = Column.of_values(kind, list(texts) if len(texts) <= _FEW else texts, cells.codes, tuple(spec.order))
        if not spec.order:
            return column, None
        placed = {"", *map(fold, spec.order)}
        unreadable = np.array([fold(text or "") not in placed for text in texts], bool)
    if not unreadable.any() or not len(rows := np.flatnonzero(unreadable[cells.codes])):
        return column, None
    shown = rows[:1000]
    sheet_rows = [table.sheet_row(row, spec.column) for row in shown]
    places = [table.place(row, spec.column) for row in shown] if table.turned else []
    return column, Unreadable(len(rows), sheet_rows, [original.text(row) for row in shown], places)


def check_pattern(pattern: str) -> None:
    """Raise CatalogError if the pattern cannot serve as an attribute's `extract`."""
    _extract(from_texts([""]), pattern)


def _extract(texts: Arrow, pattern: str) -> Arrow:
    """Return the pattern's first group, or its whole match, in each text. Arrow's RE2 takes linear time."""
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
    """Return what each folded text stands for, where "" means missing."""
    respellings = dict.fromkeys(NOT_KNOWN, "")
    respellings |= {fold(text): text for text in spec.order}
    respellings |= {fold(text): canonical for canonical, others in spec.values.items() for text in (canonical, *others)}
    return respellings | dict.fromkeys(map(fold, spec.missing), "")


def _cleaned(texts: Arrow, spec: ColumnSpec) -> Arrow:
    respellings = _respellings(spec)
    if spec.extract:
        unknown = _respelt(texts, {text: "" for text, meaning in respellings.items() if not meaning})
        was_unknown = pc.not_equal(unknown, texts)
        texts = pc.if_else(was_unknown, texts, _extract(texts, spec.extract))
    if spec.blank is not None:
        respellings[""] = spec.blank or (ITEM_BREAK if spec.kind == "list" else "")
    return _respelt(texts, respellings)


def _respelt(texts: Arrow, respellings: dict[str, str]) -> Arrow:
    if len(texts) <= _FEW and not pc.all(pc.string_is_ascii(texts)).as_py():  # only Python folds Unicode in full
        return from_texts([respellings.get(fold(text), text) for text in texts.to_pylist()])
    is_short = to_numpy(pc.utf8_length(texts)) <= max(map(len, respellings))
    return rewritten_where(texts, is_short, lambda some: replace_texts(some, respellings, keys=pc.utf8_lower(some)))


def _with_commas(texts: Arrow) -> Arrow:
    """Write the cells that were real lists in their source as text."""
    if not may_hold(texts, ITEM_BREAK):
        return texts
    return pc.replace_substring(pc.utf8_rtrim(texts, ITEM_BREAK), ITEM_BREAK, ", ")


def _lists(cells: Cells, spec: ColumnSpec) -> list[Cell]:
    texts = list(each_text(cells.distinct))
    separator = spec.separator or cells.separator or list_separator(texts) or commonest_separator(texts)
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
        items: dict[str, str] = {}
        for key, item in map(read, parts):
            if item:
                items.setdefault(key, item)
        return tuple(items.values())

    return [split(text) if text else None for text in texts]
