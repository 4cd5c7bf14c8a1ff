"""Each scorer's settings, chosen on the validation part."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pickwise.cf_fallback.scorers import serve
from pickwise.cf_fallback.scorers.protocol import Fitted, remembering
from pickwise.training.log import Log
from pickwise.training.methods import MEMORIES, METHODS, fit
from pickwise.training.replay import Drill

STEADY_TOP = 30  # a longer list than is served, since its measure is less noisy


class Tuned(NamedTuple):
    choice: dict[str, Any]
    memory: float | None
    fitted: Fitted


def mean_gain(fitted: Fitted, log: Log, drills: Sequence[Drill], top: int) -> float:
    scorer = serve(fitted, log.space)
    return float(np.mean([drill.gain(scorer.score(drill.profile), top) for drill in drills] or [0]))


def tune(name: str, log: Log, drills: Sequence[Drill]) -> Tuned | None:
    """First the fitting's settings, with a middling memory; then the memory."""
    method = METHODS[name]
    start = MEMORIES[1] if method.is_personal else None
    if method.is_personal:
        drills = [drill for drill in drills if len(drill.profile.products)]
    tried = []
    for choice in method.choices:
        if fitted := fit(name, log, choice, start):
            tried.append((mean_gain(fitted, log, drills, STEADY_TOP), Tuned(choice, start, fitted)))
    if not tried:
        return None
    best = max(tried, key=lambda pair: pair[0])[1]
    for memory in MEMORIES if method.is_personal else ():
        if memory != start:
            fitted = remembering(best.fitted, memory)
            tried.append((mean_gain(fitted, log, drills, STEADY_TOP), Tuned(best.choice, memory, fitted)))
    return max(tried, key=lambda pair: pair[0])[1]
