"""An assumption only orders."""

import pytest

from support.results import dumped, ranked

SHOP = """
    questions:
      usage: {options: [office, gaming]}
      budget:
        attribute: price
        match: at_most
        default: [derived, {when: usage == "gaming", value: 1500}, 650, 1000]
      brand: {attribute: brand}
"""


def assumed(advisor, **answers):
    return {name: entry["value"] for name, entry in dumped(advisor.recommend(answers))["assumed"].items()}


def test_the_first_entry_that_applies_is_assumed(load):
    advisor = load(SHOP)
    assert dumped(advisor.recommend({}))["assumed"] == {"budget": {"value": 650, "source": "static"}}
    assert dumped(advisor.recommend({"usage": "gaming"}))["assumed"] == {
        "budget": {"value": 1500, "source": "conditional"}
    }


def test_an_entry_that_leaves_no_product_is_passed_over(load):
    assert assumed(load(SHOP), brand="Dell") == {"budget": 1000}


def test_products_that_meet_the_assumptions_come_first_and_the_rest_stay(load):
    result = load(SHOP).recommend({})
    assert (result.count, ranked(result), result.kept) == (6, "afbcde", {})


@pytest.mark.parametrize("budget", [None, 650], ids=["waived", "equal to the default"])
def test_only_an_open_question_gets_its_default(load, budget):
    assert assumed(load(SHOP), budget=budget) == {}


def test_zero_false_and_lists_are_values_like_any_other(load):
    advisor = load("""
        questions:
          pets: {type: number, default: 0}
          light: {type: boolean, default: false}
          ports: {attribute: ports, default: [[usb, lan]]}
    """)
    assert assumed(advisor) == {"pets": 0, "light": False, "ports": ["usb", "lan"]}


def test_a_default_must_fit_the_earlier_assumptions_and_implies_nothing(load):
    advisor = load("""
        questions:
          travel: {type: boolean, default: true}
          light: {type: boolean, default: [false, true]}
          bag: {type: boolean, default: true, ask_when: travel}
        compatibility: {carried: {when: travel, require: light}}
    """)
    assert assumed(advisor) == {"travel": True, "light": True}
    assert advisor.recommend({}).implied == {}
    assert assumed(advisor, travel=True) == {"bag": True}


def test_an_assumption_can_change_the_weights(load):
    advisor = load("""
        questions: {rich: {type: boolean, default: true}}
        utility:
          economy: {score: {price: lower}}
          power: {weight: [{when: rich, value: 9}, 0], score: {ram: higher}}
    """)
    assert ranked(advisor.recommend({}, top=1)) == "e"
    assert ranked(advisor.recommend({"rich": None}, top=1)) == "a"
