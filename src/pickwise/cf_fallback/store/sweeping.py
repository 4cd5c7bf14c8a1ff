"""Deletes what the store may keep only for a day, also while no request comes."""

import threading
import time
import weakref
from contextlib import suppress

from pickwise.cf_fallback.store import erasing
from pickwise.cf_fallback.store.database import Database
from pickwise.cf_fallback.store.records import day_of
from pickwise.errors import PickwiseError

_INTERVAL = 60.0  # seconds between looks at the clock


class Sweeper:
    def __init__(self, database: Database) -> None:
        self._database, self._swept_on = database, 0
        self._thread: threading.Thread | None = None

    def sweep(self) -> None:
        """Sweep once a day. If the store fails, the next call tries again."""
        if (today := day_of(time.time())) != self._swept_on:
            with suppress(PickwiseError):
                erasing.sweep(self._database)
                self._swept_on = today

    def keep_sweeping(self) -> None:
        """Sweep now, and after each midnight for as long as this object lives."""
        self.sweep()
        if self._thread and self._thread.is_alive():
            return
        weakref.finalize(self, (is_gone := threading.Event()).set)
        sweep = weakref.WeakMethod(self.sweep)

        def run() -> None:
            while not is_gone.wait(_INTERVAL):
                (sweep() or is_gone.set)()

        self._thread = threading.Thread(target=run, name="pickwise history sweeper", daemon=True)
        with suppress(RuntimeError):  # no thread can start once the program is ending
            self._thread.start()
