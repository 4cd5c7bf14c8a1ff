"""Filters that exclude only what others exclude already."""

from collections.abc import Sequence
from typing import Any

from pickwise.authoring.checking.answer_space import Search
from pickwise.authoring.checking.inspection import Inspection, finding
from pickwise.authoring.naming import rule_names
from pickwise.engine.completion import complete
from pickwise.engine.index import ProductSet
from pickwise.engine.matching import Cluster
from pickwise.engine.subsets import minimal_subset
from pickwise.errors import Problem
from pickwise.knowledge_base.model import Constraint
from pickwise.text import quoted


def redundancy(inspection: Inspection, each: Constraint) -> Problem | None:
    """More answers only make the others exclude more, so those that the filter names settle the matter."""
    available = inspection.index.available
    search = Search(inspection.space, each.questions, each.when, partial=True)
    implying: dict[Constraint, None] = {}
    for answers in search:
        excluded = available - inspection.index.rules.passing(each, answers)
        if excluded:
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
    inspection: Inspection, each: Constraint, answers: dict[str, Any], excluded: ProductSet
) -> list[Constraint] | None:
    matcher = inspection.matcher
    others = [other for alone in matcher.clusters if not alone.questions for other in alone.filters]
    if answers:
        cluster = matcher.cluster_of[next(iter(answers))]
        answers = complete(answers, cluster.solvers, _sharing_a_rule(cluster, answers)).answers
        others += [other for name in answers for other in cluster.filters_naming.get(name, ())]
    standing = (other for other in others if other is not each and other not in inspection.blamed)
    sets = {other: found for other in standing if not (found := matcher.passing([other], answers)).verdict}

    def cover(some: Sequence[Constraint]) -> bool:
        left = excluded
        for other in some:
            left &= sets[other]
        return not left

    return minimal_subset(list(sets), cover) if cover(list(sets)) else None


def _sharing_a_rule(cluster: Cluster, answers: dict[str, Any]) -> set[str]:
    """Return the questions that share a rule with an answer. Narrowing them all would take most of a long check."""
    named = (rule.questions for solver in cluster.solvers for rule in solver.rules)
    return {name for names in named if not answers.keys().isdisjoint(names) for name in names}
