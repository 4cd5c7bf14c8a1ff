"""What a shopper's weights may be, and what likes and critiques tell of them.

A *taste* is one weighting of the utility's dimensions. A fixed cloud of tastes lies around the author's weights, and
each lesson makes those likelier that would have led the shopper to it. Nothing is drawn at random, so the same lessons
always give the same pages.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.engine.index import Index
from pickwise.engine.utility import Utility
from pickwise.knowledge_base.model import Dimension, KnowledgeBase, Wish

_CLOUD = 1024
_TYPICAL = 128  # tastes that stand for the cloud when a page is picked
_QUANTILES = (np.arange(_TYPICAL) + 0.5) / _TYPICAL
# How keenly shoppers tell utilities apart, each with its share of likes. At 100, a lead of 0.01 is odds of e to 1.
_KEENNESS = {400.0: 0.7, 40.0: 0.3}
_SLIP = 0.03  # the share of likes that have nothing to do with the utility
_EXPLAINED = 0.01  # the chance of a like below which the weights do not account for it


class Like(NamedTuple):
    row: int
    others: tuple[int, ...]  # on its page


class Lessons(NamedTuple):
    likes: tuple[Like, ...] = ()
    wishes: tuple[Wish, ...] = ()  # from critiques and trade-offs


class Tastes:
    def __init__(self, kb: KnowledgeBase, index: Index, utility: Utility, lessons: Lessons) -> None:
        """`utility` has the weights from before any lesson. A private dimension keeps its share in every taste."""
        self._kb, self._index = kb, index
        self.shares = shares = _awakened(kb, utility.shares, lessons.wishes)
        self.names = sorted(filter(shares.get, shares), key=lambda name: kb.utility[name].private)
        self.parts = [utility.part(name) for name in self.names]
        self.free = sum(not kb.utility[name].private for name in self.names)  # how many of them a taste weighs
        self._centre = np.array(centre := [shares[name] for name in self.names])
        self._cloud, self._chances = _cloud_around(*centre[: self.free]), np.full(_CLOUD, 1 / _CLOUD)
        self.explains_latest = True  # whether some taste would have led to the latest like
        for wish in lessons.wishes if self.can_differ else ():
            self._learn(self._chance_of_wish(wish))
        for like in lessons.likes:
            chance = self._chance_of_like(like) if self.can_differ else np.zeros(_CLOUD)
            self.explains_latest = bool(like.others) and chance.max() > _EXPLAINED
            self._learn(chance * (1 - _SLIP) + _SLIP / (len(like.others) + 1))

    @property
    def can_differ(self) -> bool:
        return self.free > 1

    def weights(self) -> dict[str, float]:
        """Return the author's shares, each moved as far as the lessons have moved the cloud."""
        if not self.can_differ:
            return self.shares
        centre = self._centre[: self.free]
        moved = centre * (self._chances @ self._cloud) / self._cloud.mean(axis=0)
        return self.shares | dict(zip(self.names, (moved * centre.sum() / moved.sum()).tolist(), strict=False))

    def typical(self) -> Array:
        """Return a row of weights for each of some equally likely tastes, with a column for each of the `names`."""
        places = self._chances.cumsum().searchsorted(_QUANTILES)
        tastes = np.empty((_TYPICAL, len(self.names)), np.float32)
        tastes[:, : self.free] = self._cloud.take(places, 0) * self._centre[: self.free].sum()
        tastes[:, self.free :] = self._centre[self.free :]
        return tastes

    def _learn(self, chance: Array) -> None:
        self._chances *= chance
        self._chances /= self._chances.sum()

    def _chance_of_like(self, like: Like) -> Array:
        """Return for each taste how likely it is to pick that product from its page (a logit model)."""
        scores = self._index.table_of(self.parts[: self.free], [like.row, *like.others])
        leads = (scores[:, 1:] - scores[:, :1]).T @ self._cloud.T
        by_keenness = [share / (1 + np.exp(keenness * leads).sum(axis=0)) for keenness, share in _KEENNESS.items()]
        chance: Array = np.sum(by_keenness, axis=0)
        return chance

    def _chance_of_wish(self, wish: Wish) -> Array:
        """One asks for more of what weighs much, and gives up what weighs little."""
        ways = np.array([way_of(self._kb, self._kb.utility[name], wish) for name in self.names[: self.free]])
        relative = self._cloud / self._cloud.mean(axis=0)
        chance: Array = np.exp(-relative[:, ways < 0].mean(axis=1) / 2) if (ways < 0).any() else np.ones(_CLOUD)
        return chance * relative[:, ways > 0].mean(axis=1) if (ways > 0).any() else chance


def way_of(kb: KnowledgeBase, dimension: Dimension, wish: Wish) -> int:
    """Return 1 if a dimension rewards what is wished for, -1 if it rewards the opposite, and else 0."""
    attribute = kb.products.attributes[wish.attribute]
    ways = (each.better(attribute) for each in dimension.scorings if each.attribute == wish.attribute)
    return next((1 if way == wish.direction else -1 for way in ways if way), 0)


def _awakened(kb: KnowledgeBase, shares: Mapping[str, float], wishes: tuple[Wish, ...]) -> dict[str, float]:
    """Give a small share to each dimension without weight that the shopper has asked for, since 0 cannot grow."""
    asked = [
        name
        for name, share in shares.items()
        if not share and not kb.utility[name].private and any(way_of(kb, kb.utility[name], each) > 0 for each in wishes)
    ]
    return {**shares, **dict.fromkeys(asked, 0.5 / max(len(shares), 1))}


@lru_cache(32)  # most shoppers start from one of the author's few weightings
def _cloud_around(*shares: float) -> Array:
    """Return a row of weights for each taste. The caller must not change them."""
    cloud: Array = _spread(len(shares)) * shares
    cloud /= cloud.sum(axis=1, keepdims=True)
    return cloud


@cache
def _spread(dimensions: int) -> Array:
    """Return exponential factors, with which equal weights become all weightings evenly.

    They come from Roberts's low-discrepancy sequence, which covers a cube more evenly than chance does.
    """
    ratio = 2.0
    for _ in range(40):
        ratio = (1 + ratio) ** (1 / (dimensions + 1))
    evenly = (0.5 + np.arange(1, _CLOUD + 1)[:, None] * ratio ** -np.arange(1.0, dimensions + 1)) % 1
    factors: Array = -np.log1p(-evenly) + 1e-9
    return factors
