"""Reading a column of numbers as people write them. The decimal mark and the unit are decided once for the column."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pickwise.catalog.arrow import Array, Arrow, may_hold, replace_texts, take, tally, to_numpy
from pickwise.catalog.cells.compounds import HAS_WHOLE_PART, MAY_BE_COMPOUND, as_one_number, is_measured_in_parts
from pickwise.catalog.cells.forms import LETTER, NumberForm, group_by_form, letters_multiply, number_forms
from pickwise.catalog.table import Cells, Table
from pickwise.errors import CatalogError
from pickwise.quantities import (
    MULTIPLIERS,
    MULTIPLYING_LETTERS,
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
    """Reads one column's cells as numbers. `name` and `unit` are the column's own, where they are known."""

    def __init__(self, cells: Cells, name: str = "", unit: str | None = None) -> None:
        self._cells, self.name, self._stated_unit = cells, name, unit or cells.unit
        self._forms: list[NumberForm] | None = None

    @cached_property
    def _texts(self) -> Arrow:
        texts, decimals = self._cells.distinct, self._cells.true_decimals
        # A true number's 1.25 becomes 125e-2, which means the same whatever mark the column's text uses.
        plain = {text: re.sub(r"\.(\d+)", lambda dot: f"{dot[1]}e-{len(dot[1])}", text) for text in decimals}
        return _with_ascii_digits(replace_texts(texts, plain) if plain else texts)

    @property
    def forms(self) -> list[NumberForm]:
        if self._forms is None:  # under Python 3.11's cached_property, all columns would wait for one lock
            self._forms = self._find_forms()
        return self._forms

    def _find_forms(self) -> list[NumberForm]:
        groups = group_by_form(self._texts)
        if compounds := {example: members for example, members in groups if MAY_BE_COMPOUND.search(example)}:
            expected = is_measured_in_parts(self._stated_unit) or any(map(HAS_WHOLE_PART.search, compounds))
            written = take(self._texts, np.concatenate(list(compounds.values()))).to_pylist()
            joined = {text: as_one_number(text, expects_fractions=expected) for text in written}
            self._texts = replace_texts(self._texts, joined)
            groups = group_by_form(self._texts)
        return number_forms(groups, tally(self._cells.codes, len(self._texts)))

    @cached_property
    def _letters_multiply(self) -> bool:
        letters = {form.letter.lower() for form in self.forms} - {""}
        if not letters:
            return False
        words = (word for form in self.forms for word in (form.prefix, form.suffix[len(form.letter) :]))
        units = [unit for unit in (self._stated_unit, *words) if unit and is_known(unit)]
        if any(map(is_currency, units)):
            return True
        if "k" in letters and (units or _PRICE.search(name_key(self.name))):
            return True
        sizes: dict[str, Array] = {}
        for form in self.forms:
            numbers = self._convert(form, max(form.marks))
            sizes[form.letter] = np.append(sizes.get(form.letter, []), numbers)
        return letters_multiply(sizes)

    def _suffix(self, form: NumberForm) -> str:
        """Return the suffix with a multiplying letter spelt out, so that it cannot be taken for a unit."""
        if form.letter and not measures_like(form.letter, self._stated_unit) and self._letters_multiply:
            return MULTIPLYING_LETTERS[form.letter.lower()] + form.suffix[1:]
        return form.suffix

    def _factor(self, form: NumberForm, unit: str | None) -> Fraction | None:
        """Return what turns the form's numbers into `unit`, or None if nothing does."""
        suffix = self._suffix(form)
        if not (form.prefix or suffix) and self._cells.unit and readings(self._cells.unit)[0].dimension[:1] != "?":
            suffix = self._cells.unit
        elif LETTER.match(suffix) and fold(suffix) != fold(unit or "") and not measures_like(suffix, unit):
            return None
        return affix_conversion(form.prefix, suffix, unit)

    def unit(self) -> str | None:
        """Return the unit that most cells carry."""
        if self._cells.unit:
            return readings(self._cells.unit)[0].name if fold(self._cells.unit) in UNITS else self._cells.unit
        words: Counter[str] = Counter()
        for form in self.forms:
            word = form.prefix if is_currency(form.prefix) else self._suffix(form)
            if word and (LETTER.match(word) or fold(word) not in MULTIPLIERS):
                words[word] += form.rows
        # Among readings of a word such as "$" or "g", take the one that explains the most cells.
        candidates = (_unit_name(word) for word, _ in words.most_common(5))
        unit = max(filter(None, candidates), key=self._count_in, default=None)
        return None if unit == "K" and self._has_grades_among_numbers() else unit

    def _has_grades_among_numbers(self) -> bool:
        """Return whether short numbers with a letter stand among long ones without, as 4K does beside 1080."""
        lengths = {(bool(form.letter), len(form.parts["digits"]) > 2) for form in self.forms}
        return (False, True) in lengths and (True, True) not in lengths

    def count_numbers(self) -> int:
        """Return how many rows read as a number in the column's usual unit."""
        return self._count_in(self.unit())

    def _count_in(self, unit: str | None) -> int:
        return int(sum(form.rows for form in self.forms if self._factor(form, unit)))

    def votes(self) -> Counter[str]:
        """Return, for each decimal mark, how many rows make sense only with that mark."""
        votes: Counter[str] = Counter()
        for form in self.forms:
            if len(form.marks) == 1:
                votes[min(form.marks)] += form.rows
        return votes

    def read(self, unit: str | None, table: Table) -> Array:
        """Return a number in `unit` for each distinct text, or NaN where the text cannot be read."""
        mark = "." if self._cells.holds_numbers else table.decimal or self._decimal_mark(table)
        numbers = np.full(len(self._texts), np.nan)
        for form in self.forms:
            factor = self._factor(form, unit)
            if factor is None or mark not in form.marks:
                continue
            values = self._convert(form, mark)
            if factor != 1:
                with np.errstate(over="ignore"):  # such a cell is reported as unreadable
                    values = _without_noise(values * factor.numerator / factor.denominator)
            numbers[form.members] = values
        numbers[np.isinf(numbers)] = np.nan
        return numbers

    def _convert(self, form: NumberForm, mark: str) -> Array:
        texts: Arrow = take(self._texts, form.members)
        parts = form.parts
        start, stop = parts.start("digits"), max(parts.end("digits"), parts.end("exponent"))
        digits = texts if stop - start == len(form.example) else pc.utf8_slice_codeunits(texts, start, stop)
        for other in set(parts["digits"]) - {*"0123456789", mark}:
            digits = pc.replace_substring(digits, other, "")
        if mark == ",":
            digits = pc.replace_substring(digits, ",", ".")
        values = to_numpy(digits.cast(pa.float64()))
        if any(map(str.isdigit, form.suffix)):  # m2 and m3 share a form, so only the example's unit is read
            values = np.where(to_numpy(pc.ends_with(texts, form.suffix)), values, np.nan)
        return -values if (parts["minus"] or parts["sign"] or "+") != "+" else values

    def _decimal_mark(self, table: Table) -> str:
        votes = self.votes()
        unclear = [form for form in self.forms if form.is_ambiguous]
        # Ambiguous cells follow the majority only if at most a tenth of the votes go against it.
        if votes and (not unclear or min(votes["."], votes[","]) * 10 <= votes.total()):
            if votes["."] != votes[","]:
                return max(".,", key=votes.__getitem__)
        elif not votes and (mark := self._mark_from_context(unclear, table)):
            return mark
        form = (unclear or [form for form in self.forms if form.marks == {","}])[0]
        place = table.place(int(np.argmax(self._cells.codes == form.members[0])), self.name)
        raise CatalogError(
            f"{table.source}, {place}: {quoted(form.example)} in column {quoted(self.name)} is ambiguous, as nothing "
            'shows whether the column marks decimals with a point or a comma. Set read.decimal to "." or ",".'
        )

    def _mark_from_context(self, unclear: list[NumberForm], table: Table) -> str | None:
        """Guess the decimal mark of a column whose every mark has three digits after it, as in 1,299."""
        if not unclear:
            return "."
        used = {mark for form in unclear for mark in ".," if mark in form.parts["digits"]}
        if len(used) > 1:
            return None
        elsewhere = _marks_of_table(table)
        if len(elsewhere) == 1:
            return elsewhere.pop()
        clear = [form for form in self.forms if not form.is_ambiguous]
        # Beside 899 and 950, 1,299 is hardly one and a bit.
        beside_hundreds = _mostly(clear, lambda form: len(form.parts["digits"]) == 3)
        if used == {","}:
            english_money = _mostly(unclear, lambda form: form.prefix in ("$", "£", "₹", "¥", "￥", "US$"))
            return "." if beside_hundreds or english_money else None
        suspect = beside_hundreds or elsewhere or table.delimiter == ";" or any("€" in form.suffix for form in unclear)
        return None if suspect else "."


def _unit_name(word: str) -> str:
    """Return the name of the unit that a word means. A letter that does not multiply keeps its words, as in "W RMS"."""
    if LETTER.match(word) and fold(word) not in ("m", "w"):
        return "K" if fold(word) == "k" else word
    return readings(word)[0].name


def _with_ascii_digits(texts: Arrow) -> Arrow:
    """Rewrite the cells that hold full-width digits, which Chinese and Japanese keyboards type."""
    if not may_hold(texts, "０"):
        return texts
    is_wide = pc.match_substring_regex(texts, "[０-９]")
    return pc.if_else(is_wide, pc.utf8_normalize(texts, "NFKC"), texts) if pc.any(is_wide).as_py() else texts


def _mostly(forms: Iterable[NumberForm], test: Callable[[NumberForm], bool]) -> bool:
    return sum(form.rows if test(form) else -form.rows for form in forms) > 0


def _marks_of_table(table: Table) -> set[str]:
    marks: set[str] = set()
    for cells in table.columns:
        head = cells.head(1000)
        reader = NumberReader(head)
        if not cells.holds_numbers and reader.count_numbers() > 0.9 * (~head.blank()).sum():
            marks.update(reader.votes())
    return marks


def _without_noise(values: Array) -> Array:
    """Round to thirteen significant digits, so that 1370 g and 1.37 kg are one number."""
    with np.errstate(all="ignore"):
        scale = 10.0 ** np.clip(12 - np.floor(np.log10(np.abs(values))), 0, 22)
        return np.where(np.isfinite(scale), np.rint(values * scale) / scale, values)
