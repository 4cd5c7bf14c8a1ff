"""Dates in an export: which periods run now, and when that next changes."""

import math
import re
import time
from collections.abc import Sequence
from datetime import datetime
from typing import TypeAlias

Period: TypeAlias = tuple[str, ...]  # its start and end as written; either may be blank


class Schedule:
    def __init__(self) -> None:
        self._now = time.time()
        self.changes_at: float | None = None  # the next start or end among the periods asked about

    def running(self, periods: Sequence[Period]) -> list[bool | None]:
        """Return whether each period includes the present, or None if one of its dates cannot be read."""
        verdicts = {period: self._runs(*period) for period in set(periods)}
        return [verdicts[period] for period in periods]

    def _runs(self, start: str, end: str) -> bool | None:
        try:
            first = _seconds(start, is_end=False) if start.strip() else -math.inf
            last = _seconds(end, is_end=True) if end.strip() else math.inf
        except (ValueError, OverflowError, OSError):
            return None
        if self._now < (change := first if self._now < first else last) < (self.changes_at or math.inf):
            self.changes_at = change
        return first <= self._now < last


def _seconds(text: str, *, is_end: bool) -> float:
    """Return a date in seconds since 1970. It is in the local time zone unless it names one."""
    moment = datetime.fromisoformat(re.sub(r" (\d):", r" 0\1:", text.strip()))  # WooCommerce writes 0:00:00
    if moment.year == datetime.max.year:  # "never", which has no local time
        return math.inf
    # An end at 0:00 is a date to which a spreadsheet added the time, and lasts all that day.
    if is_end and moment.time() == datetime.min.time() and moment.tzinfo is None:
        moment = datetime.combine(moment, datetime.max.time())
    return moment.timestamp()
