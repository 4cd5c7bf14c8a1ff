"""Keeping an advisor's feeds fresh, in a thread of its own, so that no request waits for an address."""

import threading
import time
import weakref
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pickwise.advisor import Advisor, Snapshot, reload_if
from pickwise.errors import PickwiseError
from pickwise.interfaces.freeing import freeing_after
from pickwise.interfaces.watching import ReloadOutcome
from pickwise.knowledge_base.reloading import feeds_of, stamp_of

if TYPE_CHECKING:
    from pickwise.catalog.feeds import Download
    from pickwise.knowledge_base.feeds.feed import Feed, FeedVersion

_POLL = 0.25  # seconds between looks at what is due, and at what other processes have fetched
_STILL = 1.0  # seconds for which a knowledge base must lie still, or it may be half written


class Refresher:
    """Of all the processes that serve one knowledge base, one asks the address and the others read its copy."""

    def __init__(self, advisor: Advisor, report: Callable[[ReloadOutcome], None]) -> None:
        self._advisor, self._report = weakref.ref(advisor), report  # the thread ends with the advisor
        self._thread: threading.Thread | None = None
        self._stop = threading.Event()
        self._refused: set[str] = set()  # the digests of copies with which the advisor did not load

    def start(self) -> None:
        """Start, unless it runs. A forked process has to start anew."""
        if self._stop.is_set() or not (self._thread and self._thread.is_alive()):
            self._stop = threading.Event()
            self._thread = threading.Thread(target=self._run, args=[self._stop], name="pickwise feeds", daemon=True)
            self._thread.start()

    def stop(self) -> None:
        self._stop.set()

    def _run(self, stop: threading.Event) -> None:
        while not stop.wait(_POLL) and (advisor := self._advisor()):
            for version in feeds_of(advisor.knowledge_base):
                freeing_after(partial(self._refresh_and_report, advisor, version), advisor, stop, _POLL)
            del advisor

    def _refresh_and_report(self, advisor: Advisor, version: "FeedVersion") -> bool:
        if outcome := self._refresh(advisor, version):
            self._report(outcome)
        return outcome is not None

    def _refresh(self, advisor: Advisor, version: "FeedVersion") -> ReloadOutcome | None:
        feed, digest = version
        label = feed.copies.label()
        if label and label.digest != digest and label.digest not in self._refused:
            outcome = self._reload(advisor, feed, None)
            if outcome and not outcome.is_taken:
                self._refused.add(label.digest)
            return outcome
        if not feed.is_due():
            return None
        with feed.copies.turn() as is_mine:
            # Another process may have finished its turn just now.
            if not is_mine or not feed.is_due() or feed.copies.label() != label:
                return None
            if news := feed.fetch_news(label.digest if label else None):
                return self._reload(advisor, feed, news)
            return _failure_of(feed)

    def _reload(self, advisor: Advisor, feed: "Feed", news: "Download | None") -> ReloadOutcome | None:
        in_use, tried_at = _contents(advisor.snapshot), feed.copies.status().tried_at

        def is_ready(snapshot: Snapshot) -> bool:
            if _contents(snapshot) == in_use or _is_being_saved(snapshot):
                return False
            snapshot.warm()
            return True

        try:
            if reload_if(advisor, is_ready, {feed.copies: news} if news else {}):
                self._refused.clear()
                return ReloadOutcome(True, f"Took up a new version of {feed.address.name}.")
            if news:
                return _failure_of(feed)
            # A copy that brings nothing new though its label says so is damaged, and is not read again.
            return None if feed.copy() else ReloadOutcome(False, f"The copy of {feed.address.name} is damaged.")
        except Exception as error:  # no feed may end the refreshing
            if news and feed.copies.status().tried_at == tried_at:
                feed.note_failure(error)
            fault = str(error) if isinstance(error, PickwiseError) else f"{feed.address.name} failed: {error!r}"
            return ReloadOutcome(False, f"{fault}\nThe last good version stays in use.")


class QuietRefresher:
    """For a terminal, where a line from another thread would land in the middle of the prompt."""

    def __init__(self, advisor: Advisor) -> None:
        self._latest = deque[ReloadOutcome](maxlen=1)
        Refresher(advisor, self._latest.append).start()

    def news(self) -> ReloadOutcome | None:
        """Return the latest outcome, once."""
        return self._latest.pop() if self._latest else None


def _failure_of(feed: "Feed") -> ReloadOutcome | None:
    warning = feed.warning()
    return ReloadOutcome(False, warning) if warning else None


def _contents(snapshot: Snapshot) -> list[tuple[object, str]]:
    return [(version.feed.address, version.digest) for version in feeds_of(snapshot.recommender.kb)]


def _is_being_saved(snapshot: Snapshot) -> bool:
    kb = snapshot.recommender.kb
    files = (file for each in (kb, *kb.other_advisors) for file in (each.path, *each.files))
    return any(0 <= time.time() - stamp_of(file).touched / 1e9 < _STILL for file in files)
