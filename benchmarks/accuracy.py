"""nDCG@10 against implicit's models, EASE and recency-weighted neighbours. All products that a user lacks are ranked.

Each peer is tuned on a validation part, cut from the past as the test part is from the whole, and then refitted on the
whole past. pickwise gets the same past and tunes itself within it. Only pickwise also reads the catalog, with its
titles and genres, and the baskets' ids; implicit's own models use no times.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

import pickwise
from benchmarks.support import histories
from benchmarks.support.harness import Figure, Settings
from benchmarks.support.ranking_peers import IMPLICIT, PEERS, Events, Peer, Recency
from pickwise.training import train

_DISCOUNTS = 1 / np.log2(np.arange(2, 12))
_LOW_RATINGS = (1.0, 0.2, 0.0)  # the weights of a rating below 4 that tuning tries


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
        with threadpool_limits(1):
            theirs = {peer: _tuned_ndcg(each, past, cut, wanted) for peer, each in PEERS.items()}
        note = ", ".join(f"{each} {score:.4f}" for each, score in ({"pickwise": ours} | theirs).items())
        yield Figure(name, ours / max(theirs.values()), "x", at_least=1, note=f"{note}; {len(wanted):,} users")
        yield Figure("  against implicit alone", ours / max(theirs[peer] for peer in IMPLICIT), "x", at_least=1.05)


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


def _tuned_ndcg(peer: Peer, past: pd.DataFrame, cut: histories.Cut, wanted: Mapping[str, set[str]]) -> float:
    earlier, validation = cut(past)
    checked = _wanted(earlier, validation)
    tried = {
        (fit, low, recency): ndcg
        for fit, low in product(peer.fits, _LOW_RATINGS if "rating" in past else _LOW_RATINGS[:1])
        for recency, ndcg in zip(peer.recencies, _ndcgs(fit, low, peer.recencies, earlier, checked), strict=True)
    }
    fit, low, recency = max(tried, key=tried.__getitem__)
    return next(_ndcgs(fit, low, [recency], past, wanted))


def _ndcgs(
    fit: Callable[..., Any],
    low: float,
    recencies: Sequence[Recency],
    past: pd.DataFrame,
    wanted: Mapping[str, set[str]],
) -> Iterator[float]:
    """Fit once, and measure with each way of favouring what is recent."""
    events = Events(past, np.where(past.index.isin(_liked(past).index), 1, low))
    model, rows = fit(events=events), events.users.get_indexer(list(wanted))
    faded = cache(lambda fade_after: model(rows, events.profiles(fade_after)[rows]))
    seen, ids = events.seen[rows].nonzero(), events.products.to_numpy()
    for fade_after, half_life, power in recencies:
        losses = np.multiply(faded(fade_after), -(events.trend(half_life) ** power), dtype=np.float32)
        losses[seen] = np.inf  # what was rated low is barred too, as it is for pickwise
        best = np.argpartition(losses, 10, axis=1)[:, :10]
        best = np.take_along_axis(best, np.argsort(np.take_along_axis(losses, best, 1), axis=1), 1)
        yield _ndcg(dict(zip(wanted, ids[best], strict=True)), wanted)
