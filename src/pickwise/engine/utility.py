"""Multi-attribute utility under one shopper's answers and weights."""

from collections.abc import Mapping
from functools import cached_property
from itertools import repeat

import numpy as np

from pickwise.engine.matching import Matcher
from pickwise.engine.nearness import Nearness
from pickwise.engine.terms import Static, Sum, Term, members
from pickwise.knowledge_base.rules.values import Answers


class Utility:
    def __init__(
        self, matcher: Matcher, nearness: Nearness, answers: Answers, chosen: Mapping[str, float] | None
    ) -> None:
        self._stock = matcher.stock
        self._varying: dict[str, Term] = {}
        weights = {}
        for name, dimension in matcher.kb.utility.items():
            if dimension.question:
                if answers.get(name) is None:  # nothing to be near to
                    continue
                self._varying[name] = nearness.to_wish(dimension.question, answers[name])
            elif dimension.rule and dimension.rule.tree.questions:
                self._varying[name] = members(matcher.sets.certain(dimension.rule.formula, answers))
            weights[name] = dimension.weight(answers) if chosen is None else chosen.get(name, 0.0)
        total = sum(weights.values()) or 1.0
        self.shares = {name: weight / total for name, weight in weights.items()}
        self._static = Static(self._stock, list(map(self.shares.__getitem__, self._stock.static_names)))
        self.term: Term = self._static
        if self._varying:
            self.term = Sum([(1.0, self._static), *((self.shares[name], term) for name, term in self._varying.items())])
        self._dimensions = matcher.kb.utility

    @cached_property
    def public_shares(self) -> dict[str, float]:
        """The shares in the score that a shopper sees. With a private dimension in it, that could be worked out."""
        shares = {name: share for name, share in self.shares.items() if not self._dimensions[name].private}
        total = sum(shares.values()) or 1.0
        return {name: share / total for name, share in shares.items()}

    def scores(self, rows: list[int]) -> tuple[list[float], list[dict[str, float]]]:
        """In all, and by dimension."""
        at = np.array(rows)
        static = self._stock.static.take(at, 0)
        scores = list(map(dict, map(zip, repeat(self._stock.static_names), static.tolist())))
        if not self._varying:
            return static.dot(self._static.weights).tolist(), scores
        for name, term in self._varying.items():
            for each, score in zip(scores, term.at(at).tolist(), strict=False):
                each[name] = float(score)
        return self.term.at(at).tolist(), scores
