"""Keeps what comparing users needs, so that a call reads little more than what is new in the store."""

from typing import Any, Protocol

from pickwise.cf_fallback.people import ByAnswers, ByEvents
from pickwise.cf_fallback.store.records import Conversation, Event
from pickwise.models import SimilarUser


class Source(Protocol):
    def events_after(self, latest: int) -> tuple[list[Event], int, int]: ...

    def mark_of_conversations(self) -> tuple[Any, ...]: ...

    def conversations(self) -> list[Conversation]: ...


class Neighbours:
    def __init__(self, store: Source) -> None:
        self._store, self._by_events, self._latest = store, ByEvents(), 0
        self._by_answers: tuple[object, ByAnswers] = None, ByAnswers([])

    def of(self, user: str, top: int) -> list[SimilarUser]:
        if not self._catch_up():  # some were forgotten, or committed out of order
            self._by_events, self._latest = ByEvents(), 0
            self._catch_up()
        if user in self._by_events.users:
            return self._by_events.nearest(user, top)
        if (mark := self._store.mark_of_conversations()) != self._by_answers[0]:
            self._by_answers = mark, ByAnswers(self._store.conversations())
        return self._by_answers[1].nearest(user, top)

    def _catch_up(self) -> bool:
        """Whether the copy now has as many events as the store."""
        events, count, self._latest = self._store.events_after(self._latest)
        self._by_events.add(events)
        return len(self._by_events) == count
