"""The outcomes that merging finds, against every combination of answers in random questionnaires."""

import random
from itertools import combinations, product

import pytest

from pickwise.authoring.outcomes.formulas import as_asked
from pickwise.authoring.outcomes.values import TrialValues
from pickwise.authoring.outcomes.witnesses import Witnesses
from pickwise.engine.engine import Engine
from pickwise.knowledge_base.rules.values import value_of, verdict
from support.seeds import seeds

QUESTIONS = 4


def random_questionnaire(chance):
    def test(among):
        return f"q{chance.choice(among)}.points {chance.choice(['<', '>=', '==', '!='])} {chance.randint(0, 3)}"

    def formula(depth, names):
        if not depth:
            return chance.choice([*names, *names, "2", "0.1", "3"])
        left, right = formula(depth - 1, names), formula(chance.randrange(depth), names)
        shapes = ["({} + {})", "({} + {})", "({} - {})", "({} * {})", "({} / {})", "min({}, {})", "max({}, abs({}))"]
        return chance.choice(shapes).format(left, right)

    lines = ["questions:"]
    for at in range(QUESTIONS):
        options = ", ".join(f"{name}: {{points: {chance.choice([0, 1, 2, 3, -1, 0.1, 0.2])}}}" for name in "abc")
        gate = f"ask_when: {test(range(at))}, " if at and chance.random() < 0.3 else ""
        lines.append(f"  q{at}: {{{gate}multiple: {at == 1}, options: {{{options}}}}}")
    points = [f"q{at}.points" for at in range(QUESTIONS)]
    lines += [
        "computed:",
        f"  one: {{formula: '{formula(3, points)} + q0.points'}}",
        f"  two: {{cases: [{{when: '\"a\" in q1', value: '{formula(2, points)} + 1'}}, {{when: one > 0, value: 2}}]}}",
        f"  three: {{formula: '{formula(2, ['one', 'two', *points])} + one'}}",
        f"  profile: {{cases: [{{when: one == 0.3 or {test([2, 3])}, value: x}}, {{when: three < two, value: y}}, z]}}",
    ]
    if chance.random() < 0.5:
        lines.append(f"compatibility: {{c: {{when: q0 == 'a', require: '\"b\" in q1 and {test([2, 3])}'}}}}")
    return "\n".join(lines)


def values_of(nodes, answers):
    values = (value_of(node, answers) for node in nodes)
    return tuple(str(round(each, 6) + 0.0) if isinstance(each, int | float) else each for each in values)


@pytest.mark.parametrize("seed", seeds(10))
def test_witnesses_give_every_outcome(load, seed):
    chance = random.Random(seed)
    kb = load(random_questionnaire(chance)).knowledge_base
    witnesses = Witnesses(Engine(kb).matcher, TrialValues(kb, list(kb.rules())))
    selections = [each for size in (1, 2, 3) for each in combinations("abc", size)]
    possible = []
    for values in product("abc", selections, "abc", "abc"):
        given = dict(zip(kb.questions, values, strict=True))
        answers = as_asked(kb, given)
        # An unasked question adds no points, but still needs some value that the rule allows.
        seen = answers | {"q1": given["q1"]}
        if all(verdict(rule.formula, seen) is not False for rule in kb.compatibility):
            possible.append(answers)
    for names in (["one"], ["three"], ["profile"], ["two", "profile"]):
        nodes = [kb.computed[name].node for name in names]
        found = witnesses.of(nodes, kb.questions).witnesses
        assert {values_of(nodes, each) for each in found} == {values_of(nodes, each) for each in possible}
