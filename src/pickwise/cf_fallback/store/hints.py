"""Keeps the fields that hint at must answers away from user ids, also where the user becomes known later."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, exists, or_, update

from pickwise.cf_fallback.store import tables

# These fields follow from all of a shopper's answers, so replaying the stored ones would reveal the must answers.
NO_HINTS: dict[str, Any] = {"shown": [], "dead_end": None, "dropped": [], "asking": None, "hints": "removed"}

_BATCH = 10_000  # ids in one statement
_events, _conversations, _related = tables.events.c, tables.conversations.c, tables.conversations.alias().c
_ids: Any = bindparam("ids", expanding=True)
_own_ids = [_conversations.id, _conversations.continues]
_REMOVE = (
    update(tables.conversations)
    .where(_conversations.id.in_(_ids) | _conversations.continues.in_(_ids), _conversations.hints.is_not(None))
    .where(
        or_(
            exists().where(_related.id.in_(_own_ids), _related.user.is_not(None)),
            exists().where(_events.conversation.in_(_own_ids), _events.user.is_not(None)),
        )
    )
    .values(NO_HINTS)
)


def remove_hints(connection: Connection, conversations: Sequence[str]) -> None:
    """Clear the hints of those among the conversations that now lead to a user."""
    for start in range(0, len(conversations), _BATCH):
        connection.execute(_REMOVE, {"ids": conversations[start : start + _BATCH]})
