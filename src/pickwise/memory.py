"""What a running advisor remembers: the store, and copies of it that keep requests quick and independent of it."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pickwise.cf_fallback.voting import Voter
from pickwise.errors import PickwiseError
from pickwise.history.database import address
from pickwise.history.records import Arm, Conversation, Event
from pickwise.history.store import Marks, Store
from pickwise.history.writer import Writer, flush_all
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.models import Turn

if TYPE_CHECKING:
    from pickwise.cf_fallback.model import Model

_HASTY, _BRIEF = 0.2, 1.0  # seconds that a request's read, and the writing of a turn, wait for the store
_FRESH = 1.0  # seconds for which the model and the votes are taken as current
_REST = 5.0  # seconds for which a failing store is left alone
_OVERLAP = 10.0  # other servers' clocks differ, and their writes come a little late
_CONVERSATIONS = 100_000  # the latest, which vote

log = logging.getLogger("pickwise")


def store_of(kb: KnowledgeBase) -> Store:
    """For work that may wait, with this process's latest turns in it."""
    assert kb.history
    flush_all()
    return Store(address(kb.history.store, kb.path.parent))


class Memory:
    _read_since: float | None

    def __init__(self, kb: KnowledgeBase) -> None:
        assert kb.history
        self._kb, url = kb, address(kb.history.store, kb.path.parent)
        self.store, self._hasty = store_of(kb), Store(url, _HASTY)
        self._writer = Writer(Store(url, _BRIEF))
        self._musts = {name for name, question in kb.questions.items() if question.must}
        is_voting = any(entry.value is None for question in kb.questions.values() for entry in question.defaults)
        self._needs_conversations = is_voting or kb.history.explore > 0
        self._refreshing, self._noting = threading.Lock(), threading.Lock()
        self._marks = Marks(None, None)
        self._model: Model | None = None
        self._due = self._resting_until = 0.0
        self._events_at = lru_cache(4096)(self._read_events)
        self._forget_conversations()
        self._refresh()

    def ranker(self) -> "Model | None":
        self._refresh()
        return self._model

    def events_of(self, user: str) -> Sequence[Event]:
        if time.monotonic() >= self._resting_until:
            with self._tolerating():
                return self._events_at(user, self._hasty.mark_of(user))
        return ()

    def votes(self, answers: Mapping[str, Any], questions: Collection[str]) -> Mapping[str, Sequence[Any]]:
        self._refresh()
        with self._noting:
            return self._voter.votes(answers, questions)

    def times_shown(self, product: str) -> int:
        return self._times_shown[product]

    def note(self, turn: Turn, user: str | None, arm: Arm | None) -> None:
        unchosen = self._musts.union(turn.state.get("accepted", ()))
        conversation = Conversation(
            id=turn.conversation,
            time=(now := time.time()),
            user=user,
            answers={name: value for name, value in turn.answers.items() if name not in unchosen},
            dropped=list(turn.dropped),
            asking=turn.question.name if turn.question else None,
            shown=list(turn.state.get("shown", ())),
            ranker=turn.result.ranked_by if turn.result else None,
            arm=arm,
            knowledge_base=self._kb.fingerprint,
        )
        if self._needs_conversations:
            self._take_in([conversation])
        if turn.chosen is None:
            self._writer.submit(conversation)
            return
        key = f"choose {turn.conversation} {turn.chosen.id}"  # a client that sends its last message again adds nothing
        self._writer.submit(
            conversation, Event(turn.chosen.id, "choose", now, user, None, turn.conversation, None, key)
        )
        self._writer.flush(unless_failing=True)

    def expire(self) -> None:
        """The next request looks at the store again."""
        self._due = self._resting_until = 0.0

    def flush(self) -> None:
        self._writer.flush()

    def _read_events(self, user: str, mark: tuple[Any, ...]) -> Sequence[Event]:
        return self._hasty.events_of(user) if mark[0] else ()

    @contextmanager
    def _tolerating(self) -> Iterator[None]:
        try:
            yield
        except PickwiseError as error:
            log.warning("%s Going on without it.", error)
            self._due = self._resting_until = time.monotonic() + _REST

    def _refresh(self) -> None:
        """One request does it, while the others go on with what is there."""
        if time.monotonic() < self._due or not self._refreshing.acquire(blocking=False):
            return
        try:
            with self._tolerating():
                self._catch_up(self._hasty.marks())
                self._due = time.monotonic() + _FRESH
        finally:
            self._refreshing.release()

    def _catch_up(self, marks: Marks) -> None:
        if marks.erasure != self._marks.erasure:
            self._forget_conversations()
            self._events_at.cache_clear()
        if self._needs_conversations:
            started = time.time()
            self._take_in(self._hasty.conversations(self._read_since, _CONVERSATIONS))
            self._read_since = started - _OVERLAP
        if marks.model != self._marks.model:
            from pickwise.cf_fallback.model import Model

            stored = self._hasty.model()
            self._model = Model(stored, self._kb) if stored else None
        self._marks = marks

    def _forget_conversations(self) -> None:
        self._voter, self._times_shown = Voter(), Counter[str]()
        self._shown: dict[str, list[str]] = {}
        self._read_since = None

    def _take_in(self, conversations: Sequence[Conversation]) -> None:
        with self._noting:
            if len(self._shown) > 2 * _CONVERSATIONS:  # the next look at the store brings the latest back
                self._forget_conversations()
            for each in conversations:
                self._voter.note(each.id, each.answers)
                self._times_shown.subtract(self._shown.get(each.id, ()))
                self._times_shown.update(each.shown)
                self._shown[each.id] = each.shown
