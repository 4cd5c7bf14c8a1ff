"""Question types, matches, and when an answer is in force."""

import pytest

from pickwise.authoring.checking import check
from pickwise.errors import InputError
from support.results import dumped, matching


def asking(keys):
    return f"questions: {{q: {{{keys}}}}}"


@pytest.mark.parametrize(
    ("keys", "answer", "ids"),
    [
        ("attribute: brand", " dell", "cd"),
        ("attribute: brand, multiple: true", ["Acer", "Asus"], "abef"),
        ("attribute: brand, multiple: true", [], "abcdef"),
        ("attribute: brand, match: none", ["Acer", "Asus"], "cd"),
        ("attribute: brand, options: {Acer: {label: Cheap, also: [thrifty]}}", "Thrifty", "ab"),
        ("attribute: touch", True, "bd"),
        ("attribute: touch", False, "abcdef"),
        ("attribute: touch, match: equals", "no", "ace"),
        ("attribute: price", {"min": 600, "max": 900}, "bcf"),
        ("attribute: price", {"max": 600}, "af"),
        ("attribute: price, match: at_most", "0.7k", "abf"),
        ("attribute: ram, match: at_least", "16384 MB", "de"),
        ("attribute: ram, match: at_least, if_missing: keep", 16, "def"),
        ("attribute: ram, match: at_least", 0, "abcde"),
        ("attribute: ram, options: [8, 16]", 8, "bc"),
        ("attribute: cpu, match: at_least", "i5", "bcde"),
        ("attribute: cpu, match: at_most", "i5", "abc"),
        ("attribute: ports", ["usb", "hdmi"], "ac"),
        ("attribute: ports, match: any", ["lan", "thunderbolt"], "cde"),
        ("attribute: ports, match: none", ["lan", "thunderbolt"], "ab"),
        ("attribute: weight, match: near", 1, "abcdef"),
        ("attribute: ports, match: prefer", ["lan"], "abcdef"),
    ],
)
def test_matches(load, keys, answer, ids):
    assert matching(load(asking(keys)), q=answer) == ids


@pytest.mark.parametrize(
    ("keys", "answer", "words"),
    [
        ("options: [office, gaming]", "gamng", '"gaming"'),
        ("options: [office, gaming]", ["office", "gaming"], "one option"),
        ("type: boolean", "perhaps", "yes or no"),
        ("type: boolean, required: true", None, "cannot be waived"),
        ("type: number, min: 1", 0, "at least 1"),
        ("type: number, max: 9", 10, "at most 9"),
        ("type: number, integer: true", 1.5, "whole number"),
        ("type: number", True, "number"),
        ("type: number, unit: kg", "3 GB", "kg"),
        ("type: range", {"min": 9, "max": 5}, "Swap"),
        ("type: range", {"from": 1}, "min, max"),
    ],
)
def test_an_answer_that_the_question_does_not_take_is_refused(load, keys, answer, words):
    with pytest.raises(InputError, match=words):
        load(asking(keys)).recommend({"q": answer})


def test_an_unknown_question_is_refused_with_the_nearest_name(load):
    with pytest.raises(InputError, match='"budget"'):
        load("questions: {budget: {type: number}}").recommend({"budgte": 1})


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("ask: Which?", "options"),
        ("attribute: brand, match: at_most", "does not suit"),
        ("attribute: margin", "private"),
        ("attribute: price, priority: must", "state match"),
        ("type: boolean, priority: must, default: true", "default"),
        ("options: [a, b], default: c", "does not offer"),
        ("options: [a, a]", "twice"),
        ("type: number, min: 5, max: 1", "Swap"),
        ("type: boolean, ask_when: q", "earlier"),
    ],
)
def test_a_faulty_question_is_refused(problems, keys, words):
    [problem] = problems(asking(keys))
    assert words in problem.message


FOLLOW_UP = """
    questions:
      usage: {options: [office, gaming]}
      ram: {attribute: ram, match: at_least, ask_when: usage == "gaming", required: true}
"""


def test_an_answer_is_set_aside_while_its_condition_is_false(load):
    advisor = load(FOLLOW_UP)
    result = advisor.recommend({"usage": "office", "ram": 16})
    assert (result.status, result.count, result.kept, result.dropped) == ("matched", 6, {"usage": "office"}, [])
    assert matching(advisor, usage="gaming", ram=16) == "de"


def test_a_required_question_holds_back_results_only_while_it_is_askable(load):
    advisor = load(FOLLOW_UP)
    result = advisor.recommend({"usage": "gaming"})
    assert (result.status, result.missing, result.products, result.alternatives) == ("incomplete", ["ram"], [], [])
    assert matching(advisor) == matching(advisor, usage="office") == "abcdef"


def test_a_must_answer_is_never_set_aside(load):
    assert matching(load(FOLLOW_UP.replace("required: true", "priority: must")), usage="office", ram=16) == "de"


def test_counts_cover_every_option_of_every_open_question(load):
    advisor = load("""
        questions:
          touch: {attribute: touch}
          brand: {attribute: brand}
          budget: {attribute: price, match: at_most, suggest: [500, 1000]}
          cpu: {attribute: cpu}
    """)
    assert advisor.counts({"touch": True, "cpu": None}) == {
        "brand": {"Acer": 1, "Dell": 1, "Asus": 0},
        "budget": {500: 0, 1000: 1},
    }


def test_a_value_outside_the_order_is_not_offered_as_a_bound(load):
    advisor = load(
        """
        catalog: {source: products.csv, attributes: {cpu: {order: [i3, i5]}}}
        questions: {least: {attribute: cpu, match: at_least}, exactly: {attribute: cpu}}
        """,
        "cpu\ni3\ni5\nAtom",
    )
    assert advisor.counts({}) == {"least": {"i3": 2, "i5": 1}, "exactly": {"i3": 1, "i5": 1, "Atom": 1}}


def test_kept_answers_come_back_as_recommend_takes_them(load):
    advisor = load("questions: {price: {attribute: price}, ports: {attribute: ports}}")
    answers = {"price": {"max": 900}, "ports": ["usb"]}
    assert dumped(advisor.recommend(answers))["kept"] == answers


ALLERGENS = 'sku,allergens\na,"nuts, milk"\nb,none\nc,milk\n'
ALLERGY = """
    catalog: {source: products.csv, id: sku, attributes: {allergens: {type: list}}}
    questions:
      allergy: {attribute: allergens, match: none, priority: must}
"""


def test_one_with_nothing_to_avoid_can_answer_a_must_question(load):
    advisor = load(ALLERGY, ALLERGENS)
    assert advisor.counts({})["allergy"] == {"nuts": 2, "milk": 1, "none": 3}
    assert [each.id for each in advisor.recommend({"allergy": ["milk"]}).products] == ["b"]


def test_check_wants_such_an_answer_among_own_options(write):
    codes = [each.code for each in check(write(ALLERGY.replace("must", "must, options: [nuts, milk]"), ALLERGENS))]
    assert "no-way-through" in codes
    assert check(write(ALLERGY.replace("must", "must, options: [nuts, milk, none]"), ALLERGENS)) == []


@pytest.mark.parametrize("section", ["filters", "compatibility"])
def test_rules_tell_apart_options_that_differ_only_in_case(load, section):
    advisor = load(f"""
        questions: {{reply: {{options: [yes, no, NO]}}, sure: {{type: boolean}}}}
        {section}: {{norway: {{when: reply == "NO", require: sure == yes}}}}
    """)
    assert advisor.counts({"sure": False})["reply"] == {"yes": 6, "no": 6, "NO": 0}


@pytest.mark.parametrize(
    ("question", "mend"),
    [
        ("{attribute: price, match: at_most, suggest: [500, 1,000, 2,500]}", "Write 1000"),
        ("{attribute: price, match: at_most, suggest: [1,000]}", "Write 1000"),
        ("{options: {a: Small, light, b: Big}}", "in quotes"),
    ],
)
def test_a_comma_that_silently_splits_a_value_is_an_error(problems, question, mend):
    assert mend in problems(f"questions:\n  q: {question}\n")[0].message


def test_numbers_without_spaces_between_them_are_a_list(load):
    advisor = load("questions:\n  q: {attribute: price, match: at_most, suggest: [400,700,900]}\n")
    assert list(advisor.counts({})["q"]) == [400, 700, 900]
