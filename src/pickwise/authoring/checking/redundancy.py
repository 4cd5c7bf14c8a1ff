"""Filters that exclude only what others exclude already."""

from collections.abc import Sequence
from typing import Any

from pickwise.authoring.checking.answer_space import Search
from pickwise.authoring.checking.inspection import Inspection, finding
from pickwise.authoring.naming import rule_names
from pickwise.engine.bits import Bits, within
from pickwise.engine.matching import Cluster, implied_by
from pickwise.engine.subsets import minimal_subset
from pickwise.errors import Problem
from pickwise.knowledge_base.model import Constraint
from pickwise.text import quoted


def redundancy(inspection: Inspection, each: Constraint) -> Problem | None:
    """More answers only make the others exclude more, so those that the filter names settle the matter."""
    available = inspection.stock.available
    search = Search(inspection.space, each.formula.questions, each.when, partial=True)
    implying: dict[Constraint, None] = {}
    for answers in search:
        excluded = available ^ within(available, inspection.matcher.sets.passing(each, answers))
        if excluded.any():
            found = _also_excluding(inspection, each, answers, excluded)
            if found is None:
                return None
            implying |= dict.fromkeys(found)
    if not implying:
        return None
    message = (
        f"The filter {quoted(each.name)} adds nothing: all that it excludes is also excluded by "
        f"{rule_names(implying)}{search.caveat}. Remove it, unless it is there for its reason."
    )
    return finding(each.place, "redundant", message)


def _also_excluding(
    inspection: Inspection, each: Constraint, answers: dict[str, Any], excluded: Bits
) -> list[Constraint] | None:
    matcher = inspection.matcher
    others = [other for alone in matcher.clusters if not alone.questions for other in alone.filters]
    if answers:
        cluster = matcher.cluster_of[next(iter(answers))]
        answers = _implied_nearby(cluster, answers) | answers
        others += [other for name in answers for other in cluster.naming.get(name, ())]
    standing = (other for other in others if other is not each and other not in inspection.blamed)
    selections = {other: found for other in standing if (found := matcher.sets.passing(other, answers)) is not True}

    def cover(some: Sequence[Constraint]) -> bool:
        left = excluded
        for other in some:
            left = within(left, selections[other])
        return not left.any()

    return minimal_subset(list(selections), cover) if cover(list(selections)) else None


def _implied_nearby(cluster: Cluster, answers: dict[str, Any]) -> dict[str, Any]:
    """Only for questions that share a rule with an answer: narrowing them all would take most of a long check."""
    implied: dict[str, Any] = {}
    for solver in cluster.solvers:
        named = (rule.formula.questions for rule in solver.rules)
        near = {name for names in named if not answers.keys().isdisjoint(names) for name in names}
        implied |= implied_by(solver.narrow(answers, tuple(name for name in solver.narrowable if name in near)))
    return implied
