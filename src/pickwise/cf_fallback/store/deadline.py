"""Lets a request give up on a database server sooner than the driver can."""

import queue
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from pickwise.cf_fallback.store.forking import forks
from pickwise.errors import StoreError

_LIMIT = 0.5  # seconds that a request waits
_IDLE = 5.0  # seconds after which an unused thread ends

Outcome = TypeVar("Outcome")


class Deadline:
    """Runs work in daemon threads. It reuses them, as starting one would double the time of a query."""

    def __init__(self, store_name: str) -> None:
        self._store_name = store_name
        forks.now_and_in_child(self, Deadline._start_empty)

    def _start_empty(self) -> None:
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], queue.SimpleQueue[Any]]] = queue.SimpleQueue()
        self._idle = threading.Semaphore(0)

    def run(self, work: Callable[[], Outcome]) -> Outcome:
        """Return what the work returns. If it takes too long, raise StoreError and let it go on alone."""
        reply: queue.SimpleQueue[Outcome | Exception] = queue.SimpleQueue()
        if not self._idle.acquire(blocking=False):
            threading.Thread(target=self._serve, name="pickwise history reader", daemon=True).start()
        self._jobs.put((work, reply))
        try:
            outcome = reply.get(timeout=_LIMIT)
        except queue.Empty:
            raise StoreError(f"The history store {self._store_name} did not answer within {_LIMIT:g} s.") from None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _serve(self) -> None:
        while True:
            try:
                work, reply = self._jobs.get(timeout=_IDLE)
            except queue.Empty:
                if self._idle.acquire(blocking=False):  # or else a job is on its way
                    return
                continue
            try:
                outcome = work()
            except Exception as error:
                outcome = error
            self._idle.release()
            reply.put(outcome)
