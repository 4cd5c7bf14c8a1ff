"""What a running advisor needs of the history. Here, products are positions in today's catalog, from 0."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.store.records import Event

if TYPE_CHECKING:  # an advisor without history imports this module too, and must not wait for SciPy
    from pickwise.cf_fallback.scorers.base import Reason

Group: TypeAlias = Literal["known", "anonymous"]


@dataclass(frozen=True, eq=False)
class Customer:
    user: str | None
    events: Sequence[Event]  # oldest first; the same object for as long as no event is added
    answers: Mapping[str, Any]  # in JSON form, without must answers


class Ranker(Protocol):
    """What the recommender may ask of a trained model."""

    @property
    def events(self) -> int:
        """How many events the model was trained on."""

    def is_better(self, group: Group) -> bool:
        """Return whether the backtest showed the model to beat utility for this group."""

    def owned(self, customer: Customer) -> Array:
        """Return the products that the customer has bought, chosen or rated."""

    def recall(self, customer: Customer) -> Array:
        """Return the few thousand products worth scoring when too many match to score them all."""

    def score(self, customer: Customer, products: Array) -> Array:
        """Return a score from 0 to 1 for each product."""

    def reasons(self, customer: Customer, products: Sequence[int]) -> "list[Reason | None]": ...

    def likeness(self, product: int, others: Array) -> Array | None:
        """Return how much each of the others is bought with a product, from 0 to 1; None if history says nothing."""
