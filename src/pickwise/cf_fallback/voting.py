"""Derived defaults: a weighted vote among the earlier conversations nearest to this one."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.cf_fallback.answer_index import AnswerColumn, AnswerIndex

MIN_VOTERS = 10
_SHARPNESS = 2.0  # each answer in common multiplies a conversation's say by e to this power
_REACH = 3  # conversations with this many fewer answers in common than the nearest have no say worth counting
_CLEAR = 0.25  # the share of the vote from which a number wins outright
_CANDIDATES = 3


class Voter:
    def __init__(self, *, nearest_only: bool = False) -> None:
        """With `nearest_only`, the single nearest neighbour decides."""
        self.index = AnswerIndex()
        self._rows: dict[str, int] = {}
        self._nearest_only = nearest_only

    def note(self, conversation: str, answers: Mapping[str, Any]) -> None:
        if answers or conversation in self._rows:
            self.index.put(self._rows.setdefault(conversation, len(self._rows)), answers)

    def votes(self, answers: Mapping[str, Any], questions: Collection[str]) -> dict[str, list[Any]]:
        """The likeliest values first. A question that too few have answered is left out."""
        if self.index.size < MIN_VOTERS:
            return {}
        agreement = self.index.agreement(answers)
        near = (agreement >= agreement.max() - _REACH).nonzero()[0]
        say = self._say(agreement[near])
        votes = {}
        for name in questions:
            column = self.index.columns.get(name)
            if column is None or np.count_nonzero(column.codes) < MIN_VOTERS:
                continue
            tally = np.bincount(column.codes[near], say, len(column.values))
            if not tally[1:].any():  # none of the nearest has answered it
                voters = column.codes.nonzero()[0]
                tally = np.bincount(column.codes[voters], self._say(agreement[voters]), len(column.values))
            tally[0] = 0
            votes[name] = [column.values[code] for code in _winners(column, tally)]
        return votes

    def _say(self, agreement: Array) -> Array:
        if self._nearest_only:
            return np.arange(len(agreement)) == len(agreement) - 1 - agreement[::-1].argmax()  # type: ignore[no-any-return]
        say: Array = np.exp(_SHARPNESS * (agreement - agreement.max()), dtype=float)
        return say


def _winners(column: AnswerColumn, tally: Array) -> list[int]:
    leaders = [code for code in (-tally).argsort(kind="stable")[:_CANDIDATES].tolist() if tally[code]]
    if tally[leaders[0]] >= _CLEAR * tally.sum() or np.isnan((numbers := column.numbers()[0])[leaders[0]]):
        return leaders
    # Typed numbers seldom repeat, so without a clear winner the weighted median stands for them.
    order = numbers.argsort()
    return [int(order[tally[order].cumsum().searchsorted(tally.sum() / 2)]), *leaders]
