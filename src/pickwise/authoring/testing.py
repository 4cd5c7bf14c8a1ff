"""Runs a knowledge base's own tests, and says which rule is behind each failure."""

from collections.abc import Iterator

from pickwise.authoring.naming import listed, rule_names, spelt
from pickwise.dialog.recommender import Recommender
from pickwise.dialog.understanding.products import find_products
from pickwise.dialog.understanding.tokens import normalized
from pickwise.engine.bits import holds, rows_of, within
from pickwise.engine.reasons import objections
from pickwise.knowledge_base.model import Case, Constraint, KnowledgeBase
from pickwise.knowledge_base.rules.values import verdict
from pickwise.models import Model
from pickwise.progress import Progress, silently
from pickwise.text import fold, quoted


class CaseResult(Model):
    name: str
    file: str
    line: int
    passed: bool
    failures: list[str]


def run_tests(kb: KnowledgeBase, cross_check: bool = False, progress: Progress = silently) -> list[CaseResult]:
    recommender, results = Recommender(kb), []
    for case in progress(kb.tests, "Tests"):
        trial = Trial(recommender, case)
        failures = [*trial.failures(), *(trial.disagreements() if cross_check else ())]
        results.append(
            CaseResult(
                name=case.name, file=case.place.file, line=case.place.line, passed=not failures, failures=failures
            )
        )
    return results


class Trial:
    def __init__(self, recommender: Recommender, case: Case) -> None:
        self._recommender, self._case, self._kb = recommender, case, recommender.kb
        self._matcher, self._stock = recommender.engine.matcher, recommender.engine.stock
        self._resolution = recommender.engine.resolve(case.answers, tuple(case.priorities))
        self._outcome = recommender.engine.recommend(self._resolution, 1, case.weights or None)
        self._matches = within(self._resolution.bits, bool(self._outcome.count))

    def failures(self) -> Iterator[str]:
        expect, resolution, count = self._case.expect, self._resolution, self._outcome.count
        if expect.status not in (None, resolution.status):
            yield f"The status is {resolution.status}, not {expect.status}. {self._state_of_affairs()}"
        if expect.count not in (None, count):
            yield f"The count is {count:,}, not {expect.count:,}. {self._state_of_affairs()}"
        if expect.dropped is not None and set(expect.dropped) != set(resolution.dropped):
            dropped, expected = (listed(names or ["nothing"]) for names in (resolution.dropped, expect.dropped))
            yield f"Dropped: {dropped}; expected: {expected}. {self._state_of_affairs()}"
        for key, names in (
            ("includes", expect.includes),
            ("first", filter(None, [expect.first])),
            ("excludes", expect.excludes),
        ):
            for name in names:
                yield from self._on_product(key, name)
        if self._case.all:
            yield from self._on_all()

    def disagreements(self) -> Iterator[str]:
        from pickwise.engine.reference import solve

        resolution, reference = self._resolution, solve(self._kb, self._case.answers, self._case.priorities)
        ours = {"status": resolution.status, "matches": sorted(self._stock.positions[rows_of(self._matches)].tolist())}
        theirs = {"status": reference.status, "matches": sorted(reference.rows)}
        if self._outcome.count:
            ours |= {"kept answers": resolution.kept, "implied answers": resolution.implied}  # type: ignore[dict-item]
            theirs |= {"kept answers": reference.kept, "implied answers": reference.implied}  # type: ignore[dict-item]
        for what in (what for what in ours if ours[what] != theirs[what]):
            yield f"python-constraint disagrees on the {what}: {quoted(theirs[what])}, not {quoted(ours[what])}. This is a fault in pickwise."

    def _state_of_affairs(self) -> str:
        resolution, available = self._resolution, self._stock.available
        if resolution.status == "incomplete":
            return f"Add an answer for the required {listed(resolution.missing)}."
        conflict = {name: resolution.in_force[name] for name in self._outcome.conflict}
        if rules := self._matcher.clashing_rules(conflict):
            return f"The answers {spelt(conflict)} break {rule_names(rules)}."
        answers, total = resolution.implied | (conflict or resolution.kept), self._stock.count(available)
        left = {
            each: self._stock.count(within(available, self._matcher.sets.passing(each, answers)))
            for each in self._kb.filters
        }
        effects = [f"{rule_names([each])} leaves {count:,}" for each, count in left.items() if count < total]
        opening = f"Nothing fits {spelt(conflict)}. " if conflict else ""
        return opening + (f"Of {total:,} products, {listed(effects)}." if effects else "No filter excludes anything.")

    def _rows_called(self, name: str) -> list[int]:
        if (row := self._stock.catalog.row_of(name)) is not None:
            return [row]
        rows = find_products(self._recommender, normalized(name), ())
        return [row for row in rows if fold(self._name(row)) == fold(name)]

    def _name(self, row: int) -> str:
        return self._recommender.presenter.cards.of(row).name

    def _called(self, row: int) -> str:
        name, product = self._name(row), self._stock.catalog.id(row)
        return quoted(name) + f" (id {product})" * (name != product)

    def _on_product(self, key: str, name: str) -> Iterator[str]:
        rows = self._rows_called(name)
        matching = [row for row in rows if self._matches[row]]
        if not rows:
            yield f"No product has the id or name {quoted(name)}. `pickwise catalog --json` lists them."
        elif key == "excludes":
            yield from (
                f"{self._called(row)} should be excluded, but matches. {self._let_in(row, ())}" for row in matching[:1]
            )
        elif not matching:
            yield f"{self._called(rows[0])} should match, but does not. {self._kept_out(rows[0])}"
        elif key == "first" and self._outcome.rows[0] not in matching:
            yield self._outranked(matching[0], self._outcome.rows[0])

    def _on_all(self) -> Iterator[str]:
        rule = self._case.all
        assert rule
        breaking = self._matches ^ within(
            self._matches, self._matcher.sets.certain(rule.formula, self._resolution.effective)
        )
        if breaking.any():
            row, cells = breaking.index(1), self._stock.columns
            values = spelt(
                {name: "missing" if (cell := cells[name].cell(row)) is None else cell for name in rule.tree.attributes}
            )
            yield (
                f"{self._stock.count(breaking):,} of the matches break `{rule.text}`, such as {self._called(row)} with "
                f"{values}. {self._let_in(row, rule.tree.attributes)}"
            )
        elif not self._outcome.count and self._case.expect.status is None and self._case.expect.count is None:
            yield f"Nothing matches, so `all` proves nothing. {self._state_of_affairs()}"

    def _kept_out(self, row: int) -> str:
        if not self._stock.available[row]:
            rule = self._kb.products.available_rule
            return f"It fails catalog.available (line {rule.place.line})." if rule else "The shop does not offer it."
        against = objections(self._resolution, row)
        texts = self._recommender.presenter.exclusions(self._resolution, row)
        reasons = [
            f"{rule_names([each.constraint])} keeps it out: {said.text}"
            for each, said in zip(against, texts, strict=True)
        ]
        return " ".join(reasons) or self._state_of_affairs()

    def _let_in(self, row: int, attributes: tuple[str, ...]) -> str:
        """The rules that could have stopped the product, and why each did not."""
        resolution = self._resolution
        about = [each for each in self._kb.filters if not attributes or set(attributes) & set(each.formula.attributes)]
        concerned = [each for each in about if not resolution.given.keys().isdisjoint(each.formula.questions)]
        reasons = [f"{rule_names([each])} {self._leniency(each, row)}" for each in (concerned or about)[:6]]
        return "; ".join(reasons) + "." if reasons else "No filter looks at that; add one."

    def _leniency(self, each: Constraint, row: int) -> str:
        resolution, sets = self._resolution, self._matcher.sets
        if dropped := [name for name in resolution.dropped if name in each.formula.questions]:
            return f"was not applied, as {listed(dropped)} had to be dropped"
        if each.when and not holds(sets.certain(each.when.formula, resolution.effective), row):
            state = (
                "undecided"
                if verdict(each.when.formula, resolution.effective) is None and not each.when.tree.attributes
                else "false"
            )
            return f"does not apply, as `{each.when.text}` is {state}"
        if holds(sets.certain(each.require.formula, resolution.effective), row):
            return (
                f"lets it in, as it meets `{each.require.text}`"
                if each.require.text
                else "lets it in, as it meets the answer"
            )
        if unanswered := [name for name in each.formula.questions if name not in resolution.effective]:
            return f"does not apply without an answer for {listed(unanswered)}"
        return "lets it in, as it keeps products with a missing value"

    def _outranked(self, expected: int, first: int) -> str:
        totals, scores = self._outcome.utility.scores([first, expected])
        opening = f"{self._called(first)} comes first, not {self._called(expected)}"
        if totals[0] < totals[1] - 1e-9:
            cause = "it is nearer to what was dropped" if self._resolution.dropped else "it meets the assumed defaults"
            return f"{opening}: {cause} ({listed(self._resolution.dropped or self._outcome.assumed)})."
        shares = self._outcome.utility.shares
        leads = {name: (scores[0][name] - scores[1][name]) * shares[name] for name in scores[0]}
        if not leads or totals[0] < totals[1] + 1e-9:
            return f"{opening}: they score the same, and it stands earlier in the catalog."
        name = max(leads, key=leads.__getitem__)
        return (
            f"{opening}: it scores {totals[0]:.3f} against {totals[1]:.3f}, mostly through {quoted(name)} "
            f"(line {self._kb.utility[name].place.line}; {scores[0][name]:.2f} against {scores[1][name]:.2f})."
        )
