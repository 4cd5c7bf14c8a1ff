"""Keeps must answers out of the store, and with them whatever would give one away."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, bindparam, exists, or_, update

from pickwise.cf_fallback.store import tables
from pickwise.cf_fallback.store.journey import journey_of
from pickwise.cf_fallback.store.records import Arm, Conversation
from pickwise.errors import InputError
from pickwise.knowledge_base.answers import plain, read_answer
from pickwise.knowledge_base.model import KnowledgeBase, Question
from pickwise.models import Turn

# These fields follow from all of a shopper's answers, so replaying the stored ones would reveal the must answers.
NO_DETAILS: dict[str, Any] = {
    "shown": [], "dead_end": None, "dropped": [], "asking": None, "journey": None, "details": "removed",
}  # fmt: skip

_BATCH = 10_000  # ids in one statement
_events, _conversations, _related = tables.events.c, tables.conversations.c, tables.conversations.alias().c
_ids: Any = bindparam("ids", expanding=True)
_own_ids = [_conversations.id, _conversations.continues]
_REMOVE = (
    update(tables.conversations)
    .where(_conversations.id.in_(_ids) | _conversations.continues.in_(_ids), _conversations.details.is_not(None))
    .where(
        or_(
            exists().where(_related.id.in_(_own_ids), _related.user.is_not(None)),
            exists().where(_events.conversation.in_(_own_ids), _events.user.is_not(None)),
        )
    )
    .values(NO_DETAILS)
)


def remove_details(connection: Connection, conversations: Sequence[str]) -> None:
    """Clear the revealing fields of those among the conversations that have since been tied to a user."""
    for start in range(0, len(conversations), _BATCH):
        connection.execute(_REMOVE, {"ids": conversations[start : start + _BATCH]})


def secret_questions(kb: KnowledgeBase) -> set[str]:
    """Return the must questions, and the follow-ups that give one's answer away just by being asked."""
    secret = {name for name, question in kb.questions.items() if question.must}
    while more := {name for name, each in kb.questions.items() if name not in secret and _gates(each) & secret}:
        secret |= more
    return secret


class TurnFilter:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb, self._secret = kb, secret_questions(kb)
        self._storable = {name: question for name, question in kb.questions.items() if name not in self._secret}
        # A must answer can also open a follow-up by implying another answer, through compatibility rules.
        implied = set(self._secret)
        rules = [
            {*rule.require.tree.questions, *(rule.when.tree.questions if rule.when else ())}
            for rule in kb.compatibility
        ]
        while more := {name for named in rules if named & implied for name in named - implied}:
            implied |= more
        self._needs = {
            name: gates for name, question in self._storable.items() if (gates := _gates(question) & implied)
        }

    def without_revealing(self, answers: dict[str, Any]) -> dict[str, Any]:
        """Leave out the answers to follow-ups that only a must answer could have opened."""
        if not self._needs:
            return answers
        return {name: value for name, value in answers.items() if self._is_explained(name, answers)}

    def conversation(self, turn: Turn, user: str | None, arm: Arm | None, now: float) -> Conversation:
        """Return the part of a turn that may be stored: checked answers that the shopper chose, and what was shown."""
        accepted, answers = turn.state.get("accepted", ()), {}
        for name, value in turn.answers.items():
            if name in self._storable and name not in accepted:
                try:  # the state keeps an answer as the caller wrote it, at any length
                    answers[name] = plain(read_answer(self._storable[name], value))
                except InputError:
                    continue
        answers = self.without_revealing(answers)
        asking = turn.question.name if turn.question else None
        dropped = [name for name in turn.dropped if name in answers]
        shown = list(turn.state.get("shown", ())) if turn.result else []  # without a result, it is the caller's word
        conversation = Conversation(
            id=turn.conversation,
            time=now,
            user=user,
            answers=answers,
            dead_end=answers if turn.dropped else None,
            dropped=dropped,
            asking=asking if asking and self._is_explained(asking, answers) else None,
            shown=shown,
            ranker=turn.result.ranked_by if turn.result else None,
            arm=arm,
            knowledge_base=self._kb.version.rules,
            details="kept" if self._secret else None,
            has_answered=bool(turn.answers),
            journey=journey_of(turn, self._kb.products.catalog, answers, dropped, shown),
        )
        return replace(conversation, **NO_DETAILS) if self._secret and user is not None else conversation

    def _is_explained(self, name: str, answers: Mapping[str, Any]) -> bool:
        """Return whether the stored answers alone account for the question's being asked."""
        if name in self._secret:
            return not _gates(self._kb.questions[name]) & self._secret
        return all(answers.get(gate) is not None for gate in self._needs.get(name, ()))


def _gates(question: Question) -> set[str]:
    return set(question.ask_when.tree.questions) if question.ask_when else set()
