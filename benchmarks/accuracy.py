"""nDCG@10 against the best of implicit's models, each tuned on a validation part. All unseen products are ranked."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from implicit.cpu.als import AlternatingLeastSquares
from implicit.cpu.bpr import BayesianPersonalizedRanking
from implicit.nearest_neighbours import BM25Recommender, CosineRecommender
from scipy import sparse
from threadpoolctl import threadpool_limits

import pickwise
from benchmarks.support import histories
from benchmarks.support.harness import Figure, Settings
from pickwise.training import train

_DISCOUNTS = 1 / np.log2(np.arange(2, 12))
_SEEDED = {"random_state": 0, "num_threads": 1}
PEERS = {
    "ALS": [
        partial(AlternatingLeastSquares, factors, regularization, alpha, **_SEEDED)
        for factors, (alpha, regularization) in product((32, 96), ((1, 1), (1, 10), (3, 10), (3, 50), (10, 100)))
    ],
    "BPR": [partial(BayesianPersonalizedRanking, 64, rate, 0.01, iterations=60, **_SEEDED) for rate in (0.01, 0.05)],
    "cosine": [partial(CosineRecommender, count) for count in (20, 100, 400)],
    "BM25": [partial(BM25Recommender, count, 1.2, length) for count, length in product((20, 100, 400), (0.3, 0.75))],
}


def run(settings: Settings) -> Iterator[Figure]:
    movies, sales = histories.movielens(settings), histories.retail(settings)
    earlier = sales._replace(events=_cut_in_time(sales.events, 0.8)[0])
    for name, history, cut in (
        ("ml-latest-small, each user's last 20%", movies, _cut_each_user),
        ("Online Retail, from 80% of the events", sales, partial(_cut_in_time, share=0.8)),
        ("Online Retail, from 60% to 80%", earlier, partial(_cut_in_time, share=0.75)),
    )[: 1 if settings.quick else None]:
        past, later = cut(history.events)
        wanted = _wanted(past, later)
        kb = histories.shop(settings.scratch / name, history._replace(events=past), "{min_user_events: 1}")
        advisor = pickwise.load(kb)
        train(advisor.knowledge_base)
        ours = _ndcg({user: [each.id for each in advisor.recommend(user=user).products] for user in wanted}, wanted)
        theirs = {peer: _ndcg(_tuned(makers, past, cut)(past, wanted), wanted) for peer, makers in PEERS.items()}
        note = ", ".join(f"{each} {score:.4f}" for each, score in ({"pickwise": ours} | theirs).items())
        yield Figure(name, ours / max(theirs.values()), "x", at_least=1.05, note=f"{note}; {len(wanted):,} users")


def _cut_each_user(events: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    users = events.groupby("user")
    is_past = users.cumcount() < 0.8 * users.user.transform("size")
    return events[is_past], events[~is_past]


def _cut_in_time(events: pd.DataFrame, share: float) -> tuple[pd.DataFrame, pd.DataFrame]:
    is_past = events.time < events.time.quantile(share)
    return events[is_past], events[~is_past]


def _liked(events: pd.DataFrame) -> pd.DataFrame:
    return events[events.rating >= 4] if "rating" in events else events


def _wanted(past: pd.DataFrame, later: pd.DataFrame) -> dict[str, set[str]]:
    return {str(user): set(each) for user, each in _liked(later[later.user.isin(past.user)]).groupby("user")["product"]}


def _ndcg(lists: Mapping[str, Any], wanted: Mapping[str, set[str]]) -> float:
    hits = [[each in wanted[user] for each in lists[user]] for user in wanted]
    ideals = [_DISCOUNTS[: len(each)].sum() for each in wanted.values()]
    return float(np.mean(np.array([_DISCOUNTS[: len(each)].dot(each) for each in hits]) / ideals))


def _tuned(makers: list[Any], past: pd.DataFrame, cut: histories.Cut) -> Callable[..., dict[str, Any]]:
    """Whether to learn from low ratings too is tuned with the rest."""
    fit, validation = cut(past)
    wanted = _wanted(fit, validation)
    tries = [partial(_lists, *each) for each in product(makers, (False, True) if "rating" in past else (False,))]
    return max(tries, key=lambda lists: _ndcg(lists(fit, wanted), wanted))


def _lists(make: Any, only_liked: bool, events: pd.DataFrame, users: Mapping[str, Any]) -> dict[str, Any]:
    names, ids = pd.Index(events.user.unique()), pd.Index(events["product"].unique())

    def matrix(part: pd.DataFrame) -> Any:
        cells = names.get_indexer(part.user), ids.get_indexer(part["product"])
        return sparse.csr_matrix((np.ones(len(part)), cells), (len(names), len(ids)))

    seen, taught, rows = (
        matrix(events),
        matrix(_liked(events) if only_liked else events),
        names.get_indexer(list(users)),
    )
    with warnings.catch_warnings(action="ignore"), threadpool_limits(1):
        model = make()
        model.fit(taught, show_progress=False)
        if hasattr(model, "similarity"):
            scores = (taught[rows] @ model.similarity).toarray()
        else:
            scores = model.user_factors[rows] @ model.item_factors.T
    scores[seen[rows].nonzero()] = -np.inf  # what was rated low is barred too, as it is for pickwise
    best = np.argpartition(-scores, 10, axis=1)[:, :10]
    best = np.take_along_axis(best, np.argsort(-np.take_along_axis(scores, best, 1), axis=1), 1)
    return dict(zip(users, ids.to_numpy()[best], strict=True))
