"""The knowledge base as a constraint problem on python-constraint, a row at a time: slow, but easy to read."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import combinations, pairwise
from typing import Any

from constraint import Problem

from pickwise.engine.reference.rules import Judge, Values, folded, is_available, passes, product_at, variable, variables
from pickwise.knowledge_base.model import Constraint, KnowledgeBase, Question
from pickwise.knowledge_base.rules import tree


@dataclass(frozen=True)
class Solution:
    status: str
    missing: list[str] = field(default_factory=list)
    kept: dict[str, Any] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)
    implied: dict[str, Any] = field(default_factory=dict)
    rows: list[int] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)


def solve(kb: KnowledgeBase, answers: Values, priorities: Sequence[str] = ()) -> Solution:
    """Return what the engine should find for the answers, which are as `read_answers` gives them."""
    model = Shopper(kb, answers, priorities)
    possible = bool(model.rows(model.musts))
    kept = model.keep(priorities) if possible else model.musts
    implied = model.implied(kept)
    judge = Judge(variables(implied | model.in_force), {})

    def is_due(question: Question) -> bool:
        if question.must:
            return not model.excuses(model.in_force, question)
        return question.ask_when is None or bool(judge.truth(question.ask_when.tree))

    missing = [name for name, each in kb.questions.items() if each.required and name not in answers and is_due(each)]
    if missing or not possible:
        return Solution("incomplete" if missing else "none", missing)
    dropped = [name for name in model.by_importance(priorities) if kept.get(name) != model.in_force[name]]
    rows = model.rows(kept)
    ids = [kb.products.catalog.id(row) for row in rows]
    return Solution("relaxed" if dropped else "matched", [], kept, dropped, implied, rows, ids)


class Shopper:
    """One customer's problem. Its methods say what would follow from keeping some of the answers."""

    def __init__(self, kb: KnowledgeBase, answers: Values, priorities: Sequence[str] = ()) -> None:
        self._kb = kb
        self._products = [product_at(kb, row) for row in range(len(kb.products.catalog))]
        self._compatibility = _Compatibility(kb)
        self.in_force: dict[str, Any] = {}
        for name, question in kb.questions.items():
            condition = None if question.must else question.ask_when
            set_aside = condition and Judge(variables(self.in_force), {}).truth(condition.tree) is False
            if answers.get(name) is not None and not set_aside:
                self.in_force[name] = answers[name]
        self.musts = {name: answer for name, answer in self.in_force.items() if kb.questions[name].must}
        for name, question in kb.questions.items():
            if question.must and question.required and name not in answers and self.excuses(self.in_force, question):
                self.musts = self._least_that_excuses(question, priorities)
        self._guards = [rule for rule in kb.filters if not self.musts.keys().isdisjoint(_nodes(rule).questions)]
        compatible = self._compatibility.allows(self.in_force)
        self._guarded = self.implied(self.in_force if compatible else self.musts) | self.in_force

    def excuses(self, answers: dict[str, Any], question: Question) -> bool:
        """Whether these answers make the question's `ask_when` false."""
        known = variables(self.implied(answers) | answers)
        return question.ask_when is not None and Judge(known, {}).truth(question.ask_when.tree) is False

    def _least_that_excuses(self, question: Question, priorities: Sequence[str]) -> dict[str, Any]:
        needed = self.in_force
        for name in reversed(self.by_importance(priorities)):
            others = {other: answer for other, answer in needed.items() if other != name}
            if name not in self.musts and self.excuses(others, question):
                needed = others
        return needed

    def by_importance(self, priorities: Sequence[str]) -> list[str]:
        def rank(name: str) -> tuple[bool, int, float]:
            question = self._kb.questions[name]
            return not question.must, [*priorities, name].index(name), -question.priority

        return sorted(self.in_force, key=rank)

    def keep(self, priorities: Sequence[str]) -> dict[str, Any]:
        """Return the answers that relaxation keeps: each in order of importance, if it still leaves a product."""
        kept = dict(self.musts)
        for name in self.by_importance(priorities):
            answer = self.in_force[name]
            if self.rows(kept | {name: answer}):
                kept[name] = answer
            elif self._kb.questions[name].match.demands_each and type(answer) is tuple:
                for value in answer:
                    if self.rows(trial := kept | {name: (*kept.get(name, ()), value)}):
                        kept = trial
        return kept

    def implied(self, kept: Values) -> dict[str, Any]:
        return {name: left[0] for name, left in self._compatibility.narrowed(kept).items() if len(left) == 1}

    def rows(self, kept: Values) -> list[int]:
        """Return the rows of the products that go with these answers, and none if the answers are incompatible."""
        if not self._compatibility.allows(kept):
            return []
        known = {**kept, **self.implied(kept)}
        problem = Problem()
        problem.addVariable("product", range(len(self._products)))
        problem.addConstraint(lambda row: is_available(self._kb, self._products[row]), ["product"])
        problem.addConstraint(self._passing(self._guards, [self._guarded]), ["product"])
        problem.addConstraint(self._passing(self._kb.filters, [known]), ["product"])
        for name, left in self._compatibility.narrowed(kept).items():
            each = [known | {name: value} for value in left]
            problem.addConstraint(self._passing(self._kb.filters, each), ["product"])
        return sorted(solution["product"] for solution in problem.getSolutions())

    def _passing(self, filters: Sequence[Constraint], alternatives: list[dict[str, Any]]) -> Callable[[int], bool]:
        each = [variables(answers) for answers in alternatives]
        return lambda row: any(
            all(passes(self._kb, rule, values, self._products[row]) for rule in filters) for values in each
        )


class _Compatibility:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._rules = [(rule, _nodes(rule)) for rule in kb.compatibility]
        everything = tree.And(tuple(nodes for _, nodes in self._rules))
        self._questions = {variable(node): kb.questions[node.name] for node in everything.answers}
        self._domains = {name: _domain(name, question, everything.tests) for name, question in self._questions.items()}
        # The numbers that a test must be given, unless it holds one number against constants.
        self._awaited = {
            test: {variable(node) for node in test.answers if kb.questions[node.name].type in ("number", "range")}
            for test in everything.tests
            if not _against_constants(test)
        }
        self._solved: dict[frozenset[tuple[str, Any]], bool] = {}

    def allows(self, answers: Values) -> bool:
        given = {name: value for name, value in variables(answers).items() if name in self._domains}
        if (key := frozenset(given.items())) not in self._solved:
            self._solved[key] = self._solve(given)
        return self._solved[key]

    def narrowed(self, answers: Values) -> dict[str, list[Any]]:
        """Return the values left to each unanswered single choice or boolean that has lost some."""
        left = {
            name: [value for value in question.values if self.allows({**answers, name: value})]
            for name, question in self._questions.items()
            if question.takes_one_option and name not in answers
        }
        return {name: values for name, values in left.items() if 0 < len(values) < len(self._domains[name])}

    def _solve(self, given: Values) -> bool:
        undecided = {test for test, numbers in self._awaited.items() if not numbers <= given.keys()}

        def holds(rule: Constraint, names: list[str], *values: Any) -> bool:
            return Judge(dict(zip(names, values, strict=True)), {}, undecided=undecided).allows(rule)

        problem = Problem()
        for name, domain in self._domains.items():
            problem.addVariable(name, [given[name]] if name in given else domain)
        for rule, nodes in self._rules:
            if names := list(dict.fromkeys(map(variable, nodes.answers))):
                problem.addConstraint(partial(holds, rule, names), names)
            elif not holds(rule, []):
                return False
        return not self._domains or problem.getSolution() is not None


def _nodes(constraint: Constraint) -> tree.Node:
    return tree.And(tuple(rule.tree for rule in (constraint.when, constraint.require) if rule))


def _against_constants(test: tree.Test) -> bool:
    return len(test.answers) == 1 and test.answers[0] in test.children


def _domain(name: str, question: Question, tests: Iterable[tree.Test]) -> list[Any]:
    """Return a finite domain that the rules cannot tell from the real one."""
    if question.takes_one_option:
        return list(question.values)
    tests = [test for test in tests if name in map(variable, test.answers)]
    exact = [test for test in tests if _against_constants(test)]
    constants = {
        float(value) if isinstance(value := Judge({}, {}).value(part), Fraction) else value
        for test in exact
        for side in test.children
        for part in (side.parts if isinstance(side, tree.ListOf) else (side,))
        if not part.answers
    } - {None}
    if not question.multiple:
        return _numbers(question, constants)
    named = {question.by_spelling[folded(value)] for value in constants} if exact == tests else set(question.values)
    options = [*named, *[value for value in question.values if value not in named][:1]]
    return [chosen for size in range(len(options)) for chosen in combinations(options, size + 1)]


def _numbers(question: Question, constants: set[float]) -> list[float]:
    """Return each constant, and a number in each gap that they leave."""
    low = -math.inf if question.min is None else question.min
    high = math.inf if question.max is None else question.max
    marks = sorted({0, *constants, low, high} - {-math.inf, math.inf})
    if question.integer:
        numbers: set[float] = {math.floor(mark) + step for mark in marks for step in (-1, 0, 1)}
    else:
        numbers = {marks[0] - 1, *marks, *((below + above) / 2 for below, above in pairwise(marks)), marks[-1] + 1}
    return sorted(number for number in numbers if low <= number <= high)
