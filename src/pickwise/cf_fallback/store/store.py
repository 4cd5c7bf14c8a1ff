"""Reading and writing history. Every method may raise StoreError."""

import io
import math
import time
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import cached_property, partial
from itertools import repeat
from typing import Any, NamedTuple, TypeVar

import numpy as np
from sqlalchemy import URL, Compiled, Connection, bindparam, case, delete, func, null, select

from pickwise.cf_fallback.store import erasing, tables
from pickwise.cf_fallback.store.clients import Admission
from pickwise.cf_fallback.store.database import LONG_TIMEOUT, Database, Lock
from pickwise.cf_fallback.store.deadline import Deadline
from pickwise.cf_fallback.store.journey_writing import extend_journeys
from pickwise.cf_fallback.store.must_answers import remove_details
from pickwise.cf_fallback.store.records import Conversation, Event, StoredModel, WaitingTurn
from pickwise.errors import StoreError
from pickwise.progress import Progress, silently, step

_BATCH = 20_000
_READ_AT_ONCE = 10_000  # ids of events
_REPEATING = ("product", "event", "user", "basket")
_PER_TURN = ("answers", "asking", "details", "knowledge_base", "updated")  # what every turn replaces
_events, _conversations, _models = tables.events.c, tables.conversations.c, tables.models.c
_EVENT = [_events[name] for name in Event._fields]
_CONVERSATION = [_conversations[each.name] for each in fields(Conversation)]
_OLDEST_FIRST = _events.time.asc().nulls_first(), _events.id
_EVENTS_OF = select(*_EVENT).where(_events.user == bindparam("user")).order_by(*_OLDEST_FIRST)
_WITHOUT_KEYS = select(*(each for each in _EVENT if each.name != "key")).order_by(_events.id)
_ID_RANGE = select(*(select(end(_events.id)).scalar_subquery() for end in (func.min, func.max)))
_VERSIONS = select(*(select(func.max(each.c.id)).scalar_subquery() for each in (tables.models, tables.erasures)))

Outcome = TypeVar("Outcome")


class Versions(NamedTuple):
    """The ids of the latest model and the latest erasure, by which a reader notices that either has changed."""

    model: int | None
    erasure: int | None


class Store:
    def __init__(self, url: URL, timeout: float = LONG_TIMEOUT, *, may_migrate: bool = True) -> None:
        self.database = Database(url, timeout, may_migrate=may_migrate)
        latest = select(func.count(), func.max(_events.id)).where(_events.user == bindparam("user"))
        self._version_of, self._events_of = (each.compile(self.database.engine) for each in (latest, _EVENTS_OF))
        self._deadline = Deadline(self.database.name)

    def add_events(self, events: Sequence[Event], progress: Progress = silently) -> int:
        """Store the events, and return how many were new."""
        return self.add([], events, progress)[1]

    def add(
        self, conversations: Sequence[Conversation], events: Sequence[Event], progress: Progress = silently
    ) -> tuple[int, int]:
        """Store all or nothing, leaving what is already there as it is. Return how many of each were new."""
        now, added = time.time(), 0
        insert = self.database.insert(tables.conversations).on_conflict_do_nothing()
        with self.database.writing(bulk=len(conversations) + len(events) > 1) as connection:
            if erased := erasing.Erasures(self.database, connection, since=now):  # while this waited for the store
                conversations = [each for each in conversations if not erased.covers(now, each.user, each.id)]
                events = [each for each in events if not erased.covers(now, each.user, each.conversation)]
            for start in progress(range(0, len(conversations), _BATCH), "Storing conversations"):
                rows = [vars(each) | {"updated": now} for each in conversations[start : start + _BATCH]]
                added += connection.execute(insert.execution_options(preserve_rowcount=True), rows).rowcount
            new_events = self._add_events(connection, events, progress)
            remove_details(connection, [each.conversation for each in events if each.user and each.conversation])
            return added, new_events

    def save_turns(self, turns: Sequence[WaitingTurn]) -> None:
        """Store the turns, except those of forgotten people and those that an anonymous caller may not add."""
        with self.database.writing() as connection:
            turns = erasing.surviving(self.database, connection, turns)
            if any(turn.caller for turn in turns):
                self.database.lock(connection, Lock.CLIENTS)
                turns = list(Admission(connection, turns).turns())
            # In one order everywhere, so that two servers cannot deadlock.
            turns = sorted(turns, key=lambda turn: (turn.conversation.id, turn.time))
            if turns:
                connection.execute(self._upsert, [vars(each.conversation) | {"updated": each.time} for each in turns])
                extend_journeys(connection, turns)
            self._add_events(connection, [event for turn in turns for event in turn.choices], silently)
            remove_details(connection, [turn.conversation.id for turn in turns if turn.conversation.details])

    def events(self) -> list[Event]:
        """Return all events, oldest first."""
        with self.database.reading() as connection:
            return list(map(Event._make, connection.execute(select(*_EVENT).order_by(*_OLDEST_FIRST))))

    def events_to_learn_from(self, progress: Progress = silently) -> list[Event]:
        """Return all events, oldest first, in far less memory: without keys, and with equal names shared."""
        events: list[Event] = []
        names: dict[str, str] = {}
        with self.database.reading() as connection:
            first, last = connection.execute(_ID_RANGE).one()
            for start in progress(range(first or 0, (last or 0) + 1, _READ_AT_ONCE), "Reading events"):
                rows = connection.execute(_WITHOUT_KEYS.where(_events.id.between(start, start + _READ_AT_ONCE - 1)))
                if columns := dict(zip(Event._fields, zip(*rows.all(), strict=True), strict=False)):
                    shared = {name: map(names.setdefault, columns[name], columns[name]) for name in _REPEATING}
                    events += map(Event._make, zip(*(columns | shared).values(), repeat(None)))
        with step(progress, "Sorting events"):
            events.sort(key=lambda event: -math.inf if event.time is None else event.time)
        return events

    def events_of(self, user: str) -> list[Event]:
        return list(map(Event._make, self._rows_of(user, self._events_of)))

    def version_of_events(self, user: str) -> tuple[Any, ...]:
        """Return the number of a user's events and the latest one's id, which change whenever the events do."""
        return tuple(self._rows_of(user, self._version_of)[0])

    def events_after(self, latest: int) -> tuple[list[Event], int, int]:
        """Return the events stored after the one with that id, the number of all events, and the latest id."""
        totals = select(func.count()).select_from(tables.events), select(func.coalesce(func.max(_events.id), 0))
        with self.database.reading() as connection:
            count, last = connection.execute(select(*(each.scalar_subquery() for each in totals))).one()
            rows = connection.execute(select(*_EVENT).where(_events.id > latest, _events.id <= last))
            return list(map(Event._make, rows)), count, last

    def version_of_conversations(self) -> tuple[Any, ...]:
        """Return a value that changes when a conversation is added, or has a later turn than any other."""
        with self.database.reading() as connection:
            return tuple(connection.execute(select(func.count(), func.max(_conversations.updated))).one())

    def conversations(
        self, since: float | None = None, latest: int | None = None, *, with_journeys: bool = True
    ) -> list[Conversation]:
        """Return conversations in the order of their last turns: the `latest` of those changed `since` a time."""
        columns = [each if with_journeys or each.name != "journey" else null() for each in _CONVERSATION]
        query = select(*columns).order_by(_conversations.updated.desc(), _conversations.time.desc()).limit(latest)
        with self.database.reading() as connection:
            rows = connection.execute(query if since is None else query.where(_conversations.updated >= since)).all()
        return [Conversation(*row) for row in reversed(rows)]

    def all_of(self, user: str) -> tuple[list[Conversation], list[Event]]:
        """Return what `forget` would delete."""
        conversations = select(*_CONVERSATION).where(erasing.is_conversation_of(user)).order_by(_conversations.time)
        events = select(*_EVENT).where(erasing.is_event_of(user)).order_by(*_OLDEST_FIRST)
        with self.database.reading() as connection:
            found = [Conversation(*row) for row in connection.execute(conversations)]
            return found, list(map(Event._make, connection.execute(events)))

    def versions(self) -> Versions:
        with self.database.reading() as connection:
            return Versions(*connection.execute(_VERSIONS).one())

    def within_deadline(self, read: Callable[[], Outcome]) -> Outcome:
        """Run a read that a request waits for. Unlike a local file, a server may not answer at all."""
        return read() if self.database.is_sqlite else self._deadline.run(read)

    def model(self) -> StoredModel | None:
        with self.database.reading() as connection:
            row = connection.execute(select(_models.description, _models.arrays).order_by(_models.id.desc())).first()
        if row is None:
            return None
        try:
            with np.load(io.BytesIO(row.arrays), allow_pickle=False) as arrays:
                return StoredModel(row.description, dict(arrays))
        except (ValueError, TypeError, EOFError, OSError, zipfile.BadZipFile):
            raise StoreError(f"The model in {self.database.name} is damaged. Run pickwise train again.") from None

    def replace_model(self, model: StoredModel, read_at: Versions) -> None:
        """Replace the model in one step. `read_at` are the versions from before the training data was read."""
        packed = io.BytesIO()
        np.savez(packed, **model.arrays)  # type: ignore[arg-type]
        with self.database.writing(bulk=True) as connection:
            if Versions(*connection.execute(_VERSIONS).one()).erasure != read_at.erasure:
                raise StoreError("Some history was deleted while this model was being trained on it. Train again.")
            connection.execute(delete(tables.models))
            connection.execute(tables.models.insert(), {"description": model.description, "arrays": packed.getvalue()})
            erasing.settle_model(connection)

    def _rows_of(self, user: str, query: Compiled) -> Sequence[Any]:
        return self.within_deadline(partial(self.database.fetch, query, user=user))

    def _add_events(self, connection: Connection, events: Sequence[Event], progress: Progress) -> int:
        return sum(
            self.database.insert_new(connection, tables.events, Event._fields, events[start : start + _BATCH])
            for start in progress(range(0, len(events), _BATCH), "Storing events")
        )

    @cached_property
    def _upsert(self) -> Any:
        """The statement that stores a turn. It merges all but the journey as `Conversation.after` does, unless late."""
        insert = self.database.insert(tables.conversations)
        new = insert.excluded
        changes = {name: new[name] for name in _PER_TURN}
        changes |= {name: func.coalesce(new[name], _conversations[name]) for name in ("user", "ranker", "dead_end")}
        changes["dropped"] = case((new.dead_end.is_(None), _conversations.dropped), else_=new.dropped)
        changes["shown"] = case((new.ranker.is_(None), _conversations.shown), else_=new.shown)
        changes["arm"] = func.coalesce(_conversations.arm, new.arm)
        changes["has_answered"] = _conversations.has_answered | new.has_answered
        is_later = new.updated >= _conversations.updated
        is_own = new.client.is_(None) | ((new.client == _conversations.client) & _conversations.user.is_(None))
        return insert.on_conflict_do_update(index_elements=["id"], set_=changes, where=is_later & is_own)
