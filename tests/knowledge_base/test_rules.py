"""The rule language. Laptop f has only a brand and a price."""

import json

import pytest

from support.results import matching

QUESTIONS = """\
questions:
  usage: {options: [office, gaming]}
  light: {type: boolean}
  people: {type: number}
  spend: {type: range}
  plugs: {options: [usb, lan], multiple: true}
"""


def filtered(rule, more=""):
    return f"{QUESTIONS}filters:\n  f:\n    require: {json.dumps(rule)}\n    {more}\n"


@pytest.mark.parametrize(
    ("rule", "ids"),
    [
        ("600 <= product.price < 1500", "bcf"),
        ("product.price - 100 * 2 - 100 == 400", "b"),
        ("product.price / product.ram < 80", "e"),
        ("-product.price > -500", "a"),
        ("abs(product.price - 800) <= 100", "bc"),
        ("min(product.ram, 8) == max(1, 2, 8)", "bcde"),
        ('product.brand == " ACER "', "ab"),
        ('product.brand not in ["acer", "Dell"]', "ef"),
        ("product.ram in [4, 32]", "ae"),
        ('"nvidia" in product.gpu', "ce"),
        ('"lan" in product.ports', "ce"),
        ('"thunder" in product.ports or product.price == 400', "a"),
        ('product.cpu >= "i5"', "bcde"),
        ("product.touch or product.ram > 16 and product.price > 1800", "bde"),
        ("product.touch == (product.price > 800)", "ad"),
        ("product.margin > 60", "de"),
        ("not known(product.ram)", "f"),
    ],
)
def test_operators(load, rule, ids):
    assert matching(load(filtered(rule))) == ids


@pytest.mark.parametrize(
    ("rule", "ids"),
    [
        ("product.ram != 8", "ade"),
        ("not product.ram > 8", "abc"),
        ("not (product.ram > 8 or product.weight > 2)", "b"),
        ("not product.touch", "ace"),
        ('"lan" not in product.ports', "abd"),
        ('"Intel" not in product.gpu', "ce"),
        ("product.ram * 0 == 0", "abcde"),
    ],
)
def test_a_missing_value_promises_nothing_unless_the_filter_keeps_it(load, rule, ids):
    assert matching(load(filtered(rule))) == ids
    assert matching(load(filtered(rule, "if_missing: keep"))) == ids + "f"


def test_a_division_by_zero_is_a_missing_value(load):
    assert matching(load(filtered("not product.price / (product.ram - 8) < 0"))) == "de"


@pytest.mark.parametrize(
    ("rule", "answers", "ids"),
    [
        ("product.ram >= people", {}, "abcdef"),
        ("product.ram >= people", {"people": None}, "abcdef"),
        ("product.ram >= people", {"people": 0}, "abcde"),
        ("light and product.touch", {}, "bd"),
        ("light or product.touch", {}, "abcdef"),
        ("light or product.touch", {"light": False}, "bd"),
        ("spend.min <= product.price <= spend.max", {"spend": {"min": 1500}}, "de"),
        ('"lan" not in plugs or "lan" in product.ports', {"plugs": ["usb", "lan"]}, "ce"),
    ],
)
def test_only_a_false_filter_excludes(load, rule, answers, ids):
    assert matching(load(filtered(rule)), **answers) == ids


@pytest.mark.parametrize(("usage", "ids"), [(None, "abcdef"), ("office", "abcdef"), ("gaming", "de")])
def test_a_filter_applies_only_when_its_condition_is_true(load, usage, ids):
    assert matching(load(filtered("product.ram > 8", 'when: usage == "gaming"')), usage=usage) == ids


@pytest.mark.parametrize(
    ("rule", "column", "words"),
    [
        ("product.price <=", 17, "ends too early"),
        ("usage = 'gaming'", 7, "Write =="),
        ("light && light", 7, "Write and"),
        ("usage == gaming", 10, "quotes"),
        ("usage == 'gamng'", 10, '"gaming"'),
        ("price < 900", 1, "product.price"),
        ("product.prise < 900", 1, '"price"'),
        ("product.ram > 8GB", 16, "no unit"),
        ("product.price < 'low'", 15, "number"),
        ("product.brand < 'Dell'", 15, "order"),
        ("product.cpu > 'i9'", 15, "no place in the order"),
        ("product.price < spend", 15, "spend.max"),
        ("plugs == 'usb'", 7, '"in"'),
        ("product.price", 1, "Compare"),
        ("light == Yes", 10, "true"),
        ("print('hello')", 1, "no function"),
    ],
)
def test_a_faulty_rule_is_explained_at_its_column(problems, rule, column, words):
    [problem] = problems(f"{QUESTIONS}filters:\n  f:\n    require: {rule}\n")
    assert (problem.place.line, problem.place.column) == (9, len("    require: ") + column)
    assert words in problem.message


def test_an_error_in_a_rule_of_several_lines_is_found_on_its_line(problems):
    [problem] = problems(f"{QUESTIONS}filters:\n  f:\n    require: >\n      light and\n      peple > 2\n")
    assert (problem.place.line, problem.place.column) == (11, 7)
