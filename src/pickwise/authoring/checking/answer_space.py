"""The answers worth trying, and a search through their combinations."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, islice
from typing import Any

import numpy as np

from pickwise.engine.completion import in_force
from pickwise.engine.index import ProductSet
from pickwise.engine.matching import Matcher
from pickwise.knowledge_base.model import Constraint, Question
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.rules.values import Range, value_of, verdict
from pickwise.quantities import tidy

SAMPLED = " (judged on a sample of answers)"
_RANGES = 300
_WAYS = 50  # of opening one gate
_DEPTH = 200  # well within Python's recursion limit
_STEPS = 3000  # for one search
_LADDER = (0, 1, 3, 10, 100, 1e3, 1e4, 1e6, 1e9, -1e9)


class AnswerSpace:
    def __init__(self, matcher: Matcher, rules: Sequence[tree.Rule]) -> None:
        self.matcher = matcher
        self._tests = [test for rule in rules for test in rule.tree.tests]
        self._impliable = {name for rule in matcher.kb.compatibility for name in rule.questions}
        self.values, self.ways_to_ask = cache(self._values), cache(self._ways_to_ask)

    def is_compatible(self, answers: dict[str, Any]) -> bool:
        clusters = {self.matcher.cluster_of.get(name) for name in answers}
        solvers = (solver for cluster in clusters if cluster for solver in cluster.solvers)
        return all(
            answers.keys().isdisjoint(each.questions) or each.narrow(answers, ()) is not None for each in solvers
        )

    def acting(self, answers: dict[str, Any]) -> dict[str, Any]:
        """Leave out the answers set aside, unless compatibility may imply one, which then acts in any case."""
        kb = self.matcher.kb
        if any(kb.questions[name].ask_when for name in answers) and self._impliable.isdisjoint(answers):
            return in_force(kb, answers)
        return answers

    def gate(self, names: Iterable[str], when: tree.Rule | None = None) -> tree.Rule | None:
        """Return one rule for `when` and every ask_when on the way to these questions, or None if there is none."""
        questions, rules = self.matcher.kb.questions, [when] if when else []
        pending = {*names, *(when.tree.questions if when else ())}
        for name in reversed(questions):  # an ask_when names only earlier questions
            if name in pending and (rule := questions[name].ask_when):
                rules.append(rule)
                pending.update(rule.tree.questions)
        return replace(rules[0], tree=tree.And(tuple(rule.tree for rule in rules))) if rules else None

    def products_behind(self, gate: tree.Rule | None, ignored: Collection[Constraint] = ()) -> ProductSet:
        """Return the products that can still be left while a gate is open, going by all filters but the ignored."""
        matcher = self.matcher
        if gate is None:
            return matcher.index.available
        names = set(gate.tree.questions)
        filters = [each for each in matcher.kb.filters if names & set(each.questions) and each not in ignored]
        left = matcher.index.nothing
        for answers in Search(self, (), gate):
            left |= matcher.index.rules.certain(gate.formula, answers) & matcher.passing(filters, answers)
        return left

    def products_judged(self, constraint: Constraint, attribute: str) -> ProductSet:
        """Return the products whose attribute a filter can come to look at, given its `when` and any ask_when."""
        tests = [test for test in constraint.formula.tests if attribute in test.attributes]
        when = constraint.when if constraint.when and attribute not in constraint.when.tree.attributes else None
        alike = [each for each in self.matcher.kb.filters if attribute in each.formula.attributes]
        return self.products_behind(self.gate((name for test in tests for name in test.questions), when), alike)

    def _ways_to_ask(self, names: tuple[str, ...]) -> tuple[tree.Rule | None, list[dict[str, Any]]]:
        """Return the gate to these questions, and earlier answers that open it."""
        gate = self.gate(names)
        return gate, list(islice(Search(self, (), gate).certain(), _WAYS))

    def _values(self, name: str) -> tuple[list[Any], bool]:
        """Return the answers worth trying, and whether they stand for all possible answers."""
        question = self.matcher.kb.questions[name]
        if question.multiple:
            options = question.domain
            several = [*islice(combinations(options, 2), 30), *islice(combinations(options, 3), 10), options]
            return list(dict.fromkeys([*((each,) for each in options), *several])), len(options) <= 4
        if question.domain:
            return list(question.domain), True
        numbers, is_exact = self._numbers(question)
        if question.type == "number":
            return numbers, is_exact
        bounds = list(islice(combinations([None, *sorted(numbers), None], 2), _RANGES))
        ranges = [*map(question.as_answer, numbers), *(Range(*each) for each in bounds if each != (None, None))]
        return ranges, is_exact and len(bounds) < _RANGES

    def _numbers(self, question: Question) -> tuple[list[float], bool]:
        """Try each constant that the number is compared with, one on either side, and the products' own range."""
        marks = {question.min, question.max, *(each for each in question.suggest if not isinstance(each, Range))}
        is_exact = True
        for test in (test for test in self._tests if question.name in test.questions):
            constants = [value_of(node, {}) for node in test.walk() if isinstance(node, tree.Constant)]
            marks.update(each for each in constants if isinstance(each, int | float))
            if test.attributes or len(test.answers) > 1 or not any(isinstance(s, tree.Answer) for s in test.children):
                is_exact = False
            for name in test.attributes:
                if len(known := self.matcher.kb.products.catalog.columns[name].values[:-1]):
                    marks.update(known[np.linspace(0, len(known) - 1, 5).astype(int)].tolist())
        cuts = sorted(mark for mark in {*marks, *(() if is_exact else _LADDER)} if mark is not None) or [0]
        between = [(low + high) / 2 for low, high in zip([cuts[0] - 2, *cuts], [*cuts, cuts[-1] + 2], strict=True)]
        if question.integer:
            between = [np.floor(cut) + step for cut in cuts for step in (-1, 0, 1)]
        return [tidy(float(n)) for n in dict.fromkeys([*cuts, *between]) if question.admits(n)], is_exact


class Search:
    """Compatible answers to some questions under which a condition is not false, found depth first."""

    def __init__(
        self, space: AnswerSpace, names: Sequence[str], when: tree.Rule | None, *, partial: bool = False
    ) -> None:
        """With `partial`, a question may also stay open."""
        self._space, self._when, self._partial = space, when, partial
        self._names = list(dict.fromkeys([*(when.tree.questions if when else ()), *names]))
        self._steps = 0

    @property
    def caveat(self) -> str:
        """The words to add to a claim about all answers."""
        is_exact = self._steps <= _STEPS and all(self._space.values(name)[1] for name in self._names)
        return "" if is_exact else SAMPLED

    def __iter__(self) -> Iterator[dict[str, Any]]:
        self._steps = 0
        return self._extend({}, 0)

    def certain(self) -> Iterator[dict[str, Any]]:
        """Yield only the answers under which the condition is true."""
        return (answers for answers in self if self._when is None or verdict(self._when.formula, answers))

    def _extend(self, answers: dict[str, Any], depth: int) -> Iterator[dict[str, Any]]:
        if depth == len(self._names):
            yield self._space.acting(answers)
            return
        for value in self._space.values(self._names[depth])[0]:
            more = {**answers, self._names[depth]: value}
            if self._when and verdict(self._when.formula, more) is False:
                continue
            self._steps += 1
            if self._steps > _STEPS or depth > _DEPTH:
                self._steps = _STEPS + 1
                return
            if self._space.is_compatible(more):
                yield from self._extend(more, depth + 1)
        if self._partial:
            yield from self._extend(answers, depth + 1)
