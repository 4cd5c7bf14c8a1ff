"""How a language writes numbers, money, plurals and lists.

Babel knows the marks and patterns. They are taken from it once, as its own functions need some 20 µs for a number.
"""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

from pickwise.language import DEFAULT_LANGUAGE
from pickwise.quantities.units import is_currency, readings

_SIGNS = ("$", "£", "€", "¥", "₹")
_NO_BREAK = "\u00a0"


class Notation:
    def __init__(self, language: str) -> None:
        self._language = language
        self.count, self.plural = lru_cache(4096)(self._count), lru_cache(4096)(self._plural)
        self._style = lru_cache(1024)(self._style_of)

    @cached_property
    def _locale(self) -> Any:
        """Babel's data is loaded for the first text that needs it."""
        from babel.core import Locale

        return Locale(self._language)

    @cached_property
    def _marks(self) -> dict[int, str]:
        symbols = self._locale.number_symbols["latn"]
        marks = {",": symbols["group"], ".": symbols["decimal"]}
        return {ord(ours): theirs for ours, theirs in marks.items() if ours != theirs}

    def marked(self, digits: str) -> str:
        """Return a number that Python has formatted with this language's marks for thousands and decimals."""
        return digits.translate(self._marks) if self._marks else digits

    def _count(self, count: int) -> str:
        return self.marked(f"{count:,}")

    def _plural(self, count: int) -> str:
        """Return the CLDR's plural category. 1 is always "one", so that any language may have a phrase for it."""
        return "one" if count == 1 else str(self._locale.plural_form(count))

    def quantity(self, number: float, unit: str | None = None, unit_name: str | None = None) -> str:
        """Return a number with its unit. `unit_name` is shown in the unit's place, and "" leaves it out."""
        before, after, is_money, may_be_year = self._style(unit, unit_name)
        if number == (whole := int(number)):
            digits = str(whole) if may_be_year and -10_000 < whole < 10_000 else f"{whole:,}"
        elif is_money and (not -1 < number < 1 or number == round(number, 2)):  # a price per piece may be finer
            digits = f"{number:,.2f}"
        else:
            digits = _with_decimals(number)
        text = self.marked(digits)
        return f"-{before}{text[1:]}{after}" if number < 0 else f"{before}{text}{after}"

    def _style_of(self, unit: str | None, name: str | None) -> tuple[str, str, bool, bool]:
        """Return the texts before and after the number, whether it is money, and whether it may be a year."""
        if not unit:
            return "", "", False, True
        meant, name = readings(unit)[0], unit if name is None else name
        is_money = is_currency(unit) and meant.size == 1
        if name in _SIGNS or (is_money and name == meant.dimension):  # a currency's dimension is its ISO code
            symbol, pattern = self._locale.currency_symbols.get(name, name), self._locale.currency_formats["standard"]
            before = pattern.prefix[0].replace("¤", symbol)
            return before + _NO_BREAK * before[-1:].isalpha(), pattern.suffix[0].replace("¤", symbol), True, False
        is_word = name[:1].isalpha() and ord(name[0]) < 0x2E80  # from there on, scripts have no spaces
        return "", " " * is_word + name, is_money, meant.name == "years"

    def listed(self, texts: Sequence[str], conjunction: str) -> str:
        """Join three or more texts with "and" or "or"."""
        patterns = self._locale.list_patterns["or" if conjunction == "or" else "standard"]
        joined = patterns["start"].format(*texts[:2])
        for text in texts[2:-1]:
            joined = patterns["middle"].format(joined, text)
        return str(patterns["end"].format(joined, texts[-1]))


@cache
def notation_of(language: str) -> Notation:
    return Notation(language)


def format_quantity(number: float, unit: str | None = None, language: str = DEFAULT_LANGUAGE) -> str:
    return notation_of(language).quantity(number, unit)


def bare_number(number: float) -> str:
    """Return a number as it stands in a name or a link, which is the same in every language."""
    return str(int(number)) if number == int(number) else _with_decimals(number).replace(",", "")


def _with_decimals(number: float) -> str:
    return f"{number:,.2f}" if abs(number) >= 10_000 else f"{number:,.6g}"
