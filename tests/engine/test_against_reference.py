"""The fast path, held to the python-constraint model on random knowledge bases.

PICKWISE_SEEDS=2000 makes the search wider.
"""

import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import pickwise
from pickwise.engine.reference import rules as reference_rules
from pickwise.engine.reference import solver as reference
from pickwise.engine.reference.rules import computed_values
from pickwise.knowledge_base.answers import key_of, plain, read_answers
from pickwise.knowledge_base.rules import tree
from support.random_features import write_featured
from support.random_knowledge import random_advisor, random_answers, random_priorities, write_random
from support.reference_extras import extras
from support.reference_order import nearness, utility
from support.results import dumped
from support.seeds import seeds

SEEDS = sorted({*seeds(22), 25, 31, 298})  # the last ones meet rare states
PLAIN_SEEDS = SEEDS[: len(SEEDS) // 3]  # knowledge bases without the further features take other paths


@pytest.fixture(scope="module", autouse=True)
def remembering_reference():
    """The reference is asked the same things many times. Nothing that the fast path uses is remembered."""
    passing, tests = reference.Shopper._passing, {}

    def remembered(shopper, filters, alternatives, *judged):
        key = shopper._kb, *map(id, filters), repr(alternatives), *judged  # as text, since 1 == 1.0 == True
        if key not in tests:
            tests[key] = cache(passing(shopper, filters, alternatives, *judged))
        return tests[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reference.Shopper, "_passing", remembered)
        patch.setattr(reference_rules, "mentions", cache(reference_rules.mentions))
        yield


@dataclass
class Visit:
    """One shopper, with what the advisor told them and what the reference says."""

    advisor: pickwise.Advisor
    answers: dict
    priorities: list
    top: int = 100

    def __post_init__(self):
        self.kb = self.advisor.knowledge_base
        self.result = self.advisor.recommend(self.answers, priorities=self.priorities, top=self.top)
        self.expected = self.solve(self.answers, self.priorities)
        self.shopper = self.model(self.answers)

    def solve(self, answers, priorities=()):
        return reference.solve(self.kb, read_answers(self.kb.questions, answers, for_shopper=False), priorities)

    def model(self, answers):
        return reference.Shopper(self.kb, read_answers(self.kb.questions, answers, for_shopper=False), self.priorities)

    def ids(self, rows):
        return {self.kb.products.catalog.id(row) for row in rows}

    def best(self, weights=None):
        """Ids and shown scores of the matches: by nearness to what was dropped, the assumptions, utility and row."""
        assumed = read_answers(self.kb.questions, {name: each.value for name, each in self.result.assumed.items()})
        kept, rows = self.expected.kept, self.expected.rows
        meeting = set(self.model(self.answers).rows(kept | assumed) if assumed else rows)
        scores, shown = (
            dict(
                zip(rows, utility(self.kb, kept | self.expected.implied | assumed, rows, weights, public), strict=True)
            )
            for public in (False, True)
        )
        near = {row: round(self.nearness(row) or 0, 6) for row in rows}
        rows = sorted(rows, key=lambda row: (-near[row], row not in meeting, -round(scores[row], 8), row))
        return {self.kb.products.catalog.id(row): shown[row] for row in rows}

    def nearness(self, row):
        return nearness(self.kb, self.shopper, self.expected, row)


@pytest.fixture(scope="module")
def visits(tmp_path_factory):
    folder, visits = tmp_path_factory.mktemp("random"), []
    paths = [(seed, write_random(seed, folder)) for seed in PLAIN_SEEDS]
    for seed, path in [*paths, *((seed, write_featured(seed, folder)) for seed in SEEDS)]:
        advisor, rng = pickwise.load(path), random.Random(seed)
        kb = advisor.knowledge_base
        visits += [Visit(advisor, random_answers(kb, rng), random_priorities(kb, rng)) for _ in range(8)]
    return visits


def each(visits, *statuses):
    """Prints each visit, so that the last line of a failing test's output is the case that failed."""
    chosen = [visit for visit in visits if visit.expected.status in statuses]
    assert {visit.expected.status for visit in chosen} == set(statuses)
    for visit in chosen:
        print(visit.kb.path, visit.answers, visit.priorities)
        yield visit


def as_json(answers):
    return {name: plain(value) for name, value in answers.items()}


def test_status_and_matches_agree(visits):
    for visit in each(visits, "matched", "relaxed", "none", "incomplete"):
        result, expected = visit.result, visit.expected
        assert (result.status, result.missing, result.count) == (expected.status, expected.missing, len(expected.ids))
        assert sorted(product.id for product in result.products) == sorted(expected.ids)


def test_kept_dropped_and_implied_answers_agree(visits):
    assert any(visit.expected.implied for visit in visits)
    for visit in each(visits, "matched", "relaxed"):
        assert visit.result.kept == as_json(visit.expected.kept)
        assert sorted(visit.result.dropped) == sorted(visit.expected.dropped)
        assert visit.result.implied == visit.expected.implied


def test_an_options_count_is_what_picking_it_leaves(visits):
    for visit in each(visits[::3], "matched", "relaxed"):
        counts, solution = visit.advisor.counts(visit.answers), visit.solve(visit.answers)
        base = as_json(solution.kept) if solution.dropped else visit.answers
        assert counts.keys() == visit.kb.questions.keys() - visit.answers.keys()
        for name, found in counts.items():
            question = visit.kb.questions[name]
            models = {key_of(value): visit.model(base | {name: value}) for value in question.domain or question.suggest}
            assert found == {key: len(model.rows(model.in_force)) for key, model in models.items()}, name


def test_matches_are_ordered_by_nearness_then_assumptions_then_utility_then_the_catalog(visits):
    assert any(visit.result.assumed for visit in visits)
    assert any(question.match.name == "near" for visit in visits for question in visit.kb.questions.values())
    for visit in each(visits, "matched", "relaxed"):
        expected = visit.best()
        assert {product.id: product.score for product in visit.result.products} == pytest.approx(expected, abs=1e-3)
        if visit.nearness(visit.expected.rows[0]) is not None:  # by a table's nearest rows, only the sets are compared
            assert [product.id for product in visit.result.products] == list(expected)


def test_assumptions_are_for_open_questions_and_leave_a_product(visits):
    for visit in each(visits, "matched", "relaxed"):
        assumed = {name: each.value for name, each in visit.result.assumed.items()}
        assert assumed.keys().isdisjoint(visit.answers | visit.result.implied)
        assert visit.model(visit.answers).rows(visit.expected.kept | read_answers(visit.kb.questions, assumed))


def test_the_conflict_is_minimal(visits):
    for visit in each(visits, "relaxed", "none"):
        in_force, model = visit.model(visit.answers).in_force, visit.model({})
        conflict = {name: in_force[name] for name in visit.result.conflict}
        assert not model.rows(conflict)
        for spared in conflict:
            assert model.rows({name: value for name, value in conflict.items() if name != spared})


def test_each_repair_gives_its_count_and_needs_all_its_changes(visits):
    assert any(len(visit.result.repairs) > 1 for visit in visits)
    for visit in each(visits, "relaxed"):
        for repair in visit.result.repairs:
            repaired = visit.solve(visit.answers | repair.changes)
            assert (repaired.status, len(repaired.ids)) == ("matched", repair.count)
            for name in repair.changes:
                assert not visit.kb.questions[name].must
                assert visit.solve(visit.answers | repair.changes | {name: visit.answers[name]}).status != "matched"


def test_nothing_shown_breaks_a_must_answer(visits):
    assert any(visit.result.alternatives for visit in visits)
    for visit in each(visits, "matched", "relaxed", "none"):
        model = visit.model(visit.answers)
        shown = [*visit.result.products, *visit.result.alternatives, *visit.advisor.similar("p0", visit.answers)]
        assert {product.id for product in shown} <= visit.ids(model.rows(model.musts))
        assert all(product.unmet and product.id not in visit.expected.ids for product in visit.result.alternatives)


def test_answers_that_spare_a_must_question_hold_like_its_answer(visits):
    sparing = [
        (visit, held)
        for visit in each(visits, "matched", "relaxed")
        if (held := {name for name in visit.model(visit.answers).musts if not visit.kb.questions[name].must})
    ]
    assert any(visit.result.dropped for visit, _ in sparing)
    for visit, held in sparing:
        changed = [name for repair in visit.result.repairs for name in repair.changes]
        missed = [name for product in visit.result.alternatives for name in product.unmet]
        assert held.isdisjoint([*visit.result.dropped, *changed, *missed])


def test_computed_values_agree(visits):
    for visit in each(visits, "matched", "relaxed"):
        values = computed_values(visit.kb, visit.expected.kept | visit.expected.implied)
        assert visit.result.computed == {
            name: pytest.approx(float(value)) if isinstance(value, Fraction) else value
            for name, value in values.items()
            if value not in (None, "") and not visit.kb.computed[name].private
        }


def test_one_more_answer_only_shrinks_the_matches(visits):
    for visit in each(visits, "matched"):
        for name in visit.answers:
            fewer = {other: answer for other, answer in visit.answers.items() if other != name}
            result = visit.advisor.recommend(fewer, top=100)
            if result.status == "matched" and result.set_aside == visit.result.set_aside:
                assert set(visit.expected.ids) <= {product.id for product in result.products}, name


def test_near_misses_are_all_the_other_allowed_products_of_the_asked_categories(visits):
    for visit in each(visits, "matched", "relaxed"):
        shopper, expected = visit.shopper, visit.expected
        rows = set(shopper.rows(shopper.musts)).intersection(shopper.asked(expected.kept)) - set(expected.rows)
        musts = [name for name in expected.moot if visit.kb.questions[name].must]
        rows = [row for row in rows if not any(shopper.concerns(name, row) for name in musts)]
        assert {product.id for product in visit.result.alternatives} == visit.ids(rows)


def test_no_answer_to_a_moot_must_question_could_exclude_what_is_shown(visits):
    for visit in each(visits, "matched", "relaxed"):
        for question in (visit.kb.questions[name] for name in visit.expected.moot if visit.kb.questions[name].must):
            shown = [*visit.result.products, *visit.result.alternatives, *visit.advisor.similar("p0", visit.answers)]
            for value in question.offered:
                model = visit.model(visit.answers | {question.name: value})
                assert {product.id for product in shown} <= visit.ids(model.rows(model.musts))


def test_extras_are_what_the_other_advisor_matches(visits):
    offered = Counter()
    for visit in each([visit for visit in visits if visit.kb.goes_with], "matched", "relaxed", "incomplete"):
        answers = read_answers(visit.kb.questions, visit.answers, for_shopper=False)
        for row in np.flatnonzero(visit.kb.products.available)[:2].tolist():
            [extra] = visit.advisor.goes_with(f"p{row}", visit.answers, top=20)
            assert {each.id for each in extra.products} == extras(visit.kb, visit.kb.goes_with["extras"], row, answers)
            offered[bool(extra.products)] += 1
    assert offered[True] > 10 and offered[False] > 10


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 2])
def test_tables_and_includes_mean_what_one_file_of_rules_means(tmp_path, seed):
    """The reference shares the loader, which this holds to the manual."""
    advisors = [pickwise.load(write_featured(seed, tmp_path, spelt_out=each)) for each in (False, True)]
    rng = random.Random(seed)

    def told(advisor, answers):
        result = advisor.recommend(answers, top=100)
        scores = {product.id: product.score for product in result.products}
        return result.status, result.kept, result.implied, result.computed, result.missing, scores

    assert list(advisors[0].knowledge_base.questions) == list(advisors[1].knowledge_base.questions)
    for answers in (random_answers(advisors[0].knowledge_base, rng) for _ in range(15)):
        assert told(advisors[0], answers) == told(advisors[1], answers), answers


def states_of(visit):
    """Whether a visit has each of the features and states that the comparisons are meant to meet."""
    kb, expected, shopper = visit.kb, visit.expected, visit.shopper
    values, rules = computed_values(kb, expected.kept | expected.implied), (*kb.filters, *kb.compatibility)
    points = [node.name for rule in rules for node in rule.formula.inputs if isinstance(node, tree.Points)]
    dropped_in = [rule for rule in rules if set(rule.questions) & set(expected.dropped)]
    soft = [name for name, dimension in kb.utility.items() if dimension.when and not dimension.private]
    scored = visit.result.products[0].scores
    return {
        "points of several options": "hobbies" in points and len(expected.kept.get("hobbies", ())) > 1,
        "points behind ask_when": any(kb.questions[name].ask_when and name not in expected.kept for name in points),
        "a need that is kept in part": "hobbies" in expected.dropped and "hobbies" in expected.kept,
        "an undecided value": values.keys() != kb.computed.keys(),
        "a missing value": None in values.values(),
        "a text that no case gives": "" in values.values(),
        "a chain of values": any(kb.computed[name].node.definition.computed for name in values),
        "a must value in a relaxed result": expected.dropped and any(kb.computed[name].must for name in values),
        "a value in ask_when": any(each.ask_when and each.ask_when.tree.computed for each in kb.questions.values()),
        "a value in compatibility": any(rule.formula.computed for rule in dropped_in if rule in kb.compatibility),
        "a value in a table": any(rule.table and rule.table.computed for rule in dropped_in),
        "a soft rule that counts": any(name in scored for name in soft),
        "a soft rule that does not": any(name not in scored for name in soft),
        "a private dimension": any(each.private for each in kb.utility.values()),
        "a table that allows": any(isinstance(rule.table, tree.AnyRow) for rule in dropped_in),
        "a table that forbids": any(isinstance(rule.table, tree.NoRow) for rule in dropped_in),
        "a table that keeps missing values": any(rule.table and rule.keep_missing for rule in dropped_in),
        "a table in a file": any(path.suffix == ".csv" for path in kb.files),
        "an included file": any(path.suffix == ".yaml" for path in kb.files),
        "a category that outlasts an answer": expected.dropped and shopper.asking(expected.kept),
        "a table that asks for a category": any(
            rule.name == "by_kind" and set(rule.questions) & set(shopper.asking(expected.kept)) for rule in kb.filters
        ),
        "a moot question": any(not kb.questions[name].must for name in expected.moot),
        "a moot must question": any(kb.questions[name].must for name in expected.moot),
    }


def test_the_visits_meet_every_feature(visits):
    states = [states_of(visit) for visit in each(visits, "matched", "relaxed")]
    assert [state for state in states[0] if not any(met[state] for met in states)] == []


def test_why_not_objects_to_exactly_the_products_that_do_not_match(visits):
    for visit in each(visits, "matched"):
        for product in ("p0", "p1", "p2"):
            assert bool(visit.advisor.why_not(product, visit.answers)) == (product not in visit.expected.ids)


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 6])
def test_the_best_of_a_large_catalog_are_found_without_scoring_all(tmp_path, seed):
    write = write_featured if seed % 2 else write_random
    advisor, rng = pickwise.load(write(seed, tmp_path, rows=5000)), random.Random(seed)
    kb = advisor.knowledge_base
    candidates = (random_answers(kb, rng) for _ in range(50))
    answers = max(candidates, key=lambda each: ((result := advisor.recommend(each)).status == "matched", result.count))
    visit = Visit(advisor, answers, [], top=10)
    assert visit.result.count == len(visit.expected.ids)
    if visit.expected.status != "matched":
        pytest.skip("No answers match in this knowledge base.")
    public = [name for name, dimension in kb.utility.items() if not dimension.private]
    for weights in (None, {name: rng.randint(1, 9) for name in public} or None):
        expected = list(visit.best(weights))
        for top in (1, 10, 200):
            found = advisor.recommend(answers, top=top, weights=weights).products
            assert [product.id for product in found] == expected[:top]


@pytest.mark.parametrize("answers", [{"about": 777}, {"about": -5}, {"most": -1}, {"least": 9999}])
def test_the_nearest_of_a_large_catalog_are_found_without_scoring_all(load, answers):
    prices = random.Random(0).choices(range(2000), k=6000)
    text = """
        catalog: {source: products.csv}
        questions:
          about: {attribute: price, match: near}
          most: {attribute: price, match: at_most}
          least: {attribute: price, match: at_least}
    """
    [wanted] = answers.values()
    expected = sorted(range(len(prices)), key=lambda row: abs(prices[row] - wanted))[:30]
    found = load(text, "\n".join(["price", *map(str, prices)])).recommend(answers, top=30).products
    assert [int(product.id) - 1 for product in found] == expected


def test_no_leader_is_passed_over_where_many_dimensions_loosen_the_bounds(load):
    rng = np.random.default_rng(0)
    points, names = rng.integers(0, 101, (8000, 16)), list("abcdefghijklmnop")
    aims = ", ".join(f"{name}: {{score: {{{name}: {{0: 0, 100: 10}}}}}}" for name in names)
    table = "\n".join(",".join(map(str, row)) for row in [names, *points.tolist()])
    advisor = load(f"catalog: {{source: products.csv}}\nquestions: {{}}\nutility: {{{aims}}}", table)
    for weights in rng.integers(1, 10, (20, 16)):
        found = advisor.recommend({}, weights=dict(zip(names, weights.tolist(), strict=True))).products
        assert [int(product.id) - 1 for product in found] == np.argsort(-points @ weights, kind="stable")[:10].tolist()


def test_eight_threads_get_what_one_thread_gets(tmp_path):
    jobs = []
    for seed in range(6):
        alone, shared, rng = random_advisor(seed, tmp_path), random_advisor(seed, tmp_path), random.Random(seed)
        jobs += [(alone, shared, random_answers(alone.knowledge_base, rng)) for _ in range(50)]

    def ask(advisor, answers):
        return dumped(advisor.recommend(answers)), advisor.counts(answers)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)  # so that threads also change places inside a call
    try:
        with ThreadPoolExecutor(8) as pool:
            found = list(pool.map(lambda job: ask(*job[1:]), jobs))
    finally:
        sys.setswitchinterval(interval)
    assert found == [ask(alone, answers) for alone, _, answers in jobs]
