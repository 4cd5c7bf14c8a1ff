"""Units, currencies and the words that scale a number; and how numbers are rounded."""

import math
import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pickwise.language import in_any_table, table_words
from pickwise.text import fold


class Unit(NamedTuple):
    dimension: str  # what it measures: "" for a bare multiplier, and "?word" for a word that is no known unit
    size: Fraction  # in the dimension's base unit
    name: str


# dimension -> size in its base unit -> the unit's name and its symbols. Each language's folder has its words.
_MEASURES = {
    "mass": {
        "0.001": "mg", "1": "g|gr", "1000": "kg", "1000000": "tonne|t", "453.59237": "lb", "28.349523125": "oz",
        "0.2": "carat|ct",
    },
    "length": {
        "1": "mm", "10": "cm", "1000": "m", "1000000": "km", "25.4": "inch|in|\"|''|′′|”", "304.8": "ft",
        "1609344": "mi",
    },
    "area": {"1": "m²", "0.09290304": "sq ft|ft2"},
    "volume": {"1": "ml|cm3", "10": "cl", "100": "dl", "1000": "l", "3785.411784": "gal"},
    "data": {"1/1024": "KB|kib", "1": "MB|mib", "1024": "GB|gib|g", "1048576": "TB|tib|t"},
    "time": {
        "0.001": "ms", "1": "s", "60": "min", "3600": "h", "86400": "days", "604800": "weeks", "2629800": "months",
        "31557600": "years",
    },
    "frequency": {"1": "Hz", "1000": "kHz", "1000000": "MHz", "1000000000": "GHz"},
    "power": {"1": "W", "1000": "kW", "745.69987158": "hp"},
    "energy": {"1": "Wh", "1000": "kWh"},
    "charge": {"1": "mAh", "1000": "Ah"},
    "speed": {"1": "km/h|kmh|kph", "1.609344": "mph"},
    "economy": {"1": "mpg"},
    "pixels": {"1": "MP"},
    "temperature": {"1": "kelvin|°K"},
    "share": {"1": "%"},
}  # fmt: skip
# No exchange rate is known, so each currency is a dimension of its own. A shared sign is read as its first owner.
_CURRENCIES = {
    "USD": "$|us$", "EUR": "€", "GBP": "£", "CNY": "¥|rmb", "JPY": "¥", "INR": "₹|rs", "CAD": "$|c$|ca$",
    "AUD": "$|a$|au$", "BRL": "r$", "KRW": "₩", "RUB": "₽", "PLN": "zł", "CZK": "kč", "TRY": "₺|tl", "CHF": "fr",
    "HKD": "$|hk$", "TWD": "$|nt$", "IDR": "rp", "MYR": "rm", "THB": "฿", "PHP": "₱", "VND": "₫", "ILS": "₪",
    "UAH": "₴|грн", "NGN": "₦", "BDT": "৳", "KZT": "₸", "AZN": "₼", "CRC": "₡", "PYG": "₲", "MNT": "₮", "KES": "ksh",
    **dict.fromkeys(["NZD", "SGD", "MXN", "ARS", "CLP", "COP", "UYU"], "$"),
    **dict.fromkeys(["SEK", "NOK", "DKK", "ISK"], "kr"),
    **dict.fromkeys(["PKR", "LKR", "NPR"], "rs"),
    # Codes that also spell a word or another unit, such as ALL, PEN, AMD and KGS, would be misread in text.
    **dict.fromkeys([
        "AED", "BGN", "BHD", "BYN", "DZD", "EGP", "ETB", "GHS", "GTQ", "HUF", "IQD", "IRR", "JOD", "KHR", "KWD", "MDL",
        "MKD", "MMK", "OMR", "QAR", "RON", "RSD", "SAR", "TND", "TZS", "UGX", "UZS", "XAF", "XOF", "ZAR",
    ], ""),
}  # fmt: skip
# The word that each multiplying letter stands for, as the k of 1.5k does.
MULTIPLYING_LETTERS: dict[str, str] = {
    k: word for each in table_words() for k, word in each.MULTIPLYING_LETTERS.items()
}
MULTIPLIERS: dict[str, int] = {word: size for each in table_words() for word, size in each.MULTIPLIERS.items()}
MULTIPLIERS |= {letter: MULTIPLIERS[word] for letter, word in MULTIPLYING_LETTERS.items()}
_MULTIPLIERS_IN_UNITS = in_any_table("MULTIPLIERS_IN_UNITS")
# A pattern for the words by which a column's name says that it holds a price.
PRICE_WORDS = "|".join(in_any_table("PRICE"))


def _units_by_spelling() -> dict[str, list[Unit]]:
    units: dict[str, list[Unit]] = {}
    rows = [(dimension, *row) for dimension, sizes in _MEASURES.items() for row in sizes.items()]
    rows.append(("volume", "1", "cc"))  # the size of a millilitre, but no engine is said to have those
    rows += [(*measure, name) for each in table_words() for name, measure in each.OWN_UNITS.items()]
    rows += [(code, "1", f"{code}|{signs}") for code, signs in _CURRENCIES.items()]
    for dimension, size, symbols in rows:
        unit = Unit(dimension, Fraction(size), symbols.split("|")[0])
        spellings = "|".join([symbols, *(each.UNITS.get(unit.name, "") for each in table_words())])
        for spelling in filter(None, spellings.split("|")):
            units.setdefault(fold(spelling), []).append(unit)
    return units


UNITS = _units_by_spelling()


@lru_cache(maxsize=4096)
def readings(word: str) -> tuple[Unit, ...]:
    """Return every unit that a word beside a number may mean, the likeliest first."""
    word = fold(word).rstrip(".").strip()
    if not word:
        return (Unit("", Fraction(1), ""),)
    found = list(UNITS.get(word, ()))
    for scale, size in MULTIPLIERS.items():
        if not word.startswith(scale):
            continue
        rest = word[len(scale) :]
        if not rest:
            found.append(Unit("", Fraction(size), ""))
        elif not (scale.isascii() and rest[0].isalpha() and rest[0].isascii()):  # "km" is no thousand metres
            units = UNITS.get(rest.strip()) or [Unit(f"?{rest.strip()}", Fraction(1), rest.strip())]
            found += [unit._replace(size=unit.size * size) for unit in units]
    if word == "k":  # it stays out of UNITS, as beside any other unit it is a thousand
        found += UNITS["kelvin"]
    return tuple(found) or (Unit(f"?{word.removesuffix('s')}", Fraction(1), word),)


def is_currency(unit: str | None) -> bool:
    return unit is not None and readings(unit)[0].dimension in _CURRENCIES


def is_known(word: str) -> bool:
    return fold(readings(word)[0].name) in UNITS


def measures_like(word: str, unit: str | None) -> bool:
    """Return whether `word` is a unit of what `unit` measures, as the m of 2m is for cm and not for euros."""
    return any(each.dimension == other.dimension != "" for each in readings(word) for other in readings(unit or ""))


@lru_cache(maxsize=4096)
def conversion(word: str, unit: str | None) -> Fraction | None:
    """Return the factor from a number written with `word` to `unit`, or None if they measure different things."""
    if not word.strip() or (unit is not None and fold(word) == fold(unit)):
        return Fraction(1)
    targets = readings(unit or "")
    for target in targets:
        for source in readings(word):
            if source.dimension == target.dimension:
                return source.size / target.size
    for source in readings(word):
        # "2m" is two million euros, but never two million kilograms.
        if source.dimension == "" and (not is_known(word) or is_currency(unit)):
            return source.size / (targets[0].size if fold(unit or "").startswith(_MULTIPLIERS_IN_UNITS) else 1)
        if targets[0].dimension == "" and unit and source.dimension in _CURRENCIES:  # a bare multiplier counts money
            return source.size / targets[0].size
    return None


def affix_conversion(prefix: str, suffix: str, unit: str | None) -> Fraction | None:
    """Return the `conversion` for a number with a word on either side, such as "$1.5k"."""
    if prefix and (not is_currency(prefix) or conversion(prefix, unit) is None):
        return None
    return conversion(suffix or prefix, unit)


def tidy(number: float) -> int | float:
    """Return a whole number as an int, so that 499 is never shown or sent as 499.0."""
    return int(number) if number == int(number) and abs(number) < 1e15 else number


def scaled(number: float, factor: Fraction) -> int | float:
    """Multiply, and round to thirteen significant digits, so that 1370 g is exactly 1.37 kg."""
    return tidy(number if factor == 1 else float(f"{number * factor.numerator / factor.denominator:.13g}"))


def nice_step(limit: float) -> float:
    """Return the largest step of 1, 2 or 5 times a power of ten that is at most `limit`, which must be positive."""
    power = 10.0 ** math.floor(math.log10(limit))
    return power * (5 if limit >= 5 * power else 2 if limit >= 2 * power else 1)


_QUANTITY = re.compile(r"([^\d.+-]*)([+-]?(?:\d{1,3}(?:,\d{3})+|\d{1,30})?(?:\.\d+)?(?:e[+-]?\d{1,2})?)(\D.*)?")


def parse_quantity(text: str, unit: str | None) -> int | float | None:
    """Read one number in `unit` as a program or an author writes it: 900, 1.5k, $1,200, 8 GB."""
    parts = _QUANTITY.fullmatch(fold(text))
    if not parts or not re.match(r"[+-]?\.?\d", parts[2]):
        return None
    factor = affix_conversion(parts[1].strip(), parts[3] or "", unit)
    return None if factor is None else scaled(float(parts[2].replace(",", "")), factor)
