"""Chooses each scorer's settings on the validation part."""

import importlib
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np

from pickwise.cf_fallback.scorers.base import Scorer
from pickwise.cf_fallback.scorers.inputs.dataset import Dataset
from pickwise.cf_fallback.scorers.registry import SCORERS
from pickwise.extras import command_to_install
from pickwise.training.replay import RankingTask

TUNING_TOP = 30  # a longer list than is served, since its nDCG is less noisy
_FIRST_FADE, _OTHER_FADES = 20.0, (None, 3.0)


class Tuned(NamedTuple):
    settings: dict[str, Any]  # the best of the scorer's grid
    scorer: Scorer


def usable_scorers() -> tuple[list[str], list[str]]:
    """Return the names of the scorers that can be fitted on this system, and a note on any that cannot."""
    try:
        importlib.import_module("implicit.cpu.als")
    except (ImportError, OSError) as error:
        left_out = [name for name, scorer in SCORERS.items() if scorer.needs_implicit]
        mend = "On Debian and Ubuntu it needs the package libgomp1."
        if find_spec("implicit") is None:
            mend = f"To add it, which may take a C++ compiler, run: {command_to_install('implicit')}"
        note = f"{' and '.join(left_out)} were left out, because implicit does not load here ({error}). {mend}"
        return [name for name in SCORERS if name not in left_out], [note]
    return list(SCORERS), []


def mean_ndcg(scorer: Scorer, tasks: Sequence[RankingTask], top: int) -> float:
    return float(np.mean([task.ndcg(scorer.score(task.profile), top) for task in tasks] or [0]))


def tune(kind: type[Scorer], data: Dataset, tasks: Sequence[RankingTask]) -> Tuned | None:
    """Choose from the scorer's grid first, and then how fast a customer's events fade. The first of equals wins."""
    tasks = [task for task in tasks if len(task.profile.products) or not kind.is_personal]
    tried = []
    for settings in kind.grid:
        if fitted := kind.fit(data, **settings):
            scorer = kind(fitted, data.index, _FIRST_FADE if kind.is_personal else None)
            tried.append((mean_ndcg(scorer, tasks, TUNING_TOP), Tuned(settings, scorer)))
    if not tried:
        return None
    best = max(tried, key=lambda pair: pair[0])[1]
    for fade_after in _OTHER_FADES if kind.is_personal else ():
        scorer = kind(best.scorer.fitted, data.index, fade_after)
        tried.append((mean_ndcg(scorer, tasks, TUNING_TOP), Tuned(best.settings, scorer)))
    return max(tried, key=lambda pair: pair[0])[1]
