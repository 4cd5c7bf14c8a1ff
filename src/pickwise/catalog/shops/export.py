"""A shop's table while it is tidied."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.catalog.table import ITEM_BREAK, Cells, Note, Shop, Table
from pickwise.text import name_key, truth_of

Options = Mapping[str, Sequence[str]]  # one row's values, by the option's name


class Export:
    """Where a method takes several names, they are spellings of one column, and the first that exists is meant."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._names = {_key(name): name for name in reversed(table.names)}

    def __len__(self) -> int:
        return len(self.table)

    def name(self, *names: str) -> str | None:
        """As the file spells it."""
        return next((self._names[key] for key in map(_key, names) if key in self._names), None)

    def present(self, *names: str) -> list[str]:
        return list(filter(None, map(self.name, names)))

    def matching(self, pattern: str) -> list[str]:
        return [name for name in self.table.names if re.fullmatch(pattern, _key(name))]

    def cells(self, name: str) -> Cells:
        return self.table.columns[self.table.names.index(name)]

    def texts(self, *names: str) -> list[str]:
        name = self.name(*names)
        return self.cells(name).texts() if name else [""] * len(self)

    def flags(self, *names: str, yes: Sequence[str] = (), no: Sequence[str] = (), blank: bool = True) -> Array:
        """Yes or no for each row. A word that means neither counts as no, and is reported."""
        meanings = {"": blank} | dict.fromkeys(map(_word, yes), True) | dict.fromkeys(map(_word, no), False)
        texts = self.texts(*names)
        truths = {text: meanings.get(_word(text), truth_of(whole(text))) for text in set(texts)}
        self.note(f"taken as no: {self.name(*names)} cannot be read", [truths[text] is None for text in texts])
        return np.array([bool(truths[text]) for text in texts], bool)

    def note(self, message: str, rows: Sequence[bool]) -> None:
        if any(rows):
            note = Note(message, self.table.row_numbers[np.array(rows)].tolist())
            self.table = replace(self.table, notes=[*self.table.notes, note])

    def leave_out(self, rows: Sequence[bool], why: str | None = None) -> None:
        self.table = self.table.without(np.array(rows, bool), why)

    def leave_out_nameless(self, *columns: str) -> None:
        names = self.present(*columns)
        nameless = [not any(texts) for texts in zip(*map(self.texts, names), strict=True)]
        self.leave_out(nameless, f"left out: has no {' or '.join(names)}")

    def inherit(self, names: Iterable[str], parents: Sequence[int]) -> None:
        """Blank cells take the value from the row that `parents` gives."""
        for name in names:
            cells = self.cells(name)
            self.rewrite(name, cells.take(np.where(cells.blank(), parents, np.arange(len(self)))))

    def rewrite(self, name: str, cells: Cells) -> None:
        columns = list(self.table.columns)
        columns[self.table.names.index(name)] = cells
        self.table = replace(self.table, columns=columns)

    def add(self, name: str, cells: Cells | Sequence[str], otherwise: str = "") -> str:
        """Returns the new column's name, which is never one that the file uses."""
        if self.name(name):
            name = otherwise or name
        while self.name(name):
            name = f"Shop {name}"
        self._names[_key(name)] = name
        added = cells if isinstance(cells, Cells) else Cells.of(cells)
        self.table = replace(self.table, names=[*self.table.names, name], columns=[*self.table.columns, added])
        return name

    def add_availability(self, available: Array) -> str:
        return self.add("Available", ["yes" if each else "no" for each in available])

    def add_options(self, rows: Sequence[Options]) -> list[str]:
        """A column for each option's name, the most used first; a list if any row has several values."""
        spellings: dict[str, str] = {}
        values: dict[str, dict[int, Sequence[str]]] = {}
        for row, options in enumerate(rows):
            for name, items in options.items():
                if name and items:
                    values.setdefault(spellings.setdefault(name_key(name), name), {})[row] = items
        names = []
        for name, found in sorted(values.items(), key=lambda pair: -len(pair[1])):
            spell = as_list if any(len(items) > 1 for items in found.values()) else "".join
            names.append(self.add(name, [spell(found.get(row, ())) for row in range(len(rows))], f"{name} option"))
        return names

    def split(self, name: str) -> None:
        """Marks a column as a list, however few of its cells hold a comma."""
        for known in self.present(name):
            self.rewrite(known, Cells.of([as_list(items_of(text)) for text in self.texts(known)]))

    def finished(self, shop: Shop) -> Table:
        filled = tuple(name for name in shop.facets if not self.cells(name).blank().all())
        return replace(self.table, shop=replace(shop, facets=filled))


def items_of(text: str) -> list[str]:
    """A backslash keeps a comma inside its item."""
    parts = text.split(ITEM_BREAK) if ITEM_BREAK in text else re.split(r"(?<!\\),", text)
    return [part.strip().replace("\\,", ",") for part in parts if part.strip()]


def as_list(items: Iterable[str]) -> str:
    return "".join(item + ITEM_BREAK for item in dict.fromkeys(items))


def numbered(ids: Iterable[str]) -> list[str]:
    """Repeats become "id #2", "id #3" and so on."""
    seen: Counter[str] = Counter()
    unique = []
    for each in ids:
        seen[each] += 1
        unique.append(f"{each} #{seen[each]}" if each and seen[each] > 1 else each)
    return unique


def whole(text: str) -> str:
    """A column with gaps comes back from pandas with 46.0 for 46."""
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", text)


def none_left(quantity: str) -> bool:
    """Zero or less. A blank is no count."""
    return bool(re.fullmatch(r"'?(?:[-−(][\d., ]+\)?|[\d., ]+-|0[0.,]*)", quantity))


def _key(name: str) -> str:
    return name_key(name).removeprefix("g:")


def _word(text: str) -> str:
    # Exports put an apostrophe before a minus, so that spreadsheets see no formula.
    return re.sub(r"(?<=\w)[\s_-]+", "", whole(text.lstrip("'")).lower())
