"""Runs a knowledge base's own tests."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from pickwise.authoring.blame import Blame
from pickwise.authoring.naming import listed, value_as_written
from pickwise.authoring.testing_extras import unmet_extras
from pickwise.errors import needing_extra
from pickwise.knowledge_base.model import KnowledgeBase, TestCase
from pickwise.knowledge_base.rules.tree import Rule
from pickwise.knowledge_base.rules.values import folded
from pickwise.models import Model
from pickwise.progress import Progress, silently
from pickwise.recommender.recommender import Recommender
from pickwise.text import fold, nearest, quoted


class CaseResult(Model):
    name: str
    file: str
    line: int
    passed: bool
    failures: list[str]


def run_tests(kb: KnowledgeBase, cross_check: bool = False, progress: Progress = silently) -> list[CaseResult]:
    recommender, results = Recommender(kb), []
    names = _ProductNames(recommender)
    for case in progress(kb.tests, "Cross-checking tests" if cross_check else "Tests"):
        failures, file, line = case.faults, case.place.file, case.place.line
        if not failures:
            run = _CaseRun(recommender, names, case)
            failures = [*run.failures(), *(run.disagreements() if cross_check else ())]
        results.append(CaseResult(name=case.name, file=file, line=line, passed=not failures, failures=failures))
    return results


class _ProductNames:
    def __init__(self, recommender: Recommender) -> None:
        self._cards, self._catalog = recommender.cards, recommender.kb.products.catalog

    def rows_called(self, name: str) -> list[int]:
        """An id means one row, and a name every row that bears it."""
        row = self._catalog.row_of(name)
        return self._rows_by_name.get(fold(name), []) if row is None else [row]

    def unknown(self, name: str) -> str:
        advice = "`pickwise catalog --json` lists them."
        if close := nearest(fold(name), self._rows_by_name):
            card = self._cards.of(self._rows_by_name[close][0])
            advice = f"Did you mean {quoted(card.name)}?"
        return f"No product has the id or name {quoted(name)}. {advice}"

    @cached_property
    def _rows_by_name(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
        for row in range(len(self._catalog)):
            rows.setdefault(fold(self._cards.make(row).name), []).append(row)
        return rows


class _CaseRun:
    def __init__(self, recommender: Recommender, names: _ProductNames, case: TestCase) -> None:
        self._names, self._case, self._engine = names, case, recommender.engine
        self._resolution = self._engine.resolve(case.answers, tuple(case.priorities))
        self._outcome = self._engine.recommend(self._resolution, 1, case.weights or None)
        self._matches = self._resolution.products if self._outcome.count else self._engine.index.nothing
        self._recommender = recommender
        self._blame = Blame(recommender, self._resolution, self._outcome)

    def failures(self) -> Iterator[str]:
        if misses := list(self._misses()):  # they have one cause, which is given once
            yield " ".join([*misses, self._blame.summary()])
        yield from self._on_computed()
        expect = self._case.expect
        named = {"includes": expect.includes, "first": [expect.first] if expect.first else []}
        for key, names in (named | {"excludes": expect.excludes}).items():
            yield from filter(None, (self._on_product(key, name) for name in names))
        if self._case.all:
            yield from self._on_all(self._case.all)
        if expect.extras:
            yield from unmet_extras(self._recommender, self._outcome, expect.extras)

    def disagreements(self) -> Iterator[str]:
        with needing_extra("A cross-check", "reference"):
            from pickwise.engine.reference.solver import solve

        ours, theirs = self._resolution, solve(self._engine.kb, self._case.answers, self._case.priorities)
        pairs: dict[str, tuple[Any, Any]] = {
            "status": (ours.status, theirs.status),
            "matches": (sorted(self._matches.rows().tolist()), theirs.rows),
        }
        if self._outcome.count:
            pairs |= {"kept answers": (ours.kept, theirs.kept), "implied answers": (ours.implied, theirs.implied)}
        for what, (our, their) in pairs.items():
            if our != their:
                message = f"python-constraint disagrees on the {what}: {quoted(their)}, not {quoted(our)}."
                yield f"{message} This is a fault in pickwise."

    def _misses(self) -> Iterator[str]:
        expect, resolution, count = self._case.expect, self._resolution, self._outcome.count
        if expect.status not in (None, resolution.status):
            yield f"The status is {resolution.status}, not {expect.status}."
        if expect.count not in (None, count):
            yield f"The count is {count:,}, not {expect.count:,}."
        if expect.dropped is not None and set(expect.dropped) != set(resolution.dropped):
            dropped, expected = (listed(names or ["nothing"]) for names in (resolution.dropped, expect.dropped))
            yield f"Dropped: {dropped}; expected: {expected}."

    def _on_computed(self) -> Iterator[str]:
        for name, expected in self._case.computed.items():
            found = self._resolution.effective.get(name)
            if not _is_as_expected(found, expected):
                now, wanted = (_worded(each) for each in (found, expected))
                yield f"{name} is {now}, not {wanted}. {self._blame.derivation(self._engine.kb.computed[name])}".strip()

    def _on_product(self, key: str, name: str) -> str | None:
        rows, blame = self._names.rows_called(name), self._blame
        if not rows:
            return self._names.unknown(name)
        match = next((row for row in rows if row in self._matches), None)
        if match is None and key != "excludes":
            return f"{blame.called(rows[0])} should match, but does not. {blame.kept_out(rows[0])}"
        if match is not None and key == "excludes":
            return f"{blame.called(match)} should be excluded, but matches. {blame.let_in(match)}"
        if match is not None and key == "first" and self._outcome.rows[0] not in rows:
            return blame.outranked(match, self._outcome.rows[0])
        return None

    def _on_all(self, rule: Rule) -> Iterator[str]:
        expect, blame = self._case.expect, self._blame
        if breaking := self._matches - self._engine.index.rules.certain(rule.formula, self._resolution.effective):
            row, attributes = int(breaking.rows().min()), rule.tree.attributes
            yield (
                f"`{rule.text}` is not true of {breaking.count():,} of the matches, such as {blame.called(row)} "
                f"with {blame.values(row, attributes)}. {blame.let_in(row, attributes)}"
            )
        elif not self._outcome.count and expect.status is None and expect.count is None:
            yield f"Nothing matches, so `all` proves nothing. {blame.summary()}"


def _is_as_expected(found: Any, expected: Any) -> bool:
    """None stands for no value: the computed value is undecided or missing, or none of its cases holds."""
    has_value = found not in (None, "") and found == found
    if not has_value or expected is None:
        return not has_value and expected is None
    return math.isclose(found, expected) if isinstance(found, float) else bool(folded(found) == folded(expected))


def _worded(value: Any) -> str:
    return "undecided" if value is None else "none of its values" if value == "" else value_as_written(value)
