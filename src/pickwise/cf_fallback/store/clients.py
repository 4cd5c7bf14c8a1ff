"""What callers without a token may add to the history, and how they are told apart without storing an address."""

import hmac
import re
import secrets
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, bindparam, select

from pickwise.cf_fallback.store import tables
from pickwise.cf_fallback.store.records import Caller, Conversation, Event, WaitingTurn, choice_in, day_of

MAX_CHOICES = 3  # in one anonymous conversation
_TAG_DIGITS = 6  # so few that, even with the day's secret, 256 IPv4 addresses fit each tag
_REMEMBERED = 50_000  # clients
# The ids that the dialog gives out cannot be guessed. Any other may be one that an import or an event will name.
_ISSUED = re.compile(r"[0-9a-f]{24}")
_events, _conversations, _secrets = tables.events.c, tables.conversations.c, tables.secrets.c
# Built once, as that takes longer than running them for a small batch.
_IDS: Any = bindparam("ids", expanding=True)
_STORED = select(_conversations.id, _conversations.client, _conversations.user).where(_conversations.id.in_(_IDS))
_OF_CLIENTS = select(_conversations.client).where(_conversations.client.in_(bindparam("tags", expanding=True)))
_CHOSEN = select(_events.conversation, _events.product).where(_events.event == "choose", _events.conversation.in_(_IDS))
_SECRET = select(_secrets.secret).where(_secrets.day == bindparam("day"))


class Allowances:
    """What each client has sent to this process today. It keeps a flood out of the writer's queue."""

    def __init__(self) -> None:
        self._day = 0
        self._choices: dict[int, dict[str, tuple[str, ...]]] = {}  # by the address's hash, and then by conversation

    def trim(self, turn: WaitingTurn, caller: Caller) -> WaitingTurn | None:
        """Return the turn without surplus choices, or None if its conversation is one too many."""
        if (today := day_of(turn.time)) != self._day or len(self._choices) > _REMEMBERED:
            self._day, self._choices = today, {}
        own = self._choices.setdefault(hash(caller.address), {})
        if turn.conversation.id not in own and len(own) >= caller.daily_limit:
            return None
        turn = _with_few_choices(turn, chosen := set(own.get(turn.conversation.id, ())))
        own[turn.conversation.id] = tuple(chosen)  # most are empty, and an empty set would take 200 bytes
        return turn


class Admission:
    """Decides which turns of a batch are stored, by what the store holds. The caller holds other writers off."""

    def __init__(self, connection: Connection, turns: Sequence[WaitingTurn]) -> None:
        self._turns, today = turns, day_of(time.time())
        secret = _secret_of(connection, today)
        sent = [(turn.conversation.id, turn.caller.address) for turn in turns if turn.caller]
        self._tags = {address: _tag(today, secret, address) for _, address in sent}
        ids = [each for name, address in sent for each in (name, _own_id(name, self._tags[address]))]
        stored = connection.execute(_STORED, {"ids": ids}).all()
        self._client_of = {name: client for name, client, _ in stored}
        self._with_user = {name for name, _, user in stored if user is not None}
        self._counts = Counter(connection.scalars(_OF_CLIENTS, {"tags": list(self._tags.values())}))
        self._chosen: dict[str, set[str]] = defaultdict(set)
        for name, product in connection.execute(_CHOSEN, {"ids": ids}):
            self._chosen[name].add(product)

    def turns(self) -> Iterator[WaitingTurn]:
        """Yield the turns to store. Anonymous ones get their client's tag."""
        for turn in sorted(self._turns, key=lambda turn: turn.started):
            name = turn.conversation.id
            if turn.caller is None:
                self._client_of.setdefault(name, None)
                if turn.conversation.user is not None:
                    self._with_user.add(name)
                yield turn
            elif name not in self._with_user and (own := self._place(turn.conversation, turn.caller)):
                choices = tuple(choice_in(own, each.product, each.time) for each in turn.choices)
                yield _with_few_choices(turn._replace(conversation=own, choices=choices), self._chosen[own.id])

    def _place(self, conversation: Conversation, caller: Caller) -> Conversation | None:
        """Return the conversation under an id that is this client's, or None if the client has too many."""
        name, tag, continues = conversation.id, self._tags[caller.address], None
        if not _ISSUED.fullmatch(name):
            name = _own_id(name, tag)
        elif self._client_of.get(name, tag) != tag:  # the visitor's address has changed, or the id is another's
            name, continues = _own_id(name, tag), name
        if name not in self._client_of:
            if self._counts[tag] >= caller.daily_limit:
                return None
            self._counts[tag] += 1
            self._client_of[name] = tag
        return replace(conversation, id=name, client=tag, continues=continues)


def one_choice_per_client(conversations: Sequence[Conversation], events: Sequence[Event]) -> list[Event]:
    """Keep only the last of each client's choices. What the shop itself recorded is all kept."""
    client_of = {each.id: each.client for each in conversations if each.client and each.user is None}
    if not client_of:
        return list(events)

    def client(event: Event) -> str | None:
        return client_of.get(event.conversation or "") if event.event == "choose" and event.user is None else None

    last = {tag: event for event in events if (tag := client(event))}
    return [event for event in events if last.get(client(event) or "", event) is event]


def _with_few_choices(turn: WaitingTurn, chosen: set[str]) -> WaitingTurn:
    """Add the turn's choices to `chosen` while there is room, and drop the rest."""
    for event in turn.choices:
        if len(chosen) < MAX_CHOICES:
            chosen.add(event.product)
    return turn._replace(choices=tuple(event for event in turn.choices if event.product in chosen))


def _secret_of(connection: Connection, day: int) -> bytes:
    secret: bytes | None = connection.scalar(_SECRET, {"day": day})
    if secret is None:
        connection.execute(tables.secrets.insert(), {"day": day, "secret": (secret := secrets.token_bytes(32))})
    return secret


def _tag(day: int, secret: bytes, address: str) -> str:
    return f"{day}-{hmac.digest(secret, ascii(address).encode(), 'sha256').hex()[:_TAG_DIGITS]}"


def _own_id(name: str, tag: str) -> str:
    """Return an id for this client's copy of a conversation. No caller can forge it, as a state's id has no point."""
    return f"{name}.{tag}"
