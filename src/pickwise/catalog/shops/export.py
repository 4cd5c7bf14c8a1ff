"""A shop's table while it is normalised, and the conventions of exported cells."""

import html
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeAlias

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from pickwise.catalog.limits import check_cells
from pickwise.catalog.shops.schedule import Schedule
from pickwise.catalog.table import ITEM_BREAK, Cells, Note, Shop, Table
from pickwise.text import name_key, truth_of

Flags: TypeAlias = NDArray[np.bool_]  # yes or no for each row
OptionValues: TypeAlias = Mapping[str, Sequence[str]]  # one row's values, by the option's name


class Export:
    """A table that is edited in place. Several `names` are spellings of one column: the first that exists is meant."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._names = {_key(name): name for name in reversed(table.names)}
        self._translated: dict[str, str] = {}  # by the key of its English name
        self.schedule = Schedule()

    def __len__(self) -> int:
        return len(self.table)

    def name(self, *names: str) -> str | None:
        """Return the column's name as the file spells it, or None if the file lacks it."""
        found = (self._translated.get(key) or self._names.get(key) for key in map(_key, names))
        return next(filter(None, found), None)

    def present(self, *names: str) -> list[str]:
        return list(filter(None, map(self.name, names)))

    def also_call(self, column: str, name: str) -> None:
        """Let `name` find a column that the file has under a translated one."""
        if not self.name(name):
            self._translated[_key(name)] = column

    def matching(self, pattern: str) -> list[str]:
        found = {name for key, name in (self._names | self._translated).items() if re.fullmatch(pattern, key)}
        return [name for name in self.table.names if name in found]

    def cells(self, name: str) -> Cells:
        return self.table.columns[self.table.names.index(name)]

    def texts(self, *names: str) -> list[str]:
        name = self.name(*names)
        return self.cells(name).texts() if name else [""] * len(self)

    def rows(self, *columns: str) -> list[tuple[str, ...]]:
        """Return each row's texts in several columns."""
        return list(zip(*map(self.texts, columns), strict=True))

    def where(self, test: Callable[[str], object], *names: str) -> Flags:
        name = self.name(*names)
        return self.cells(name).judged(test, bool) if name else np.full(len(self), bool(test("")))

    def flags(self, *names: str, yes: Sequence[str] = (), no: Sequence[str] = (), blank: bool = True) -> Flags:
        """Read a column as yes or no. A word that means neither counts as no, and is reported."""
        return self.truths(self.texts(*names), self.name(*names), yes, no, blank)

    def truths(
        self, texts: list[str], name: str | None, yes: Sequence[str] = (), no: Sequence[str] = (), blank: bool = True
    ) -> Flags:
        meanings = {"": blank} | dict.fromkeys(map(_word, yes), True) | dict.fromkeys(map(_word, no), False)
        truths = {text: meanings.get(_word(text), truth_of(trim_zeros(text))) for text in set(texts)}
        if None in truths.values():
            self.note(f"taken as no: {name} cannot be read", [truths[text] is None for text in texts])
        return np.fromiter(map(truths.get, texts), bool, len(texts))

    def note(self, message: str, rows: Sequence[bool]) -> None:
        if any(rows):
            note = Note(message, self.table.row_numbers[np.array(rows)].tolist())
            self.table = replace(self.table, notes=[*self.table.notes, note])

    def leave_out(self, rows: Sequence[bool] | Flags, why: str | None = None) -> None:
        self.table = self.table.without(np.array(rows, bool), why)

    def leave_out_nameless(self, *columns: str) -> None:
        names = self.present(*columns)
        is_nameless = np.logical_and.reduce([self.cells(name).blank() for name in names])
        self.leave_out(is_nameless, f"left out: has no {' or '.join(names)}")

    def leave_out_repeats(self, ids: Sequence[str]) -> None:
        repeats = [each != unique for each, unique in zip(ids, made_unique(ids), strict=True)]
        self.leave_out(repeats, "left out: repeats an earlier id")

    def inherit(self, names: Iterable[str], parents: Sequence[int]) -> None:
        """Fill each blank cell of these columns from the row that `parents` gives."""
        for name in names:
            cells = self.cells(name)
            self.rewrite(name, cells.take(np.where(cells.blank(), parents, np.arange(len(self)))))

    def rewrite(self, name: str, cells: Cells) -> None:
        columns = list(self.table.columns)
        columns[self.table.names.index(name)] = cells
        self.table = replace(self.table, columns=columns)

    def substitute(self, names: Iterable[str], pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> None:
        """Replace the pattern in each cell of these columns."""
        for name in names:
            old = self.cells(name)
            if pc.any(pc.match_substring_regex(old.distinct, pattern)).as_py():
                new = Cells.of([re.sub(pattern, replacement, text) for text in old.texts()])
                new.true_decimals = old.true_decimals
                self.rewrite(name, new)

    def decode_entities(self, *names: str) -> None:
        """Turn "&reg;" and the like into characters, in columns that the shop writes into its pages as they are."""
        self.substitute(self.present(*names), r"&#?\w+;", lambda entity: html.unescape(entity[0]))

    def drop_formula_guards(self) -> None:
        """Remove the apostrophe that exporters put before = + - and @, so that a spreadsheet sees no formula."""
        self.substitute(self.table.names, r"^'([=+@\t\r-])", r"\1")

    def join_repeats(self) -> None:
        """Make one list of the columns that share a name."""
        columns: dict[str, list[Cells]] = {}
        for name, cells in zip(self.table.names, self.table.columns, strict=True):
            columns.setdefault(self.name(name) or name, []).append(cells)
        joined = [_joined(parts) if len(parts) > 1 else parts[0] for parts in columns.values()]
        self.table = replace(self.table, names=list(columns), columns=joined)

    def add(self, name: str, cells: Cells | Sequence[str], otherwise: str = "") -> str:
        """Add a column and return its name, which is `name` unless the file uses that already."""
        if _key(name) in self._names:
            name = otherwise or name
        while _key(name) in self._names:
            name = f"Shop {name}"
        self._names[_key(name)] = name
        added = cells if isinstance(cells, Cells) else Cells.of(cells)
        self.table = replace(self.table, names=[*self.table.names, name], columns=[*self.table.columns, added])
        return name

    def add_availability(self, available: Flags) -> str:
        return self.add("Available", ["yes" if each else "no" for each in available])

    def add_options(self, rows: Sequence[OptionValues], suffix: str = "option") -> dict[str, str]:
        """Add a column for each option, a list if any row has several values. Return them by key, most used first."""
        spellings: dict[str, str] = {}
        values: dict[str, dict[int, Sequence[str]]] = {}
        column_for = cache(lambda name: values.setdefault(spellings.setdefault(name_key(name), name), {}))
        for row, options in enumerate(rows):
            for name, items in options.items():
                if name and items:
                    column_for(name)[row] = items
        check_cells(len(rows), len(self.table.names) + len(values), self.table.source)
        names = {}
        for name, found in sorted(values.items(), key=lambda pair: -len(pair[1])):
            cells = cells_of_items([found.get(row, ()) for row in range(len(rows))])
            names[name_key(name)] = self.add(name, cells, f"{name} {suffix}")
        return names

    def split(self, name: str) -> None:
        """Mark a column as a list, however few of its cells hold a comma."""
        for known in self.present(name):
            lists = self.cells(known).judged(lambda text: as_list(items_of(text)), object)
            self.rewrite(known, Cells.of(lists.tolist()))

    def finished(self, shop: Shop) -> Table:
        filled = tuple(name for name in shop.facets if not self.cells(name).blank().all())
        return replace(self.table, shop=replace(shop, facets=filled, changes_at=self.schedule.changes_at))


def items_of(text: str) -> list[str]:
    """Split a cell into its items. A backslash keeps a comma inside its item."""
    parts = text.split(ITEM_BREAK) if ITEM_BREAK in text else re.split(r"(?<!\\),", text)
    return [part.strip().replace("\\,", ",") for part in parts if part.strip()]


def levels_of(text: str) -> list[str]:
    """Return every level of every path in "Wear > Tees, Sale"."""
    return [level.strip() for path in items_of(text) for level in path.split(">") if level.strip()]


def as_list(items: Iterable[str]) -> str:
    return "".join(item + ITEM_BREAK for item in dict.fromkeys(items))


def cells_of_items(rows: Sequence[Sequence[str]]) -> Cells:
    """Return a column of each row's items. It is a column of lists only if some row has several."""
    return Cells.of(list(map(as_list if max(map(len, rows), default=0) > 1 else "".join, rows)))


def made_unique(ids: Iterable[str]) -> list[str]:
    """Return the ids with repeats numbered: "id", "id #2", "id #3"."""
    seen: dict[str, int] = {}
    unique = []
    for each in ids:
        times = seen[each] = seen.get(each, 0) + 1
        unique.append(f"{each} #{times}" if each and times > 1 else each)
    return unique


def trim_zeros(text: str) -> str:
    """Return 46 for 46.0, which is how a column with gaps comes back from pandas."""
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", text)


def is_sold_out(quantity: str) -> bool:
    """Return whether a stock level is zero or less. A blank level is not counted, so it is not sold out."""
    return bool(re.fullmatch(r"(?:[-−(][\d., ]+\)?|[\d., ]+-|0[0.,]*)", quantity))


def _joined(columns: list[Cells]) -> Cells:
    return Cells.of([as_list(filter(None, row)) for row in zip(*map(Cells.texts, columns), strict=True)])


def _key(name: str) -> str:
    return name_key(name).removeprefix("g:")


def _word(text: str) -> str:
    return re.sub(r"(?<=\w)[\s_-]+", "", trim_zeros(text).lower())
