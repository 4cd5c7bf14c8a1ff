"""Cuts the history into events to fit on, and later requests whose outcomes must be predicted."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pickwise.cf_fallback.scorers.inputs.dataset import shopper_of, strays_among
from pickwise.cf_fallback.scorers.inputs.profile import strength
from pickwise.cf_fallback.serving import Customer, Group
from pickwise.cf_fallback.store.records import Conversation, Event
from pickwise.knowledge_base.schema import HistorySection

VALIDATION, TEST = 0.7, 0.85  # where each part starts, as a share of the events
_OWN_PAST = 0.8  # the share of a shopper's events taken as known, where they are cut shopper by shopper
_ENOUGH_TO_TUNE = 200  # requests of known customers
_CONVERSATIONS_EACH = 5  # of one shopper that are replayed


class HeldOutRequest(NamedTuple):
    """What was known of a shopper at one moment, and the products that they went on to take."""

    shopper: str
    group: Group
    customer: Customer
    wanted: frozenset[str]


class Split(NamedTuple):
    past: list[Event]
    requests: list[HeldOutRequest]


class Splitter:
    def __init__(
        self, events: Sequence[Event], conversations: Mapping[str, Conversation], settings: HistorySection, liked: float
    ) -> None:
        """`events` come oldest first."""
        self._conversations, self._settings, self._liked = conversations, settings, liked
        self._known_from = max(settings.handoff.min_user_events, 1)
        strays = strays_among(len(events))
        self._counts_views = sum(event.event != "view" for event in events) <= strays
        self._shoppers = {id(event): shopper_of(event, at) for at, event in enumerate(events)}
        self.by_time = (
            sum(event.time is not None for event in events) * 2 > len(events)
            and events[len(events) // 2].time != events[-1 - strays].time
        )
        places = self._places_in_time(events) if self.by_time else self._places_by_shopper(events)
        self._placed = list(zip(events, places, strict=True))  # each event with a place from 0 to 1
        self._before_test = self._part(0, TEST)

    def test(self) -> Split:
        return Split(self._before_test, self._requests(self._before_test, self._part(TEST, 1)))

    def validation(self) -> Split:
        fit, validation = self._part(0, VALIDATION), self._part(VALIDATION, TEST)
        split = Split(fit, self._requests(fit, validation))
        if sum(request.group == "known" for request in split.requests) >= _ENOUGH_TO_TUNE:
            return split
        # Too few return, so each one's latest events before the test part are predicted instead.
        newcomers = {request.shopper for request in split.requests if request.group == "anonymous"}
        held = {id(event) for event in validation if self._shoppers[id(event)] in newcomers}
        for events in self._by_shopper(self._before_test).values():
            cut = self._own_cut(events)
            held.update(map(id, events[cut:] if cut else ()))
        past = [event for event in self._before_test if id(event) not in held]
        later = [event for event in self._before_test if id(event) in held]
        own = Split(past, self._requests(past, later))
        return own if len(own.requests) > len(split.requests) and past else split

    def _part(self, start: float, end: float) -> list[Event]:
        return [event for event, place in self._placed if start <= place < end]

    def _places_in_time(self, events: Sequence[Event]) -> list[float]:
        """Events of one moment, basket or conversation go where the first of them does."""
        firsts: dict[object, int] = {}
        places = []
        for at, event in enumerate(events):
            place = firsts.setdefault(event.time, at)
            if bond := event.conversation or event.basket:
                place = firsts.setdefault(bond, place)
            places.append(place / len(events))
        return places

    def _places_by_shopper(self, events: Sequence[Event]) -> list[float]:
        return [zlib.crc32(self._shoppers[id(event)].encode(errors="replace")) % 1000 / 1000 for event in events]

    def _by_shopper(self, events: Sequence[Event]) -> dict[str, list[Event]]:
        grouped: dict[str, list[Event]] = {}
        for event in events:
            grouped.setdefault(self._shoppers[id(event)], []).append(event)
        return grouped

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

    def _requests(self, past: Sequence[Event], later: Sequence[Event]) -> list[HeldOutRequest]:
        histories, requests = self._by_shopper(past), []
        for shopper, events in self._by_shopper(later).items():
            history = histories.get(shopper, []) if events[0].user is not None else []
            named = (event.conversation for event in events if event.conversation)
            stored = [name for name in dict.fromkeys(named) if name in self._conversations]
            for name in stored[:_CONVERSATIONS_EACH]:
                start = next(at for at, event in enumerate(events) if event.conversation == name)
                outcomes = [event for event in events if event.conversation == name]
                answers = self._conversations[name].answers
                requests.append(self._request(shopper, [*history, *events[:start]], outcomes, answers))
            if stored:
                continue
            # One who becomes known only after the cut is served from their own first events, as in life.
            cut = 0 if len(history) >= self._known_from else self._own_cut(events)
            if cut is not None:
                requests.append(self._request(shopper, [*history, *events[:cut]], events[cut:], {}))
        return [request for request in requests if request.wanted]

    def _request(
        self, shopper: str, history: list[Event], outcomes: Sequence[Event], answers: Mapping[str, Any]
    ) -> HeldOutRequest:
        wanted = {event.product for event in outcomes if self._counts_views or strength(event, self._liked) == 1}
        if not self._settings.repeat:
            wanted.difference_update(event.product for event in history if event.event != "view")
        customer = Customer(outcomes[0].user, history, answers)
        group: Group = "known" if len(history) >= self._known_from else "anonymous"
        return HeldOutRequest(shopper, group, customer, frozenset(wanted))
