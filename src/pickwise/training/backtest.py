"""Measures a model on the test part, which nothing was fitted or tuned on."""

from collections.abc import Sequence

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.base import Scorer
from pickwise.cf_fallback.scorers.inputs.dataset import Dataset
from pickwise.cf_fallback.serving import Ranker
from pickwise.progress import Progress
from pickwise.training.blending import BASELINE
from pickwise.training.replay import TOP, Replayer
from pickwise.training.splits import HeldOutRequest
from pickwise.training.tuning import mean_ndcg
from pickwise.training.verdicts import MIN_SHOPPERS, Comparison, Verdict

_RESAMPLES = 4000
_TAIL = 0.025 / 2  # of a 95% interval, corrected for two groups


class Backtest:
    def __init__(self, replayer: Replayer, data: Dataset, blend: Ranker, baseline: Ranker, progress: Progress) -> None:
        self._replayer, self._data, self._progress = replayer, data, progress
        self._blend, self._baseline = blend, baseline

    def judge(self, verdict: Verdict, scorers: Sequence[Scorer], requests: Sequence[HeldOutRequest]) -> None:
        """Fill in one group's verdict. The three orders that decide it go through the engine, as when served."""
        replayer, label = self._replayer, f"Backtest ({requests[0].group})"
        tasks = replayer.tasks(self._data, requests)
        alone = {each.name: mean_ndcg(each, tasks, TOP) for each in self._progress(scorers, f"{label}, each scorer")}
        ndcgs = [
            (replayer.learned(each, self._blend), replayer.learned(each, self._baseline), replayer.utility(each))
            for each in self._progress(requests, f"{label}, the blend")
        ]
        blend, baseline, utility = np.transpose(ndcgs)
        replayed = {"blend": blend, BASELINE.members[0].scorer: baseline, "utility": utility}
        verdict.ndcg = alone | {name: float(each.mean()) for name, each in replayed.items()}
        shoppers = [request.shopper for request in requests]
        verdict.shoppers = len(set(shoppers))
        if verdict.shoppers >= MIN_SHOPPERS:
            verdict.against_utility = _compared(shoppers, blend, utility)
            verdict.against_popularity = _compared(shoppers, blend, baseline)
            verdict.verdict = "better" if verdict.against_utility.low > 0 else "not better"


def _compared(shoppers: Sequence[str], ours: Array, theirs: Array) -> Comparison:
    """Run a paired bootstrap. It resamples shoppers, since one shopper's requests are not independent."""
    numbers = np.unique(shoppers, return_inverse=True)[1]
    differences = np.bincount(numbers, np.subtract(ours, theirs)) / np.bincount(numbers)
    means = np.random.default_rng(0).choice(differences, (_RESAMPLES, len(differences))).mean(axis=1)
    low, high = np.quantile(means, [_TAIL, 1 - _TAIL])
    return Comparison(difference=differences.mean(), low=low, high=high)
