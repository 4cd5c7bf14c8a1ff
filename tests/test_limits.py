"""Past a limit, the refusal names it."""

import pytest

import pickwise

QUESTION = "questions: {q: {type: number}}\n"
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        pytest.param("#" * 20_000_001, "20 MB", id="size"),
        pytest.param(ALIASES, "1,000,000", id="aliases"),
        pytest.param("title: " + "[" * 5000 + "]" * 5000, "50", id="nesting"),
        pytest.param("filters: {f: {require: " + "q > 1 or " * 1200 + "q > 1}}", "10,000", id="long rule"),
        pytest.param("filters: {f: {require: " + "(" * 2000 + "q > 1" + ")" * 2000 + "}}", "50", id="deep rule"),
        pytest.param("filters: {f: {require: " + "not " * 2000 + "q > 1}}", "50", id="many nots"),
    ],
)
def test_an_oversized_knowledge_base_is_refused(problems, text, limit):
    [problem] = problems(QUESTION + text)
    assert problem.code == "limit"
    assert limit in problem.message


@pytest.mark.parametrize(
    "rule",
    [
        " or ".join(["product.price < q"] * 450),
        "(" * 49 + "product.price < q" + ")" * 49,
        "product.price < q" + "+0" * 4000,
    ],
    ids=["wide", "deep", "long sum"],
)
def test_a_rule_just_inside_the_limits_works(load, rule):
    assert load(f"{QUESTION}filters: {{f: {{require: {rule}}}}}").recommend({"q": 500}).count == 1


def test_a_pattern_that_would_backtrack_for_ever_finishes(load):
    text = "catalog: {source: products.csv, attributes: {code: {extract: '(a+)+$', blank: other}}}\n" + QUESTION
    assert load(text, "code\n" + "a" * 200 + "!").recommend({}).products[0].attributes == {"code": "other"}


@pytest.mark.parametrize("weight", ["-1", "0", ".inf", "nan", "1e999"])
def test_an_authors_weights_are_finite_not_negative_and_not_all_zero(problems, weight):
    [problem] = problems(f"{QUESTION}utility: {{u: {{weight: {weight}, score: {{price: lower}}}}}}")
    assert "weight" in problem.message


@pytest.mark.parametrize(
    "arguments",
    [
        *({"answers": {"q": number}} for number in (float("nan"), float("inf"), 10**400, "1e999")),
        *({"weights": {"u": weight}} for weight in (-1, 0, float("nan"), float("inf"), "much")),
        {"weights": {"unknown": 1}},
        {"priorities": ["unknown"]},
        {"top": -1},
        {"top": 1001},
        {"top": "ten"},
        {"answers": ["q"]},
    ],
    ids=lambda arguments: str(arguments)[:40],
)
def test_a_callers_arguments_are_checked(load, arguments):
    advisor = load(QUESTION + "utility: {u: {score: {price: lower}}}")
    with pytest.raises(pickwise.errors.InputError):
        advisor.recommend(**{"answers": {}} | arguments)
