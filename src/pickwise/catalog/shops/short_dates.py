"""Dates in a locale's short form, as Magento and spreadsheets write them: 1/31/30, 31.01.2030 or 31-Jan-30."""

import re
from contextlib import suppress
from datetime import datetime
from functools import cache

from pickwise.catalog.shops.export import Export
from pickwise.catalog.shops.schedule import Period

_SHORT = re.compile(r"(\d\d?)([/.-])(\d\d?)\2(\d\d|\d{4})(?:[, ].*)?")
_YEAR_FIRST = re.compile(r"(\d{4})([/.])(\d\d?)\2(\d\d?)(?:[, ].*)?")
_WITH_MONTH_NAME = re.compile(r"(?=.{0,5}[a-z])(\w+)[ .-]+(\w+)[ .,-]+(?P<year>\d\d|\d{4})(?:[, ].*)?", re.I)


def sale_periods(export: Export, start: str, end: str, *other_dates: str) -> list[Period]:
    """Return the days on which each sale starts and ends. The file's dates show which part is the day."""
    settled = cache(_settled)
    periods = [tuple(map(settled, row)) for row in export.rows(start, end)]
    short = {text: date for text in {text for period in periods for text in period} if (date := _SHORT.fullmatch(text))}
    if not short:
        return periods
    others = (_SHORT.fullmatch(text) for name in other_dates for text in set(export.texts(name)))
    dates = [*short.values(), *filter(None, others)]
    day_first = any(date[2] != "/" or int(date[1]) > 12 for date in dates)
    if not day_first and not any(int(date[3]) > 12 for date in dates):
        unclear = {text for text, date in short.items() if int(date[1]) != int(date[3])}
        message = "read with the month first in their sale dates: if that is wrong, write them as 2030-12-31"
        export.note(message, [not unclear.isdisjoint(period) for period in periods])
    written = {text: _iso(date, day_first) for text, date in short.items()}
    return [tuple(written.get(text, text) for text in period) for period in periods]


def _settled(text: str) -> str:
    """Rewrite the dates that are plain without a look at the others."""
    if text.startswith("0000"):  # a database's "no date"
        return ""
    if date := _YEAR_FIRST.fullmatch(text):
        return f"{date[1]}-{date[3]:0>2}-{date[4]:0>2}"
    if date := _WITH_MONTH_NAME.fullmatch(text):
        year = _full_year(date["year"])
        for form in ("%d %b %Y", "%b %d %Y"):
            with suppress(ValueError):
                return datetime.strptime(f"{date[1][:3]} {date[2][:3]} {year}", form).date().isoformat()
    return text


def _iso(date: re.Match[str], day_first: bool) -> str:
    day, month = (date[1], date[3]) if day_first else (date[3], date[1])
    return f"{_full_year(date[4])}-{month:0>2}-{day:0>2}"


def _full_year(year: str) -> str:
    return year if len(year) == 4 else f"20{year}"
