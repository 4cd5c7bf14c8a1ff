"""A trained blend, bound to today's catalog."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.customer import Customer, Group, Reason
from pickwise.cf_fallback.profile import Profile, profile_of
from pickwise.cf_fallback.scorers import serve
from pickwise.cf_fallback.scorers.content import resemblance
from pickwise.cf_fallback.scorers.protocol import Fitted, Scorer
from pickwise.cf_fallback.space import Space
from pickwise.errors import AuthorError
from pickwise.history.records import StoredModel
from pickwise.knowledge_base.model import KnowledgeBase

FORMAT = 1
COMPANIONS = "companions"  # a short table of what goes with what, kept for reasons and `similar` whatever the blend
_RECALLED = 3000
_CACHE_BYTES = 64_000_000
_NEW_DISCOUNT = 0.95


def pack(description: dict[str, Any], scorers: dict[str, Fitted]) -> StoredModel:
    arrays = {f"{name}/{key}": array for name, fitted in scorers.items() for key, array in fitted.arrays.items()}
    kinds = {name: {"kind": fitted.kind, "settings": fitted.settings} for name, fitted in scorers.items()}
    return StoredModel({"format": FORMAT, **description, "scorers": kinds}, arrays)


def unpack(stored: StoredModel, name: str) -> Fitted:
    arrays = {key.partition("/")[2]: array for key, array in stored.arrays.items() if key.partition("/")[0] == name}
    return Fitted(**stored.description["scorers"][name], arrays=arrays)


def levelled(scores: Array, profile: Profile) -> Array:
    """With the best product that the customer lacks at 1, so that scorers can be added."""
    levelled: Array = scores.astype(np.float32)
    held = levelled[profile.owned]
    levelled[profile.owned] = 0
    best = levelled.max(initial=0)
    levelled[profile.owned] = held
    levelled /= best if best > 1e-12 else 1
    return levelled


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
    def __init__(self, profile: Profile, owned: Array, scores: Array, leaders: Array, members: list[Scorer]) -> None:
        self.profile, self.owned, self.scores = profile, owned, scores
        self.leaders, self.members = leaders, members  # for each product, the member that adds most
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
        self._scorers = {
            name: serve(unpack(stored, name), self.space) for blend in about["blends"].values() for name in blend
        }
        self._companions = unpack(stored, COMPANIONS).arrays
        self._uses_answers = any(about["scorers"][name]["kind"] == "answers" for name in self._scorers)
        self._cached = lru_cache(max(8, min(4096, _CACHE_BYTES // (5 * self.space.size + 20_000))))(self._score_all)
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
        scores = self._scored(customer).scores[:-1]
        positions = self.space.positions[scores.argpartition(-min(_RECALLED, len(scores)))[-_RECALLED:]]
        recalled: Array = positions[positions >= 0]
        return recalled

    def score(self, customer: Customer, products: Array) -> Array:
        return self._scored(customer).scores.take(self.space.numbers.take(products)).astype(float)

    def reasons(self, customer: Customer, products: Sequence[int]) -> list[Reason | None]:
        scored = self._scored(customer)
        if missing := [product for product in products if product not in scored.reasons]:
            numbers = self.space.numbers.take(missing)
            for product, number, companion in zip(
                missing, numbers.tolist(), self._owned_companions(scored.profile, numbers), strict=True
            ):
                scored.reasons[product] = self._in_catalog(self._reason(scored, number, companion))
        return [scored.reasons[product] for product in products]

    def likeness(self, product: int, others: Array) -> Array | None:
        number = self.space.numbers[product]
        if number >= self.space.trained or not (best := self._companions["strengths"][number, 0]) > 0:
            return None
        scores = np.bincount(
            self._companions["others"][number], self._companions["strengths"][number] / best, self.space.size + 1
        )
        return scores.take(self.space.numbers.take(others))

    def _scored(self, customer: Customer) -> _Scored:
        latest = self._latest
        if latest is None or latest[0] is not customer:
            latest = self._latest = customer, self._cached(_Asked(customer, self._uses_answers))
        return latest[1]

    def _score_all(self, asked: _Asked) -> _Scored:
        profile, space = self.profile(asked.customer), self.space
        blend = self.stored.description["blends"]["known" if len(profile.products) else "anonymous"]
        members = [self._scorers[name] for name in blend]
        total, most = np.zeros(space.size + 1, np.float32), np.zeros(space.size, np.float32)
        leaders = np.zeros(space.size, np.uint8)
        for at, (member, weight) in enumerate(zip(members, blend.values(), strict=True)):
            part = levelled(member.score(profile), profile)
            part *= weight
            total[:-1] += part
            np.maximum(leaders, (part > most) * np.uint8(at), out=leaders)
            np.maximum(most, part, out=most)
        if len(profile.products) and len((relatives := space.relatives)[0]):
            # A new product gets what the trained ones most like it get.
            new = total[-1 - len(relatives[0]) : -1]
            np.maximum(new, _NEW_DISCOUNT * np.einsum("nk,nk->n", total.take(relatives[0]), relatives[1]), out=new)
        total -= total.min()
        total /= total.max() or 1
        owned = space.positions[profile.owned]
        return _Scored(profile, owned[owned >= 0], total, leaders, members)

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
        if companion is not None:
            return Reason("bought_with", companion)
        if number == self.space.size or not scored.members:
            return None
        if number >= self.space.trained:
            return (
                resemblance(self.space.features.both, scored.profile, number) if len(scored.profile.products) else None
            )
        reason = scored.members[scored.leaders[number]].reason(scored.profile, number)
        is_unproven = (
            reason and reason.kind in ("for_you", "similar_customers") and not self.stored.description["is_personal"]
        )
        return None if is_unproven else reason

    def _in_catalog(self, reason: Reason | None) -> Reason | None:
        if reason is None or reason.product is None:
            return reason
        position = self.space.positions.item(reason.product)
        return None if position < 0 else reason._replace(product=position)
