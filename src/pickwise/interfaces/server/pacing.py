"""Where a request's work runs. A thread would double a plain turn's cost, but a slow turn would hold up all others."""

import time
from collections.abc import Callable, Hashable
from typing import TypeVar
from weakref import WeakKeyDictionary

from anyio import CapacityLimiter, to_thread

from pickwise.advisor import Edition

Done = TypeVar("Done")

_SLOW = 0.01  # seconds of the thread's own time, which a busy machine does not lengthen
_AT_FIRST, _AFTER_A_SLOW_ONE = 3, 100  # quick runs that a kind of work needs to get onto the event loop
_THREADS = 4  # each takes turns with the event loop, so more would slow it


class Pacer:
    """Work runs in a thread until its kind has proved quick. So does whatever a first request has to build."""

    def __init__(self) -> None:
        self._runs_to_go = WeakKeyDictionary[Edition, dict[Hashable, int]]()
        self._threads = CapacityLimiter(_THREADS)

    async def run(self, edition: Edition, kind: Hashable | None, work: Callable[[], Done]) -> Done:
        """Like work has the same `kind`, of which there must be few. Work of no kind always goes to a thread."""
        if kind is None:
            return await to_thread.run_sync(work, limiter=self._threads)
        to_go = self._runs_to_go.setdefault(edition, {})

        def timed() -> Done:
            started = time.thread_time()
            try:
                done = work()
                to_go[kind] = max(to_go[kind] - 1, 0)  # a refusal is quick, and proves nothing
                return done
            finally:
                if time.thread_time() - started > _SLOW:
                    to_go[kind] = _AFTER_A_SLOW_ONE

        if to_go.setdefault(kind, _AT_FIRST):
            return await to_thread.run_sync(timed, limiter=self._threads)
        return timed()
