"""The forms in which a column's numbers are written.

With every digit turned into a 9, a million cells have a handful of *forms* ("$9,999.99", "9.99kg"). Each form is
parsed once, and its cells are then converted in bulk.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from pickwise.catalog.arrow import Array, Arrow, to_numpy, translate

LETTER = re.compile(r"[kmw](?=\s|$)", re.IGNORECASE)  # after a number, either a multiplier or a unit
_LARGEST_GRADE = 24  # 24K gold is the largest grade; screens, such as 8K, stop below it
_NINES = bytes.maketrans(b"012345678", b"999999999")
_GAPS = " '’\xa0\u202f\u2009"  # these only ever mark thousands
_CELL = re.compile(
    rf"(?P<minus>[-−])?(?P<prefix>[^\d.,+−-]{{0,4}}|Rs\. ?)(?P<sign>[-−+])?"
    rf"(?P<digits>(?:\d|[.,](?=\d))(?:\d|[.,{_GAPS}](?=\d))*)(?P<exponent>[eE][+-]?\d{{1,3}})?"
    r"(?:[.,][-–]|\.(?=\s|$))?\s*(?P<suffix>[^\d.,+:/-](?:[^\d,+]{0,24}|[a-zA-Z]?[23]|/100 ?km))?",
    re.ASCII,
)


def _well_formed(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"\d{{1,3}}([{thousands}{_GAPS}])(?:\d{{3}}\1)*\d{{3}}|\d{{1,2}}(?:{re.escape(thousands)}\d\d)+.\d{{3}}"
    return re.compile(rf"(?:\d*|{grouped})(?:{re.escape(decimal)}\d+)?")


_WELL_FORMED = {".": _well_formed(".", ","), ",": _well_formed(",", ".")}


@dataclass(frozen=True)
class NumberForm:
    members: Array  # positions among the column's distinct texts
    example: str
    parts: re.Match[str]  # of the example, by the groups of _CELL
    marks: frozenset[str]  # the decimal marks under which it is well formed
    rows: int  # how many rows are written so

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


def group_by_form(texts: Arrow) -> list[tuple[str, Array]]:
    """Return an example and the positions of each form that is short enough to be a number."""
    if not len(texts):
        return []
    # A leading zero is part of the form: 0,125 is never a hundred and twenty-five.
    leading_zero = to_numpy(pc.starts_with(texts, "0"))
    keys = to_numpy(pc.dictionary_encode(translate(texts, _NINES)).indices) * 2 + leading_zero
    order = np.argsort(keys.astype(np.min_scalar_type(keys.max())), kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(keys[order])) + 1)
    return [(example, members) for members in groups if len(example := texts[int(members[0])].as_py()) < 80]


def number_forms(groups: list[tuple[str, Array]], frequency: Array) -> list[NumberForm]:
    """Return the groups that read as numbers. `frequency` has the number of rows for each distinct text."""
    forms = []
    for example, members in groups:
        if (parts := _CELL.fullmatch(example)) and not (parts["minus"] and parts["sign"]):
            marks = {mark for mark, pattern in _WELL_FORMED.items() if pattern.fullmatch(parts["digits"])}
            if re.match(r"0[.,]", example):
                marks &= {example[1]}
            if marks:
                forms.append(NumberForm(members, example, parts, frozenset(marks), frequency[members].sum()))
    return forms


def letters_multiply(sizes: Mapping[str, Array]) -> bool:
    """Return whether k, m and w multiply in a column that has no unit: they do in 45k, but not in 3000K or 14K gold.

    `sizes` holds the column's numbers by the letter after them, and those without a letter under "".
    """
    thousands = [numbers for letter, numbers in sizes.items() if letter in ("k", "K")]
    if not thousands:
        return False  # m and W are units
    if min(numbers.min() for numbers in thousands) >= 1000:
        return False  # nobody writes millions so; these are kelvins
    if not sizes.keys() <= {"k", "K", ""} or max(numbers.max() for numbers in thousands) > _LARGEST_GRADE:
        return True
    # Beside 950, both 1.2K and 4k are thousands. Beside 1080, 4K is a name.
    is_count = "k" in sizes or bool((sizes["K"] % 1).any())
    return is_count and "" in sizes and bool(sizes[""].max() >= 100)
