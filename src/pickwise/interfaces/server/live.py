"""The advisor in use, kept up to date without making a request wait."""

import gc
import logging
import threading
import time
from collections.abc import Callable

from anyio import CapacityLimiter, move_on_after, to_thread

from pickwise.advisor import Advisor, Snapshot
from pickwise.interfaces.server import log
from pickwise.interfaces.watching import Watch, take_up_edits
from pickwise.text import printable

_POLL = 0.25  # seconds between looks at the files, and at the store
_STILL = 1.0  # seconds for which an edited file must lie still
_FOR_THE_STORE = 0.5  # seconds that a request waits for a look at the store


class LiveAdvisor:
    def __init__(self, advisor: Advisor) -> None:
        self.advisor = advisor
        self._refreshed: tuple[object, float] = None, 0.0  # which memory, and until when
        self._refreshers = CapacityLimiter(4)  # not the shared threads, which a slow store may have taken up

    async def ready(self) -> Advisor:
        """An advisor looks at its store now and then. Doing so here, in a thread, keeps that off the event loop."""
        if memory := self.advisor.snapshot.memory:
            refreshed, until = self._refreshed
            if refreshed is not memory or time.monotonic() > until:
                until = time.monotonic() + _POLL
                with move_on_after(_FOR_THE_STORE):
                    await to_thread.run_sync(memory.refresh_early, abandon_on_cancel=True, limiter=self._refreshers)
                self._refreshed = memory, until
        return self.advisor

    def follow(self, watch: Watch, count: Callable[[str], None], stop: threading.Event) -> None:
        """Take up edits until `stop` is set, and count the outcome of each."""
        while not stop.wait(_POLL):
            if outcome := take_up_edits(self.advisor, watch, _STILL, Snapshot.warm):
                count("taken" if outcome.is_taken else "refused")
                log.log(logging.INFO if outcome.is_taken else logging.ERROR, "%s", printable(outcome.text))
                if not stop.wait(_STILL):  # by then no request uses the old version
                    gc.collect()  # cycles hold its catalog
