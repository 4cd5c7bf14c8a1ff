"""Other ways to order products from events, each with the settings that tuning may choose from."""

import warnings
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from implicit.cpu.als import AlternatingLeastSquares
from implicit.cpu.bpr import BayesianPersonalizedRanking
from implicit.nearest_neighbours import BM25Recommender, CosineRecommender
from scipy import linalg, sparse
from sklearn.preprocessing import normalize

Scores = Callable[[np.ndarray, Any], np.ndarray]  # given some users' rows, and their weighted products


class Events:
    """Events as matrices of users by products."""

    def __init__(self, events: pd.DataFrame, weights: np.ndarray) -> None:
        self._rows, self.users = pd.factorize(events.user)
        self._columns, self.products = pd.factorize(events["product"])
        self._weights, times = weights, events.time.to_numpy()
        self._ages = (times.max() - times) / np.ptp(times)
        self._later_ones = events.groupby("user").time.rank(ascending=False).to_numpy() - 1
        self.seen = self._matrix(np.ones(len(events)))

    def matrix(self, half_life: float = np.inf) -> Any:
        """An event's weight halves over `half_life`, a share of the history's time."""
        return self._matrix(self._weights * 0.5 ** (self._ages / half_life))

    def profiles(self, fade_after: float) -> Any:
        """A user's product counts half once `fade_after` others have followed it, as in pickwise."""
        return self._matrix(self._weights / (1 + self._later_ones / fade_after))

    def trend(self, half_life: float) -> np.ndarray:
        """Each product's share of recent events, over its share of all."""
        fresh = 0.5 ** (self._ages / half_life)
        return (np.bincount(self._columns, fresh / fresh.mean()) + 1) / (np.bincount(self._columns) + 1)

    def _matrix(self, values: np.ndarray) -> Any:
        matrix = sparse.csr_matrix((values, (self._rows, self._columns)), dtype=np.float32)
        matrix.eliminate_zeros()
        return matrix


class Recency(NamedTuple):
    """How a fitted model is made to favour what is recent. By default it does not."""

    fade_after: float = np.inf
    trend_half_life: float = np.inf
    trend_power: float = 0.0  # the scores are multiplied by this power of the trend


class Peer(NamedTuple):
    fits: list[Callable[..., Scores]]  # each takes `events`
    recencies: tuple[Recency, ...] = (Recency(),)


def _implicit(kind: Any, *arguments: Any, events: Events, half_life: float = np.inf, **settings: Any) -> Scores:
    with warnings.catch_warnings(action="ignore"):
        model = kind(*arguments, num_threads=1, **settings)
        model.fit(events.matrix(half_life), show_progress=False)
    if hasattr(model, "similarity"):
        return lambda _, profiles: (profiles @ model.similarity).toarray()
    return lambda rows, _: model.user_factors[rows] @ model.item_factors.T


def _ease(regularization: float, *, events: Events) -> Scores:
    """Steck, 2019, on all products and unpruned. By Woodbury's identity, only a matrix of users is inverted."""
    taken = events.matrix()
    gram = (taken @ taken.T).toarray() + regularization * np.eye(taken.shape[0], dtype=np.float32)
    solved = np.ascontiguousarray((taken.T @ linalg.inv(gram)).T)
    weights = (taken.T @ solved) / (1 - (taken.toarray() * solved).sum(axis=0))  # its diagonal only scores what is seen
    return lambda _, profiles: profiles @ weights


def _user_neighbours(count: int, half_life: float, *, events: Events) -> Scores:
    taken, recent = normalize(events.matrix()), events.matrix(half_life)

    def scores(rows: np.ndarray, profiles: Any) -> np.ndarray:
        cosines = (profiles @ taken.T).toarray()
        cosines[np.arange(len(rows)), rows] = 0
        cosines *= cosines >= np.sort(cosines, axis=1)[:, -count, None]
        return (sparse.csr_matrix(cosines**2) @ recent).toarray()

    return scores


_TRENDS = ((np.inf, 0.0), *product((0.05, 0.015), (0.3, 0.6, 1.0)))
_RECENCIES = tuple(Recency(fade, *trend) for fade, trend in product((np.inf, 20, 3, 0.5), _TRENDS))
_ALS = product((32, 96), ((1, 1), (10, 1), (10, 3), (50, 3), (100, 10)))  # factors; regularization and confidence
_BPR = partial(_implicit, BayesianPersonalizedRanking, 64, iterations=60, random_state=0)
IMPLICIT = {
    "ALS": Peer([partial(_implicit, AlternatingLeastSquares, size, *rest, random_state=0) for size, rest in _ALS]),
    "BPR": Peer([partial(_BPR, rate, 0.01) for rate in (0.01, 0.05)]),
    "cosine": Peer([partial(_implicit, CosineRecommender, count) for count in (20, 100, 400)]),
    "BM25": Peer([partial(_implicit, BM25Recommender, *each) for each in product((20, 100, 400), [1.2], (0.3, 0.75))]),
}
_EASES = [partial(_ease, regularization) for regularization in (30, 100, 300, 1000, 3000)]
PEERS = IMPLICIT | {
    "EASE": Peer(_EASES),
    "recent EASE": Peer(_EASES, _RECENCIES),
    "recent item neighbours": Peer(
        [
            partial(_implicit, CosineRecommender, count, half_life=life)
            for count, life in product((20, 100, 400), (np.inf, 0.2))
        ],
        _RECENCIES,
    ),
    "recent user neighbours": Peer(
        [partial(_user_neighbours, *each) for each in product((40, 200), (np.inf, 0.2))], _RECENCIES
    ),
}
