"""The advisor in use, kept up to date without making a request wait."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from anyio import CapacityLimiter, move_on_after, to_thread

from pickwise.advisor import Advisor, Snapshot
from pickwise.interfaces.freeing import freeing_after
from pickwise.interfaces.refreshing import Refresher
from pickwise.interfaces.server import log
from pickwise.interfaces.watching import ReloadOutcome, Watch, take_up_edits
from pickwise.knowledge_base.reloading import feeds_of
from pickwise.text import printable

_POLL = 0.25  # seconds between looks at the files, and at the store
_STILL = 1.0  # seconds for which an edited file must lie still
_FOR_THE_STORE = 0.5  # seconds that a request waits for a look at the store


class LiveAdvisor:
    def __init__(self, advisor: Advisor, count: Callable[[str], None]) -> None:
        """`count` is told the outcome of each reload."""
        self.advisor, self._report = advisor, partial(_report, count)
        self.feeds = Refresher(advisor, self._report)
        self._fresh_until = WeakKeyDictionary[object, float]()  # by memory, which must not keep an old version alive
        self._refreshers = CapacityLimiter(4)  # not the shared threads, which a slow store may have taken up

    async def ready(self) -> Advisor:
        """An advisor looks at its store now and then. Doing so here, in a thread, keeps that off the event loop."""
        self.follow_feeds()
        if (memory := self.advisor.snapshot.memory) and (now := time.monotonic()) > self._fresh_until.get(memory, 0.0):
            with move_on_after(_FOR_THE_STORE):
                await to_thread.run_sync(memory.refresh_early, abandon_on_cancel=True, limiter=self._refreshers)
            self._fresh_until[memory] = now + _POLL
        return self.advisor

    def follow_feeds(self) -> None:
        """Each request sees to this too, as a mounted application has no lifespan and a forked one no threads."""
        if feeds_of(self.advisor.knowledge_base):
            self.feeds.start()

    def follow(self, watch: Watch, stop: threading.Event) -> None:
        """Take up edits until `stop` is set."""
        while not stop.wait(_POLL):
            freeing_after(partial(self._take_up_edits, watch), self.advisor, stop, _STILL)

    def _take_up_edits(self, watch: Watch) -> bool:
        if outcome := take_up_edits(self.advisor, watch, _STILL, Snapshot.warm):
            self._report(outcome)
            self.follow_feeds()
        return outcome is not None


def _report(count: Callable[[str], None], outcome: ReloadOutcome) -> None:
    count("taken" if outcome.is_taken else "refused")
    log.log(logging.INFO if outcome.is_taken else logging.ERROR, "%s", printable(outcome.text))
