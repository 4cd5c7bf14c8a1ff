"""Which rules speak for a product, and which against it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from pickwise.engine.index import ProductSet
from pickwise.engine.matching import Cluster, Matcher
from pickwise.engine.resolution import Resolution
from pickwise.engine.subsets import minimal_subset
from pickwise.knowledge_base.model import Constraint, KnowledgeBase
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.rules.values import Answers


class Objection(NamedTuple):
    constraint: Constraint
    answers: Answers  # under which it fails, implied ones included
    causes: list[str]  # the shopper's own answers behind it


def filters_in_play(kb: KnowledgeBase, answered: Collection[str]) -> list[Constraint]:
    """Return those that name an answered question, or none at all."""
    return [
        each
        for each in kb.filters
        if (each.question.name in answered if each.question else _names_none_or_any(each, answered))
    ]


def _names_none_or_any(constraint: Constraint, answered: Collection[str]) -> bool:
    return not constraint.questions or any(name in answered for name in constraint.questions)


def surely_meeting(matcher: Matcher, constraint: Constraint, answers: Answers, all_match: bool) -> ProductSet | bool:
    """Return the products that surely meet a filter, or False if the answers do not bring it to bear on any.

    Where the products `all_match`, True stands for all of them.
    """
    if (products := matcher.index.rules.certain(constraint.fired, answers)).verdict is not None:
        return False
    is_met = all_match and constraint.is_met_by_matches and all(map(answers.__contains__, constraint.questions))
    return is_met or products


def objections(resolution: Resolution, row: int) -> list[Objection]:
    """Return the filters that an available product fails under all the answers in force, in written order."""
    found: dict[Constraint, Objection] = {}
    for test in Demands(resolution).failed_by(row):
        if test.constraint not in found:
            found[test.constraint] = Objection(test.constraint, test.answers, test.causes(test.constraint))
    return [found[constraint] for constraint in resolution.matcher.kb.filters if constraint in found]


class _Test(NamedTuple):
    constraint: Constraint
    answers: Answers
    passing: ProductSet
    causes: Callable[[Constraint], list[str]]


class Demands:
    """What all the answers in force ask of any product. A demand is met by passing all tests of one of its cases."""

    def __init__(self, resolution: Resolution) -> None:
        self._demands = [each for cluster in resolution.matcher.clusters for each in _demands(resolution, cluster)]

    def failed_by(self, row: int) -> Iterator[_Test]:
        for cases in self._demands:
            failed = [[test for test in case if row not in test.passing] for case in cases]
            if all(failed):
                yield from chain.from_iterable(failed)

    def broken_by(self, row: int) -> set[str]:
        return {test.constraint.name for test in self.failed_by(row)}


def failed_parts(matcher: Matcher, objection: Objection, row: int) -> list[tree.Node]:
    """Return those of a filter's demands that the product fails, so that the ones that it meets go unmentioned."""
    constraint, answers, columns = objection.constraint, objection.answers, matcher.kb.products.catalog.columns

    def failed(node: tree.Node) -> list[tree.Node]:
        if isinstance(node, tree.And):
            return [each for part in node.parts for each in failed(part)]
        is_open = any(answers.get(name) is None for name in node.questions)
        is_excused = constraint.keep_missing and any(columns[name].cell(row) is None for name in node.attributes)
        return [] if is_open or is_excused or row in matcher.index.rules.certain(node, answers) else [node]

    whole = constraint.require.formula
    return [whole] if constraint.question or constraint.table else failed(whole) or [whole]


def _demands(resolution: Resolution, cluster: Cluster) -> Iterator[list[list[_Test]]]:
    """Yield the filters as one case, and then for each open question a case for each value that it has left."""
    given = resolution.in_force
    basis = given if cluster.complete(given).is_compatible else resolution.kept
    completion = cluster.complete(basis)
    values_left = {name: left for name, left in completion.values_left.items() if name not in given}
    answers = completion.implied | given

    def causes(constraint: Constraint) -> list[str]:
        """Return the answers that the filter names, and the fewest that narrow its other questions as they all do."""
        inferred = {name: left for name, left in values_left.items() if name in constraint.questions}

        def narrow_alike(names: Sequence[str]) -> bool:
            return inferred.items() <= cluster.complete({name: basis[name] for name in names}).values_left.items()

        narrowing = minimal_subset([name for name in basis if name in cluster.questions], narrow_alike)
        return [name for name in given if name in constraint.questions or name in narrowing]

    def case(filters: Sequence[Constraint], under: dict[str, Any]) -> list[_Test]:
        passing = resolution.matcher.index.rules.passing
        return [_Test(each, under, passing(each, under), causes) for each in filters]

    yield [case(cluster.filters, answers)]
    for name, left in values_left.items():
        yield [case(cluster.filters_naming[name], answers | {name: value}) for value in left]
