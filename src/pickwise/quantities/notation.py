"""How a language writes numbers, money, plurals and lists.

Babel knows the marks and patterns. They are taken from it once. Its own functions would look them up for each number.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

from pickwise.language import DEFAULT_LANGUAGE
from pickwise.quantities.units import is_currency, readings

_SIGNS = ("$", "£", "€", "¥", "₹")
_NO_BREAK = "\u00a0"


class Notation:
    def __init__(self, language: str) -> None:
        self._language = language
        self.writer = lru_cache(1024)(self._make_writer)

    @cached_property
    def _locale(self) -> Any:
        """Babel's data is loaded for the first text that needs it."""
        from babel.core import Locale

        return Locale(self._language)

    @cached_property
    def _marks(self) -> dict[int, str]:
        if self._language == DEFAULT_LANGUAGE:  # Python's own marks are right, so a first question needs no Babel
            return {}
        symbols = self._locale.number_symbols["latn"]
        marks = {",": symbols["group"], ".": symbols["decimal"]}
        return {ord(ours): theirs for ours, theirs in marks.items() if ours != theirs}

    def marked(self, digits: str) -> str:
        """Return a number that Python has formatted with this language's marks for thousands and decimals."""
        return digits.translate(self._marks) if self._marks else digits

    def plural(self, count: int) -> str:
        """Return the CLDR's plural category of a count, such as "few"."""
        return str(self._locale.plural_form(count))

    def _make_writer(self, unit: str | None, unit_name: str | None = None) -> Callable[[float], str]:
        """Return a function that writes numbers in a unit. `unit_name` is shown in its place, and "" leaves it out."""
        (before, after, is_money, may_be_year), marks = self._style_of(unit, unit_name), self._marks

        def write(number: float) -> str:
            if number < 0:
                return "-" + write(-number)
            if not number % 1:
                digits = str(int(number)) if may_be_year and number < 10_000 else f"{int(number):,}"
            elif is_money and (number >= 1 or number == round(number, 2)):  # a price per piece may be finer
                digits = f"{number:,.2f}"
            else:
                digits = _with_decimals(number)
            return f"{before}{digits.translate(marks) if marks else digits}{after}"

        return write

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
    return notation_of(language).writer(unit)(number)


def bare_number(number: float) -> str:
    """Return a number as it stands in a name or a link, which is the same in every language."""
    return str(int(number)) if number == int(number) else _with_decimals(number).replace(",", "")


def _with_decimals(number: float) -> str:
    return f"{number:.6g}" if -1000 < number < 1000 else format(number, ",.6g" if abs(number) < 10_000 else ",.2f")
