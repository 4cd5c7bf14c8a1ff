"""Compatibility rules that contradict each other, never apply, or add nothing."""

from collections.abc import Iterator, Sequence

from pickwise.authoring.checking.inspection import Inspection, finding
from pickwise.authoring.naming import rule_names
from pickwise.engine.compatibility import Compatibility, Solver
from pickwise.engine.encoding import Encoding
from pickwise.engine.subsets import minimal_subset
from pickwise.errors import Problem
from pickwise.knowledge_base.model import Constraint
from pickwise.knowledge_base.rules import tree
from pickwise.text import quoted


def _groups(inspection: Inspection) -> Iterator[Compatibility]:
    return (solver for cluster in inspection.matcher.clusters for solver in cluster.solvers)


def contradictions(inspection: Inspection) -> Iterator[Problem]:
    for group in _groups(inspection):
        if rules := group.blame({}):
            claim = f"The rule {rule_names(rules)} can never hold"
            if len(rules) > 1:
                claim = f"The rules {rule_names(rules)} contradict each other"
            message = f"{claim}, so no answers are compatible and nothing is recommended. Change or remove one."
            yield finding(rules[-1].require.place, "contradiction", message, "error")


def findings(inspection: Inspection) -> Iterator[Problem]:
    provers: dict[Constraint, _Prover] = {}
    for group in _groups(inspection):
        provers |= dict.fromkeys(group.rules, _Prover(inspection, group.rules))
    # Backwards, so that of two that say the same, the later is reported.
    for rule in inspection.progress(list(provers)[::-1], "Checking compatibility rules"):
        if problem := provers[rule].judge(rule):
            del provers[rule].holds[rule]  # a reported rule counts as removed from here on
            yield problem


class _Prover:
    """Asks a SAT solver whether the other rules of a group let a rule apply, and let it be broken."""

    def __init__(self, inspection: Inspection, rules: Sequence[Constraint]) -> None:
        conditions = [rule.when.formula if rule.when else tree.And(()) for rule in rules]
        breaches = [tree.normal_form(rule.formula, negated=True) for rule in rules]
        encoding = Encoding([*(rule.formula for rule in rules), *conditions, *breaches], inspection.kb.questions)
        self._solver = Solver(encoding.clauses, rules[0])
        self.holds, self._applies, self._breaks = (
            dict(zip(rules, encoding.roots[at * len(rules) :], strict=False)) for at in range(3)
        )

    def judge(self, rule: Constraint) -> Problem | None:
        others = [other for other in self.holds if other is not rule]
        name = quoted(rule.name)
        if rule.when and (against := self._ruling_out(self._applies[rule], others)) is not None:
            reason = f"goes against {rule_names(against)}" if against else "can never be true"
            message = f"The rule {name} never applies: its condition {reason}."
            return finding(rule.when.place, "never-fires", f"{message} Correct the condition, or remove the rule.")
        implying = self._ruling_out(self._breaks[rule], others)
        if implying is None:
            return None
        if not implying:
            message = f"The rule {name} is always true, so it forbids nothing. Check its comparisons, or remove it."
            return finding(rule.require.place, "excludes-nothing", message)
        return finding(rule.place, "redundant", f"The rule {name} follows from {rule_names(implying)}. Remove it.")

    def _ruling_out(self, literal: int, rules: list[Constraint]) -> list[Constraint] | None:
        """Return a minimal set of rules under which the literal cannot hold, or None if there is none."""

        def rule_out(some: Sequence[Constraint]) -> bool:
            return not self._solver.satisfiable([literal, *(self.holds[rule] for rule in some)])

        return minimal_subset(rules, rule_out) if rule_out(rules) else None
