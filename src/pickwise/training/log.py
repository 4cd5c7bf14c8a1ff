"""A stretch of history, in the forms that fitting needs."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.features import Matrix
from pickwise.cf_fallback.profile import strength
from pickwise.cf_fallback.space import Space
from pickwise.cf_fallback.store.records import Conversation, Event
from pickwise.knowledge_base.model import KnowledgeBase


def shopper_of(event: Event, fallback: int) -> str:
    """Events without a user still belong together through their conversation or basket."""
    if event.user is not None:
        return f"u{event.user}"
    return f"c{event.conversation}" if event.conversation else f"b{event.basket}" if event.basket else f"e{fallback}"


def strays_among(count: int) -> int:
    """Return how many of so many events are too few to decide what kind of history it is."""
    return min(count // 100, 30)


class Log:
    def __init__(
        self,
        kb: KnowledgeBase,
        events: Sequence[Event],
        conversations: Mapping[str, Conversation],
        liked: float,
        place_of: dict[str, int],
    ) -> None:
        """`events` come oldest first."""
        self.kb, self.events, self.conversations, self.liked = kb, events, conversations, liked
        self.ids, self.products = _numbered([event.product for event in events])
        self.names, self.shoppers = _numbered([shopper_of(event, at) for at, event in enumerate(events)])
        self.strengths = np.array([strength(event, liked) for event in events], np.float32)
        self.ratings = np.array([event.rating for event in events], float)
        self.times = np.array([event.time for event in events], float)
        self.size = len(self.ids)
        self.space = Space(kb, self.ids, place_of)

    @cached_property
    def latest(self) -> Array:
        """For each shopper and product, the strongest event and of those the latest."""
        pairs = self.shoppers.astype(np.int64) * self.size + self.products
        order = np.lexsort((self.strengths, pairs))
        places: Array = order[np.append(np.diff(pairs[order]) != 0, True)]
        return places

    def by_shopper(self, values: Array) -> Matrix:
        """Shoppers by products, from a value for each event; NaN leaves an event out."""
        kept = self.latest[~np.isnan(values[self.latest])]
        where = self.shoppers[kept].astype(np.int32), self.products[kept].astype(np.int32)
        return sparse.csr_array((values[kept].astype(np.float32), where), (len(self.names), self.size))

    @cached_property
    def matrix(self) -> Matrix:
        return self.by_shopper(self.strengths)

    @cached_property
    def centred(self) -> Matrix:
        """Ratings less each shopper's mean."""
        is_rated = ~np.isnan(self.ratings)
        sums, counts = (
            np.bincount(self.shoppers[is_rated], weights, len(self.names)) for weights in (self.ratings[is_rated], None)
        )
        return self.by_shopper(self.ratings - (sums / np.maximum(counts, 1))[self.shoppers])

    @cached_property
    def baskets(self) -> Matrix | None:
        """Baskets by products. Without named ones, what a shopper took at one moment is a basket."""
        keys = [
            event.basket or (shopper, event.time)
            for event, shopper in zip(self.events, self.shoppers.tolist(), strict=True)
        ]
        names, baskets = _numbered(keys)
        if len(names) > 0.8 * len(keys):
            return None
        matrix = sparse.csr_array((self.strengths, (baskets, self.products)), (len(names), self.size))
        matrix.data = np.minimum(matrix.data, 1)
        return matrix

    def freshness(self, half_life: float | None) -> Array:
        """A weight for each event, halving over that share of the history's time."""
        if half_life is None or np.isnan(self.times).all():
            return np.ones(len(self.times), np.float32)
        times = np.sort(self.times[~np.isnan(self.times)])
        # If the very last event set the end, one choice today would outweigh all of an older, imported history.
        start, end = np.quantile(times, 0.01), times[-1 - strays_among(len(times))]
        ages = np.maximum(end - np.nan_to_num(self.times, nan=start), 0)
        weights: Array = 0.5 ** (ages / (half_life * (end - start) or 1))
        return weights.astype(np.float32)


def _numbered(keys: Sequence[object]) -> tuple[list[str], Array]:
    numbers: dict[object, int] = {}
    codes = np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int32)
    return list(map(str, numbers)), codes
