"""The shapes of numbers in text.

With every digit turned into a 9, a million cells have a handful of *shapes* ("$9,999.99", "9.99kg"). Each shape is
parsed once, and its cells are then converted in bulk.
"""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from pickwise.catalog.arrow import Array, Arrow, to_numpy, translate
from pickwise.catalog.letters import LETTER

_NINES = bytes.maketrans(b"012345678", b"999999999")
_GAPS = " '’\xa0\u202f\u2009"  # these only ever mark thousands
_CELL = re.compile(
    rf"(?P<minus>[-−])?(?P<prefix>[^\d.,+−-]{{0,4}}|Rs\. ?)(?P<sign>[-−+])?"
    rf"(?P<digits>(?:\d|[.,](?=\d))(?:\d|[.,{_GAPS}](?=\d))*)(?P<exponent>[eE][+-]?\d{{1,3}})?"
    r"(?:[.,][-–]|\.(?=\s|$))?\s*(?P<suffix>[^\d.,+:/-](?:[^\d,+]{0,24}|[a-zA-Z]?[23]|/100 ?km))?",
    re.ASCII,
)


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"\d{{1,3}}([{thousands}{_GAPS}])(?:\d{{3}}\1)*\d{{3}}|\d{{1,2}}(?:{re.escape(thousands)}\d\d)+.\d{{3}}"
    return re.compile(rf"(?:\d*|{grouped})(?:{re.escape(decimal)}\d+)?")


_WELL_FORMED = {".": _pattern(".", ","), ",": _pattern(",", ".")}


@dataclass(frozen=True)
class Shape:
    members: Array  # positions among the column's distinct texts
    example: str
    parts: re.Match[str]
    marks: frozenset[str]  # the decimal marks under which it is well formed
    rows: int

    @property
    def prefix(self) -> str:
        return self.parts["prefix"].strip()

    @property
    def suffix(self) -> str:
        return (self.parts["suffix"] or "").strip()

    @property
    def letter(self) -> str:
        """The k, m or w that starts the suffix, and may be a multiplier or a unit."""
        return self.suffix[0] if LETTER.match(self.suffix) else ""

    @property
    def is_ambiguous(self) -> bool:
        return len(self.marks) == 2 and bool(re.search("[.,]", self.parts["digits"]))


def by_shape(texts: Arrow) -> list[tuple[str, Array]]:
    """Return an example and the positions of each shape that is short enough to be a number."""
    if not len(texts):
        return []
    # A leading zero is part of the shape: 0,125 is never a hundred and twenty-five.
    leading_zero = to_numpy(pc.starts_with(texts, "0"))
    keys = to_numpy(pc.dictionary_encode(translate(texts, _NINES)).indices) * 2 + leading_zero
    order = np.argsort(keys.astype(np.min_scalar_type(keys.max())), kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(keys[order])) + 1)
    return [(example, members) for members in groups if len(example := texts[int(members[0])].as_py()) < 80]


def shapes_of(groups: list[tuple[str, Array]], frequency: Array) -> list[Shape]:
    """Return the groups that read as numbers. `frequency` has the number of rows for each distinct text."""
    shapes = []
    for example, members in groups:
        if (parts := _CELL.fullmatch(example)) and not (parts["minus"] and parts["sign"]):
            marks = {mark for mark, pattern in _WELL_FORMED.items() if pattern.fullmatch(parts["digits"])}
            if re.match(r"0[.,]", example):
                marks &= {example[1]}
            if marks:
                shapes.append(Shape(members, example, parts, frozenset(marks), frequency[members].sum()))
    return shapes
