"""A customer's events as the numbers that scorers work on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.inputs.products import ProductIndex
from pickwise.cf_fallback.store.records import Event

_VIEW, _DISLIKED = 0.3, 0.15  # strengths, against 1 for a purchase: even these show what a person looks at
_LIKED = 0.75  # of the way up the rating scale
_LATEST = 400  # products of one customer that count


@dataclass(frozen=True, eq=False)
class Profile:
    user: str | None
    products: Array  # each once
    strengths: Array  # see `strength`
    ages: Array  # how many of the customer's products came later
    ratings: Array  # NaN where there is none
    owned: Array  # all that was bought, chosen or rated
    answers: Mapping[str, Any]

    def weights(self, fade_after: float | None) -> Array:
        """Return the strengths, faded with age: a product counts half once `fade_after` others have followed it."""
        return self.strengths if fade_after is None else self.strengths / (1 + self.ages / fade_after)


def liked_threshold(events: Sequence[Event]) -> float:
    ratings = [event.rating for event in events if event.rating is not None] or [0.0]
    return min(ratings) + _LIKED * (max(ratings) - min(ratings))


def strength(event: Event, liked: float) -> float:
    """Return how much an event says for its product. `liked` is the lowest rating that counts in full."""
    if event.rating is not None:
        return 1.0 if event.rating >= liked else _DISLIKED
    return _VIEW if event.event == "view" else 1.0


def profile_of(
    index: ProductIndex, user: str | None, events: Sequence[Event], answers: Mapping[str, Any], liked: float
) -> Profile:
    """Take each product's latest event, except that a view never replaces a stronger kind."""
    latest: dict[int, Event] = {}
    for event, number in zip(events, map(index.number_of, [event.product for event in events]), strict=True):
        if number is None:
            continue
        if number in latest:
            if event.event == "view" and latest[number].event != "view":
                continue
            del latest[number]
        latest[number] = event
    owned = np.array([number for number, event in latest.items() if event.event != "view"], np.int64)
    recent = list(latest.values())[-_LATEST:]
    times = [event.time for event in recent]
    ranks: Array = np.arange(len(recent), dtype=np.float32)
    if None not in times:  # the products of one basket share an age
        moments = np.array(times, float)
        ranks = (moments.searchsorted(moments) + moments.searchsorted(moments, "right") - 1).astype(np.float32) / 2
    strengths = np.array([strength(event, liked) for event in recent], np.float32)
    ratings = np.array([np.nan if event.rating is None else event.rating for event in recent], float)
    products = np.array(list(latest)[-_LATEST:], np.int64)
    return Profile(user, products, strengths, len(recent) - 1 - ranks, ratings, owned, answers)
