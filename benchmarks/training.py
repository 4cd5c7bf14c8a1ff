"""The time and memory of `pickwise train` on simulated histories, start-up included."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.support import histories
from benchmarks.support.harness import Figure, Settings, Skipped, timed

_SIZES = (  # events, users and products; then the most seconds and megabytes
    (50_000, 2_500, 3_000, 30, 4000),
    (1_000_000, 50_000, 30_000, 600, 4000),
    (10_000_000, 500_000, 100_000, 1200, 8000),
)


def run(settings: Settings) -> Iterator[Figure]:
    if not Path("/proc/self/status").exists():
        raise Skipped("needs Linux's /proc.")
    for events, users, products, seconds, megabytes in _SIZES[: 1 if settings.quick else None]:
        kb = histories.shop(settings.scratch / str(events), histories.simulated(events, users, products, 0.5, skew=0.8))
        cost, elapsed = timed(histories.train_apart, kb)
        note = f"{cost.seconds:,.0f} s of CPU; {users:,} users, {products:,} products"
        yield Figure(f"{events:,} events, time", elapsed / 1000, "s", at_most=seconds, note=note)
        yield Figure(f"{events:,} events, peak memory", cost.megabytes, "MB", at_most=megabytes)
