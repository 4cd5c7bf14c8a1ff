"""Which users are like one another: by what they took, or else by what they answered."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from pickwise.cf_fallback.answer_index import AnswerIndex
from pickwise.cf_fallback.features import unit_rows
from pickwise.cf_fallback.profile import liked_from, strength
from pickwise.history.records import Conversation, Event
from pickwise.models import SimilarUser


def by_events(user: str, events: Sequence[Event], top: int) -> list[SimilarUser]:
    """The cosine of the users' strongest events for each product."""
    liked, users = liked_from(events), {user: 0}
    products: dict[str, int] = {}
    cells: dict[tuple[int, int], float] = {}
    for event in events:
        if event.user is not None:
            cell = users.setdefault(event.user, len(users)), products.setdefault(event.product, len(products))
            cells[cell] = max(cells.get(cell, 0), strength(event, liked))
    if not cells:
        return []
    rows = unit_rows(sparse.csr_array((list(cells.values()), np.array(list(cells)).T), (len(users), len(products))))
    return _nearest(user, users, (rows @ rows[[0]].toarray()[0]).tolist(), top)


def by_answers(user: str, conversations: Sequence[Conversation], top: int) -> list[SimilarUser]:
    """The cosine of the users' latest answers, where a near number agrees in part."""
    answers: dict[str, dict[str, Any]] = {}
    for each in conversations:
        if each.user is not None and (given := {q: value for q, value in each.answers.items() if value is not None}):
            answers.setdefault(each.user, {}).update(given)
    if user not in answers:
        return []
    index = AnswerIndex()
    for row, given in enumerate(answers.values()):
        index.put(row, given)
    lengths = np.sqrt([len(given) * len(answers[user]) for given in answers.values()])
    return _nearest(user, answers, (index.agreement(answers[user]) / lengths).tolist(), top)


def _nearest(user: str, users: Iterable[str], likeness: Sequence[float], top: int) -> list[SimilarUser]:
    ranked = sorted((-round(each, 6), name) for name, each in zip(users, likeness, strict=True) if name != user)
    return [SimilarUser(user=name, similarity=-each) for each, name in ranked[:top] if each < 0]
