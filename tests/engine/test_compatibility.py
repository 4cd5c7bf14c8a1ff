"""Which answers can hold together, and what they imply."""

import pytest

from support.results import matching, ranked

RISK = """
    questions:
      age: {type: number, priority: must}
      risk: {options: [low, medium, high]}
    compatibility:
      minors: {when: age < 18, require: risk != "high"}
      children: {when: age < 10, require: risk == "low"}
    filters:
      low: {when: risk == "low", require: product.price <= 500}
      medium: {when: risk == "medium", require: 500 < product.price <= 900}
"""


def test_a_single_value_left_is_implied_and_acts_as_an_answer(load):
    result = load(RISK).recommend({"age": 8})
    assert (result.status, result.implied, ranked(result)) == ("matched", {"risk": "low"}, "a")


@pytest.mark.parametrize("risk", [{}, {"risk": None}, {"risk": "high"}], ids=["open", "waived", "dropped"])
def test_a_narrowed_question_bars_what_only_its_lost_values_allow(load, risk):
    result = load(RISK).recommend({"age": 16} | risk)
    assert (ranked(result), result.implied) == ("abcf", {})


def test_an_incompatible_option_counts_nothing(load):
    assert load(RISK).counts({"age": 16})["risk"] == {"low": 1, "medium": 3, "high": 0}


def test_a_clash_is_found_through_a_number_that_was_never_given(load):
    advisor = load("""
        questions: {pupil: {type: boolean}, driver: {type: boolean}, age: {type: number, integer: true}}
        compatibility:
          young: {when: pupil, require: age < 18}
          old: {when: driver, require: age > 17}
    """)
    result = advisor.recommend({"pupil": True, "driver": True})
    assert (result.dropped, result.conflict, result.implied) == (["driver"], ["pupil", "driver"], {"driver": False})


def test_two_numbers_are_compared_once_both_are_given(load):
    advisor = load("""
        questions: {adults: {type: number}, beds: {type: number, max: 4}}
        compatibility: {room: {require: beds >= adults}}
    """)
    assert matching(advisor, adults=9) == "abcdef"
    assert advisor.recommend({"adults": 3, "beds": 2}).dropped == ["beds"]


@pytest.mark.parametrize(
    "rows", ["allow: [[van, yes], [coupe, no], [saloon, [yes, no]]]", "forbid: [[van, no], [coupe, yes]]"]
)
def test_a_rule_may_be_a_table(load, rows):
    advisor = load(f"""
        questions: {{body: {{options: [van, coupe, saloon]}}, tow: {{type: boolean}}}}
        compatibility: {{table: {{columns: [body, tow], {rows}}}}}
    """)
    implied = [advisor.recommend({"body": body}).implied for body in ("van", "coupe", "saloon")]
    assert implied == [{"tow": True}, {"tow": False}, {}]
