"""Reading and writing history. Every method may raise StoreError."""

import io
import time
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import URL, Connection, bindparam, delete, func, or_, select, update

from pickwise.errors import StoreError
from pickwise.history import tables
from pickwise.history.database import Database
from pickwise.history.records import Conversation, Event, StoredModel
from pickwise.progress import Progress, silently

PATIENT = 30.0  # seconds
_BATCH = 20_000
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
    def __init__(self, url: URL, patience: float = PATIENT) -> None:
        self.database = Database(url, patience)
        latest = select(func.count(), func.max(_events.id)).where(_events.user == bindparam("user"))
        self._latest_of = latest.compile(self.database.engine)

    def add_events(self, events: Sequence[Event], progress: Progress = silently) -> int:
        """Returns how many were new."""
        return self.add([], events, progress)[1]

    def add(
        self, conversations: Sequence[Conversation], events: Sequence[Event], progress: Progress = silently
    ) -> tuple[int, int]:
        """All or nothing. What is already there stays as it is. Returns how many of each were new."""
        now = time.time()
        with self.database.writing() as connection:
            rows: Iterable[dict[str, Any]] = (vars(each) | {"updated": now} for each in conversations)
            added = self._insert_new(connection, tables.conversations, list(rows))
            batches = (events[start : start + _BATCH] for start in progress(range(0, len(events), _BATCH), "Storing"))
            return added, sum(
                self._insert_new(connection, tables.events, [each._asdict() for each in batch]) for batch in batches
            )

    def save_conversations(self, conversations: Sequence[tuple[Conversation, float]]) -> None:
        """Each with the time of its turn: turns may reach several servers, and be written out of order."""
        insert = self.database.insert(tables.conversations)
        new = insert.excluded
        changes = {name: new[name] for name in ("answers", "dropped", "asking", "shown", "knowledge_base", "updated")}
        changes |= {name: func.coalesce(new[name], _conversations[name]) for name in ("user", "ranker")}
        changes["arm"] = func.coalesce(_conversations.arm, new.arm)
        upsert = insert.on_conflict_do_update(
            index_elements=["id"], set_=changes, where=new.updated >= _conversations.updated
        )
        rows = sorted((vars(each) | {"updated": updated} for each, updated in conversations), key=lambda row: row["id"])
        with self.database.writing() as connection:
            connection.execute(upsert, rows)

    def events(self) -> list[Event]:
        """Oldest first."""
        with self.database.reading() as connection:
            return list(map(Event._make, connection.execute(select(*_EVENT).order_by(*_OLDEST_FIRST))))

    def events_of(self, user: str) -> list[Event]:
        with self.database.reading() as connection:
            return list(map(Event._make, connection.execute(_EVENTS_OF, {"user": user})))

    def mark_of(self, user: str) -> tuple[Any, ...]:
        """Changes with the user's events. It is asked on every request, so it goes straight to the driver."""
        self.database.prepare()
        with self.database.guarded():
            connection = self.database.engine.raw_connection()
            try:
                cursor = connection.cursor()
                cursor.execute(self._latest_of.string, (user,) if self._latest_of.positional else {"user": user})
                return tuple(cursor.fetchone() or ())
            finally:
                connection.close()

    def conversations(self, since: float | None = None, latest: int | None = None) -> list[Conversation]:
        """In the order of their last turns."""
        query = select(*_CONVERSATION).order_by(_conversations.updated.desc(), _conversations.time.desc()).limit(latest)
        with self.database.reading() as connection:
            rows = connection.execute(query if since is None else query.where(_conversations.updated >= since)).all()
        return [Conversation(*row) for row in reversed(rows)]

    def marks(self) -> Marks:
        with self.database.reading() as connection:
            return self._marks(connection)

    def model(self) -> StoredModel | None:
        with self.database.reading() as connection:
            row = connection.execute(select(_models.description, _models.arrays).order_by(_models.id.desc())).first()
        if row is None:
            return None
        with np.load(io.BytesIO(row.arrays), allow_pickle=False) as arrays:
            return StoredModel(row.description, dict(arrays))

    def replace_model(self, model: StoredModel, read_at: Marks) -> None:
        """In one step. `read_at` are the marks from before the training data was read."""
        packed = io.BytesIO()
        np.savez(packed, **model.arrays)  # type: ignore[arg-type]
        with self.database.writing() as connection:
            if self._marks(connection).erasure != read_at.erasure:
                raise StoreError("Someone was forgotten while this model was being trained on their data. Train again.")
            connection.execute(delete(tables.models))
            connection.execute(tables.models.insert(), {"description": model.description, "arrays": packed.getvalue()})

    def forget(self, user: str) -> tuple[int, int]:
        """Deletes the person's conversations and events, and the model, which holds them too. Returns how many of each."""
        theirs = select(_events.conversation).where(_events.user == user)
        is_theirs = or_(_conversations.user == user, _conversations.user.is_(None) & _conversations.id.in_(theirs))
        with self.database.writing() as connection:
            connection.execute(update(tables.conversations).where(is_theirs).values(user=user))
            linked = _events.user.is_(None) & _events.conversation.in_(
                select(_conversations.id).where(_conversations.user == user)
            )
            events = connection.execute(delete(tables.events).where(or_(_events.user == user, linked))).rowcount
            conversations = connection.execute(delete(tables.conversations).where(_conversations.user == user)).rowcount
            if events or conversations:
                connection.execute(delete(tables.models))
                connection.execute(tables.erasures.insert(), {"time": time.time()})
        self.database.wipe_traces()
        return conversations, events

    def _marks(self, connection: Connection) -> Marks:
        latest = (select(func.max(table.c.id)).scalar_subquery() for table in (tables.models, tables.erasures))
        return Marks(*connection.execute(select(*latest)).one())

    def _insert_new(self, connection: Connection, table: Any, rows: list[dict[str, Any]]) -> int:
        if not rows:
            return 0
        insert = self.database.insert(table).on_conflict_do_nothing().execution_options(preserve_rowcount=True)
        return connection.execute(insert, rows).rowcount
