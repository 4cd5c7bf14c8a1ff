"""A column of times. How dates are spelled is decided once, for the whole column."""

import datetime
import re
import time
from contextlib import suppress
from functools import cache
from statistics import median
from typing import NamedTuple

from pickwise.cf_fallback.store.records import DAY, from_iso
from pickwise.language import in_any_table

ORDERS = ("dmy", "mdy", "ymd")

_YEAR_1973, _YEAR_2200 = 10**8, 7_258_118_400
_SPREADSHEET_1970 = 25_569  # spreadsheets count days from the end of 1899
_NUMBER = re.compile(r"\d{1,19}([.,]\d+)?")
_COMPACT = re.compile(r"((?:19|20)\d\d[01]\d[0-3]\d)(\d{6})?(?:[.,]0+)?")
_AFTERNOON, _YEAR_MARKS = in_any_table("AFTERNOON"), in_any_table("YEAR_MARK")
_HALF_OF_DAY = "|".join((*in_any_table("MORNING"), *_AFTERNOON))
_CLOCK = re.compile(
    rf"(?:(?<=\d)t)?(?P<before>{_HALF_OF_DAY})?\s*"
    r"(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?\s*"
    r"(?:(?P<after>[ap])\.?m\.?)?\s*(?:z|utc|gmt)?\s*(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?"
)
_MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_FILLER = re.compile("|".join(in_any_table("DATE_FILLER")))


class BadTime(Exception):
    def __init__(self, text: str, why: str) -> None:
        self.text, self.why = text, why


class _DateAndClock(NamedTuple):
    date: str
    seconds: float  # from that date's midnight in UTC


def read_times(texts: list[str], order: str | None) -> dict[str, float]:
    """Return seconds since 1970 for each text. A time without a zone is taken as UTC."""
    if texts and all(map(_NUMBER.fullmatch, texts)):
        return _from_numbers(texts)
    times, splits = {}, {}
    for text in texts:
        try:
            times[text] = from_iso(text)
        except ValueError:
            splits[text] = _split(text)
    midnights = _midnights({split.date: text for text, split in reversed(splits.items())}, order)
    return times | {text: midnights[split.date] + split.seconds for text, split in splits.items()}


def _from_numbers(texts: list[str]) -> dict[str, float]:
    """Read 20240131, a spreadsheet's day numbers, or seconds since 1970 and their fractions down to nanoseconds."""
    if 2 * sum(map(bool, map(_COMPACT.fullmatch, texts))) > len(texts):
        return {text: _compact(text) for text in texts}
    numbers = {text: float(text.replace(",", ".")) for text in texts}
    if all(_SPREADSHEET_1970 < number < 80_000 for number in numbers.values()):
        return {text: round((number - _SPREADSHEET_1970) * DAY) for text, number in numbers.items()}
    usual = median(numbers.values())
    per_second = next(unit for unit in (1, 10**3, 10**6, 10**9) if usual < 10**11 * unit)
    earliest = _YEAR_1973 if per_second > 1 else 0
    for text, number in numbers.items():
        if not earliest <= number / per_second < _YEAR_2200:
            raise BadTime(text, "is not in the unit of the other times. Give them all in seconds, or as dates")
    return {text: number / per_second for text, number in numbers.items()}


def _compact(text: str) -> float:
    if parts := _COMPACT.fullmatch(text):
        with suppress(ValueError):
            return from_iso(f"{parts[1]}T{parts[2] or '00'}")
    raise _unreadable(text)


def _split(text: str) -> _DateAndClock:
    lowered = text.lower()
    clock = _CLOCK.search(lowered)
    if clock is None:
        return _DateAndClock(lowered, 0)
    hour, minute, second = int(clock["hour"]), int(clock["minute"]), float((clock["second"] or "0").replace(",", "."))
    if hour > 23 or minute > 59 or second >= 61:
        raise _unreadable(text)
    if (half := clock["before"] or clock["after"]) and hour <= 12:
        hour = hour % 12 + 12 * (half in ("p", *_AFTERNOON))
    offset = int(clock["hours"] or 0) * 3600 + int(clock["minutes"] or 0) * 60
    seconds = hour * 3600 + minute * 60 + second + (offset if clock["sign"] == "-" else -offset)
    return _DateAndClock(f"{lowered[: clock.start()]} {lowered[clock.end() :]}".strip(), seconds)


def _midnights(texts: dict[str, str], order: str | None) -> dict[str, float]:
    """Read all dates in the one order that fits them. `texts` has, for each date, a cell to name in an error."""
    orders = [order] if order else list(ORDERS)
    for date, text in reversed(texts.items()):
        orders = [each for each in orders if _midnight(date, each) is not None]
        if not orders and any(_midnight(date, each) is not None for each in ORDERS):
            raise BadTime(text, f"has day and month in another order than {order or 'the dates above it'}. Mend it")
        if not orders:
            raise _unreadable(text)
    readings = {each: {date: _midnight(date, each) or 0.0 for date in texts} for each in orders}
    tomorrow = time.time() + DAY
    # With two digits for the year, only this tells 31/12/24 from 24/12/31.
    if "ymd" in orders and len(orders) > 1:
        orders = [each for each in orders if max(readings[each].values(), default=0) < tomorrow] or orders
    if "dmy" in orders and all(date.count(".") >= 2 for date in texts):  # nobody writes the month first with points
        orders = ["dmy"]
    for date, text in reversed(texts.items()):
        if len({readings[each][date] for each in orders}) > 1:
            flags = " or ".join(f"--date-order {each}" for each in orders)
            raise BadTime(text, f"is ambiguous: no date shows which part is the day. Give {flags}")
    return readings[orders[0]]


@cache
def _midnight(date: str, order: str) -> float | None:
    parts = [part for part in re.findall(r"\d+|[^\W\d_]+", date) if not _FILLER.fullmatch(part)]
    named = [part for part in parts if not part.isdecimal()]
    if len(parts) != 3 or len(named) > 1 or any(len(part) > 9 for part in parts):
        return None
    if (parts[0].isdecimal() and len(parts[0]) == 4) or any(mark in date for mark in _YEAR_MARKS):
        order = "ymd"
    elif named and (order != "ymd" or len(parts[2]) == 4):
        order = "mdy" if parts[0] == named[0] else "dmy"
    year, month, day = (parts[order.index(letter)] for letter in "ymd")
    months = [number for number, name in enumerate(_MONTHS, 1) if len(month) > 2 and name.startswith(month)]
    try:
        full_year = datetime.datetime.strptime(year, "%Y" if len(year) == 4 else "%y").year
        month_number = months[0] if months else int(month)
        return datetime.datetime(full_year, month_number, int(day), tzinfo=datetime.UTC).timestamp()
    except ValueError:
        return None


def _unreadable(text: str) -> BadTime:
    return BadTime(text, "is no time. Write it as 2024-01-31 14:30, with +01:00 for a zone")
