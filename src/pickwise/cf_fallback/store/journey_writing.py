"""Adds turns to their conversations' stored journeys, which no portable SQL can join."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, select, update

from pickwise.cf_fallback.store import tables
from pickwise.cf_fallback.store.journey import joined
from pickwise.cf_fallback.store.records import WaitingTurn

_columns = tables.conversations.c
_READ = select(_columns.id, _columns.journey, _columns.updated, _columns.client, _columns.user).where(
    _columns.id.in_(bindparam("ids", expanding=True))
)
_WRITE = update(tables.conversations).where(_columns.id == bindparam("conversation"))


def extend_journeys(connection: Connection, turns: Sequence[WaitingTurn]) -> None:
    """Call this after the turns' own statement: it has locked their rows, so no other server's turn is lost."""
    if not (turns := [turn for turn in turns if turn.conversation.journey]):
        return
    rows = {row.id: row for row in connection.execute(_READ, {"ids": [turn.conversation.id for turn in turns]})}
    journeys = {name: row.journey for name, row in rows.items()}
    for turn in turns:
        new, row = turn.conversation, rows[turn.conversation.id]
        if new.client is None or (new.client == row.client and row.user is None):
            stored, is_late = journeys[new.id], turn.time < row.updated
            journeys[new.id] = joined(new.journey, stored) if is_late else joined(stored, new.journey)
    changed = [{"conversation": name, "journey": each} for name, each in journeys.items() if each != rows[name].journey]
    if changed:
        connection.execute(_WRITE, changed)
