"""What the store holds. Times are seconds since 1970, in UTC."""

import datetime
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.store.journey import Journey, joined

Kind: TypeAlias = Literal["view", "choose", "purchase", "rating"]
KINDS: tuple[Kind, ...] = ("view", "choose", "purchase", "rating")
Arm: TypeAlias = Literal["control", "treatment"]
DAY = 86_400  # seconds
INTERNAL_FIELDS = ("client", "continues", "details", "has_answered")  # bookkeeping, which is not exported


class Event(NamedTuple):
    product: str
    event: Kind
    time: float | None = None
    user: str | None = None
    basket: str | None = None
    conversation: str | None = None
    rating: float | None = None
    key: str | None = None  # a second event with the same key is not stored


@dataclass(frozen=True)
class Conversation:
    id: str
    time: float | None = None  # of its start
    user: str | None = None
    # In JSON form, None for waived. Only what the person chose: no accepted default, and never a must answer.
    answers: dict[str, Any] = field(default_factory=dict)
    dead_end: dict[str, Any] | None = None  # the answers when nothing last fitted; a repair does not erase the wish
    dropped: list[str] = field(default_factory=list)  # at that dead end
    asking: str | None = None  # the question that was open after the latest turn
    shown: list[str] = field(default_factory=list)  # the latest list, by place; a turn has one only with a `ranker`
    ranker: Literal["utility", "history"] | None = None  # None until something is shown
    arm: Arm | None = None  # the holdout's choice, where the learned order would have been served
    knowledge_base: str | None = None  # the version of its rules; None for an imported conversation
    client: str | None = None  # stands for the address of a caller without a token, for one day
    continues: str | None = None  # the id under which another client began this conversation
    # Under must questions, the fields that could reveal their answers are kept only while no user is known.
    details: Literal["kept", "removed"] | None = None
    has_answered: bool = False  # at any turn, also where the answer itself may not be stored
    journey: Journey | None = None  # None where it was imported, removed, or stored before there were journeys

    def after(self, earlier: "Conversation") -> "Conversation":
        """Return this turn's record, completed with what only an earlier turn knew."""
        user, ranker, arm = self.user or earlier.user, self.ranker or earlier.ranker, earlier.arm or self.arm
        at_dead_end = earlier if self.dead_end is None else self
        shown = self.shown if self.ranker else earlier.shown
        kept: dict[str, Any] = {"dead_end": at_dead_end.dead_end, "dropped": at_dead_end.dropped, "shown": shown}
        kept |= {"time": earlier.time, "user": user, "ranker": ranker, "arm": arm}
        kept["has_answered"] = self.has_answered or earlier.has_answered
        kept["journey"] = joined(earlier.journey, self.journey)
        return Conversation(**vars(self) | kept)


class AuditRecord(NamedTuple):
    """Products that were shown as advice, and all that led to them. Its parts are JSON data."""

    time: float
    conversation: str | None
    user: str | None
    answers: dict[str, Any]
    computed: dict[str, Any]
    products: list[dict[str, Any]]
    rules: str  # with `catalog`, the version
    catalog: str
    details: dict[str, Any]


class Caller(NamedTuple):
    """A caller without a token. The address is never written to the store."""

    address: str
    daily_limit: int  # of new conversations


class WaitingTurn(NamedTuple):
    """One turn, or several of the same conversation and caller, that the store does not have yet."""

    conversation: Conversation
    time: float  # of the latest; turns may reach several servers, and be written out of order
    choices: tuple[Event, ...] = ()
    caller: Caller | None = None

    @property
    def started(self) -> float:
        return self.conversation.time or self.time

    def after(self, earlier: "WaitingTurn") -> "WaitingTurn":
        choices = earlier.choices
        choices += tuple(new for new in self.choices if all(new.key != old.key for old in earlier.choices))
        return WaitingTurn(self.conversation.after(earlier.conversation), self.time, choices, self.caller)


def choice_in(conversation: Conversation, product: str, time: float | None) -> Event:
    key = f"choose {conversation.id} {product}"  # a client that sends its last message again adds nothing
    return Event(product, "choose", time, conversation.user, conversation=conversation.id, key=key)


def from_iso(text: str) -> float:
    """Read ISO 8601. A time without a zone is taken as UTC."""
    moment = datetime.datetime.fromisoformat(text)
    return moment.replace(tzinfo=moment.tzinfo or datetime.UTC).timestamp()


def day_of(time: float) -> int:
    return int(time // DAY)


@dataclass(frozen=True)
class StoredModel:
    """A trained model as arrays and JSON. It is never a pickle, which could run code when it is read."""

    description: dict[str, Any]
    arrays: dict[str, Array]
