"""The exact claims of `check`, against every combination of answers in random knowledge bases."""

import re
from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from math import prod

import pickwise
from pickwise.authoring.checking import check
from pickwise.engine.completion import in_force
from pickwise.engine.engine import Engine
from pickwise.knowledge_base.rules.values import Range
from support.random_features import write_featured
from support.random_knowledge import write_random
from support.seeds import seeds

SEEDS = sorted({*seeds(20), 84, 88, 174, 235, 444, 645})  # the later ones have narrowing, gaps or several answers
FEATURED_SEEDS = seeds(10)
MOST_COMBINATIONS = 1500


def all_values(question):
    if question.multiple:
        return [each for size in range(1, 5) for each in combinations(question.domain, size)]
    if question.type == "range":
        bounds = [None, *(n / 2 for n in range(-1, 26, 3))]
        return [Range(a, b) for a, b in product(bounds, bounds) if (a is None) != (b is None) or (a and b and a <= b)]
    return question.domain or (range(10) if question.integer else [n / 2 for n in range(-1, 26)])


def all_answers(kb, names):
    """None where they are too many."""
    values = [[None, *all_values(kb.questions[name])] for name in names]
    if prod(map(len, values)) <= MOST_COMBINATIONS:
        return [in_force(kb, dict(zip(names, each, strict=True))) for each in product(*values)]
    return None


def hides_a_clash(matcher, answers):
    """A rule on points is judged once they are decided, so options may be left that clash when they are picked."""
    left = matcher.complete(answers).values_left
    return any(
        not matcher.complete(answers | {name: value}).is_compatible
        for solver in matcher.solvers
        for name in solver.feeding - answers.keys()
        for value in left.get(name, matcher.kb.questions[name].values)
    )


def verify_rule(kb, problem):
    """A rule that never fires, excludes nothing or is redundant can go without changing any result."""
    name = re.search(r'"(\w+)"', problem.message)[1]
    if problem.message.startswith("The dimension"):
        return verify_soft_rule(kb, kb.utility[name])
    rule = next(each for each in (*kb.filters, *kb.compatibility) if each.name == name)
    rest = {key: tuple(each for each in getattr(kb, key) if each is not rule) for key in ("filters", "compatibility")}
    before, after = Engine(kb).matcher, Engine(replace(kb, **rest)).matcher
    cluster = before.cluster_of.get(next(iter(rule.questions), None))
    cases = all_answers(kb, cluster.questions if cluster else ()) or all_answers(kb, rule.questions) or ()
    for answers in (each for each in cases if not hides_a_clash(before, each)):
        assert before.matching(answers) == after.matching(answers), (kb.path, problem, answers)
    return bool(cases)


def verify_soft_rule(kb, dimension):
    matcher = Engine(kb).matcher
    cases = all_answers(kb, dimension.when.tree.questions) or ()
    for answers in (each for each in cases if not hides_a_clash(matcher, each)):
        completion = matcher.complete(answers)
        assert not (completion.is_compatible and dimension.counts(completion.answers)), (kb.path, dimension, answers)
    return bool(cases)


def verify_option(kb, problem):
    name, value = re.match(r'(\w+) = \[?"?([\w ]+?)"?\]? (?:can|leaves)', problem.message).groups()
    matcher, value = Engine(kb).matcher, {"true": True, "false": False}.get(value, value)
    cases = all_answers(kb, matcher.cluster_of[name].questions) or all_answers(kb, [name])
    for answers in cases:
        if answers.get(name) == value or (kb.questions[name].multiple and value in answers.get(name, ())):
            assert not matcher.matching(answers), (kb.path, problem, answers)
    return True


VERIFIERS = dict.fromkeys(["never-fires", "excludes-nothing", "redundant"], verify_rule) | {
    "dead-option": verify_option
}


def test_exact_claims_are_true(tmp_path):
    verified = Counter()
    paths = [write_random(seed, tmp_path) for seed in SEEDS]
    for path in paths + [write_featured(seed, tmp_path) for seed in FEATURED_SEEDS]:
        kb = pickwise.load(path).knowledge_base
        for problem in check(kb.path):
            if problem.code in VERIFIERS and "sample" not in problem.message:
                verified[problem.code] += VERIFIERS[problem.code](kb, problem)
    assert all(verified[code] for code in VERIFIERS), verified
