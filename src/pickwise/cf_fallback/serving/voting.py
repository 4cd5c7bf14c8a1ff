"""Derived defaults: a weighted vote among the earlier conversations nearest to this one."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.scorers.inputs.answer_index import AnswerColumn, AnswerIndex

MIN_VOTERS = 10
_SHARPNESS = 2.0  # each answer in common multiplies a conversation's weight by e to this power
_CLEAR = 0.25  # the share of the vote from which a number wins outright
_CANDIDATES = 3


class Voter:
    def __init__(self, voters: int = 1000) -> None:
        """Only the nearest `voters` conversations vote, the latest among equals."""
        self._index = AnswerIndex()
        self._rows: dict[str, int] = {}
        self._count = voters
        self._latest: tuple[object, dict[str, list[Any]]] = None, {}

    def note(self, conversation: str, answers: Mapping[str, Any]) -> None:
        """Replace what a conversation has answered. A waived question has no vote."""
        answers = {name: value for name, value in answers.items() if value is not None}
        if answers or conversation in self._rows:
            self._index.put(self._rows.setdefault(conversation, len(self._rows)), answers)
            self._latest = None, {}

    def votes(self, answers: Mapping[str, Any], questions: Collection[str]) -> dict[str, list[Any]]:
        """Return each question's values, the likeliest first. A question that too few have answered is left out."""
        asked = dict(answers), tuple(questions)
        if asked != self._latest[0]:  # a turn asks once for its result, and again for its question
            self._latest = asked, self._vote(answers, questions)
        return self._latest[1]

    def _vote(self, answers: Mapping[str, Any], questions: Collection[str]) -> dict[str, list[Any]]:
        columns = {name: self._index.columns.get(name) for name in questions}
        voted_on = {name: column for name, column in columns.items() if column and column.answered >= MIN_VOTERS}
        if not voted_on:
            return {}
        agreement, votes = self._index.agreement(answers), {}
        near, near_weights = self._nearest(agreement)
        for name, column in voted_on.items():
            codes, weights = column.codes.take(near), near_weights
            if np.count_nonzero(codes) < min(MIN_VOTERS, self._count):  # the nearest skipped it, or left before it
                voters = column.codes.nonzero()[0]
                among, weights = self._nearest(agreement[voters])
                codes = column.codes[voters[among]]
            tally = np.bincount(codes, weights, len(column.values))
            tally[0] = 0
            votes[name] = [column.values[code] for code in _winners(column, tally)]
        return votes

    def _nearest(self, agreement: Array) -> tuple[Array, Array]:
        """Return the indices of the conversations that vote, and the weight of each."""
        count, most = min(self._count, len(agreement)), agreement.max()
        # After the first few answers most conversations tie, and many ties make a partition slow.
        if len(closest := (agreement == most).nonzero()[0]) >= count:
            return closest[-count:], np.ones(count)
        least = np.partition(agreement, -count)[-count]
        nearer, level = (agreement > least).nonzero()[0], (agreement == least).nonzero()[0]
        near = np.concatenate((nearer, level[len(nearer) - count :]))
        gap = agreement[near] - most
        return near, np.exp(np.maximum(_SHARPNESS * gap, -700, dtype=float))  # never quite 0


def _winners(column: AnswerColumn, tally: Array) -> list[int]:
    voted = (tally > 0).nonzero()[0]  # of typed numbers, these are a small part
    leaders: list[int] = voted.take((-tally.take(voted)).argsort(kind="stable")[:_CANDIDATES]).tolist()
    numbers = column.numbers()[0]
    if np.isnan(numbers.item(leaders[0])) or tally[leaders[0]] >= _CLEAR * tally.sum():
        return leaders
    # Typed numbers seldom repeat, so without a clear winner the weighted median stands for them.
    order = voted.take(numbers.take(voted).argsort())
    return [int(order[tally[order].cumsum().searchsorted(tally.sum() / 2)]), *leaders]
