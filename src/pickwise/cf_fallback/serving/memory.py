"""A running advisor's one door to the history. It holds copies, so that requests are quick and outlast the store."""

import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pickwise.cf_fallback.serving.polling import INTERVAL, Poller
from pickwise.cf_fallback.serving.recent import RecentConversations
from pickwise.cf_fallback.store.database import UnstorableValue
from pickwise.cf_fallback.store.must_answers import TurnFilter
from pickwise.cf_fallback.store.opening import shared_audit_log, shared_stores
from pickwise.cf_fallback.store.records import Arm, AuditRecord, Caller, Event, WaitingTurn, choice_in
from pickwise.cf_fallback.store.store import Versions
from pickwise.errors import StoreError
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.models import SimilarUser, Turn

if TYPE_CHECKING:  # these import SciPy, which an advisor without a model does not need
    from pickwise.cf_fallback.serving.model import TrainedModel
    from pickwise.cf_fallback.serving.similar_users import SimilarUsers

_REPEAT = [{"action": "repeat"}]
_NO_NEWS: dict[str, Any] = {"shown": [], "ranker": None, "dead_end": None, "dropped": [], "arm": None, "journey": None}


class Memory:
    _similar_users: "SimilarUsers | None"

    def __init__(self, kb: KnowledgeBase) -> None:
        assert kb.history
        self._kb, self._settings, self._filter = kb, kb.history, TurnFilter(kb)
        self.store, self._request_store, self._writer = shared_stores(kb)
        self.is_audited = kb.history.audit
        self._audit_log = shared_audit_log(kb) if self.is_audited else None
        has_derived = any(entry.value is None for question in kb.questions.values() for entry in question.defaults)
        self._needs_conversations = has_derived or kb.history.explore > 0
        self._drop_copies(erasure=None)
        self._writer.flush(unless_failing=True)
        self._poller = Poller(self._request_store, self._catch_up)
        self._poller.poll()
        if not self._poller.is_down:
            self._writer.sweeper.sweep()

    def ranker(self) -> "TrainedModel | None":
        self._poller.poll_if_due()
        return self._model

    def events_of(self, user: str) -> Sequence[Event]:
        """Return the user's events, oldest first. It is the same object for as long as no event is added."""
        if not self._poller.is_down:
            with self._poller.tolerating_failure(), suppress(UnstorableValue):  # such an id has no events
                return self._cached_events(user, *self._request_store.version_of_events(user))
        return ()

    def similar_users(self, user: str, top: int) -> list[SimilarUser]:
        from pickwise.cf_fallback.serving.similar_users import SimilarUsers

        self.flush()
        users = self._similar_users = self._similar_users or SimilarUsers(self.store)
        return users.of(user, top)

    def votes(self, answers: Mapping[str, Any], questions: Collection[str]) -> Mapping[str, Sequence[Any]]:
        self._poller.poll_if_due()
        return self._recent.votes(answers, questions)

    def times_shown(self, product: str) -> int:
        return self._recent.times_shown[product]

    def note(self, turn: Turn, user: str | None, arm: Arm | None, *, client: str | None = None) -> None:
        """Store a turn. `client` is the network address of a caller who has no token, and so names no user."""
        user, now = user if client is None else None, time.time()
        if turn.understood == _REPEAT:  # a page was loaded, and the shopper did nothing; only a name would be news
            if user is not None:
                named = replace(self._filter.conversation(turn, user, arm, now), **_NO_NEWS)
                self._writer.submit(WaitingTurn(named, now))
            return
        conversation = self._filter.conversation(turn, user, arm, now)
        choices = (choice_in(conversation, turn.chosen.id, now),) if turn.chosen else ()
        caller = None if client is None else Caller(client, self._settings.anonymous_per_day)
        if self._needs_conversations and caller is None:  # a client's turn counts once the store has admitted it
            self._recent.add([conversation])
        self._writer.submit(WaitingTurn(conversation, now, choices, caller))

    def audit(self, record: AuditRecord) -> None:
        """Return once the record is safe in the store, or raise StoreError."""
        assert self._audit_log
        self._audit_log.add(record, self._kb.sources)

    def refresh_early(self) -> None:
        """Poll before it is due. A server's own thread calls this often, so that no request has to poll."""
        self._poller.poll_if_due(ahead=INTERVAL / 2)

    def flush(self) -> None:
        self._writer.flush()

    def _drop_copies(self, erasure: int | None) -> None:
        self._versions = Versions(None, erasure)
        self._model: TrainedModel | None = None
        self._similar_users = None
        self._recent = RecentConversations(counts_shown=self._settings.explore > 0)
        self._cached_events = lru_cache(4096)(self._read_events)

    def _catch_up(self, versions: Versions) -> None:
        if versions.erasure != self._versions.erasure:  # any copy may hold what was erased
            self._drop_copies(versions.erasure)
        if self._needs_conversations:
            self._recent.catch_up(self._request_store, self._writer.oldest_waiting())
        if versions.model != self._versions.model:
            self._model = self._read_model()
        self._versions = versions

    def _read_events(self, user: str, count: int, latest_id: int | None) -> Sequence[Event]:
        """`count` and `latest_id` key the cache, so that a new event is seen at once."""
        return self._request_store.events_of(user) if count else ()

    def _read_model(self) -> "TrainedModel | None":
        from pickwise.cf_fallback.serving.model import TrainedModel

        stored = self._request_store.model()
        try:
            return TrainedModel(stored, self._kb) if stored else None
        except (LookupError, TypeError, ValueError):
            raise StoreError("The stored model cannot be read. Run pickwise train again.") from None
