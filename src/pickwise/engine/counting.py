"""How many products each option of a question would leave.

An option's count is the size of the present set within the option's own, since one more answer only shrinks a set.
The exception is an answer that sets another aside or replaces 0 points, and its options are counted from the start.
"""

from collections.abc import Container, Sequence
from functools import cache, lru_cache
from operator import mul
from typing import Any

from pickwise.engine.completion import in_force
from pickwise.engine.index import ProductSet, Tally, ValueTally
from pickwise.engine.matching import Matcher
from pickwise.engine.resolution import Resolution
from pickwise.knowledge_base.model import Question
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.rules.values import verdict
from pickwise.text import fold

_MANY = 48  # options from which one pass over the products beats an intersection for each


class Counter:
    def __init__(self, matcher: Matcher, twin: "Counter | None" = None) -> None:
        """A `twin` counts for the same knowledge base in another language."""
        self._matcher, self._kb = matcher, matcher.kb
        self._option_sets = lru_cache(max(32, matcher.index.rules.cache_size // 8))(self._select)
        self._value_tally = cache(self._make_value_tally)
        if any(cluster.has_tables for cluster in matcher.clusters):
            from pickwise.engine.table_options import TableOptions

            self._by_tables = TableOptions(matcher)
        # No filter hangs on these questions, so an option leaves all the products or, if it is incompatible, none.
        self._solver_only = {
            name
            for cluster in matcher.clusters
            for solver in cluster.solvers
            if cluster.filters_naming.keys().isdisjoint(solver.questions) and not solver.feeding
            for name in solver.narrowable
        }
        self._fixed = {name: each for name, each in self._kb.questions.items() if self._has_fixed_sets(each)}
        self._tally: Tally = twin._tally if twin else Tally(self._fixed_sets())
        self._tallied = lru_cache(1)(self._tally_open)

    def base(self, resolution: Resolution) -> Resolution:
        """Return the kept answers on their own, which is what options are added to."""
        if resolution.dropped or not resolution.count:
            waived = {name: None for name, value in resolution.given.items() if value is None}
            return Resolution(self._matcher, resolution.kept | waived).narrowed(resolution.within)
        return resolution

    def count_open(self, base: Resolution, answered: Container[str]) -> dict[str, list[int]]:
        """Count the options or suggestions of every question but the answered ones."""
        tallied, questions = self._tallied(base), self._kb.questions.items()
        return {name: tallied.get(name) or self.count(base, each) for name, each in questions if name not in answered}

    def count(self, base: Resolution, question: Question, values: Sequence[Any] | None = None) -> list[int]:
        """Count for each of the values, by default the options or suggestions, of a question without a kept answer."""
        name, total, matcher = question.name, base.count, self._matcher
        if values is None and name in self._fixed:
            return self._tallied(base)[name]
        offered, cluster = question.offered if values is None else values, matcher.cluster_of.get(name)
        followers = self._kb.followers.get(name)
        if name in matcher.may_widen or (
            followers and any(base.given.get(each.name) is not None for each in followers)
        ):
            changed = ({**base.given, name: question.as_answer(value)} for value in offered)
            return [(matcher.matching(in_force(self._kb, answers)) & base.within).count() for answers in changed]
        would_count = (
            not question.ask_when or question.must or verdict(question.ask_when.formula, base.kept) is not False
        )
        if cluster is None or not would_count or not total:
            return [total] * len(offered)
        if name in self._solver_only:
            left = base.values_left.get(name, offered)
            return [total * (value in left) for value in offered]
        if values is None and len(offered) > _MANY and (tally := self._value_tally(question)):
            counts = tally.count(base.products)
            if (possible := base.values_left.get(name)) is None:
                return counts
            return list(map(mul, counts, map(set(possible).__contains__, offered)))
        sets = self._option_sets(question, values and tuple(values), *map(base.kept.get, cluster.questions))
        return base.products.count_within(sets)

    def _has_fixed_sets(self, question: Question) -> bool:
        """The options of a question that shares no rule have the same sets whatever else is answered."""
        cluster = self._matcher.cluster_of.get(question.name)
        is_gated = question.ask_when or question.name in self._kb.followers
        return bool(cluster and len(cluster.questions) == 1 and len(question.offered) <= _MANY and not is_gated)

    def _fixed_sets(self) -> dict[str, list[ProductSet]]:
        return {name: self._select(question, None, None) for name, question in self._fixed.items()}

    def _tally_open(self, base: Resolution) -> dict[str, list[int]]:
        return self._tally.count(base.products, self._fixed.keys() - base.kept.keys())

    def _select(self, question: Question, values: Sequence[Any] | None, *others: Any) -> list[ProductSet]:
        cluster = self._matcher.cluster_of[question.name]
        answers = dict(zip(cluster.questions, others, strict=True))
        offered = question.offered if values is None else values
        if cluster.has_tables:
            return self._by_tables.sets(question, offered, answers)
        return [cluster.select(answers | {question.name: question.as_answer(value)}) for value in offered]

    def _make_value_tally(self, question: Question) -> ValueTally | None:
        """Return None unless an option selects just the cells that hold it, or is ruled out by compatibility."""
        cluster = self._matcher.cluster_of[question.name]
        own = cluster.filters
        if len(own) != 1 or own[0].question is not question or own[0].keep_missing or question.attribute is None:
            return None
        if cluster.solvers and (not question.takes_one_option or any(each.feeding for each in cluster.solvers)):
            return None
        if not isinstance(test := own[0].formula, tree.Test) or test.operator not in ("any", "all"):
            return None
        column = self._kb.products.catalog.columns[question.attribute.name]
        if column.kind != "number":
            return ValueTally(column, [column.holders.get(fold(value), []) for value in question.offered])
        codes = {number: [code] for code, number in enumerate(column.distinct())}
        return ValueTally(column, [codes.get(value, []) for value in question.offered])
