"""The `filters` and `compatibility` sections."""

from typing import Any

from pickwise.errors import InputError
from pickwise.knowledge_base.answers import read_answer, read_option
from pickwise.knowledge_base.document import KeyPath
from pickwise.knowledge_base.model import Constraint, Question
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.schema import CompatibilitySection, FilterSection
from pickwise.knowledge_base.scope import Scope


def read_filter(scope: Scope, name: str, written: FilterSection) -> Constraint | None:
    path = ("filters", name)
    when = scope.rule((*path, "when"), written.when, product=True)
    require = scope.rule((*path, "require"), written.require, product=True)
    because = scope.template((*path, "because"), written.because)
    place = scope.document.place(path, key=True)
    return Constraint(name, place, when, require, because, written.if_missing == "keep") if require else None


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
    columns: list[Question] = []
    for at, name in enumerate(written.columns or ()):
        with scope.reporting((*path, "columns", at)):
            if scope.question(name).type == "range":
                raise InputError("A range cannot be a column of a table. Write a rule with .min and .max.")
            columns.append(scope.question(name))
            columns[-1].named_in_rules = True
    if len(columns) < len(written.columns or ()):
        return None
    key, rows = ("allow", written.allow) if written.allow is not None else ("forbid", written.forbid or [])
    tests: dict[tuple[Any, ...], tree.Node] = {}  # a big table says the same few things over and over
    combinations = []
    for number, row in enumerate(rows):
        if len(row) != len(columns):
            scope.report(
                (*path, key, number), "bad-value", f"This row has {len(row)} cells for {len(columns)} columns."
            )
            continue
        cells = []
        for at, (question, texts) in enumerate(zip(columns, row, strict=True)):
            if (cell := (question, *texts)) not in tests:
                with scope.reporting((*path, key, number, at), "unknown-value"):
                    alternatives = tuple(_cell(question, text) for text in texts)
                    tests[cell] = alternatives[0] if len(texts) == 1 else tree.Or(alternatives)
            cells.append(tests.get(cell, tree.TRUE))
        combinations.append(tree.And(tuple(cells)))
    listed = tree.Or(tuple(combinations))
    return tree.Rule("", scope.document.place(path, key=True), listed if key == "allow" else tree.Not((listed,)))


def _cell(question: Question, text: str) -> tree.Node:
    if question.multiple:
        return tree.Test("in", tree.Constant(read_option(question, text)), tree.Answer(question.name))
    return tree.Test("==", tree.Answer(question.name), tree.Constant(read_answer(question, text)))
