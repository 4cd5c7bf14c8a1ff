"""Decides when a running advisor looks at the store for changes, and keeps requests away from a store that fails."""

import logging
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pickwise.cf_fallback.store.forking import forks
from pickwise.cf_fallback.store.store import Store, Versions
from pickwise.errors import PickwiseError

INTERVAL = 1.0  # seconds for which the model and the votes are taken as current
_BACK_OFF = 5.0  # seconds for which a failing store is left alone

log = logging.getLogger("pickwise")
_pollers: "weakref.WeakSet[Poller]" = weakref.WeakSet()
_listing = threading.Lock()


def expire_all() -> None:
    """Make every advisor of this process look at its store again on its next request."""
    with _listing:
        for poller in _pollers:
            poller.due, poller.is_down = 0.0, False


class Poller:
    def __init__(self, store: Store, catch_up: Callable[[Versions], None]) -> None:
        self._store, self._catch_up = store, catch_up
        self.due, self.is_down = 0.0, False
        forks.now_and_in_child(self, Poller._make_lock)
        with _listing:
            _pollers.add(self)

    def poll(self, *, in_request: bool = False) -> None:
        """Look at the store now. Outside a request, this may wait for a connection, and for a migration."""
        with self.tolerating_failure():
            self._catch_up(self._store.within_deadline(self._store.versions) if in_request else self._store.versions())
            self.due, self.is_down = time.monotonic() + INTERVAL, False

    def poll_if_due(self, ahead: float = 0.0) -> None:
        """Let one request poll while the others go on with what is there. None waits for a store that is down."""
        if time.monotonic() + ahead < self.due or not self._polling.acquire(blocking=False):
            return
        if self.is_down:
            threading.Thread(target=self._poll_and_release, name="pickwise history probe", daemon=True).start()
        else:
            self._poll_and_release(in_request=True)

    @contextmanager
    def tolerating_failure(self) -> Iterator[None]:
        try:
            yield
        except PickwiseError as error:
            if not self.is_down:
                log.warning("%s Going on without it.", error)
            self.due, self.is_down = time.monotonic() + _BACK_OFF, True

    def _poll_and_release(self, *, in_request: bool = False) -> None:
        try:
            self.poll(in_request=in_request)
        finally:
            self._polling.release()

    def _make_lock(self) -> None:
        self._polling = threading.Lock()
