"""Questions without effect, options and defaults that can never be taken, and products that never come up."""

from collections.abc import Iterator, Sequence
from typing import Any

from pickwise.authoring.checking.answer_space import Search
from pickwise.authoring.checking.catalog import unheld
from pickwise.authoring.checking.inspection import Inspection, finding
from pickwise.authoring.naming import listed, rule_names, spelt
from pickwise.engine.bits import Selection, either, rows_of, within
from pickwise.engine.counting import as_answer
from pickwise.engine.matching import Cluster
from pickwise.errors import Place, Problem
from pickwise.knowledge_base.model import Entry, Question
from pickwise.knowledge_base.rules.tree import Rule
from pickwise.knowledge_base.rules.values import verdict
from pickwise.text import quoted


def findings(inspection: Inspection) -> Iterator[Problem]:
    for question in inspection.kb.questions.values():
        yield from _without_effect(inspection, question)
        yield from _dead_options(inspection, question)
        yield from _dead_defaults(inspection, question)
    for dimension in inspection.kb.utility.values():
        yield from _dead_weights(inspection, dimension.weights)
    yield from _unreachable(inspection)


def _cases(inspection: Inspection, when: Rule | None) -> tuple[Iterator[dict[str, Any]], Search]:
    search = Search(inspection.space, (), when)
    return (answers for answers in search if when is None or verdict(when.formula, answers)), search


def _without_effect(inspection: Inspection, question: Question) -> Iterator[Problem]:
    name = quoted(question.name)
    cases, search = _cases(inspection, question.ask_when)
    if question.ask_when and next(cases, None) is None:
        message = (
            f"The question {name} is never asked: its ask_when is never true{search.caveat}. Correct the condition."
        )
        yield finding(question.ask_when.place, "never-asked", message)
    if question.named_in_rules:
        return
    if question.attribute is None:
        message = (
            f'The question {name} affects nothing: no rule names it. Use it in a filter, or give it an "attribute".'
        )
        yield finding(question.place, "no-effect", message)
        return
    column = inspection.stock.columns[question.attribute.name]
    codes = column.codes.take(rows_of(inspection.stock.available))
    if len(codes) > 1 and (codes == codes[0]).all():
        message = (
            f"The question {name} divides nothing: all available products have the same {question.attribute.name}."
        )
        yield finding(question.place, "no-effect", f"{message} Remove it.")


def _option_place(inspection: Inspection, question: Question, at: int) -> Place:
    written = inspection.document.data["questions"][question.name].get("options")
    step = list(written)[at] if isinstance(written, dict) and at < len(written) else at
    return inspection.document.place(("questions", question.name, "options", step), key=isinstance(step, str))


def _dead_options(inspection: Inspection, question: Question) -> Iterator[Problem]:
    if not question.own_options and not question.named_in_rules:
        return
    matcher, cluster = inspection.matcher, inspection.matcher.cluster_of.get(question.name)
    is_explained = cluster is not None and not inspection.blamed.isdisjoint(cluster.naming.get(question.name, ()))
    counts = inspection.engine.counter.count(inspection.engine.resolve({}), question)
    for at, value in enumerate(question.domain):
        answers, place = {question.name: as_answer(question, value)}, _option_place(inspection, question, at)
        if question.attribute and question.own_options and question.match != "none":
            if misspelt := list(unheld(inspection, question.attribute.name, value, place)):
                yield from misspelt
                continue
        if counts[at]:
            continue
        if rules := matcher.clashing_rules(answers):
            if not question.multiple or not any(
                value in each and inspection.space.is_compatible({question.name: each})
                for each in inspection.space.values(question.name)[0]
            ):
                message = f"{spelt(answers)} can never be chosen, because of {rule_names(rules)}. Remove the option, or change a rule."
                yield finding(place, "dead-option", message)
        elif not (question.must or is_explained or (question.attribute and not question.own_options)):
            filters = [
                each
                for each in matcher.cluster_of[question.name].filters
                if matcher.sets.passing(each, answers) is not True
            ]
            cause = f" under {rule_names(filters)}" if filters else ""
            yield finding(
                place,
                "dead-option",
                f"{spelt(answers)} leaves no product{cause}, so it is never offered. Remove the option, or loosen a rule.",
            )


def _dead_defaults(inspection: Inspection, question: Question) -> Iterator[Problem]:
    plain_before = None
    for entry in question.defaults:
        if entry.value is None:
            continue
        default = spelt({question.name: entry.value})
        cases, search = _cases(inspection, entry.when)
        if not any(inspection.matcher.matching(answers | {question.name: entry.value}).any() for answers in cases):
            fault = (
                "its condition is never true"
                if next(_cases(inspection, entry.when)[0], None) is None
                else "it leaves no product"
            )
            yield finding(
                entry.place,
                "dead-default",
                f"The default {default} can never apply: {fault}{search.caveat}. Change or remove it.",
            )
        elif plain_before and (entry.when or question.name not in inspection.matcher.cluster_of):
            message = f"The default {default} stands behind one without a condition (line {plain_before.place.line}), which is tried first."
            yield finding(entry.place, "dead-default", f"{message} Move it up, or remove it.")
        elif entry.when is None:
            plain_before = plain_before or entry


def _dead_weights(inspection: Inspection, entries: Sequence[Entry]) -> Iterator[Problem]:
    for at, entry in enumerate(entries):
        cases, search = _cases(inspection, entry.when)
        if any(earlier.when is None for earlier in entries[:at]):
            yield finding(entry.place, "dead-weight", "This weight stands behind one without a condition. Move it up.")
        elif next(cases, None) is None:
            yield finding(
                entry.place, "dead-weight", f"This weight's condition is never true{search.caveat}. Correct it."
            )


def _unreachable(inspection: Inspection) -> Iterator[Problem]:
    """Answers only shrink the set, so what the required ones allow is all that can ever come up."""
    available = inspection.stock.available
    for cluster in inspection.matcher.clusters:
        required = [q.name for q in inspection.matcher.required if q.name in cluster.questions and not q.ask_when]
        if not cluster.filters or not inspection.blamed.isdisjoint(cluster.filters):
            continue
        search, reached = (
            Search(inspection.space, required, None),
            _reached_by_any_number(inspection, cluster, required),
        )
        for answers in search if reached is False else ():
            reached = either(reached, cluster.select(answers))
            if within(available, reached) == available:
                break
        if (lost := available ^ within(available, reached)).any():
            rules = [each for each in cluster.filters if set(required) & set(each.formula.questions)] or cluster.filters
            when = (
                f"{listed(required)} must be answered, and no answer lets them through"
                if required
                else "the same is excluded whatever is answered"
            )
            message = (
                f"No answers can bring up {inspection.products(lost)}{search.caveat}: {when}. See {rule_names(rules)}."
            )
            advice = "If that is meant, say so in catalog.available."
            yield finding(rules[0].require.place, "unreachable-products", f"{message} {advice}")


def _reached_by_any_number(inspection: Inspection, cluster: Cluster, required: list[str]) -> Selection:
    """True where a required number is matched exactly: each product has its own answer, which no sample holds."""
    questions = (inspection.kb.questions[name] for name in required)
    numbers = {each.name for each in questions if each.type == "number"}
    tests = (
        test
        for each in cluster.filters
        for test in each.formula.tests
        if test.attributes and numbers & set(test.questions)
    )
    return any(test.operator in ("==", "any") for test in tests)
