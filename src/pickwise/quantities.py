"""Units, currencies and the words that scale a number; and how numbers are rounded and written."""

import math
import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pickwise.text import fold, is_chinese


class Unit(NamedTuple):
    dimension: str  # what it measures: "" for a bare multiplier, and "?word" for a word that is no known unit
    size: Fraction  # in the dimension's base unit
    name: str


# dimension -> size in its base unit -> spellings, the first being the unit's name.
_MEASURES = {
    "mass": {
        "0.001": "mg|毫克",
        "1": "g|gr|gram|grams|克",
        "1000": "kg|kgs|kilo|kilos|kilogram|kilograms|公斤|千克",
        "500": "斤",
        "1000000": "tonne|tonnes|t|吨",
        "453.59237": "lb|lbs|pound|pounds|磅",
        "28.349523125": "oz|ounce|ounces",
        "0.2": "carat|carats|ct|克拉",
    },
    "length": {
        "1": "mm|millimeter|millimeters|millimetre|millimetres|毫米",
        "10": "cm|centimeter|centimeters|centimetre|centimetres|厘米|公分",
        "1000": "m|meter|meters|metre|metres|米",
        "1000000": "km|kms|kilometer|kilometers|kilometre|kilometres|公里|千米",
        "25.4": "inch|inches|in|\"|''|′′|”|zoll|英寸|寸|吋",
        "304.8": "ft|foot|feet|英尺",
        "1609344": "mi|mile|miles|英里",
    },
    "area": {
        "1": "m²|sqm|sq m|square meters|square metres|平米|平方米|平方|平",
        "0.09290304": "sq ft|sqft|ft2|square feet|平方英尺",
    },
    "volume": {
        "1": "ml|cc|cm3|毫升",
        "10": "cl",
        "100": "dl",
        "1000": "l|ltr|liter|liters|litre|litres|升",
        "3785.411784": "gal|gallon|gallons",
    },
    "data": {
        "1/1024": "KB|kib",
        "1": "MB|mib|megabyte|megabytes|兆",
        "1024": "GB|gib|g|gig|gigs|gigabyte|gigabytes",
        "1048576": "TB|tib|t|terabyte|terabytes",
    },
    "time": {
        "0.001": "ms",
        "1": "s|sec|secs|second|seconds|秒",
        "60": "min|mins|minute|minutes|分钟",
        "3600": "h|hr|hrs|hour|hours|小时",
        "86400": "days|day|天",
        "604800": "weeks|week|周",
        "2629800": "months|month|个月",
        "31557600": "years|year|yr|yrs|years old|年|岁",
    },
    "frequency": {"1": "Hz", "1000": "kHz", "1000000": "MHz", "1000000000": "GHz"},
    "power": {"1": "W|watt|watts|瓦", "1000": "kW|千瓦", "745.69987158": "hp|bhp|horsepower|马力"},
    "energy": {"1": "Wh", "1000": "kWh|千瓦时"},
    "charge": {"1": "mAh|毫安时|毫安", "1000": "Ah"},
    "speed": {"1": "km/h|kmh|kph", "1.609344": "mph"},
    "economy": {"1": "mpg|miles per gallon"},
    "pixels": {"1": "MP|megapixel|megapixels"},
    "temperature": {"1": "kelvin|kelvins|°K"},
    "share": {"1": "%|percent|per cent"},
}
# No exchange rate is known, so each currency is a dimension of its own. A shared sign is read as its first owner.
_CURRENCIES = {
    "USD": "$|us$|dollar|dollars|bucks|美元|美金",
    "EUR": "€|euro|euros|欧元",
    "GBP": "£|pound|pounds|quid|英镑",
    "CNY": "¥|元|块|块钱|rmb|yuan|人民币",
    "JPY": "¥|円|yen|日元",
    "INR": "₹|rs|rupee|rupees",
    "CAD": "$|c$|ca$|dollar|dollars",
    "AUD": "$|a$|au$|dollar|dollars",
    "BRL": "r$",
    "KRW": "₩|won",
    "RUB": "₽|руб",
    "PLN": "zł",
    "CZK": "kč",
    "TRY": "₺",
    "CHF": "fr|francs",
    "HKD": "$|hk$|港币|港元",
    **dict.fromkeys(["NZD", "SGD", "TWD", "MXN", "ARS", "CLP", "COP"], "$"),
    **dict.fromkeys(["SEK", "NOK", "DKK"], "kr"),
    **dict.fromkeys(["ZAR", "AED", "SAR", "IDR", "MYR", "THB", "PHP", "VND", "HUF", "RON", "ILS", "UAH", "NGN"], ""),
}
MULTIPLIERS = {
    "k": 10**3, "thousand": 10**3, "grand": 10**3, "千": 10**3, "万": 10**4, "w": 10**4, "lakh": 10**5,
    "lakhs": 10**5, "million": 10**6, "m": 10**6, "百万": 10**6, "crore": 10**7, "cr": 10**7, "千万": 10**7,
    "亿": 10**8, "billion": 10**9, "bn": 10**9,
}  # fmt: skip
# A pattern for the words by which a column's name says that it holds a price.
PRICE_WORDS = (
    "price|msrp|mrp|rrp|cost|rent|fare|preis|prix|precio|prezzo|preço|prijs|pris|hinta|cena|价|人均|租金|费用|金额|цена"
)


def _units_by_spelling() -> dict[str, list[Unit]]:
    units: dict[str, list[Unit]] = {}
    rows = [(dimension, *row) for dimension, sizes in _MEASURES.items() for row in sizes.items()]
    rows += [(code, "1", f"{code}|{signs}".strip("|")) for code, signs in _CURRENCIES.items()]
    for dimension, size, spellings in rows:
        unit = Unit(dimension, Fraction(size), spellings.split("|")[0])
        for spelling in spellings.split("|"):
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


def in_chinese(unit: str) -> str:
    """Return a unit as Chinese writes it. Symbols such as kg and GB stay as they are, but words such as inch do not."""
    meant = readings(unit)[0]
    spellings = (word for word, units in UNITS.items() if meant in units and is_chinese(word))
    return next(spellings, unit) if len(unit) > 2 and unit.isascii() else unit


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
            return source.size / (targets[0].size if fold(unit or "").startswith(tuple("千万亿")) else 1)
        if targets[0].dimension == "" and unit and source.dimension in _CURRENCIES:  # a unit of 万 counts money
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


def format_number(number: float) -> str:
    if number == int(number):
        return f"{int(number):,}" if abs(number) >= 10_000 else str(int(number))  # years take no mark
    return f"{number:,.2f}" if abs(number) >= 10_000 else f"{number:.6g}"


def format_quantity(number: float, unit: str | None) -> str:
    if not unit:
        return format_number(number)
    if unit in ("$", "£", "€", "¥", "₹"):
        return unit + format_number(number)
    return f"{format_number(number)}{' ' if unit[0].isascii() and unit[0].isalpha() else ''}{unit}"
