"""Numbers written in two parts, such as 23 3/4 in, 35½ and 5 ft 10 in, rewritten as one number."""

import re
import unicodedata
from fractions import Fraction

from pickwise.quantities import UNITS, conversion, readings
from pickwise.text import fold

_GLYPH = "[¼-¾⅐-⅞]"
_FRACTION = re.compile(
    rf"(?P<before>\D*?|\d+\D+?)(?:(?P<whole>\d{{1,6}})(?:[\s-]+|(?={_GLYPH})))?"
    rf"(?:(?P<glyph>{_GLYPH})|(?P<above>\d\d?)[/⁄](?P<below>\d\d?))(?P<after>\D*)"
)
_TWO_UNITS = re.compile(r"(\d{1,6})\s*([^\d\s,-]+)[\s,-]*(\d{1,3}(?:\.\d+|e-\d+)?)\s*(\D+)")
_DENOMINATORS = (2, 3, 4, 8, 16, 32, 64)
_IN_PARTS = ("length", "mass", "volume", "time", "power")  # 3/32 GB is a phone's memory and storage
_SIGNS = {"'": "ft", "’": "ft", "′": "ft", "″": "in"}

# These see only the pattern of digits, so that one cell can answer for all cells of its form.
MAY_BE_COMPOUND = re.compile(rf"{_GLYPH}|\d[/⁄]\d\d?\D*$|^\d+\s*(?:[^\W\d]+\.?|['’′])[\s,-]*\d[\d.]*\s*\D+$")
HAS_WHOLE_PART = re.compile(rf"{_GLYPH}|\d[\s-]\d\d?[/⁄]\d")


def is_measured_in_parts(unit: str | None) -> bool:
    return readings(unit or "")[0].dimension in _IN_PARTS


def as_one_number(text: str, *, expects_fractions: bool) -> str:
    """Join a number's parts, if it has any. A bare 3/4 may mean "3 or 4", so it needs `expects_fractions`."""
    if (parts := _FRACTION.fullmatch(text)) and (part := _fraction(parts)):
        is_sure = parts["whole"] or parts["glyph"] or is_measured_in_parts(parts["after"])
        if is_sure or (expects_fractions and not parts["after"]):
            text = f"{parts['before']}{_without_mark(int(parts['whole'] or 0) + part)}{parts['after']}"
    if parts := _TWO_UNITS.fullmatch(text):
        large, small = (_SIGNS.get(word, fold(word).rstrip(".")) for word in (parts[2], parts[4]))
        small = "min" if small == "m" and conversion(large, "min") else small  # 1h 30m
        factor = large in UNITS and is_measured_in_parts(large) and conversion(large, small)
        if factor and factor > 1 and factor > Fraction(parts[3]):
            return f"{_without_mark(int(parts[1]) * factor + Fraction(parts[3]))} {small}"
    return text


def _fraction(parts: re.Match[str]) -> Fraction | None:
    if parts["glyph"]:
        return Fraction(unicodedata.numeric(parts["glyph"])).limit_denominator(10)
    above, below = int(parts["above"]), int(parts["below"])
    is_usual = below in _DENOMINATORS and above < below and Fraction(above, below).denominator == below
    return Fraction(above, below) if is_usual else None


def _without_mark(number: Fraction) -> str:
    """Write 1.25 as 1250000e-6, which means the same whatever decimal mark the column uses."""
    return f"{round(number * 10**6)}e-6"
