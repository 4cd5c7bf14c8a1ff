"""Which users are like one another: by what they took, or else by what they answered."""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.inputs.answer_index import AnswerIndex
from pickwise.cf_fallback.scorers.inputs.matrices import Matrix, unit_rows, weighted_rows
from pickwise.cf_fallback.scorers.inputs.profile import liked_threshold, strength
from pickwise.cf_fallback.store.forking import forks
from pickwise.cf_fallback.store.records import Conversation, Event, Kind
from pickwise.cf_fallback.store.store import Store
from pickwise.models import SimilarUser


class SimilarUsers:
    """Keeps a copy of the history, so that a call reads little more than what is new in the store."""

    def __init__(self, store: Store) -> None:
        self._store = store
        forks.now_and_in_child(self, SimilarUsers._start_empty)  # another thread may have been halfway through the copy

    def _start_empty(self) -> None:
        self._lock, self._by_events = threading.Lock(), _ByEvents()
        self._by_answers: tuple[object, _ByAnswers] = None, _ByAnswers([])

    def of(self, user: str, top: int) -> list[SimilarUser]:
        with self._lock:
            if not self._by_events.catch_up(self._store):  # some events were deleted, or committed out of order
                self._by_events = _ByEvents()
                self._by_events.catch_up(self._store)
            if user in self._by_events.users:
                return self._by_events.nearest(user, top)
            if (version := self._store.version_of_conversations()) != self._by_answers[0]:
                self._by_answers = version, _ByAnswers(self._store.conversations())
            return self._by_answers[1].nearest(user, top)


class _ByEvents:
    """The cosine of the users' strongest events for each product."""

    def __init__(self) -> None:
        self.users: dict[str | None, int] = {None: 0}
        self._products: dict[str, int] = {}
        self._kinds: dict[tuple[Kind, float | None], int] = {}  # a later rating can move what counts as liked
        self._events = np.empty((0, 3), np.int32)
        self._rows: Matrix = None
        self._latest_id = 0

    def catch_up(self, store: Store) -> bool:
        """Read the new events, and return whether this copy now has as many as the store."""
        events, count, self._latest_id = store.events_after(self._latest_id)
        coded = [
            (
                self.users.setdefault(event.user, len(self.users)),
                self._products.setdefault(event.product, len(self._products)),
                self._kinds.setdefault((event.event, event.rating), len(self._kinds)),
            )
            for event in events
        ]
        if coded:
            self._events, self._rows = np.concatenate((self._events, np.array(coded, np.int32))), None
        return len(self._events) == count

    def nearest(self, user: str, top: int) -> list[SimilarUser]:
        if self._rows is None:
            self._rows = unit_rows(self._strongest())
        likeness = self._rows @ weighted_rows(self._rows, np.array([self.users[user]]), np.ones(1))
        return _nearest(user, list(self.users)[1:], likeness[1:], top)

    def _strongest(self) -> Matrix:
        samples = [Event("", kind, rating=rating) for kind, rating in self._kinds]
        liked, (users, products, kinds) = liked_threshold(samples), self._events.T
        strengths = np.array([strength(sample, liked) for sample in samples])[kinds]
        matrix = sparse.csr_array((len(self.users), len(self._products)))
        for level in np.unique(strengths):
            at = strengths == level
            held = sparse.csr_array((strengths[at], (users[at], products[at])), matrix.shape)
            matrix = matrix.maximum(held.sign() * level)
        return matrix


class _ByAnswers:
    """The cosine of the users' latest answers, where a near number agrees in part."""

    def __init__(self, conversations: Sequence[Conversation]) -> None:
        self._answers: dict[str, dict[str, Any]] = {}
        for each in conversations:
            if each.user is not None and (given := {q: v for q, v in each.answers.items() if v is not None}):
                self._answers.setdefault(each.user, {}).update(given)
        self._index, self._counts = AnswerIndex(), np.array(list(map(len, self._answers.values())))
        for row, given in enumerate(self._answers.values()):
            self._index.put(row, given)

    def nearest(self, user: str, top: int) -> list[SimilarUser]:
        if not (own := self._answers.get(user)):
            return []
        return _nearest(user, list(self._answers), self._index.agreement(own) / np.sqrt(self._counts * len(own)), top)


def _nearest(user: str, users: Sequence[Any], likeness: Array, top: int) -> list[SimilarUser]:
    likeness = likeness.round(6)
    least = np.sort(likeness)[-top - 1 :][0]  # the user is among these
    near = np.flatnonzero((likeness >= least) & (likeness > 0)).tolist()
    ranked = sorted((-likeness.item(at), users[at]) for at in near)
    return [SimilarUser(user=name, similarity=-each) for each, name in ranked if name != user][:top]
