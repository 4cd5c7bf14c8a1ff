"""The products that a set of answers leaves.

Questions that share no rule do not affect each other, so they fall into clusters whose sets are cached apart. One
more answer can only shrink a set, so it takes one AND to add it.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import Any

from pickwise.engine.bits import Bits, Selection, both, cache_size, either, within
from pickwise.engine.compatibility import Compatibility, Narrowed
from pickwise.engine.sets import ProductSets, Selector
from pickwise.engine.stock import Stock
from pickwise.engine.subsets import linked_groups
from pickwise.knowledge_base.model import Constraint, KnowledgeBase
from pickwise.knowledge_base.rules.values import Answers


class Cluster:
    def __init__(self, kb: KnowledgeBase, filters: list[Constraint], rules: list[Constraint]) -> None:
        self.filters = filters
        self.select: Selector  # False also where the answers are incompatible
        self.questions = tuple(dict.fromkeys(name for each in (*filters, *rules) for name in each.formula.questions))
        self.naming: dict[str, list[Constraint]] = {}
        for each in filters:
            for name in each.formula.questions:
                self.naming.setdefault(name, []).append(each)
        self.solvers = [Compatibility(group, kb.questions) for group in linked_groups(rules, _questions_of)]
        self._filtered = [tuple(name for name in solver.narrowable if name in self.naming) for solver in self.solvers]

    def narrow(self, answers: Answers, *, everything: bool = False) -> Narrowed | None:
        """By default only for the questions that filters name, which is all that a set depends on."""
        narrowed: Narrowed = {}
        for solver, filtered in zip(self.solvers, self._filtered, strict=True):
            found = solver.narrow(answers, solver.narrowable if everything else filtered)
            if found is None:
                return None
            narrowed |= found
        return narrowed


def implied_by(narrowed: Narrowed | None) -> dict[str, Any]:
    return {name: values[0] for name, values in (narrowed or {}).items() if len(values) == 1}


def _questions_of(constraint: Constraint) -> tuple[str, ...]:
    return constraint.formula.questions


class Matcher:
    def __init__(self, kb: KnowledgeBase, stock: Stock) -> None:
        self.kb = kb
        self.stock = stock
        self.sets = ProductSets(stock)
        filters = set(kb.filters)
        self.clusters = [
            Cluster(kb, [each for each in group if each in filters], [each for each in group if each not in filters])
            for group in linked_groups((*kb.filters, *kb.compatibility), _questions_of)
        ]
        self.cluster_of = {name: cluster for cluster in self.clusters for name in cluster.questions}
        self.required = [question for question in kb.questions.values() if question.required]
        self.gated_musts = [question for question in self.required if question.must and question.ask_when]
        self.defaulted = [question for question in kb.questions.values() if question.defaults]
        self._solved = [cluster for cluster in self.clusters if cluster.solvers]
        self._cached = lru_cache(cache_size(len(stock)))(self._select)
        self.everything = stock.available  # what is left before any answer
        for cluster in self.clusters:
            is_plain = len(cluster.filters) == 1 and cluster.filters[0].question and not cluster.solvers
            cluster.select = self.sets.selector(cluster.filters[0]) if is_plain else partial(self._recall, cluster)
            self.everything = within(self.everything, cluster.select({}))

    def matching(self, answers: Answers) -> Bits:
        bits = self.everything
        for cluster in set(map(self.cluster_of.get, answers)):
            if cluster is not None:
                bits = within(bits, cluster.select(answers))
        return bits

    def adding(self, bits: Bits, answers: Answers, name: str) -> Bits:
        """`bits` are what the other answers leave."""
        cluster = self.cluster_of.get(name)
        return bits if cluster is None else within(bits, cluster.select(answers))

    def narrowed(self, answers: Answers) -> Narrowed:
        narrowed: Narrowed = {}
        for cluster in self._solved:
            narrowed |= cluster.narrow(answers, everything=True) or {}
        return narrowed

    def implied(self, answers: Answers) -> dict[str, Any]:
        """Incompatible answers imply nothing."""
        narrowed = [cluster.narrow(answers, everything=True) for cluster in self._solved]
        return (
            {} if None in narrowed else {name: value for each in narrowed for name, value in implied_by(each).items()}
        )

    def clashing_rules(self, answers: Answers) -> list[Constraint]:
        solvers = (solver for cluster in self._solved for solver in cluster.solvers)
        return next((solver.blame(answers) for solver in solvers if solver.narrow(answers, ()) is None), [])

    def passing(self, filters: Iterable[Constraint], answers: Answers) -> Selection:
        selection: Selection = True
        for each in filters:
            selection = both(selection, self.sets.passing(each, answers))
        return selection

    def _recall(self, cluster: Cluster, answers: Answers) -> Selection:
        return self._cached(cluster, *map(answers.get, cluster.questions))

    def _select(self, cluster: Cluster, *values: Any) -> Selection:
        answers = dict(zip(cluster.questions, values, strict=True))
        if not cluster.solvers:
            return self.passing(cluster.filters, answers)
        narrowed = cluster.narrow(answers)
        if narrowed is None:
            return False
        answers |= implied_by(narrowed)
        selection = self.passing(cluster.filters, answers)
        for name, left in narrowed.items():
            if len(left) > 1:
                selection = both(selection, self._with_any(cluster.naming[name], answers, name, left))
        return selection

    def _with_any(self, filters: list[Constraint], answers: Answers, name: str, values: Sequence[Any]) -> Selection:
        selection: Selection = False
        for value in values:
            selection = either(selection, self.passing(filters, {**answers, name: value}))
        return selection
