"""Multi-attribute utility under one shopper's answers and weights."""

from collections.abc import Mapping
from functools import cached_property
from operator import mul

from pickwise.engine.index import Index, Membership, Score, WeightedSum
from pickwise.engine.nearness import Nearness
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.knowledge_base.rules.values import Answers

STRONG = 0.7  # the score from which a product scores well on a dimension, which is then a reason for it


class Utility:
    def __init__(
        self, kb: KnowledgeBase, index: Index, nearness: Nearness, answers: Answers, chosen: Mapping[str, float] | None
    ) -> None:
        """`chosen` are the shopper's own weights, which replace all of the author's."""
        self._dimensions, self._index, self.answers = kb.utility, index, answers
        self._varying: dict[str, Score] = {}  # the dimensions whose scores depend on the answers
        weights = {}
        for name, dimension in kb.utility.items():
            if (dimension.when or dimension.question) and not dimension.counts(answers):
                continue
            if dimension.rule and not dimension.is_static:
                formula = dimension.rule.formula
                if dimension.question is None:
                    self._varying[name] = Membership(index.rules.certain(formula, answers))
                else:
                    self._varying[name] = nearness.to_wish(formula, answers)
            weights[name] = dimension.weight(answers) if chosen is None else chosen.get(name, 0.0)
        self.shares = _as_shares(weights)  # of the dimensions that count
        self.score = index.static(self.shares)
        if self._varying:
            parts = [(self.shares[name], score) for name, score in self._varying.items()]
            self.score = WeightedSum([(1.0, self.score), *parts])

    def part(self, name: str) -> Score:
        """Return the score in a dimension that counts."""
        return self._varying[name] if name in self._varying else self._index.dimension(name)

    @cached_property
    def public_shares(self) -> dict[str, float]:
        """The shares in the score that a shopper sees. With a private dimension in it, that could be worked out."""
        return _as_shares({name: share for name, share in self.shares.items() if not self._dimensions[name].private})

    def scores(self, rows: list[int]) -> tuple[list[float], list[dict[str, float]]]:
        """Return each row's utility, and its score in each dimension that counts."""
        by_dimension = list(map(self._index.static_scores, rows))
        if by_dimension and not by_dimension[0].keys() <= self.shares.keys():
            by_dimension = [{name: each[name] for name in each if name in self.shares} for each in by_dimension]
        for name, score in self._varying.items():
            values = self._index.scores_of(score, rows).tolist()
            by_dimension = [scores | {name: float(value)} for scores, value in zip(by_dimension, values, strict=True)]
        shares = list(map(self.shares.get, by_dimension[0])) if rows else []
        return [sum(map(mul, each.values(), shares), 0.0) for each in by_dimension], by_dimension


def _as_shares(weights: Mapping[str, float]) -> dict[str, float]:
    total = sum(weights.values()) or 1.0
    return {name: weight / total for name, weight in weights.items()}
