"""Measures a model on the test part, which nothing was fitted or tuned on."""

from collections.abc import Iterable, Sequence

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.serving import Ranker
from pickwise.training.blending import BASELINE
from pickwise.training.replay import Replayer
from pickwise.training.splits import HeldOutRequest
from pickwise.training.verdicts import MIN_SHOPPERS, Comparison, Verdict

_RESAMPLES = 4000
_TAIL = 0.025 / 2  # of a 95% interval, corrected for two groups


def backtest(
    replayer: Replayer, blend: Ranker, baseline: Ranker, requests: Iterable[HeldOutRequest], verdict: Verdict
) -> None:
    """Fill in one group's verdict. The three orders that decide it go through the engine, as when they are served."""
    shoppers, ndcgs = [], []
    for request in requests:
        shoppers.append(request.shopper)
        ndcgs.append((replayer.learned(request, blend), replayer.learned(request, baseline), replayer.utility(request)))
    ours, popular, utility = np.transpose(ndcgs)
    for name, each in (("blend", ours), (BASELINE.members[0].scorer, popular), ("utility", utility)):
        verdict.ndcg[name] = float(each.mean())
    verdict.shoppers = len(set(shoppers))
    if verdict.shoppers >= MIN_SHOPPERS:
        verdict.against_utility = _compared(shoppers, ours, utility)
        verdict.against_popularity = _compared(shoppers, ours, popular)
        verdict.verdict = "better" if verdict.against_utility.low > 0 else "not better"


def _compared(shoppers: Sequence[str], ours: Array, theirs: Array) -> Comparison:
    """Run a paired bootstrap. It resamples shoppers, since one shopper's requests are not independent."""
    numbers = np.unique(shoppers, return_inverse=True)[1]
    differences = np.bincount(numbers, np.subtract(ours, theirs)) / np.bincount(numbers)
    means = np.random.default_rng(0).choice(differences, (_RESAMPLES, len(differences))).mean(axis=1)
    low, high = np.quantile(means, [_TAIL, 1 - _TAIL])
    return Comparison(difference=differences.mean(), low=low, high=high)
