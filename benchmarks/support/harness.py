"""A benchmark's settings, its figures, and the clock."""

import random
import statistics
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

KNOWLEDGE_BASES = Path(__file__).parent.parent / "knowledge_bases"


class Skipped(Exception):
    """The benchmark cannot run here; the message says why."""


@dataclass(frozen=True)
class Settings:
    data: Path | None
    quick: bool
    scratch: Path  # an empty folder, removed afterwards

    def file(self, name: str) -> Path:
        """A real file, from anywhere under --data."""
        found = next(self.data.rglob(name), None) if self.data else None
        if found is None:
            raise Skipped(f"needs {name}. Give a folder that holds it as --data DIR.")
        return found.resolve()


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None
    note: str = ""

    @property
    def met(self) -> bool:
        too_low = self.at_least is not None and not self.value >= self.at_least
        too_high = self.at_most is not None and not self.value <= self.at_most
        return not (too_low or too_high)

    @property
    def target(self) -> str:
        bounds = ((">=", self.at_least), ("<=", self.at_most))
        return ", ".join(f"{sign} {self.show(bound)}" for sign, bound in bounds if bound is not None)

    def show(self, number: float) -> str:
        return f"{number:,.0f} {self.unit}".strip() if abs(number) >= 100 else f"{number:.3g} {self.unit}".strip()


def timed(call: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """The call's result, and its milliseconds."""
    start = time.perf_counter()
    result = call(*arguments)
    return result, (time.perf_counter() - start) * 1000


def interleaved(
    contenders: Mapping[str, Callable[[Any], Any]],
    inputs: Iterable[Any],
    verify: Callable[[Any, dict[str, Any]], None],
    warm_up: int = 5,
    run_length: int = 1,
) -> dict[str, float]:
    """Median milliseconds by name. All take each run of inputs in turn, so that a busy machine slows them alike."""
    names, inputs = list(contenders), list(inputs)
    times: dict[str, list[float]] = {name: [] for name in names}
    chance = random.Random(0)
    for start in range(0, len(inputs), run_length):
        run = [(given, {}) for given in inputs[start : start + run_length]]
        for name in chance.sample(names, len(names)):  # in a fixed order, one would always warm the caches for the next
            for given, results in run:
                results[name], elapsed = timed(contenders[name], given)
                times[name].append(elapsed)
        for given, results in run:
            verify(given, results)
    return {name: statistics.median(elapsed[warm_up:]) for name, elapsed in times.items()}


def listed(medians: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {median:,.2f}" for name, median in medians.items()) + " ms"
