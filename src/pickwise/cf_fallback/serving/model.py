"""A stored model, bound to today's catalog. It is the `Ranker` that the recommender uses."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.base import Fitted, Reason
from pickwise.cf_fallback.scorers.content import resemblance
from pickwise.cf_fallback.scorers.inputs.products import ProductIndex, catalog_positions
from pickwise.cf_fallback.scorers.inputs.profile import Profile, profile_of
from pickwise.cf_fallback.scorers.ratings import RatingPredictor
from pickwise.cf_fallback.serving import Customer, Group
from pickwise.cf_fallback.serving.blend import FULL_CREDIT, BlendScorer, Member, with_credit
from pickwise.cf_fallback.store.records import StoredModel
from pickwise.errors import AuthorError
from pickwise.knowledge_base.model import KnowledgeBase

FORMAT = 1
# These are stored beside the scorers, in the same form.
RATINGS = "ratings"
COMPANIONS = "companions"  # what is bought with what, for reasons and `similar`
PRIORS = "priors"  # for each group, the score that each product starts from
_RECALLED = 3000
_CACHE_BYTES = 64_000_000


def pack(description: dict[str, Any], scorers: dict[str, Fitted]) -> StoredModel:
    arrays = {f"{name}/{key}": array for name, fitted in scorers.items() for key, array in fitted.arrays.items()}
    settings = {name: {"settings": fitted.settings} for name, fitted in scorers.items()}
    return StoredModel({"format": FORMAT, **description, "scorers": settings}, arrays)


def _unpack(stored: StoredModel, name: str) -> Fitted:
    arrays = {key.partition("/")[2]: array for key, array in stored.arrays.items() if key.partition("/")[0] == name}
    return Fitted(stored.description["scorers"][name]["settings"], arrays)


@dataclass(frozen=True)
class _CacheKey:
    user: str | None
    events: int  # the sequence's id(), which is safe because `customer` keeps the sequence alive
    answers: str
    customer: Customer = field(compare=False)


@dataclass
class _Scored:
    """One customer's scores, with what later turns would otherwise work out again."""

    profile: Profile
    owned: Array  # as catalog positions
    scores: Array
    blend: BlendScorer
    parts: Array  # each member's scores as bytes, which is enough to choose a reason by
    recalled: Array | None = None
    reasons: dict[int, Reason | None] = field(default_factory=dict)


class TrainedModel:
    def __init__(self, stored: StoredModel, kb: KnowledgeBase, index: ProductIndex | None = None) -> None:
        about = self._about = stored.description
        if about.get("format") != FORMAT:
            raise AuthorError(
                "The stored model was trained by a later pickwise. Upgrade, or run `pickwise train` again."
            )
        self.index = index or ProductIndex(kb, about["products"], catalog_positions(kb))
        self.events: int = about["events"]
        fitted = {name: _unpack(stored, name) for name in about["scorers"]}
        self._blends = {
            group: BlendScorer(list(map(Member._make, members)), fitted, fitted[PRIORS].arrays[group], self.index)
            for group, members in about["blends"].items()
        }
        # A product that was on offer and went unsold has that against it. One added since has not.
        self._credit = np.full(self.index.size, FULL_CREDIT, np.float32)
        unsold = (self.index.number_of(product) for product in about["unsold"])
        self._credit[[number for number in unsold if number is not None]] = about["credit"]
        self._companions = fitted[COMPANIONS].arrays
        self._ratings = RatingPredictor(fitted[RATINGS]) if RATINGS in fitted else None
        entry_bytes = (4 + max(map(len, about["blends"].values()))) * self.index.size + 20_000
        self._cached = lru_cache(max(8, min(4096, _CACHE_BYTES // entry_bytes)))(self._score_all)

    def is_better(self, group: Group) -> bool:
        return bool(self._about["verdicts"].get(group) == "better")

    def owned(self, customer: Customer) -> Array:
        return self._scored(customer).owned

    def recall(self, customer: Customer) -> Array:
        scored = self._scored(customer)
        if scored.recalled is None:
            best = scored.scores[:-1].argpartition(-min(_RECALLED, self.index.size))[-_RECALLED:]
            positions = self.index.positions[best]
            scored.recalled = positions[positions >= 0].astype(np.int32)
        return scored.recalled

    def score(self, customer: Customer, products: Array) -> Array:
        return self._scored(customer).scores.take(self.index.numbers.take(products)).astype(float)

    def reasons(self, customer: Customer, products: Sequence[int]) -> list[Reason | None]:
        scored = self._scored(customer)
        if missing := [product for product in products if product not in scored.reasons]:
            numbers = self.index.numbers.take(missing)
            companions = self._owned_companions(scored.profile, numbers)
            for product, number, companion in zip(missing, numbers.tolist(), companions, strict=True):
                scored.reasons[product] = self._reason(scored, number, companion)
        return [scored.reasons[product] for product in products]

    def likeness(self, product: int, others: Array) -> Array | None:
        number = self.index.numbers[product]
        if number >= self.index.trained or not (best := self._companions["strengths"][number, 0]) > 0:
            return None
        companions, strengths = self._companions["others"][number], self._companions["strengths"][number]
        scores = np.bincount(companions, strengths / best, self.index.size + 1)
        return scores.take(self.index.numbers.take(others))

    def rating(self, customer: Customer, product: str) -> float | None:
        """Predict a rating, or return None if the model was trained without ratings."""
        if self._ratings is None:
            return None
        given = {event.product: event.rating for event in customer.events if event.rating is not None}
        numbers = [self.index.size if at is None else at for at in map(self.index.number_of, [*given, product])]
        rated, wanted = np.split(np.array(numbers), [-1])
        return float(self._ratings.predict(rated, np.array(list(given.values()), float), wanted)[0])

    def _scored(self, customer: Customer) -> _Scored:
        if customer.events and len((scored := self._scored_as("known", customer)).profile.products):
            return scored
        return self._scored_as("anonymous", customer)

    def _scored_as(self, group: Group, customer: Customer) -> _Scored:
        # Where no scorer reads the answers, all turns of a conversation share one entry.
        answers = repr(sorted(customer.answers.items())) if self._blends[group].uses_answers else ""
        return self._cached(_CacheKey(customer.user, id(customer.events) if customer.events else 0, answers, customer))

    def _score_all(self, key: _CacheKey) -> _Scored:
        customer, index = key.customer, self.index
        profile = profile_of(index, customer.user, customer.events, customer.answers, self._about["liked"])
        blend = self._blends["known" if len(profile.products) else "anonymous"]
        total, parts = blend.score(profile)
        total = np.append(with_credit(total, profile, index, self._credit), np.float32(0))  # for all outside the index
        total -= total.min()
        total /= total.max() or 1
        owned = index.positions[profile.owned]
        parts = (parts * (255 / (parts.max(initial=0) or 1))).astype(np.uint8)
        return _Scored(profile, owned[owned >= 0], total, blend, parts)

    def _owned_companions(self, profile: Profile, numbers: Array) -> list[int | None]:
        """Return, for each product, the customer's own that it most often goes with."""
        is_own = np.zeros(self.index.size, bool)
        is_own[profile.products[profile.strengths == 1]] = True
        rows = np.minimum(numbers, self.index.trained - 1)
        others = self._companions["others"][rows]
        hits = is_own[others] & (self._companions["strengths"][rows] > 0) & (numbers == rows)[:, None]
        firsts = others[np.arange(len(rows)), hits.argmax(axis=1)].tolist()
        return [first if is_hit else None for first, is_hit in zip(firsts, hits.any(axis=1).tolist(), strict=True)]

    def _reason(self, scored: _Scored, number: int, companion: int | None) -> Reason | None:
        """Return None only where history says nothing of the product, so that utility has placed it."""
        profile = scored.profile
        if companion is not None:
            reason: Reason | None = Reason("bought_with", companion)
        elif number == self.index.size or not scored.blend.scorers:
            return None
        elif number >= self.index.trained:
            reason = resemblance(self.index.features.both, profile, number) if len(profile.products) else None
        else:
            order = np.argsort(-scored.blend.weights * scored.parts[:, number], kind="stable")
            reason = next(filter(None, (scored.blend.scorers[at].reason(profile, number) for at in order)), None)
        return reason and self._truthful(reason, scored)

    def _truthful(self, reason: Reason, scored: _Scored) -> Reason:
        """Turn the reason's product into a catalog position, and weaken a claim that the evidence does not bear."""
        if reason.product is not None:
            position = self.index.positions.item(reason.product)
            if position in scored.owned:
                return Reason(reason.kind, position)
            reason = Reason("for_you")  # "your" would be wrong for what was only viewed, and what is gone has no name
        if reason.kind in ("for_you", "similar_customers") and not self._about["is_personal"]:
            return Reason("your_history" if len(scored.owned) else "viewed")
        return reason
