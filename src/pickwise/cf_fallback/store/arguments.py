"""Checks the arguments with which a caller records an event."""

import datetime
import time
from contextlib import suppress
from typing import Any

import numpy as np

from pickwise.cf_fallback.store.records import KINDS, Event, from_iso
from pickwise.errors import InputError
from pickwise.knowledge_base.answers import is_number
from pickwise.text import hint, printable, quoted

MAX_NAME = 200
MAX_RATING = 1e9
_LAST = 253_402_300_799  # the end of the year 9999


def read_time(moment: Any) -> float:
    """Return seconds since 1970."""
    if isinstance(moment, str | datetime.date):
        with suppress(ValueError, OverflowError):
            return from_iso(moment.strip() if isinstance(moment, str) else moment.isoformat())
    if is_number(moment) and 0 <= moment <= _LAST:
        return float(moment)
    raise InputError(f"time is a datetime, ISO 8601 text or seconds since 1970, not {quoted(moment)}.")


def read_name(what: str, name: object) -> str | None:
    """Check the id of a user, conversation or basket, or an event's key."""
    if name is None:
        return None
    is_name = isinstance(name, str) or (isinstance(name, int | np.integer) and is_number(name))
    text = str(name).strip() if is_name else ""
    if not 0 < len(text) <= MAX_NAME or printable(text) != text:
        raise InputError(f"{what} is a text of 1 to {MAX_NAME} printable characters, not {quoted(name)}.")
    return text


def read_event(
    product: str,
    kind: Any,
    user: object,
    conversation: object,
    rating: Any,
    moment: object,
    key: object,
    basket: object,
) -> Event:
    if not isinstance(kind, str) or kind not in KINDS:
        raise InputError(f"There is no event {quoted(kind)}. {hint(quoted(kind)[1:-1], KINDS)}")
    if (rating is not None or kind == "rating") and not (is_number(rating) and abs(rating) < MAX_RATING):
        raise InputError(f"A rating is a finite number, not {quoted(rating)}.")
    return Event(
        product,
        kind,
        time.time() if moment is None else read_time(moment),
        read_name("user", user),
        read_name("basket", basket),
        read_name("conversation", conversation),
        None if rating is None else float(rating),
        read_name("key", key),
    )
