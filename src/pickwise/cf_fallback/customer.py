"""What scorers are told, and what they tell. Products are places in today's catalog, from 0."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.store.records import Event

Group: TypeAlias = Literal["known", "anonymous"]


class Reason(NamedTuple):
    kind: Literal[
        "bought_with", "follows", "resembles",
        "similar_customers", "similar_answers", "for_you", "your_history", "viewed", "popular",
    ]  # fmt: skip
    product: int | None = None  # the customer's own, for the first three kinds


@dataclass(frozen=True, eq=False)
class Customer:
    user: str | None
    events: Sequence[Event]  # oldest first; the same object for as long as no event is added
    answers: Mapping[str, Any]  # in JSON form, without must answers


class Ranker(Protocol):
    """A trained blend, bound to today's catalog."""

    @property
    def events(self) -> int:
        """How many it was trained on."""

    def is_better(self, group: Group) -> bool:
        """Whether the backtest showed it to beat utility."""

    def owned(self, customer: Customer) -> Array:
        """What the customer has bought, chosen or rated."""

    def recall(self, customer: Customer) -> Array:
        """The few thousand products worth scoring when too many match to score them all."""

    def score(self, customer: Customer, products: Array) -> Array:
        """From 0 to 1."""

    def reasons(self, customer: Customer, products: Sequence[int]) -> list[Reason | None]: ...

    def likeness(self, product: int, others: Array) -> Array | None:
        """From 0 to 1; None for a product of which history says nothing."""
