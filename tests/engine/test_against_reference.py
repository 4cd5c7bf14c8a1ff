"""The fast path, held to the python-constraint model on random knowledge bases.

PICKWISE_SEEDS=2000 makes the search wider.
"""

import os
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pytest

import pickwise
from pickwise.engine.reference import solver as reference
from pickwise.knowledge_base.answers import key_of, plain, read_answers
from support.random_knowledge import random_advisor, random_answers, random_priorities
from support.reference_order import nearness, utility
from support.results import dumped

SEEDS = range(int(os.environ.get("PICKWISE_SEEDS", 50)))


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

    def solve(self, answers, priorities=()):
        return reference.solve(self.kb, read_answers(self.kb.questions, answers, for_shopper=False), priorities)

    def model(self, answers):
        return reference.Shopper(self.kb, read_answers(self.kb.questions, answers, for_shopper=False), self.priorities)

    def ids(self, rows):
        return {self.kb.products.catalog.id(row) for row in rows}

    def best(self, weights=None):
        """Ids and scores of the matches: by nearness to what was dropped, the assumptions, utility and row."""
        assumed = read_answers(self.kb.questions, {name: each.value for name, each in self.result.assumed.items()})
        kept, rows = self.expected.kept, self.expected.rows
        meeting = set(self.model(self.answers).rows(kept | assumed) if assumed else rows)
        scores = dict(zip(rows, utility(self.kb, kept | self.expected.implied | assumed, rows, weights), strict=True))
        shopper = self.model(self.answers)
        near = {row: round(nearness(self.kb, shopper, self.expected, row), 6) for row in rows}
        rows = sorted(rows, key=lambda row: (-near[row], row not in meeting, -round(scores[row], 8), row))
        return {self.kb.products.catalog.id(row): scores[row] for row in rows}


@pytest.fixture(scope="module")
def visits(tmp_path_factory):
    folder, visits = tmp_path_factory.mktemp("random"), []
    for seed in SEEDS:
        advisor, rng = random_advisor(seed, folder), random.Random(seed)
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


def test_why_not_objects_to_exactly_the_products_that_do_not_match(visits):
    for visit in each(visits, "matched"):
        for product in ("p0", "p1", "p2"):
            assert bool(visit.advisor.why_not(product, visit.answers)) == (product not in visit.expected.ids)


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 12])
def test_the_best_of_a_large_catalog_are_found_without_scoring_all(tmp_path, seed):
    advisor, rng = random_advisor(seed, tmp_path, rows=5000), random.Random(seed)
    kb = advisor.knowledge_base
    candidates = (random_answers(kb, rng) for _ in range(50))
    answers = max(candidates, key=lambda each: ((result := advisor.recommend(each)).status == "matched", result.count))
    visit = Visit(advisor, answers, [], top=10)
    assert visit.result.count == len(visit.expected.ids)
    if visit.expected.status != "matched":
        pytest.skip("No answers match in this knowledge base.")
    for weights in (None, {name: rng.randint(1, 9) for name in kb.utility} or None):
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
