"""How often simulated histories hand the ranking over: 1,500 purchases by 150 users among 100 products."""

from collections.abc import Iterator

import pickwise
from benchmarks.support import histories
from benchmarks.support.harness import Figure, Settings
from pickwise.training import train


def run(settings: Settings) -> Iterator[Figure]:
    runs = 20 if settings.quick else 100
    yield Figure("pure noise", _share(settings, 0, runs), "%", at_most=5, note=f"of {runs} seeds")
    for loyalty, target in ((0.8, 95), (0.5, None)):  # the weaker taste shows where so few shoppers stop being enough
        name, share = f"a taste behind {loyalty:.0%} of purchases", _share(settings, loyalty, runs // 5)
        yield Figure(name, share, "%", at_least=target, note=f"of {runs // 5} seeds")


def _share(settings: Settings, loyalty: float, runs: int) -> float:
    handed = 0
    for seed in range(runs):
        history = histories.simulated(1500, 150, 100, loyalty, seed)
        advisor = pickwise.load(histories.shop(settings.scratch / f"{loyalty} {seed}", history))
        # A verdict of too little evidence would pass the test on noise without testing anything.
        assert train(advisor.knowledge_base).groups["known"].verdict in ("better", "not better")
        handed += advisor.recommend(user=history.events.user.mode()[0]).ranked_by == "history"
    return 100 * handed / runs
