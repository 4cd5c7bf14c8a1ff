"""A stretch of history, in the forms that fitting needs."""

from collections.abc import Mapping
from functools import cached_property
from itertools import repeat

import numpy as np
from scipy import sparse

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.inputs.event_table import EventTable
from pickwise.cf_fallback.scorers.inputs.matrices import Matrix
from pickwise.cf_fallback.scorers.inputs.products import ProductIndex
from pickwise.cf_fallback.scorers.inputs.profile import strength
from pickwise.cf_fallback.store.records import Conversation
from pickwise.knowledge_base.model import KnowledgeBase


def strays_among(count: int) -> int:
    """Return how many of so many events are too few to decide what kind of history it is."""
    return min(count // 100, 30)


def strengths_of(events: EventTable, liked: float) -> Array:
    return np.fromiter(map(strength, events.events, repeat(liked)), np.float32)


class Dataset:
    def __init__(
        self,
        kb: KnowledgeBase,
        events: EventTable,
        conversations: Mapping[str, Conversation],
        liked: float,
        position_of: dict[str, int],
    ) -> None:
        """`events` come oldest first. `products`, `shoppers` and the other arrays have an entry for each event."""
        self.kb, self.events, self.conversations, self.liked = kb, events, conversations, liked
        self.ids, self.products = events.products.in_use()
        self.shopper_ids, self.shoppers = events.shoppers.in_use()
        self.strengths = strengths_of(events, liked)
        self.ratings, self.times = events.ratings, events.times
        self.size = len(self.ids)  # of products that have events
        self.index = ProductIndex(kb, self.ids, position_of)

    @cached_property
    def strongest_events(self) -> Array:
        """The index of each shopper's strongest event for each product, and the latest among equals."""
        pairs = self.shoppers.astype(np.int64) * self.size + self.products
        order = np.lexsort((self.strengths, pairs))
        return np.asarray(order[np.append(np.diff(pairs[order]) != 0, True)])

    def by_shopper(self, values: Array) -> Matrix:
        """Return a matrix of shoppers by products, from a value for each event. NaN leaves an event out."""
        kept = self.strongest_events[~np.isnan(values[self.strongest_events])]
        where = self.shoppers[kept].astype(np.int32), self.products[kept].astype(np.int32)
        return sparse.csr_array((values[kept].astype(np.float32), where), (len(self.shopper_ids), self.size))

    @cached_property
    def matrix(self) -> Matrix:
        return self.by_shopper(self.strengths)

    @cached_property
    def centred(self) -> Matrix:
        """The matrix of ratings, less each shopper's mean."""
        is_rated = ~np.isnan(self.ratings)
        raters, size = self.shoppers[is_rated], len(self.shopper_ids)
        sums, counts = np.bincount(raters, self.ratings[is_rated], size), np.bincount(raters, minlength=size)
        return self.by_shopper(self.ratings - (sums / np.maximum(counts, 1))[self.shoppers])

    @cached_property
    def baskets(self) -> Matrix | None:
        """Baskets by products. Without named ones, what a shopper took at one moment is a basket."""
        moments = np.unique(self.times, return_inverse=True)[1]
        keys = self.events.baskets_or(moments * len(self.shopper_ids) + self.shoppers)
        names, baskets = np.unique(keys, return_inverse=True)
        if len(names) > 0.8 * len(keys):  # most would hold a single product
            return None
        matrix = sparse.csr_array((self.strengths, (baskets.astype(np.int32), self.products)), (len(names), self.size))
        matrix.data = np.minimum(matrix.data, 1)
        return matrix

    def commonest(self, count: int = 20_000, at_least: int = 2) -> Array:
        """Return, in ascending order, the products with most shoppers. The rest have too few events to learn from."""
        shoppers = np.bincount(self.matrix.indices, minlength=self.size)
        products = np.argsort(-shoppers, kind="stable")[:count]
        return np.sort(products[shoppers[products] >= at_least])

    def freshness(self, half_life: float | None) -> Array:
        """Return a weight for each event, which halves over `half_life`, a share of the history's time span."""
        if half_life is None or np.isnan(self.times).all():
            return np.ones(len(self.times), np.float32)
        times = np.sort(self.times[~np.isnan(self.times)])
        # If the very last event set the end, one choice today would outweigh all of an older, imported history.
        start, end = np.quantile(times, 0.01), times[-1 - strays_among(len(times))]
        ages = np.maximum(end - np.nan_to_num(self.times, nan=start), 0)
        return np.asarray(0.5 ** (ages / (half_life * (end - start) or 1)), np.float32)
