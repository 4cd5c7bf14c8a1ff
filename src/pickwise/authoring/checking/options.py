"""Options that can never be chosen, leave no product, or cannot be told from another."""

from collections.abc import Iterator
from typing import Any

from pickwise.authoring.checking.answer_space import SAMPLED
from pickwise.authoring.checking.catalog import unheld
from pickwise.authoring.checking.inspection import Inspection, finding
from pickwise.authoring.naming import rule_names, spelt
from pickwise.errors import Place, Problem
from pickwise.knowledge_base.model import Constraint, Option, Question
from pickwise.knowledge_base.rules.values import folded
from pickwise.text import quoted


def findings(inspection: Inspection, question: Question) -> Iterator[Problem]:
    if question.own_options:
        yield from _shared_words(inspection, question)
    if not question.domain or not (question.own_options or question.named_in_rules):
        return
    counts = inspection.menu(question.name).counts
    for at, option in enumerate(question.domain):
        place = _place(inspection, question, at)
        if _is_swallowed_priority(inspection, question, option):
            message = '"priority" is read as an option here. If it is the question\'s priority, indent it less.'
            yield finding(place, "misplaced-key", message)
        elif misspelt := _misspelt(inspection, question, option, place):
            yield from misspelt
        elif not counts[at] and (reason := _why_dead(inspection, question, option)):
            yield finding(place, "dead-option", reason)


def _shared_words(inspection: Inspection, question: Question) -> Iterator[Problem]:
    """A word picks one option, so a shopper who types a shared word may get the other."""
    owners: dict[Any, Option] = {}
    for at, option in enumerate(question.options):
        for word in (option.label, *option.also, option.value):
            other = owners.setdefault(folded(word), option)
            # Values that differ only in case, as no and NO do, are told apart by it.
            is_case_only = word == option.value != option.label and folded(other.value) == folded(word)
            if other is not option and not is_case_only:
                message = (
                    f"The options {quoted(str(other.value))} and {quoted(str(option.value))} of "
                    f"{quoted(question.name)} are both called {quoted(str(word))}, so a shopper cannot tell them "
                    "apart. Give each its own label and words."
                )
                yield finding(_place(inspection, question, at), "duplicate-option", message)
                break
    written = inspection.document.data["questions"][question.name].get("options")
    if isinstance(written, list | dict) and len(written) > len(question.options):  # as with 1 kg and 1000 g
        message = f"Two options of {quoted(question.name)} have the same value, so only the later counts. Remove one."
        yield finding(_place(inspection, question, 0), "duplicate-option", message)


def _place(inspection: Inspection, question: Question, at: int) -> Place:
    written = inspection.document.data["questions"][question.name].get("options")
    step = list(written)[at] if isinstance(written, dict) and at < len(written) else at
    return inspection.document.place(("questions", question.name, "options", step), key=isinstance(step, str))


def _is_swallowed_priority(inspection: Inspection, question: Question, option: Any) -> bool:
    written = inspection.document.data["questions"][question.name].get("options")
    label = written.get(option) if option == "priority" and isinstance(written, dict) else None
    return isinstance(label, str) and (label.isdigit() or label == "must")


def _misspelt(inspection: Inspection, question: Question, option: Any, place: Place) -> list[Problem]:
    if question.attribute and question.own_options and not question.match.rules_out:
        return list(unheld(inspection, question.attribute.name, option, place))
    return []


def _why_dead(inspection: Inspection, question: Question, option: Any) -> str | None:
    """For an option that leaves nothing on its own. Of several answers, it may still work beside another."""
    matcher, name = inspection.matcher, question.name
    alone = {name: question.as_answer(option)}
    selections, is_exact = inspection.space.values(name) if question.multiple else ([], True)
    cases = [alone, *({name: each} for each in selections if option in each)]
    caveat = "" if is_exact else SAMPLED
    if not any(map(inspection.space.is_compatible, cases)):
        return (
            f"{spelt(alone)} can never be chosen, because of {rule_names(matcher.clashing_rules(alone))}{caveat}. "
            "Remove the option, or change a rule."
        )
    if _is_no_news(inspection, question) or any(matcher.matching(answers) for answers in cases):
        return None
    filters = [each for each in matcher.cluster_of[name].filters if _excludes_more(inspection, each, alone)]
    cause = f" under {rule_names(filters)}" if filters else ""
    return f"{spelt(alone)} leaves no product{cause}{caveat}. Remove the option, or loosen a rule."


def _excludes_more(inspection: Inspection, constraint: Constraint, answers: dict[str, Any]) -> bool:
    passing = inspection.matcher.index.rules.passing
    return passing(constraint, answers) != passing(constraint, {})


def _is_no_news(inspection: Inspection, question: Question) -> bool:
    """A `must` answer may turn people away, the catalog's own values come and go, and a bad filter is named once."""
    filters = inspection.matcher.cluster_of[question.name].filters_naming.get(question.name, ())
    is_from_catalog = question.attribute is not None and not question.own_options
    return question.must or is_from_catalog or not inspection.blamed.isdisjoint(filters)
