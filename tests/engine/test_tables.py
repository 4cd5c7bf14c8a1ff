"""A decision table gives what the rule that it stands for gives."""

import json
import random

import pytest

import pickwise
from support.seeds import seeds

CATALOG = """
catalog:
  source: products.csv
  id: id
  attributes:
    size: {order: [S, M, L]}
    weight: {type: number, unit: kg}
    lights: {type: boolean}
    parts: {type: list}
questions:
  height: {type: number, min: 0, max: 12, integer: %s}
  use: {options: {road: {points: 1}, trail: {points: 2}, city: {points: 3}}}
  avoid: {options: [nickel, latex], multiple: true, priority: %s, required: false}
  night: {type: boolean}
  span: {type: range}
computed:
  reach: {formula: 12 / height}
"""
PRODUCTS = """id,size,weight,lights,parts
a,S,1,yes,nickel
b,M,2,no,"latex, nickel plate"
c,L,3,,steel
d,,4,yes,
e,XXL,,no,latex
f,M,4,yes,"steel, nickel"
"""
ANSWERS = {
    "height": range(13),
    "use": ["road", "trail", "city"],
    "avoid": [["nickel"], ["latex"], ["nickel", "latex"]],
    "night": [True, False],
    "span": [{"min": 2}, {"max": 5}, {"min": 7, "max": 9}],
}


def number_cell(chance, name):
    low, high = sorted(chance.sample(range(1, 11), 2))
    sign = chance.choice(["<", "<=", ">", ">=", "!="])
    return chance.choice([
        (f"{low}..{high}", f"{low} <= {name} <= {high}"),
        (f"{sign} {low}", f"{name} {sign} {low}"),
        ([low, f"> {high}"], f"{name} == {low} or {name} > {high}"),
    ])  # fmt: skip


def text_cell(values, has_several=False, is_ordered=False):
    def cell(chance, name):
        one, other = chance.sample(values, 2)
        test = (lambda value: f'"{value}" in {name}') if has_several else lambda value: f'{name} == "{value}"'
        cells = [(one, test(one)), ([one, other], f"{test(one)} or {test(other)}"), (f"!= {one}", f"not {test(one)}")]
        ranges = [(f">= {one}", f'{name} >= "{one}"'), ("S..M", f'"S" <= {name} <= "M"')]
        return chance.choice(cells + ranges * is_ordered)

    return cell


def boolean_cell(chance, name):
    return chance.choice([("yes", name), ("no", f"not {name}")])


OF_ANSWERS = {
    **dict.fromkeys(["height", "span.min", "use.points", "reach"], number_cell),
    "use": text_cell(ANSWERS["use"]),
    "avoid": text_cell(["nickel", "latex"], has_several=True),
    "night": boolean_cell,
}
OF_PRODUCTS = {
    "product.size": text_cell(["S", "M", "L"], is_ordered=True),
    "product.weight": number_cell,
    "product.lights": boolean_cell,
    "product.parts": text_cell(["nickel", "latex", "steel"], has_several=True),
}


def table_and_rule(chance, is_filter):
    columns = chance.sample(list(OF_ANSWERS), chance.randint(1, 3))
    columns += chance.sample(list(OF_PRODUCTS), chance.randint(0, 2) * is_filter)
    makers = OF_ANSWERS | OF_PRODUCTS
    rows = [
        [("", "true") if chance.random() < 0.15 else makers[name](chance, name) for name in columns]
        for _ in range(chance.randint(1, 5))
    ]
    rule = " or ".join(" and ".join(f"({test})" for _, test in row) for row in rows)
    key = chance.choice(["allow", "allow", "forbid"])
    shared = {"when": chance.choice(["night", "height > 4"])} if chance.random() < 0.25 else {}
    shared |= {"if_missing": chance.choice(["keep", "exclude"])} if is_filter else {}
    table = {"columns": columns, key: [[cell for cell, _ in row] for row in rows]}
    return shared | table, shared | {"require": rule if key == "allow" else f"not ({rule})"}


@pytest.mark.parametrize("seed", seeds(20))
def test_a_table_is_the_rule_that_it_stands_for(load, seed):
    chance = random.Random(seed)
    start = CATALOG % (chance.choice(["yes", "no"]), chance.choice(["must", 0]))
    filters, clashes = table_and_rule(chance, True), table_and_rule(chance, False)
    table, rule = (
        load(
            f"{start}filters: {{f: {json.dumps(f)}}}\n" + f"compatibility: {{c: {json.dumps(c)}}}" * (seed % 2),
            PRODUCTS,
        )
        for f, c in zip(filters, clashes, strict=True)
    )
    for _ in range(20):
        answers = {name: chance.choice(values) for name, values in ANSWERS.items() if chance.random() < 0.6}
        found, expected = table.recommend(answers), rule.recommend(answers)
        for key in ("status", "count", "dropped", "implied", "conflict"):
            assert getattr(found, key) == getattr(expected, key), answers
        assert {each.id for each in found.products} == {each.id for each in expected.products}, answers
        assert table.counts(answers) == rule.counts(answers), answers
        assert [bool(table.why_not(each, answers)) for each in "abcdef"] == [
            bool(rule.why_not(each, answers)) for each in "abcdef"
        ]
        for repair in found.repairs:
            assert rule.recommend(answers | repair.changes).count == repair.count, answers


FRAMES = """
catalog: {source: products.csv, id: id, attributes: {size: {}, cost: {private: true}}}
questions:
  height: {type: number, unit: cm%s}
filters:
  frame: {columns: [height, product.size], %s}
"""
SIZES = 'allow: [[150..165, S], [163..178, M], [176..190, L], ["> 195, < 205", XL]]'
BIKES = "id,size,cost\ns,S,1\nl,L,2\nxl,XL,3\n"


@pytest.mark.parametrize(
    ("height", "nearest", "first"), [(140, 150, "s"), (172, 176, "l"), (194, 196, "xl"), (230, 204, "xl")]
)
def test_a_height_that_no_product_suits_is_moved_to_the_nearest_that_works(load, height, nearest, first):
    result = load(FRAMES % ("", SIZES), BIKES).recommend({"height": height})
    assert (result.status, result.repairs[0].changes) == ("relaxed", {"height": nearest})
    assert result.products[0].id == first


def test_a_repair_gets_past_a_long_run_of_forbidden_rows(load):
    rows = [[f"{low}..{low + 1}", ""] for low in range(100, 200, 2)]
    result = load(FRAMES % (", integer: yes", f"forbid: {rows}"), BIKES).recommend({"height": 160})
    assert result.repairs[0].changes == {"height": 200}


def test_reasons_name_the_value_and_the_answer_and_no_row(load):
    advisor = load(FRAMES % ("", SIZES), BIKES)
    assert advisor.recommend({"height": 180}).products[0].reasons == ["Its size, L, suits height 180 cm."]
    assert [each.text for each in advisor.why_not("s", {"height": 180})] == [
        "Its size, S, does not suit height 180 cm."
    ]
    assert advisor.why_not("s", {"height": 180}, language="de")[0].text == "size S passt nicht zu height 180 cm."


def test_reasons_keep_private_values_to_themselves(load):
    text = FRAMES.replace("product.size", "product.cost") % ("", "allow: [[150..165, 1], ['> 165', 2..3]]")
    advisor = load(text, BIKES)
    assert advisor.recommend({"height": 160}).products[0].reasons == ["Nothing you said rules it out."]
    assert advisor.why_not("l", {"height": 160})[0].text == "It is not offered with your answers."


def test_the_question_offers_a_number_from_each_range_that_has_products(write):
    turn = pickwise.load(write(FRAMES % ("", SIZES) + "dialog: {enough: 1}", BIKES)).start()
    assert [(option.value, option.count) for option in turn.question.options] == [(160, 1), (185, 1), (200, 1)]
