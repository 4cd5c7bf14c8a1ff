"""Questions without effect, and defaults and weights that can never apply."""

from collections.abc import Iterator, Sequence

from pickwise.authoring.checking import options
from pickwise.authoring.checking.answer_space import Search
from pickwise.authoring.checking.inspection import Inspection, finding
from pickwise.authoring.naming import spelt
from pickwise.errors import Problem
from pickwise.knowledge_base.model import Conditional, Question
from pickwise.knowledge_base.rules.tree import Rule
from pickwise.text import fold, quoted


def findings(inspection: Inspection) -> Iterator[Problem]:
    for question in inspection.progress(list(inspection.kb.questions.values()), "Checking questions"):
        if question.ask_when and (fault := _never_true(inspection, inspection.space.gate([question.name]))):
            message = f"The question {quoted(question.name)} is never asked: {fault}. Correct its ask_when."
            yield finding(question.ask_when.place, "never-asked", message)
        if fault := _without_effect(inspection, question):
            yield finding(question.place, "no-effect", f"The question {quoted(question.name)} {fault}")
        if question.required and question.match.rules_out and _each_option_excludes(inspection, question):
            message = f'A shopper with nothing to avoid cannot get past {quoted(question.name)}. Add an option "none".'
            yield finding(question.place, "no-way-through", message)
        yield from options.findings(inspection, question)
        yield from _dead_defaults(inspection, question)
    for dimension in inspection.kb.utility.values():
        yield from _dead_weights(inspection, dimension.weights)


def _each_option_excludes(inspection: Inspection, question: Question) -> bool:
    held = inspection.columns[question.attribute.name].holders if question.attribute else {}
    return all(fold(value) in held for value in question.domain)


def _never_true(inspection: Inspection, when: Rule | None) -> str | None:
    search = Search(inspection.space, (), when)
    return f"its condition is never true{search.caveat}" if next(search.certain(), None) is None else None


def _without_effect(inspection: Inspection, question: Question) -> str | None:
    if question.named_in_rules:
        return None
    if question.attribute is None:
        return 'affects nothing: no rule names it. Use it in a filter, or give it an "attribute".'
    gate = inspection.space.gate([question.name])
    codes = inspection.columns[question.attribute.name].codes.take(inspection.space.products_behind(gate).rows())
    if len(codes) > 1 and (codes == codes[0]).all():
        products = "the products that it is asked about" if gate else "available products"
        return f"divides nothing: all {products} have the same {question.attribute.name}. Remove it."
    return None


def _dead_defaults(inspection: Inspection, question: Question) -> Iterator[Problem]:
    unconditional = None
    for entry in question.defaults:
        if entry.value is None:
            continue
        default = f"The default {spelt({question.name: entry.value})}"
        if fault := _never_true(inspection, entry.when) or _leaves_nothing(inspection, question, entry):
            yield finding(entry.place, "dead-default", f"{default} can never apply: {fault}. Change or remove it.")
        elif unconditional and (entry.when or question.name not in inspection.matcher.cluster_of):
            message = (
                f"{default} stands behind one without a condition (line {unconditional.place.line}), "
                "which is tried first. Move it up, or remove it."
            )
            yield finding(entry.place, "dead-default", message)
        elif unconditional and question.multiple and len(entry.value) == len(unconditional.value) == 1:
            message = f"{default} applies only if the one before it leaves nothing. For both at once, write [[a, b]]."
            yield finding(entry.place, "dead-default", message)
        elif entry.when is None:
            unconditional = unconditional or entry


def _leaves_nothing(inspection: Inspection, question: Question, entry: Conditional) -> str | None:
    search = Search(inspection.space, (), entry.when)
    if any(inspection.matcher.matching(answers | {question.name: entry.value}) for answers in search.certain()):
        return None
    return f"it leaves no product{search.caveat}"


def _dead_weights(inspection: Inspection, entries: Sequence[Conditional]) -> Iterator[Problem]:
    for at, entry in enumerate(entries):
        if any(earlier.when is None for earlier in entries[:at]):
            yield finding(entry.place, "dead-weight", "This weight stands behind one without a condition. Move it up.")
        elif fault := _never_true(inspection, entry.when):
            yield finding(entry.place, "dead-weight", f"This weight never applies: {fault}. Correct it.")
