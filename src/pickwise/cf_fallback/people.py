"""Which users are like one another: by what they took, or else by what they answered."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.answer_index import AnswerIndex
from pickwise.cf_fallback.features import Matrix, unit_rows
from pickwise.cf_fallback.profile import liked_from, strength
from pickwise.cf_fallback.scorers.neighbours import weighted_rows
from pickwise.cf_fallback.store.records import Conversation, Event, Kind
from pickwise.models import SimilarUser


class ByEvents:
    """The cosine of the users' strongest events for each product."""

    def __init__(self) -> None:
        self.users: dict[str | None, int] = {None: 0}
        self._products: dict[str, int] = {}
        self._sorts: dict[tuple[Kind, float | None], int] = {}  # a later rating can move what counts as liked
        self._events = np.empty((0, 3), np.int32)
        self._rows: Matrix = None

    def __len__(self) -> int:
        return len(self._events)

    def add(self, events: Sequence[Event]) -> None:
        if not events:
            return
        coded = [
            (
                self.users.setdefault(event.user, len(self.users)),
                self._products.setdefault(event.product, len(self._products)),
                self._sorts.setdefault((event.event, event.rating), len(self._sorts)),
            )
            for event in events
        ]
        self._events, self._rows = np.concatenate((self._events, np.array(coded, np.int32))), None

    def nearest(self, user: str, top: int) -> list[SimilarUser]:
        if self._rows is None:
            self._rows = unit_rows(self._strongest())
        likeness = self._rows @ weighted_rows(self._rows, np.array([self.users[user]]), np.ones(1))
        return _nearest(user, list(self.users)[1:], likeness[1:], top)

    def _strongest(self) -> Matrix:
        samples = [Event("", kind, rating=rating) for kind, rating in self._sorts]
        liked, (users, products, sorts) = liked_from(samples), self._events.T
        strengths = np.array([strength(sample, liked) for sample in samples])[sorts]
        matrix = sparse.csr_array((len(self.users), len(self._products)))
        for level in np.unique(strengths):
            at = strengths == level
            held = sparse.csr_array((strengths[at], (users[at], products[at])), matrix.shape)
            matrix = matrix.maximum(held.sign() * level)
        return matrix


class ByAnswers:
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
