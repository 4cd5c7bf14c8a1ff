"""A trained blend, bound to today's catalog."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.blend import FULL_CREDIT, Blender, Member, with_credit
from pickwise.cf_fallback.customer import Customer, Group, Reason
from pickwise.cf_fallback.profile import Profile, profile_of
from pickwise.cf_fallback.ratings import RATINGS, RatingPredictor, latest_ratings
from pickwise.cf_fallback.scorers.content import resemblance
from pickwise.cf_fallback.scorers.protocol import Fitted
from pickwise.cf_fallback.space import Space
from pickwise.cf_fallback.store.records import StoredModel
from pickwise.errors import AuthorError
from pickwise.knowledge_base.model import KnowledgeBase

FORMAT = 1
COMPANIONS = "companions"  # a short table of what goes with what, kept for reasons and `similar` whatever the blend
PRIORS = "priors"  # for each group, what the products start from
_RECALLED = 3000
_CACHE_BYTES = 64_000_000


def pack(description: dict[str, Any], scorers: dict[str, Fitted]) -> StoredModel:
    arrays = {f"{name}/{key}": array for name, fitted in scorers.items() for key, array in fitted.arrays.items()}
    kinds = {name: {"kind": fitted.kind, "settings": fitted.settings} for name, fitted in scorers.items()}
    return StoredModel({"format": FORMAT, **description, "scorers": kinds}, arrays)


def unpack(stored: StoredModel, name: str) -> Fitted:
    arrays = {key.partition("/")[2]: array for key, array in stored.arrays.items() if key.partition("/")[0] == name}
    return Fitted(**stored.description["scorers"][name], arrays=arrays)


class _Asked:
    """A customer as a key: the events by identity, which is what the memory promises, and the answers by value."""

    def __init__(self, customer: Customer, with_answers: bool) -> None:
        self.customer = customer
        answers = json.dumps(customer.answers, sort_keys=True) if with_answers and customer.answers else ""
        self._key = customer.user, id(customer.events) if customer.events else 0, answers

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Asked) and self._key == other._key


class _Scored:
    def __init__(self, profile: Profile, owned: Array, scores: Array, parts: Array, blender: Blender) -> None:
        self.profile, self.owned, self.scores, self.blender = profile, owned, scores, blender
        self.parts = (parts * (255 / (parts.max(initial=0) or 1))).astype(np.uint8)  # enough to choose a reason by
        self.recalled: Array | None = None
        self.has = set(owned.tolist())
        self.reasons: dict[int, Reason | None] = {}


class Model:
    def __init__(self, stored: StoredModel, kb: KnowledgeBase, space: Space | None = None) -> None:
        self.stored, about = stored, stored.description
        if about.get("format") != FORMAT:
            raise AuthorError(
                "The stored model was trained by a later pickwise. Upgrade, or run `pickwise train` again."
            )
        self.space = space or Space(
            kb, about["products"], {each: at for at, each in enumerate(kb.products.catalog.all_ids())}
        )
        self.events: int = about["events"]
        fitted = {name: unpack(stored, name) for name in about["scorers"]}
        self._blenders = {
            group: Blender(list(map(Member._make, members)), fitted, fitted[PRIORS].arrays[group], self.space)
            for group, members in about["blends"].items()
        }
        # A product that was on offer and went unsold has that against it. One added since has not.
        self._credit = np.full(self.space.size, FULL_CREDIT, np.float32)
        unsold = (self.space.number_of(product) for product in about["unsold"])
        self._credit[[number for number in unsold if number is not None]] = about["credit"]
        self._companions = fitted[COMPANIONS].arrays
        self._ratings = RatingPredictor(fitted[RATINGS]) if RATINGS in fitted else None
        self._uses_answers = {
            group: any(fitted[name].kind == "answers" for name, _, _ in members)
            for group, members in about["blends"].items()
        }
        size = (4 + max(map(len, about["blends"].values()))) * self.space.size + 20_000
        self._cached = lru_cache(max(8, min(4096, _CACHE_BYTES // size)))(self._score_all)
        self._latest: tuple[Customer, _Scored] | None = None

    def is_better(self, group: Group) -> bool:
        return bool(self.stored.description["verdicts"].get(group) == "better")

    def profile(self, customer: Customer) -> Profile:
        return profile_of(
            self.space, customer.user, customer.events, customer.answers, self.stored.description["liked"]
        )

    def owned(self, customer: Customer) -> Array:
        return self._scored(customer).owned

    def recall(self, customer: Customer) -> Array:
        scored = self._scored(customer)
        if scored.recalled is None:
            best = scored.scores[:-1].argpartition(-min(_RECALLED, self.space.size))[-_RECALLED:]
            positions = self.space.positions[best]
            scored.recalled = positions[positions >= 0].astype(np.int32)
        return scored.recalled

    def score(self, customer: Customer, products: Array) -> Array:
        return self._scored(customer).scores.take(self.space.numbers.take(products)).astype(float)

    def reasons(self, customer: Customer, products: Sequence[int]) -> list[Reason | None]:
        scored = self._scored(customer)
        if missing := [product for product in products if product not in scored.reasons]:
            numbers = self.space.numbers.take(missing)
            for product, number, companion in zip(
                missing, numbers.tolist(), self._owned_companions(scored.profile, numbers), strict=True
            ):
                scored.reasons[product] = self._reason(scored, number, companion)
        return [scored.reasons[product] for product in products]

    def likeness(self, product: int, others: Array) -> Array | None:
        number = self.space.numbers[product]
        if number >= self.space.trained or not (best := self._companions["strengths"][number, 0]) > 0:
            return None
        scores = np.bincount(
            self._companions["others"][number], self._companions["strengths"][number] / best, self.space.size + 1
        )
        return scores.take(self.space.numbers.take(others))

    def rating(self, customer: Customer, product: str) -> float | None:
        """None if the model was trained without ratings."""
        if self._ratings is None:
            return None
        given = latest_ratings(customer.events)
        numbers = [self.space.size if at is None else at for at in map(self.space.number_of, [*given, product])]
        rated, wanted = np.split(np.array(numbers), [-1])
        return float(self._ratings.predict(rated, np.array(list(given.values()), float), wanted)[0])

    def _scored(self, customer: Customer) -> _Scored:
        latest = self._latest
        if latest is None or latest[0] is not customer:
            scored = self._cached(_Asked(customer, self._uses_answers["known"])) if customer.events else None
            if scored is None or not len(scored.profile.products):
                scored = self._cached(_Asked(customer, self._uses_answers["anonymous"]))
            latest = self._latest = customer, scored
        return latest[1]

    def _score_all(self, asked: _Asked) -> _Scored:
        profile, space = self.profile(asked.customer), self.space
        blender = self._blenders["known" if len(profile.products) else "anonymous"]
        total, parts = blender.summed(profile)
        total = np.append(with_credit(total, profile, space, self._credit), np.float32(0))  # for all outside the space
        total -= total.min()
        total /= total.max() or 1
        owned = space.positions[profile.owned]
        return _Scored(profile, owned[owned >= 0], total, parts, blender)

    def _owned_companions(self, profile: Profile, numbers: Array) -> list[int | None]:
        """For each product, the customer's own that it most often goes with."""
        is_own = np.zeros(self.space.size, bool)
        is_own[profile.products[profile.strengths == 1]] = True
        rows = np.minimum(numbers, self.space.trained - 1)
        others = self._companions["others"][rows]
        hits = is_own[others] & (self._companions["strengths"][rows] > 0) & (numbers == rows)[:, None]
        firsts = others[np.arange(len(rows)), hits.argmax(axis=1)].tolist()
        return [first if is_hit else None for first, is_hit in zip(firsts, hits.any(axis=1).tolist(), strict=True)]

    def _reason(self, scored: _Scored, number: int, companion: int | None) -> Reason | None:
        """None only where history says nothing of the product, and utility has placed it."""
        profile = scored.profile
        if companion is not None:
            reason: Reason | None = Reason("bought_with", companion)
        elif number == self.space.size or not scored.blender.scorers:
            return None
        elif number >= self.space.trained:
            reason = resemblance(self.space.features.both, profile, number) if len(profile.products) else None
        else:
            order = np.argsort(-scored.blender.weights * scored.parts[:, number], kind="stable")
            reason = next(filter(None, (scored.blender.scorers[at].reason(profile, number) for at in order)), None)
        return reason and self._truthful(reason, scored)

    def _truthful(self, reason: Reason, scored: _Scored) -> Reason:
        if reason.product is not None:
            position = self.space.positions.item(reason.product)
            if position in scored.has:
                return Reason(reason.kind, position)
            reason = Reason("for_you")  # "your" would be wrong for what was only viewed, and what is gone has no name
        if reason.kind in ("for_you", "similar_customers") and not self.stored.description["is_personal"]:
            return Reason("your_history" if scored.has else "viewed")
        return reason
