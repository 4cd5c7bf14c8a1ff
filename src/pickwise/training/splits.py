"""Cuts the history into events to fit on, and later requests whose outcomes must be predicted."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.inputs.dataset import strays_among, strengths_of
from pickwise.cf_fallback.scorers.inputs.event_table import EventTable, first_rows, renumbered
from pickwise.cf_fallback.serving import Customer, Group
from pickwise.cf_fallback.store.records import Conversation, Event
from pickwise.knowledge_base.schema import HistorySection

VALIDATION, TEST = 0.7, 0.85  # where each part starts, as a share of the events
_OWN_PAST = 0.8  # the share of a shopper's events taken as known, where they are cut shopper by shopper
_ENOUGH_TO_TUNE = 200  # requests of known customers
_CONVERSATIONS_EACH = 5  # of one shopper that are replayed
_MAX_SHOPPERS = 10_000  # of each group, whose requests are made; training draws far fewer from them


class HeldOutRequest(NamedTuple):
    """What was known of a shopper at one moment, and the products that they went on to take."""

    shopper: str
    group: Group
    customer: Customer
    wanted: frozenset[str]


class Split(NamedTuple):
    past: EventTable
    requests: list[HeldOutRequest]


class Splitter:
    def __init__(
        self, events: EventTable, conversations: Mapping[str, Conversation], settings: HistorySection, liked: float
    ) -> None:
        """`events` come oldest first."""
        self._events, self._conversations, self._settings = events, conversations, settings
        self._known_from = max(settings.handoff.min_user_events, 1)
        self._names, self._shoppers = events.shoppers.distinct, events.shoppers.codes
        self._is_user = np.array([name[0] == "u" for name in self._names])
        strays, times = strays_among(len(events)), np.where(np.isnan(events.times), -np.inf, events.times)
        counts_views = np.count_nonzero(~events.is_view) <= strays
        self._is_outcome = (strengths_of(events, liked) == 1) | counts_views
        self.by_time = bool(np.isfinite(times).mean() > 0.5 and times[len(events) // 2] != times[-1 - strays])
        places = self._places_in_time(times) if self.by_time else self._places_by_shopper()  # from 0 to 1
        self._before_validation, self._before_test = places < VALIDATION, places < TEST

    def test(self) -> Split:
        return self._split(self._before_test, ~self._before_test)

    def validation(self) -> Split:
        validation = self._before_test & ~self._before_validation
        split = self._split(self._before_validation, validation)
        if sum(request.group == "known" for request in split.requests) >= _ENOUGH_TO_TUNE:
            return split
        # Too few return, so each one's latest events before the test part are predicted instead.
        newcomers = (request.shopper for request in split.requests if request.group == "anonymous")
        held = validation & self._events.shoppers.among(newcomers)
        regulars = np.flatnonzero(self._is_user & (self._counts(self._before_test) > self._known_from))
        for rows in self._rows_of(regulars, self._before_test):
            if cut := self._own_cut(self._records(rows)):
                held[rows[cut:]] = True
        own = self._split(self._before_test & ~held, held)
        return own if len(own.requests) > len(split.requests) and own.past else split

    def _places_in_time(self, times: Array) -> Array:
        """Events of one moment, basket or conversation go where the first of them does."""
        talks, baskets = self._events.conversations, self._events.baskets
        bonds = np.where(talks.codes >= 0, len(baskets.distinct) + talks.codes, baskets.codes)
        firsts, bound = times.searchsorted(times), np.flatnonzero(bonds >= 0)
        firsts[bound] = firsts[bound[first_rows(bonds[bound])[bonds[bound]]]]
        return np.asarray(firsts / len(times))

    def _places_by_shopper(self) -> Array:
        places = np.array([zlib.crc32(name.encode(errors="replace")) % 1000 / 1000 for name in self._names])
        return np.asarray(places[self._shoppers])

    def _counts(self, part: Array) -> Array:
        """Return each shopper's number of events in a part, which is a mask over all events."""
        return np.bincount(self._shoppers[part], minlength=len(self._names))

    def _rows_of(self, shoppers: Array, part: Array) -> Iterator[Array]:
        """Yield each of these shoppers' rows in a part."""
        rows = np.flatnonzero(part & np.isin(self._shoppers, shoppers, kind="table"))
        rows = rows[self._shoppers[rows].argsort(kind="stable")]
        starts, ends = (self._shoppers[rows].searchsorted(shoppers, side) for side in ("left", "right"))
        return (rows[start:end] for start, end in zip(starts, ends, strict=True))

    def _records(self, rows: Array) -> list[Event]:
        return list(self._events.events[rows])

    def _own_cut(self, events: Sequence[Event]) -> int | None:
        """Return where a user's past ends, never within a moment, basket or conversation; None if it is too short."""

        def is_gap(at: int) -> bool:
            before, after = events[at - 1], events[at]
            is_bound = (before.basket and before.basket == after.basket) or (
                before.conversation and before.conversation == after.conversation
            )
            return not is_bound and not (self.by_time and before.time == after.time)

        gaps = [at for at in range(self._known_from, len(events)) if is_gap(at)] if events[0].user is not None else []
        return min(gaps, key=lambda at: abs(at + 0.5 - _OWN_PAST * len(events)), default=None)

    def _split(self, past: Array, later: Array) -> Split:
        shoppers = self._to_replay(past, later)
        each = zip(self._names[shoppers], self._rows_of(shoppers, past), self._rows_of(shoppers, later), strict=True)
        requests = [request for own in each for request in self._requests(*own) if request.wanted]
        return Split(self._events[past], requests)

    def _to_replay(self, past: Array, later: Array) -> Array:
        """Return the shoppers who may have a request. Each group is sampled apart, so that a rare one stays whole."""
        talks = self._counts(later & self._events.conversations.among(self._conversations)) > 0
        becomes_known = ~talks & (self._counts(past | later) > self._known_from)
        is_known = self._is_user & ((self._counts(past) >= self._known_from) | becomes_known)
        has_outcome, chance = self._counts(later & self._is_outcome) > 0, np.random.default_rng(0)
        groups = (np.flatnonzero(has_outcome & group) for group in (is_known, talks & ~is_known))
        drawn = np.concatenate([chance.permutation(group)[:_MAX_SHOPPERS] for group in groups])
        in_order = renumbered(self._shoppers[later])[0]
        return np.asarray(in_order[np.isin(in_order, drawn)])

    def _requests(self, shopper: str, past: Array, later: Array) -> Iterator[HeldOutRequest]:
        """Yield one shopper's requests, given their rows in the two parts."""
        events = self._records(later)
        history = self._records(past) if events[0].user is not None else []
        named = (event.conversation for event in events if event.conversation)
        stored = [name for name in dict.fromkeys(named) if name in self._conversations]
        for name in stored[:_CONVERSATIONS_EACH]:
            own = [at for at, event in enumerate(events) if event.conversation == name]
            yield self._request(shopper, [*history, *events[: own[0]]], later[own], self._conversations[name].answers)
        if stored:
            return
        # One who becomes known only after the cut is served from their own first events, as in life.
        cut = 0 if len(history) >= self._known_from else self._own_cut(events)
        if cut is not None:
            yield self._request(shopper, [*history, *events[:cut]], later[cut:], {})

    def _request(self, shopper: str, history: list[Event], rows: Array, answers: Mapping[str, Any]) -> HeldOutRequest:
        wanted = {event.product for event in self._records(rows[self._is_outcome[rows]])}
        if not self._settings.repeat:
            wanted.difference_update(event.product for event in history if event.event != "view")
        customer = Customer(self._events.events[rows[0]].user, history, answers)
        group: Group = "known" if len(history) >= self._known_from else "anonymous"
        return HeldOutRequest(shopper, group, customer, frozenset(wanted))
