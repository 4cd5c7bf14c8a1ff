"""The `filters` and `compatibility` sections."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pickwise.catalog.arrow import Array
from pickwise.errors import InputError
from pickwise.knowledge_base.document import KeyPath
from pickwise.knowledge_base.mentions import Mentions
from pickwise.knowledge_base.model import Constraint, Products, Question
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.schema import CompatibilitySection, FilterSection
from pickwise.knowledge_base.scope import Scope

_MEMBERSHIP = ("in", "not in", "holds", "lacks", "all", "any", "none")


def read_filter(scope: Scope, name: str, written: FilterSection) -> Constraint | None:
    path = ("filters", name)
    when = scope.rule((*path, "when"), written.when, product=True)
    require = scope.rule((*path, "require"), written.require, product=True)
    because = scope.template((*path, "because"), written.because)
    place = scope.document.place(path, key=True)
    return Constraint(name, place, when, require, because, written.if_missing == "keep") if require else None


def bound_to_musts(questions: Mapping[str, Question], compatibility: Sequence[Constraint]) -> set[str]:
    """Return the must questions, and those that a chain of compatibility rules ties to one."""
    bound = {name for name, question in questions.items() if question.must}
    while more := {name for rule in compatibility if bound & set(rule.questions) for name in rule.questions} - bound:
        bound |= more
    return bound


def judged_by_words(
    constraint: Constraint, bound: set[str], questions: Mapping[str, Question], products: Products
) -> Constraint:
    """Return the filter, made strict if a must answer bears on it: a cell may not even mention what is ruled out."""
    musts = bound.intersection(constraint.questions)

    def marked(test: tree.Test) -> tree.Test:
        if test.attribute_first is None:
            return test
        attribute, operator, other = test.attribute_first
        # Against a constant, == and != pick a kind of product: a "bike lock" is no "bike".
        is_about_contents = operator in _MEMBERSHIP or (operator in ("==", "!=") and musts & set(other.questions))
        if not is_about_contents or products.attributes[attribute].kind not in ("text", "list"):
            return test
        question = questions[other.name] if isinstance(other, tree.Answer) else None
        return replace(test, cells_with=partial(_cells_with, products.mentions(attribute), question))

    def in_rule(rule: tree.Rule) -> tree.Rule:
        return replace(rule, tree=tree.with_tests(rule.tree, marked))

    if not musts or (constraint.question and not constraint.question.must):
        return constraint
    return replace(constraint, when=constraint.when and in_rule(constraint.when), require=in_rule(constraint.require))


def _cells_with(mentions: Mentions, question: Question | None, things: Iterable[str]) -> Array:
    return mentions.cells_with(name for thing in things for name in (question.names_of(thing) if question else [thing]))


def read_compatibility(scope: Scope, name: str, written: CompatibilitySection) -> Constraint | None:
    path = ("compatibility", name)
    when = scope.rule((*path, "when"), written.when)
    because = scope.template((*path, "because"), written.because, product=False)
    given = {key for key in ("require", "columns", "allow", "forbid") if getattr(written, key) is not None}
    require = None
    if given == {"require"}:
        require = scope.rule((*path, "require"), written.require)
    elif given in ({"columns", "allow"}, {"columns", "forbid"}):
        require = _table(scope, path, written)
    elif path not in scope.damaged:
        message = 'A compatibility rule needs "require:", or else "columns:" with one of "allow:" and "forbid:".'
        scope.report(path, "missing-key", message, key=True)
    return Constraint(name, scope.document.place(path, key=True), when, require, because) if require else None


def _table(scope: Scope, path: KeyPath, written: CompatibilitySection) -> tree.Rule | None:
    """Turn a table of allowed or forbidden combinations into a rule."""
    columns: list[Question] = []
    for at, name in enumerate(written.columns or ()):
        with scope.reporting((*path, "columns", at)):
            if (question := scope.question(name)).type == "range":
                raise InputError("A range cannot be a column of a table. Write a rule with .min and .max.")
            question.named_in_rules = True
            columns.append(question)
    if len(columns) < len(written.columns or ()):
        return None
    key, rows = ("allow", written.allow) if written.allow is not None else ("forbid", written.forbid or [])
    tests: dict[tuple[Any, ...], tree.Node] = {}  # a big table says the same few things over and over
    combinations = []
    for number, row in enumerate(rows):
        row_path = (*path, key, number)
        if len(row) != len(columns):
            scope.report(row_path, "bad-value", f"This row has {len(row)} cells for {len(columns)} columns.")
            continue
        cells = []
        for at, (question, texts) in enumerate(zip(columns, row, strict=True)):
            if (cell := (question, *texts)) not in tests:
                with scope.reporting((*row_path, at), "unknown-value"):
                    alternatives = tuple(_cell(scope, (*row_path, at), question, text) for text in texts)
                    tests[cell] = alternatives[0] if len(texts) == 1 else tree.Or(alternatives)
            cells.append(tests.get(cell, tree.TRUE))
        combinations.append(tree.And(tuple(cells)))
    listed = tree.Or(tuple(combinations))
    return tree.Rule("", scope.document.place(path, key=True), listed if key == "allow" else tree.Not((listed,)))


def _cell(scope: Scope, path: KeyPath, question: Question, text: str) -> tree.Node:
    if question.multiple:
        return tree.Test("in", tree.Constant(scope.answer(path, question, [text])[0]), tree.Answer(question.name))
    return tree.Test("==", tree.Answer(question.name), tree.Constant(scope.answer(path, question, text)))
