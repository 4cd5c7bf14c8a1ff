"""What a running advisor remembers: the store, and copies of it that keep requests quick and independent of it."""

import logging
import threading
import time
import weakref
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL

from pickwise.cf_fallback.recent import Recent
from pickwise.cf_fallback.store.address import address
from pickwise.cf_fallback.store.database import PATIENT, Unstorable
from pickwise.cf_fallback.store.forking import forks
from pickwise.cf_fallback.store.records import Arm, Caller, Conversation, Event, WaitingTurn, choice_in
from pickwise.cf_fallback.store.storable import Storable
from pickwise.cf_fallback.store.store import Marks, Store
from pickwise.cf_fallback.store.writer import Writer, flush_all
from pickwise.errors import PickwiseError, StoreError
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.models import SimilarUser, Turn

if TYPE_CHECKING:
    from pickwise.cf_fallback.model import Model
    from pickwise.cf_fallback.similar_users import Neighbours

_HASTY, _BRIEF = 0.2, 1.0  # seconds that a request's read, and the writing of a turn, wait for the store
_FRESH = 1.0  # seconds for which the model and the votes are taken as current
_REST = 5.0  # seconds for which a failing store is left alone
_OVERLAP = 2.0  # other servers' clocks differ, and their writes come a little late
_CONVERSATIONS = 30_000  # the latest, which vote
_READING = 0.02  # the share of its time that a busy server may spend on reading others' conversations

log = logging.getLogger("pickwise")


def store_of(kb: KnowledgeBase) -> Store:
    """For work that may wait, with this process's latest turns in it."""
    flush_all()
    return Store(_address_of(kb))


def existing_store(kb: KnowledgeBase, *, may_migrate: bool = True) -> Store | None:
    """The same, but none is made where there is none."""
    flush_all()
    store = Store(_address_of(kb), may_migrate=may_migrate)
    return store if store.database.has_tables() else None


def _address_of(kb: KnowledgeBase) -> URL:
    assert kb.history
    return address(kb.history.store, kb.path.parent)


_stores: "weakref.WeakValueDictionary[tuple[URL, float], Store]" = weakref.WeakValueDictionary()
_writers: "weakref.WeakValueDictionary[URL, Writer]" = weakref.WeakValueDictionary()


def _shared_store(url: URL, patience: float) -> Store:
    """However often a knowledge base is loaded, its store has one set of connections."""
    store = _stores.setdefault((url, patience), Store(url, patience))
    store.database.disconnect()  # the file may have been replaced since
    return store


class Memory:
    _read_since: float | None
    _read_again: float

    def __init__(self, kb: KnowledgeBase) -> None:
        assert kb.history
        self._kb, url = kb, _address_of(kb)
        self.store, self._hasty = _shared_store(url, PATIENT), _shared_store(url, _HASTY)
        self._writer = _writers.setdefault(url, Writer(_shared_store(url, _BRIEF)))
        self._storable, self._settings = Storable(kb), kb.history
        is_voting = any(entry.value is None for question in kb.questions.values() for entry in question.defaults)
        self._needs_conversations = is_voting or kb.history.explore > 0
        self._marks = Marks(None, None)
        self._model: Model | None = None
        self._neighbours: Neighbours | None = None
        self._due, self._is_down = 0.0, False
        self._events_at = lru_cache(4096)(self._read_events)
        self._make_locks()
        forks.in_child(self, Memory._make_locks)
        self._forget_conversations()
        self._writer.flush(unless_failing=True)
        self._look(self._hasty.marks)  # loading may wait for a connection, and for a migration
        if not self._is_down:
            self._writer.sweeper.sweep()

    def ranker(self) -> "Model | None":
        self._refresh()
        return self._model

    def events_of(self, user: str) -> Sequence[Event]:
        if not self._is_down:
            with self._tolerating(), suppress(Unstorable):  # an id that the store cannot hold has no events
                return self._events_at(user, self._hasty.mark_of(user))
        return ()

    def similar_users(self, user: str, top: int) -> list[SimilarUser]:
        from pickwise.cf_fallback.similar_users import Neighbours

        self.flush()
        with self._comparing:
            neighbours = self._neighbours = self._neighbours or Neighbours(self.store)
            return neighbours.of(user, top)

    def votes(self, answers: Mapping[str, Any], questions: Collection[str]) -> Mapping[str, Sequence[Any]]:
        self._refresh()
        with self._noting:
            return self._recent.voter.votes(answers, questions)

    def times_shown(self, product: str) -> int:
        return self._recent.times_shown[product]

    def note(self, turn: Turn, user: str | None, arm: Arm | None, *, client: str | None = None) -> None:
        """Store a turn. `client` is the network address of a caller who has no token, and so names no user."""
        user = user if client is None else None
        conversation = self._storable.conversation(turn, user, arm, now := time.time())
        choices = (choice_in(conversation, turn.chosen.id, now),) if turn.chosen else ()
        caller = None if client is None else Caller(client, self._settings.anonymous_per_day)
        if self._needs_conversations and caller is None:  # a client's turn counts once the store has admitted it
            self._take_in([conversation])
        self._writer.submit(WaitingTurn(conversation, now, choices, caller))

    def expire(self) -> None:
        """The next request looks at the store again."""
        self._due, self._is_down = 0.0, False

    def refresh_early(self) -> None:
        """For a server's own thread to call often, so that no request has to look at the store."""
        self._refresh(ahead=_FRESH / 2)

    def flush(self) -> None:
        self._writer.flush()

    def _make_locks(self) -> None:
        self._refreshing, self._noting, self._comparing = (threading.Lock() for _ in range(3))

    def _read_events(self, user: str, mark: tuple[Any, ...]) -> Sequence[Event]:
        return self._hasty.events_of(user) if mark[0] else ()

    @contextmanager
    def _tolerating(self) -> Iterator[None]:
        try:
            yield
        except PickwiseError as error:
            if not self._is_down:
                log.warning("%s Going on without it.", error)
            self._due, self._is_down = time.monotonic() + _REST, True

    def _refresh(self, ahead: float = 0.0) -> None:
        """One request does it, while the others go on with what is there. None waits for a store that is down."""
        if time.monotonic() + ahead < self._due or not self._refreshing.acquire(blocking=False):
            return
        if self._is_down:
            threading.Thread(target=self._look_and_release, name="pickwise history probe", daemon=True).start()
        else:
            self._look_and_release(promptly=True)

    def _look_and_release(self, *, promptly: bool = False) -> None:
        try:
            self._look(partial(self._hasty.promptly, self._hasty.marks) if promptly else self._hasty.marks)
        finally:
            self._refreshing.release()

    def _look(self, read_marks: Callable[[], Marks]) -> None:
        with self._tolerating():
            self._catch_up(read_marks())
            self._due, self._is_down = time.monotonic() + _FRESH, False

    def _catch_up(self, marks: Marks) -> None:
        if marks.erasure != self._marks.erasure:
            self._forget_conversations()
            self._events_at.cache_clear()
            self._model, self._neighbours, self._marks = None, None, Marks(None, marks.erasure)
        if self._needs_conversations and (started := time.time()) >= self._read_again:
            unwritten_since = self._writer.oldest_waiting()
            self._take_in(self._hasty.conversations(self._read_since, _CONVERSATIONS))
            self._read_again = started + (time.time() - started) / _READING if self._read_since else 0.0
            self._read_since = unwritten_since - _OVERLAP
        if marks.model != self._marks.model:
            self._model = self._read_model()
        self._marks = marks

    def _read_model(self) -> "Model | None":
        from pickwise.cf_fallback.model import Model

        stored = self._hasty.model()
        try:
            return Model(stored, self._kb) if stored else None
        except (LookupError, TypeError, ValueError):
            raise StoreError("The stored model cannot be read. Run pickwise train again.") from None

    def _forget_conversations(self) -> None:
        self._recent = Recent(counts_shown=self._settings.explore > 0)
        self._read_since, self._read_again = None, 0.0

    def _take_in(self, conversations: Sequence[Conversation]) -> None:
        with self._noting:
            if len(self._recent) > 2 * _CONVERSATIONS:  # the next look at the store brings the latest back
                self._forget_conversations()
            self._recent.add(conversations)
