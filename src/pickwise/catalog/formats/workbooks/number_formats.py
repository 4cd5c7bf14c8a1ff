"""Spreadsheet number formats that change what a number means: percentages, units and codes such as 007."""

import re
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from pickwise.catalog.formats.values import NumberWithUnit
from pickwise.quantities import UNITS
from pickwise.text import fold

# Quoted text, an escaped character, a currency, then what shows nothing: a colour or condition, padding and fill.
_TOKEN = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|(General|[Ee][+-]|.)', re.DOTALL)
_PLACEHOLDERS = frozenset([*"0#?.,%/@", "General", "E+", "E-", "e+", "e-"])
_DIGIT = "\0"


class NumberFormat(NamedTuple):
    factor: int = 1
    unit: str = ""
    template: str = ""  # of a code, with _DIGIT for each digit

    def applied_to(self, number: float) -> NumberWithUnit | float | str:
        if self.unit:
            return NumberWithUnit(without_float_noise(number * self.factor), self.unit)
        if number < 0 or number % 1:
            return number
        first, *others = self.template.split(_DIGIT)
        digits = str(int(number)).zfill(len(others))
        spare = len(digits) - len(others)
        return first + digits[:spare] + "".join(map(str.__add__, digits[spare:], others))


FormattedCell: TypeAlias = tuple[int, int, NumberFormat]  # the row and the column count from 0


def without_float_noise(number: float) -> float:
    """Round to the fifteen digits that a spreadsheet shows. The rest is noise from its formulas."""
    return float(f"{number:.15g}")


@lru_cache(1024)
def number_format(code: str) -> NumberFormat | None:
    """Read an Excel format code. Return None if it changes only how a number looks."""
    placeholders = literal = template = ""
    for quoted, escaped, currency, bare in _TOKEN.findall(code):
        if bare == ";":  # the later sections restyle negative numbers and zero
            break
        if bare in _PLACEHOLDERS:
            placeholders += bare
            template += _DIGIT
        else:
            literal += (text := quoted + escaped + currency + bare)
            template += text
    if "%" in placeholders:  # only a bare % multiplies: a quoted or escaped one is a unit like any other
        return NumberFormat(100, "%")
    unit = literal.strip().strip("()+-").strip()
    if fold(unit) in UNITS:
        # A comma after the digits shows thousands, so the M of 0.0,,"M" says nothing of the stored number.
        return None if placeholders.endswith(",") else NumberFormat(unit=unit)
    return NumberFormat(template=template.strip()) if re.fullmatch("00+", placeholders) else None
