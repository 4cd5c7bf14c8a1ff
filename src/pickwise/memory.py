"""What a running advisor remembers: the store, and copies of it that keep requests quick and independent of it."""

import logging
import threading
import time
import weakref
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL

from pickwise.cf_fallback.voting import Voter
from pickwise.errors import PickwiseError, StoreError
from pickwise.history.address import address
from pickwise.history.forking import forks
from pickwise.history.records import Arm, Conversation, Event
from pickwise.history.store import PATIENT, Marks, Store
from pickwise.history.writer import Writer, flush_all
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


def _telling(kb: KnowledgeBase) -> set[str]:
    """The questions that give a must answer away just by being asked."""
    telling: set[str] = set()
    for name, question in kb.questions.items():
        gates = question.ask_when.tree.questions if question.ask_when else ()
        if any(gate in telling or kb.questions[gate].must for gate in gates):
            telling.add(name)
    return telling


class Memory:
    _read_since: float | None
    _read_again: float

    def __init__(self, kb: KnowledgeBase) -> None:
        assert kb.history
        self._kb, url = kb, _address_of(kb)
        self.store, self._hasty = _shared_store(url, PATIENT), _shared_store(url, _HASTY)
        self._writer = _writers.setdefault(url, Writer(_shared_store(url, _BRIEF)))
        self._musts = {name for name, question in kb.questions.items() if question.must}
        self._telling = _telling(kb)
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
        self._refresh()

    def ranker(self) -> "Model | None":
        self._refresh()
        return self._model

    def events_of(self, user: str) -> Sequence[Event]:
        if not self._is_down:
            with self._tolerating():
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
            return self._voter.votes(answers, questions)

    def times_shown(self, product: str) -> int:
        return self._times_shown[product]

    def note(self, turn: Turn, user: str | None, arm: Arm | None, *, client: str | None = None) -> None:
        """Store a turn. `client` is the network address of a caller who has no token."""
        unchosen = self._musts.union(turn.state.get("accepted", ()))
        asking = turn.question.name if turn.question else None
        answers = {name: value for name, value in turn.answers.items() if name not in unchosen}
        conversation = Conversation(
            id=turn.conversation,
            time=(now := time.time()),
            user=user,
            answers=answers,
            dead_end=answers if turn.dropped else None,
            dropped=[name for name in turn.dropped if name not in unchosen],
            asking=None if asking in self._telling else asking,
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
        choice = Event(turn.chosen.id, "choose", now, user, conversation=turn.conversation, key=key)
        self._writer.submit(conversation, choice)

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
            self._look_and_release()

    def _look_and_release(self) -> None:
        try:
            with self._tolerating():
                self._catch_up(self._hasty.marks())
                self._due, self._is_down = time.monotonic() + _FRESH, False
        finally:
            self._refreshing.release()

    def _catch_up(self, marks: Marks) -> None:
        if marks.erasure != self._marks.erasure:
            self._forget_conversations()
            self._events_at.cache_clear()
            self._model, self._neighbours, self._marks = None, None, Marks(None, marks.erasure)
        if self._needs_conversations and (started := time.time()) >= self._read_again:
            self._take_in(self._hasty.conversations(self._read_since, _CONVERSATIONS))
            self._read_again = started + (time.time() - started) / _READING if self._read_since else 0.0
            self._read_since = started - _OVERLAP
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
        self._voter, self._times_shown = Voter(), Counter[str]()
        self._shown: dict[str, list[str]] = {}
        self._read_since, self._read_again = None, 0.0

    def _take_in(self, conversations: Sequence[Conversation]) -> None:
        with self._noting:
            if len(self._shown) > 2 * _CONVERSATIONS:  # the next look at the store brings the latest back
                self._forget_conversations()
            for each in conversations:
                self._voter.note(each.id, each.answers)
                self._times_shown.subtract(self._shown.get(each.id, ()))
                self._times_shown.update(each.shown)
                self._shown[each.id] = each.shown
