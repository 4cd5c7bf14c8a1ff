"""A copy of the latest conversations, for derived defaults and `explore`. A client counts as one shopper."""

import threading
import time
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from pickwise.cf_fallback.serving.voting import Voter
from pickwise.cf_fallback.store.forking import forks
from pickwise.cf_fallback.store.records import Conversation
from pickwise.cf_fallback.store.store import Store

_CONVERSATIONS = 30_000
_OVERLAP = 2.0  # seconds that are read twice: other servers' clocks differ, and their writes come a little late
_READING = 0.02  # the share of its time that a busy server may spend on reading others' conversations


class RecentConversations:
    _read_since: float | None
    _read_again: float

    def __init__(self, *, counts_shown: bool) -> None:
        self._counts_shown = counts_shown
        forks.now_and_in_child(self, RecentConversations._make_lock)
        self._clear()

    def votes(self, answers: Mapping[str, Any], questions: Collection[str]) -> dict[str, list[Any]]:
        with self._lock:
            return self._voter.votes(answers, questions)

    def catch_up(self, store: Store, written_until: float) -> None:
        """Read what has changed. This process's own turns are in the store up to `written_until`."""
        if (started := time.time()) >= self._read_again:
            self.add(store.conversations(self._read_since, _CONVERSATIONS, with_journeys=False))
            self._read_again = started + (time.time() - started) / _READING if self._read_since else 0.0
            self._read_since = written_until - _OVERLAP

    def add(self, conversations: Iterable[Conversation]) -> None:
        """Take in turns, oldest first. Each replaces what its shopper said and saw before."""
        with self._lock:
            if len(self._shown) > 2 * _CONVERSATIONS:  # the next `catch_up` brings the latest back
                self._clear()
        for each in conversations:
            with self._lock:  # for one at a time, as a request may be waiting for votes
                self._take_in(each)

    def _take_in(self, each: Conversation) -> None:
        shopper = each.client if each.client and each.user is None else each.id
        # A client who opens the page again has not taken the earlier answers back.
        if shopper == each.id or each.answers or self._voting.get(shopper) == each.id:
            self._voter.note(shopper, each.answers)
            if shopper != each.id:
                self._voting[shopper] = each.id
        earlier = self._shown.setdefault(shopper, ())
        if self._counts_shown and (each.shown or each.ranker):
            self.times_shown.subtract(earlier)
            self.times_shown.update(each.shown)
            self._shown[shopper] = tuple(each.shown)

    def _clear(self) -> None:
        self._voter, self.times_shown = Voter(), Counter[str]()
        self._shown: dict[str, tuple[str, ...]] = {}  # by shopper; a garbage collection passes over such tuples
        self._voting: dict[str, str] = {}  # the conversation that speaks for each client
        self._read_since, self._read_again = None, 0.0

    def _make_lock(self) -> None:
        self._lock = threading.Lock()
