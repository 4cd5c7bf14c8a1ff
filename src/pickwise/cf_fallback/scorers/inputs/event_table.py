"""Events as columns of numbers, so that a long history is read once and then cut and counted as arrays."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from operator import attrgetter

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.store.records import Event


def shopper_of(event: Event, fallback: int) -> str:
    """Return who is behind an event: "u" and the user, or else its conversation, its basket or the event alone."""
    if event.user is not None:
        return f"u{event.user}"
    return f"c{event.conversation}" if event.conversation else f"b{event.basket}" if event.basket else f"e{fallback}"


@dataclass(frozen=True, eq=False)
class Names:
    """A column of names, as each one's index among the distinct ones. -1 stands for no name."""

    distinct: Array
    codes: Array

    @classmethod
    def of(cls, names: Iterable[str | None]) -> "Names":
        numbers: dict[str | None, int] = defaultdict(count().__next__, {None: -1, "": -1})
        codes = np.fromiter(map(numbers.__getitem__, names), np.int32)
        return cls(np.array(list(numbers)[2:], object), codes)

    def __getitem__(self, kept: Array) -> "Names":
        return replace(self, codes=self.codes[kept])

    def among(self, names: Iterable[str]) -> Array:
        """Return whether each row has one of these names."""
        is_named = np.fromiter(map(set(names).__contains__, self.distinct), bool)
        return np.asarray(np.append(is_named, False)[self.codes])

    def in_use(self) -> tuple[list[str], Array]:
        """Return the names that occur, in the order of their first rows, and each row's index among them."""
        used, codes = renumbered(self.codes)
        return self.distinct[used].tolist(), codes


@dataclass(frozen=True, eq=False)
class EventTable:
    events: Array  # the records themselves
    products: Names
    shoppers: Names  # see `shopper_of`
    baskets: Names
    conversations: Names
    times: Array  # NaN where there is none, as in `ratings`
    ratings: Array
    is_view: Array

    @classmethod
    def of(cls, events: Sequence[Event]) -> "EventTable":
        products, baskets, conversations = (
            Names.of(map(attrgetter(field), events)) for field in ("product", "basket", "conversation")
        )
        times, ratings = (np.fromiter(map(attrgetter(field), events), float) for field in ("time", "rating"))
        shoppers = Names.of(map(shopper_of, events, count()))
        is_view = np.fromiter((event.event == "view" for event in events), bool)
        return cls(np.fromiter(events, object), products, shoppers, baskets, conversations, times, ratings, is_view)

    def __len__(self) -> int:
        return len(self.events)

    def __getitem__(self, kept: Array) -> "EventTable":
        return EventTable(**{name: column[kept] for name, column in vars(self).items()})

    def baskets_or(self, others: Array) -> Array:
        """Return a number for each event's basket. Outside baskets, events share one if they agree in `others`."""
        return np.where(self.baskets.codes >= 0, self.baskets.codes, len(self.baskets.distinct) + others)


def first_rows(codes: Array) -> Array:
    """Return the first row that has each code, or the number of rows for a code that none has."""
    firsts = np.full(codes.max(initial=-1) + 1, len(codes))
    np.minimum.at(firsts, codes, np.arange(len(codes)))
    return firsts


def renumbered(codes: Array) -> tuple[Array, Array]:
    """Return the codes that occur, in the order of their first rows, and each row's index among them."""
    firsts = first_rows(codes)
    used = codes[np.sort(firsts[firsts < len(codes)])]
    numbers = np.zeros(len(firsts), np.int32)
    numbers[used] = np.arange(len(used))
    return used, numbers[codes]
