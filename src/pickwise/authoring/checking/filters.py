"""Filters that never apply, exclude nothing or everything, or follow from the others."""

from collections.abc import Iterator, Sequence
from typing import Any

from pickwise.authoring.checking.answer_space import Search
from pickwise.authoring.checking.inspection import Inspection, finding
from pickwise.authoring.naming import rule_names, spelt
from pickwise.engine.bits import Bits, within
from pickwise.engine.matching import implied_by
from pickwise.engine.subsets import minimal_subset
from pickwise.errors import Problem
from pickwise.knowledge_base.model import Constraint
from pickwise.knowledge_base.rules import tree
from pickwise.quantities import format_quantity
from pickwise.text import quoted


def findings(inspection: Inspection) -> Iterator[Problem]:
    for each in reversed(inspection.kb.filters):  # of two that say the same, the later is reported
        if each.question is None and (problem := _judge(inspection, each)):
            inspection.blamed.add(each)
            yield problem


def leaving_nothing(inspection: Inspection) -> Iterator[Problem]:
    """For when no product is left before any answer, and no one filter is the cause."""
    matcher = inspection.matcher
    answers = implied_by(matcher.narrowed({}))
    rules = minimal_subset(
        inspection.kb.filters, lambda some: not within(inspection.stock.available, matcher.passing(some, answers)).any()
    )
    message = f"Together, {rule_names(rules)} leave no product whatever is answered. Loosen one."
    yield finding(rules[-1].require.place, "excludes-everything", message, "error")


def _judge(inspection: Inspection, each: Constraint) -> Problem | None:
    sets, available, name = inspection.matcher.sets, inspection.stock.available, quoted(each.name)
    search = Search(inspection.space, each.formula.questions, each.when)
    example, excludes, spares = None, False, False
    for answers in search:
        applying = within(available, sets.certain(each.when.formula, answers) if each.when else True)
        passing = within(available, sets.passing(each, answers))
        excludes = excludes or passing != available
        if applying.any():
            example, spares = example or answers, spares or passing.any()
        if example is not None and excludes and spares:
            return _redundancy(inspection, each)
    if example is None and each.when:
        message = f"The filter {name} never applies: its condition is never true{search.caveat}."
        return finding(each.when.place, "never-fires", f"{message} Correct the condition, or remove the filter.")
    if not excludes:
        message = f"The filter {name} excludes nothing: every available product meets it{search.caveat}."
        return finding(
            each.require.place, "excludes-nothing", f"{message}{_ranges(inspection, each)} Tighten or remove it."
        )
    if each.when and isinstance(each.require.tree, tree.Constant):  # "require: false" turns people away on purpose
        return None
    message = (
        f"The filter {name} excludes every product whenever it applies, as with {spelt(example or {})}{search.caveat}."
    )
    return finding(
        each.require.place, "excludes-everything", f"{message}{_ranges(inspection, each)} Check its comparisons."
    )


def _ranges(inspection: Inspection, each: Constraint) -> str:
    texts = []
    for name in each.require.tree.attributes[:3]:
        column = inspection.stock.columns[name]
        if column.kind == "number" and len(column.values) > 1:
            low, high = (format_quantity(column.values[at], column.unit) for at in (0, -2))
            texts.append(f" In the catalog, {name} runs from {low} to {high}.")
    return "".join(texts)


def _redundancy(inspection: Inspection, each: Constraint) -> Problem | None:
    """More answers only make the others exclude more, so those that the filter names settle the matter."""
    search = Search(inspection.space, each.formula.questions, each.when, partial=True)
    implying: dict[Constraint, None] = {}
    for answers in search:
        excluded = inspection.stock.available ^ within(
            inspection.stock.available, inspection.matcher.sets.passing(each, answers)
        )
        if excluded.any():
            found = _also_excluding(inspection, each, answers, excluded)
            if found is None:
                return None
            implying |= dict.fromkeys(found)
    if not implying:
        return None
    message = f"The filter {quoted(each.name)} adds nothing: {rule_names(implying)} already exclude{'s' * (len(implying) == 1)}"
    return finding(
        each.place,
        "redundant",
        f"{message} all that it does{search.caveat}. Remove it, unless it is there for its reason.",
    )


def _also_excluding(
    inspection: Inspection, each: Constraint, answers: dict[str, Any], excluded: Bits
) -> list[Constraint] | None:
    matcher = inspection.matcher
    cluster = matcher.cluster_of.get(next(iter(answers), ""))
    answers = implied_by(cluster.narrow(answers) if cluster else None) | answers
    near = [other for name in answers for other in (cluster.naming.get(name, ()) if cluster else ())]
    always = [other for alone in matcher.clusters if not alone.questions for other in alone.filters]
    others = [
        other for other in dict.fromkeys([*always, *near]) if other is not each and other not in inspection.blamed
    ]
    selections = {other: found for other in others if (found := matcher.sets.passing(other, answers)) is not True}

    def cover(some: Sequence[Constraint]) -> bool:
        left = excluded
        for other in some:
            left = within(left, selections[other])
        return not left.any()

    return minimal_subset(list(selections), cover) if cover(list(selections)) else None
