"""Which rules speak for a product, and which against it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pickwise.engine.bits import Bits, holds
from pickwise.engine.matching import Cluster, Matcher, implied_by
from pickwise.engine.resolution import Resolution
from pickwise.engine.subsets import minimal_subset
from pickwise.knowledge_base.model import Constraint
from pickwise.knowledge_base.rules.values import Answers


class Objection(NamedTuple):
    constraint: Constraint
    answers: Answers  # under which it fails, implied ones included
    causes: list[str]  # the shopper's own answers behind it


def grounds(matcher: Matcher, answers: Answers, all_match: bool) -> list[tuple[Constraint, Bits | None]]:
    """The filters that the answers bring to bear, each with the products that surely meet it; None for all matches."""
    found: list[tuple[Constraint, Bits | None]] = []
    for constraint in matcher.kb.filters:
        if question := constraint.question:
            if question.name not in answers:
                continue
            if all_match and not constraint.keep_missing and question.match != "if_yes":
                found.append((constraint, None))
                continue
        elif (named := constraint.formula.questions) and answers.keys().isdisjoint(named):
            continue
        selection = matcher.sets.certain(constraint.fired, answers)
        if not isinstance(selection, bool):
            found.append((constraint, selection))
    return found


def objections(resolution: Resolution, row: int) -> list[Objection]:
    found: dict[Constraint, Objection] = {}
    for cluster in resolution.matcher.clusters:
        for objection in _objections(resolution, cluster, row):
            found.setdefault(objection.constraint, objection)
    return [found[constraint] for constraint in resolution.matcher.kb.filters if constraint in found]


def _objections(resolution: Resolution, cluster: Cluster, row: int) -> Iterator[Objection]:
    basis = resolution.in_force if cluster.narrow(resolution.in_force) is not None else resolution.kept
    narrowed = {name: left for name, left in (cluster.narrow(basis) or {}).items() if name not in resolution.in_force}
    answers = implied_by(narrowed) | resolution.in_force

    def causes(constraint: Constraint) -> list[str]:
        named = set(constraint.formula.questions)
        inferred = {name: left for name, left in narrowed.items() if name in named}

        def narrow_alike(names: Sequence[str]) -> bool:
            return inferred.items() <= (cluster.narrow({name: basis[name] for name in names}) or {}).items()

        named.update(minimal_subset([name for name in basis if name in cluster.questions], narrow_alike))
        return [name for name in resolution.in_force if name in named]

    def failing(filters: Sequence[Constraint], under: dict[str, Any]) -> list[Objection]:
        passing = resolution.matcher.sets.passing
        return [Objection(each, under, causes(each)) for each in filters if not holds(passing(each, under), row)]

    yield from failing(cluster.filters, answers)
    for name, left in narrowed.items():
        by_value = [failing(cluster.naming[name], answers | {name: value}) for value in left]
        if all(by_value):
            yield from (objection for each in by_value for objection in each)
