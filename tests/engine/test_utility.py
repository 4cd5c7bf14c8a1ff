"""Scores, weights and order."""

import numpy as np
import pandas as pd
import pytest

import pickwise
from support.results import ranked

BRAND = "questions: {brand: {attribute: brand}, gaming: {type: boolean}}\n"
TWO_AIMS = (
    BRAND
    + """\
utility:
  economy: {weight: 3, score: {price: lower}}
  power: {weight: [{when: gaming, value: 9}, 1], score: {ram: higher}}
"""
)


def scores(result):
    return [product.score for product in sorted(result.products, key=lambda product: product.id)]


def close_to(expected):
    return pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("score", "expected"),
    [
        ("{price: lower}", [1, 0.6, 0.4, 0.2, 0, 0.8]),
        ("{ram: higher}", [0, 0.375, 0.375, 0.75, 1, 0]),
        ("{cpu: higher}", [0, 0.375, 0.375, 0.875, 0.875, 0]),
        ("{weight: {1.4: 10, 2.6: 4}}", [0.6, 1, 0.4, 1, 0.4, 0]),
        ("{brand: {dell: 10, Acer: 5}}", [0.5, 0.5, 1, 1, 0, 0]),
        ("{price: lower, brand: {Dell: 10}}", [0.5, 0.3, 0.7, 0.6, 0, 0.4]),
        ("product.ram != 8", [1, 0, 0, 1, 1, 0]),
    ],
)
def test_ways_to_score(load, score, expected):
    assert scores(load(f"{BRAND}utility: {{aim: {{score: {score}}}}}").recommend({})) == close_to(expected)


def test_utility_is_the_weighted_mean_of_the_dimensions(load):
    [best] = load(TWO_AIMS).recommend({"brand": "Dell"}, top=1).products
    assert (best.id, best.score) == ("c", close_to((3 * 0.4 + 0.375) / 4))
    assert best.scores == close_to({"economy": 0.4, "power": 0.375})


def test_a_weight_may_depend_on_an_answer(load):
    advisor = load(TWO_AIMS)
    assert [ranked(advisor.recommend({"gaming": gaming}, top=1)) for gaming in (False, True)] == ["a", "e"]


def test_the_customers_weights_replace_the_authors(load):
    result = load(TWO_AIMS).recommend({"gaming": True}, weights={"economy": 70})
    assert scores(result) == close_to([1, 0.6, 0.4, 0.2, 0, 0.8])


def test_ties_fall_to_the_catalogs_order(load):
    assert ranked(load(TWO_AIMS).recommend({}, weights={"power": 1})) == "edbcaf"
    assert ranked(load(BRAND).recommend({})) == "abcdef"


def test_products_that_are_not_available_take_no_rank(load):
    text = "catalog: {source: products.csv, available: product.price > 600}\n" + TWO_AIMS
    assert scores(load(text).recommend({}, weights={"economy": 1})) == close_to([1, 2 / 3, 1 / 3, 0])


def test_near_orders_by_distance_with_missing_values_last(load):
    result = load("questions: {weight: {attribute: weight, match: near}}").recommend({"weight": 2.5})
    assert ranked(result) == "caebdf"
    assert list(result.products[0].scores) == ["weight"]


def test_prefer_scores_the_share_of_the_answers_held(load):
    result = load("questions: {ports: {attribute: ports, match: prefer}}").recommend({"ports": ["usb", "lan"]})
    assert scores(result) == close_to([0.5, 0.5, 1, 0.5, 0.5, 0])


def test_a_question_can_give_its_dimension_a_weight(load):
    advisor = load("""
        questions: {brand: {attribute: brand, match: prefer, weight: 3}}
        utility: {economy: {score: {price: lower}}}
    """)
    assert advisor.recommend({"brand": "Dell"}).products[0].score == close_to((3 + 0.4) / 4)


def test_bounds_on_a_catalog_large_enough_to_be_cut_by_words(write):
    chance = np.random.default_rng(0)
    frame = pd.DataFrame({"price": chance.integers(0, 5000, 250_000), "size": chance.integers(0, 5000, 250_000)})
    text = """
        catalog: {attributes: {price: {}, size: {}}}
        questions: {price: {attribute: price}, size: {attribute: size}}
        utility: {economy: {score: {price: lower}}}
    """
    advisor = pickwise.load(write(text), frame)
    for name, low, high in [("price", -1, 0), ("price", 17.5, 2500), ("price", 4999, 9000), ("size", 100, 900)]:
        result, inside = advisor.recommend({name: {"min": low, "max": high}}), frame[frame[name].between(low, high)]
        assert result.count == len(inside)
        assert [int(each.id) - 1 for each in result.products] == list(
            inside.price.sort_values(kind="stable").index[:10]
        )
