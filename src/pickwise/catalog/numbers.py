"""Reading a column of numbers as people write them.

With every digit turned into a 9, a million cells have a handful of *shapes* ("$9,999.99", "9.99kg"). The decimal
mark and the unit are decided on the shapes, once for the column, and each shape is then converted in bulk.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pickwise.catalog.arrow import Array, Arrow, from_texts, take, to_numpy, translate
from pickwise.catalog.table import Cells, Table
from pickwise.errors import CatalogError
from pickwise.quantities import MULTIPLIERS, affix_conversion, is_currency, is_known, readings
from pickwise.text import fold, quoted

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
    def is_ambiguous(self) -> bool:
        return len(self.marks) == 2 and bool(re.search("[.,]", self.parts["digits"]))


class NumberReader:
    def __init__(self, cells: Cells) -> None:
        self._cells = cells
        self._texts = _narrowed(_without_points(cells.distinct, cells.true_decimals))

    @cached_property
    def shapes(self) -> list[Shape]:
        if not len(self._texts):
            return []
        # A leading zero is part of the shape: 0,125 is never a hundred and twenty-five.
        leading_zero = to_numpy(pc.starts_with(self._texts, "0"))
        keys = to_numpy(pc.dictionary_encode(translate(self._texts, _NINES)).indices) * 2 + leading_zero
        order = np.argsort(keys.astype(np.min_scalar_type(keys.max())), kind="stable")
        shapes, frequency = [], np.bincount(self._cells.codes, minlength=len(self._texts))
        for members in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1):
            example = self._texts[int(members[0])].as_py()
            if len(example) < 80 and (parts := _CELL.fullmatch(example)) and not (parts["minus"] and parts["sign"]):
                marks = {mark for mark, pattern in _WELL_FORMED.items() if pattern.fullmatch(parts["digits"])}
                if re.match(r"0[.,]", example):
                    marks &= {example[1]}
                if marks:
                    shapes.append(Shape(members, example, parts, frozenset(marks), frequency[members].sum()))
        return shapes

    def has_leading_zeros(self) -> bool:
        """Codes such as 007 are text, though they look like numbers."""
        return any(re.fullmatch(r"0\d+", shape.example) for shape in self.shapes)

    def unit(self) -> str | None:
        """The unit that most cells carry."""
        words: Counter[str] = Counter()
        for shape in self.shapes:
            word = shape.prefix if is_currency(shape.prefix) else shape.suffix
            if word and (is_known(word) or fold(word) not in MULTIPLIERS):
                words[word] += shape.rows
        if not words:
            return None
        # Among readings of a word such as "$" or "g", take the one that explains the most cells.
        candidates = [reading.name for word, _ in words.most_common(5) for reading in readings(word)[:1]]
        return max(filter(None, candidates), key=self.readable_rows, default=None)

    def readable_rows(self, unit: str | None) -> int:
        return sum(shape.rows for shape in self.shapes if affix_conversion(shape.prefix, shape.suffix, unit))

    def votes(self) -> Counter[str]:
        """How many cells only make sense with each decimal mark."""
        votes: Counter[str] = Counter()
        for shape in self.shapes:
            if len(shape.marks) == 1:
                votes[min(shape.marks)] += shape.rows
        return votes

    def read(self, unit: str | None, table: Table, column: str) -> Array:
        """A number for each distinct text, NaN where it cannot be read."""
        mark = "." if self._cells.holds_numbers else table.decimal or self._decimal_mark(table, column)
        numbers = np.full(len(self._texts), np.nan)
        for shape in self.shapes:
            factor = affix_conversion(shape.prefix, shape.suffix, unit)
            if factor is None or mark not in shape.marks:
                continue
            values = self._convert(shape, mark)
            if factor != 1:
                with np.errstate(over="ignore"):  # such a cell is reported as unreadable
                    values = _without_noise(values * factor.numerator / factor.denominator)
            numbers[shape.members] = values
        numbers[np.isinf(numbers)] = np.nan
        return numbers

    def _convert(self, shape: Shape, mark: str) -> Array:
        texts: Arrow = take(self._texts, shape.members)
        parts = shape.parts
        start, stop = parts.start("digits"), max(parts.end("digits"), parts.end("exponent"))
        digits = texts if stop - start == len(shape.example) else pc.utf8_slice_codeunits(texts, start, stop)
        for other in set(parts["digits"]) - {*"0123456789", mark}:
            digits = pc.replace_substring(digits, other, "")
        if mark == ",":
            digits = pc.replace_substring(digits, ",", ".")
        values = to_numpy(digits.cast(pa.float64()))
        if any(map(str.isdigit, shape.suffix)):  # m2 and m3 have one shape
            values = np.where(to_numpy(pc.ends_with(texts, shape.suffix)), values, np.nan)
        return -values if (parts["minus"] or parts["sign"] or "+") != "+" else values

    def _decimal_mark(self, table: Table, column: str) -> str:
        votes = self.votes()
        unclear = [shape for shape in self.shapes if shape.is_ambiguous]
        if votes and (not unclear or min(votes["."], votes[","]) * 10 <= votes.total()):
            if votes["."] != votes[","]:
                return max(".,", key=votes.__getitem__)
        elif not votes and (mark := self._mark_from_context(unclear, table)):
            return mark
        shape = (unclear or [shape for shape in self.shapes if shape.marks == {","}])[0]
        row = table.row_numbers[np.argmax(self._cells.codes == shape.members[0])]
        raise CatalogError(
            f"{table.source}, row {row}: {quoted(shape.example)} in column {quoted(column)} is ambiguous, as nothing "
            'shows whether the column marks decimals with a point or a comma. Set read.decimal to "." or ",".'
        )

    def _mark_from_context(self, unclear: list[Shape], table: Table) -> str | None:
        """For a column whose every mark has three digits after it."""
        if not unclear:
            return "."
        used = {mark for shape in unclear for mark in ".," if mark in shape.parts["digits"]}
        if len(used) > 1:
            return None
        elsewhere = _marks_of_table(table)
        if len(elsewhere) == 1:
            return elsewhere.pop()
        whole = [shape for shape in self.shapes if not shape.is_ambiguous]
        # Beside 899 and 950, 1,299 is hardly one and a bit.
        beside_hundreds = _mostly(whole, lambda shape: len(shape.parts["digits"]) == 3)
        if used == {","}:
            english_money = _mostly(unclear, lambda shape: shape.prefix in ("$", "£", "₹", "¥", "￥", "US$"))
            return "." if beside_hundreds or english_money else None
        suspect = beside_hundreds or elsewhere or table.delimiter == ";" or any("€" in s.suffix for s in unclear)
        return None if suspect else "."


def _without_points(texts: Arrow, decimals: Sequence[str]) -> Arrow:
    """1.25 as 125e-2, which means the same whatever mark the column's text uses."""
    if not decimals:
        return texts
    plain = [re.sub(r"\.(\d+)", lambda part: f"{part[1]}e-{len(part[1])}", text) for text in decimals]
    return pc.coalesce(from_texts(plain).take(pc.index_in(texts, value_set=from_texts(decimals))), texts)


def _narrowed(texts: Arrow) -> Arrow:
    """Cells typed in full-width digits, as Chinese and Japanese keyboards do, in plain ones."""
    if pc.all(pc.string_is_ascii(texts)).as_py() is not False:
        return texts
    is_wide = pc.match_substring_regex(texts, "[０-９]")
    return pc.if_else(is_wide, pc.utf8_normalize(texts, "NFKC"), texts) if pc.any(is_wide).as_py() else texts


def _mostly(shapes: Iterable[Shape], test: Callable[[Shape], bool]) -> bool:
    return sum(shape.rows if test(shape) else -shape.rows for shape in shapes) > 0


def _marks_of_table(table: Table) -> set[str]:
    marks: set[str] = set()
    for cells in table.columns:
        head = cells.head(1000)
        reader = NumberReader(head)
        if not cells.holds_numbers and reader.readable_rows(reader.unit()) > 0.9 * (~head.blank()).sum():
            marks.update(reader.votes())
    return marks


def _without_noise(values: Array) -> Array:
    """Thirteen significant digits, so that 1370 g and 1.37 kg are one number."""
    with np.errstate(all="ignore"):
        scale = 10.0 ** np.clip(12 - np.floor(np.log10(np.abs(values))), 0, 22)
        return np.where(np.isfinite(scale), np.rint(values * scale) / scale, values)
