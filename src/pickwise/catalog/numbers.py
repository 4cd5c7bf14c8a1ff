"""Reading a column of numbers as people write them. The decimal mark and the unit are decided once for the column."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pickwise.catalog.arrow import Array, Arrow, from_texts, take, to_numpy
from pickwise.catalog.compound_numbers import HAS_WHOLE_PART, MAY_BE_COMPOUND, as_one_number, is_measured_in_parts
from pickwise.catalog.letters import LETTER, SPELT_OUT, letters_multiply
from pickwise.catalog.shapes import Shape, by_shape, shapes_of
from pickwise.catalog.table import Cells, Table
from pickwise.errors import CatalogError
from pickwise.quantities import (
    MULTIPLIERS,
    PRICE_WORDS,
    UNITS,
    affix_conversion,
    is_currency,
    is_known,
    measures_like,
    readings,
)
from pickwise.text import fold, name_key, quoted

_PRICE = re.compile(rf"(?<![a-z])(?:{PRICE_WORDS})s?(?![a-z])")


class NumberReader:
    """`name` and `unit` are the column's own, where they are known."""

    def __init__(self, cells: Cells, name: str = "", unit: str | None = None) -> None:
        self._cells, self._name, self._stated_unit = cells, name, unit or cells.unit
        self._texts = _narrowed(_without_points(cells.distinct, cells.true_decimals))

    @cached_property
    def shapes(self) -> list[Shape]:
        groups = by_shape(self._texts)
        compounds = [group for group in groups if MAY_BE_COMPOUND.search(group[0])]
        if compounds and self._join_parts(compounds):
            groups = by_shape(self._texts)
        return shapes_of(groups, np.bincount(self._cells.codes, minlength=len(self._texts)))

    def _join_parts(self, compounds: list[tuple[str, Array]]) -> bool:
        """Rewrite the cells that hold a number in two parts. Return whether there were any."""
        expected = is_measured_in_parts(self._stated_unit) or any(HAS_WHOLE_PART.search(text) for text, _ in compounds)
        written: list[str] = take(self._texts, np.concatenate([members for _, members in compounds])).to_pylist()
        joined = [as_one_number(text, expects_fractions=expected) for text in written]
        if joined != written:
            self._texts = _replaced(self._texts, written, joined)
        return joined != written

    @cached_property
    def _letters_multiply(self) -> bool:
        letters = {shape.letter.lower() for shape in self.shapes} - {""}
        if not letters:
            return False
        words = (word for shape in self.shapes for word in (shape.prefix, shape.suffix[len(shape.letter) :]))
        units = [unit for unit in (self._stated_unit, *words) if unit and is_known(unit)]
        if any(map(is_currency, units)):
            return True
        if "k" in letters and (units or _PRICE.search(name_key(self._name))):
            return True
        sizes: dict[str, Array] = {}
        for shape in self.shapes:
            numbers = self._convert(shape, max(shape.marks))
            sizes[shape.letter] = np.append(sizes.get(shape.letter, []), numbers)
        return letters_multiply(sizes)

    def _suffix(self, shape: Shape) -> str:
        """Return the suffix with a multiplying letter spelt out, so that it cannot be taken for a unit."""
        if shape.letter and not measures_like(shape.letter, self._stated_unit) and self._letters_multiply:
            return SPELT_OUT[shape.letter.lower()] + shape.suffix[1:]
        return shape.suffix

    def _factor(self, shape: Shape, unit: str | None) -> Fraction | None:
        """Return what turns the shape's numbers into `unit`, or None if nothing does."""
        suffix = self._suffix(shape)
        if not (shape.prefix or suffix) and self._cells.unit and readings(self._cells.unit)[0].dimension[:1] != "?":
            suffix = self._cells.unit
        elif LETTER.match(suffix) and fold(suffix) != fold(unit or "") and not measures_like(suffix, unit):
            return None
        return affix_conversion(shape.prefix, suffix, unit)

    def has_leading_zeros(self) -> bool:
        """Codes such as 007 are text, though they look like numbers."""
        return any(re.fullmatch(r"0\d+", shape.example) for shape in self.shapes)

    def unit(self) -> str | None:
        """The unit that most cells carry."""
        if self._cells.unit:
            return readings(self._cells.unit)[0].name if fold(self._cells.unit) in UNITS else self._cells.unit
        words: Counter[str] = Counter()
        for shape in self.shapes:
            word = shape.prefix if is_currency(shape.prefix) else self._suffix(shape)
            if word and (LETTER.match(word) or fold(word) not in MULTIPLIERS):
                words[word] += shape.rows
        # Among readings of a word such as "$" or "g", take the one that explains the most cells.
        candidates = (_unit_name(word) for word, _ in words.most_common(5))
        unit = max(filter(None, candidates), key=self.readable_rows, default=None)
        return None if unit == "K" and self._has_grades_among_numbers() else unit

    def _has_grades_among_numbers(self) -> bool:
        """Beside 1080, the K of 4K is no unit that the 1080 could share."""
        lengths = {(bool(shape.letter), len(shape.parts["digits"]) > 2) for shape in self.shapes}
        return (False, True) in lengths and (True, True) not in lengths

    def readable_rows(self, unit: str | None) -> int:
        return sum(shape.rows for shape in self.shapes if self._factor(shape, unit))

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
            factor = self._factor(shape, unit)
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


def _unit_name(word: str) -> str:
    """A letter that does not multiply keeps the words after it, as in "W RMS"."""
    if LETTER.match(word) and fold(word) not in ("m", "w"):
        return "K" if fold(word) == "k" else word
    return readings(word)[0].name


def _replaced(texts: Arrow, old: Sequence[str], new: Sequence[str]) -> Arrow:
    return pc.coalesce(from_texts(new).take(pc.index_in(texts, value_set=from_texts(old))), texts)


def _without_points(texts: Arrow, decimals: Sequence[str]) -> Arrow:
    """1.25 as 125e-2, which means the same whatever mark the column's text uses."""
    if not decimals:
        return texts
    plain = [re.sub(r"\.(\d+)", lambda part: f"{part[1]}e-{len(part[1])}", text) for text in decimals]
    return _replaced(texts, decimals, plain)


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
