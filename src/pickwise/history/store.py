"""Reading and writing history. Every method may raise StoreError."""

import io
import time
import zipfile
from collections.abc import Sequence
from dataclasses import fields
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import URL, ColumnElement, Compiled, Connection, bindparam, case, delete, func, or_, select, update

from pickwise.errors import StoreError
from pickwise.history import tables
from pickwise.history.database import Database
from pickwise.history.records import Conversation, Event, StoredModel
from pickwise.progress import Progress, silently

PATIENT = 30.0  # seconds
_BATCH = 20_000
_TURNED = ("answers", "asking", "shown", "knowledge_base", "updated")  # what every turn replaces
_events, _conversations, _models = tables.events.c, tables.conversations.c, tables.models.c
_EVENT = [_events[name] for name in Event._fields]
_CONVERSATION = [_conversations[each.name] for each in fields(Conversation)]
_OLDEST_FIRST = _events.time.asc().nulls_first(), _events.id
_EVENTS_OF = select(*_EVENT).where(_events.user == bindparam("user")).order_by(*_OLDEST_FIRST)


class Marks(NamedTuple):
    """Each changes when its part of the store does."""

    model: int | None
    erasure: int | None


class Store:
    def __init__(self, url: URL, patience: float = PATIENT, *, may_migrate: bool = True) -> None:
        self.database = Database(url, patience, may_migrate=may_migrate)
        self._insert_event = self.database.insert_new_sql(tables.events, Event._fields)
        latest = select(func.count(), func.max(_events.id)).where(_events.user == bindparam("user"))
        self._latest_of, self._events_of = (each.compile(self.database.engine) for each in (latest, _EVENTS_OF))

    def add_events(self, events: Sequence[Event], progress: Progress = silently) -> int:
        """Returns how many were new."""
        return self.add([], events, progress)[1]

    def add(
        self, conversations: Sequence[Conversation], events: Sequence[Event], progress: Progress = silently
    ) -> tuple[int, int]:
        """All or nothing. What is already there stays as it is. Returns how many of each were new."""
        now, added = time.time(), 0
        insert = self.database.insert(tables.conversations).on_conflict_do_nothing()
        with self.database.writing(alone=len(conversations) + len(events) > 1) as connection:
            for start in progress(range(0, len(conversations), _BATCH), "Storing conversations"):
                rows = [vars(each) | {"updated": now} for each in conversations[start : start + _BATCH]]
                added += connection.execute(insert.execution_options(preserve_rowcount=True), rows).rowcount
            return added, self._add_events(connection, events, progress)

    def save_turns(self, conversations: Sequence[tuple[Conversation, float]], events: Sequence[Event] = ()) -> None:
        """Each conversation with the time of its turn: turns may reach several servers, and be written out of order."""
        rows = [vars(each) | {"updated": updated} for each, updated in conversations]
        with self.database.writing() as connection:
            if rows:  # in one order everywhere, so that two servers cannot deadlock
                connection.execute(self._upsert, sorted(rows, key=lambda row: row["id"]))
            self._add_events(connection, events, silently)

    def events(self) -> list[Event]:
        """Oldest first."""
        with self.database.reading() as connection:
            return list(map(Event._make, connection.execute(select(*_EVENT).order_by(*_OLDEST_FIRST))))

    def events_of(self, user: str) -> list[Event]:
        return list(map(Event._make, self._rows_of(user, self._events_of)))

    def mark_of(self, user: str) -> tuple[Any, ...]:
        """Changes with the user's events."""
        return tuple(self._rows_of(user, self._latest_of)[0])

    def events_after(self, latest: int) -> tuple[list[Event], int, int]:
        """Those stored since the one with that id; then how many there are in all, and the id of the latest."""
        whole = select(func.count()).select_from(tables.events), select(func.coalesce(func.max(_events.id), 0))
        with self.database.reading() as connection:
            count, last = connection.execute(select(*(each.scalar_subquery() for each in whole))).one()
            rows = connection.execute(select(*_EVENT).where(_events.id > latest, _events.id <= last))
            return list(map(Event._make, rows)), count, last

    def mark_of_conversations(self) -> tuple[Any, ...]:
        """Changes when one is added, or has a later turn than any other."""
        with self.database.reading() as connection:
            return tuple(connection.execute(select(func.count(), func.max(_conversations.updated))).one())

    def conversations(self, since: float | None = None, latest: int | None = None) -> list[Conversation]:
        """In the order of their last turns."""
        query = select(*_CONVERSATION).order_by(_conversations.updated.desc(), _conversations.time.desc()).limit(latest)
        with self.database.reading() as connection:
            rows = connection.execute(query if since is None else query.where(_conversations.updated >= since)).all()
        return [Conversation(*row) for row in reversed(rows)]

    def all_of(self, user: str) -> tuple[list[Conversation], list[Event]]:
        """What `forget` would delete."""
        conversations = select(*_CONVERSATION).where(_is_conversation_of(user)).order_by(_conversations.time)
        events = select(*_EVENT).where(_is_event_of(user)).order_by(*_OLDEST_FIRST)
        with self.database.reading() as connection:
            found = [Conversation(*row) for row in connection.execute(conversations)]
            return found, list(map(Event._make, connection.execute(events)))

    def marks(self) -> Marks:
        with self.database.reading() as connection:
            return self._marks(connection)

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

    def replace_model(self, model: StoredModel, read_at: Marks) -> None:
        """In one step. `read_at` are the marks from before the training data was read."""
        packed = io.BytesIO()
        np.savez(packed, **model.arrays)  # type: ignore[arg-type]
        with self.database.writing(alone=True) as connection:
            if self._marks(connection).erasure != read_at.erasure:
                raise StoreError("Someone was forgotten while this model was being trained on their data. Train again.")
            connection.execute(delete(tables.models))
            connection.execute(tables.models.insert(), {"description": model.description, "arrays": packed.getvalue()})

    def forget(self, user: str) -> tuple[int, int]:
        """Deletes the person's conversations and events, and returns their numbers. The model holds them too."""
        with self.database.writing(alone=True) as connection:
            # Named first, because the events that tie them to the person are about to go.
            connection.execute(update(tables.conversations).where(_is_conversation_of(user)).values(user=user))
            events = connection.execute(delete(tables.events).where(_is_event_of(user))).rowcount
            conversations = connection.execute(delete(tables.conversations).where(_conversations.user == user)).rowcount
            if events or conversations:
                connection.execute(delete(tables.models))
                connection.execute(tables.erasures.insert(), {"time": time.time()})
        self.database.wipe_traces()
        return conversations, events

    def _rows_of(self, user: str, query: Compiled) -> Sequence[Any]:
        """A request waits for these, so they go straight to the driver."""
        self.database.prepare()
        with self.database.guarded():
            connection = self.database.engine.raw_connection()
            try:
                cursor = connection.cursor()
                cursor.execute(query.string, (user,) if query.dialect.positional else {"user": user})
                return cursor.fetchall()
            finally:
                connection.close()

    def _marks(self, connection: Connection) -> Marks:
        latest = (select(func.max(table.c.id)).scalar_subquery() for table in (tables.models, tables.erasures))
        return Marks(*connection.execute(select(*latest)).one())

    def _add_events(self, connection: Connection, events: Sequence[Event], progress: Progress) -> int:
        return sum(
            connection.exec_driver_sql(self._insert_event, list(events[start : start + _BATCH])).rowcount
            for start in progress(range(0, len(events), _BATCH), "Storing events")
        )

    @cached_property
    def _upsert(self) -> Any:
        insert = self.database.insert(tables.conversations)
        new = insert.excluded
        changes = {name: new[name] for name in _TURNED}
        changes |= {name: func.coalesce(new[name], _conversations[name]) for name in ("user", "ranker", "dead_end")}
        changes["dropped"] = case((new.dead_end.is_(None), _conversations.dropped), else_=new.dropped)
        changes["arm"] = func.coalesce(_conversations.arm, new.arm)
        is_later = new.updated >= _conversations.updated
        return insert.on_conflict_do_update(index_elements=["id"], set_=changes, where=is_later)


def _is_conversation_of(user: str) -> ColumnElement[bool]:
    """Also an anonymous one that led to an event of theirs."""
    led_to = select(_events.conversation).where(_events.user == user).correlate(None)
    return or_(_conversations.user == user, _conversations.user.is_(None) & _conversations.id.in_(led_to))


def _is_event_of(user: str) -> ColumnElement[bool]:
    """Also an anonymous one in a conversation of theirs."""
    theirs = select(_conversations.id).where(_is_conversation_of(user)).correlate(None)
    return or_(_events.user == user, _events.user.is_(None) & _events.conversation.in_(theirs))
