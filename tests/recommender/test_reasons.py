"""Why a product is shown, why it is not, and what is like it."""

import pytest

from pickwise.errors import InputError

SHOP = """
    questions:
      usage: {options: [office, gaming, travel]}
      light: {type: boolean}
      budget: {attribute: price, match: at_most}
    compatibility:
      carried: {when: usage == "travel", require: light}
    filters:
      graphics:
        when: usage == "gaming"
        require: '"Nvidia" in product.gpu'
        because: Its {product.gpu} runs current games.
      low_weight: {when: light, require: product.weight <= 1.5}
"""


def reasons(advisor, **answers):
    return {product.id: product.reasons for product in advisor.recommend(answers).products}


def objections(advisor, product, **answers):
    return {exclusion.rule: exclusion.answers for exclusion in advisor.why_not(product, answers)}


def test_because_is_filled_in_for_each_product(load):
    found = reasons(load(SHOP), usage="gaming")
    assert (found["c"], found["e"]) == (["Its Nvidia GTX runs current games."], ["Its Nvidia RTX runs current games."])


def test_a_filter_that_does_not_apply_gives_no_reason(load):
    assert reasons(load(SHOP), usage="office", light=False)["c"] == ["Nothing you said rules it out."]


def test_a_rule_without_because_still_gets_a_sentence(load):
    weight, price = sorted(reasons(load(SHOP), light=True, budget=800)["b"], key=lambda text: "EUR" in text)
    assert "1.4 kg" in weight
    assert "€700" in price
    assert not any(code in weight + price for code in ("product.", "<=", "{"))


def test_a_private_value_stays_out_of_every_explanation(load):
    advisor = load("questions: {q: {type: boolean}}\nfilters: {pays: {when: q, require: product.margin > 45}}")
    texts = [*reasons(advisor, q=True)["b"], advisor.why_not("a", {"q": True})[0].text]
    assert not any(secret in text for text in texts for secret in ("margin", "45", "50", "10"))


def test_why_not_names_each_rule_and_the_answers_behind_it(load):
    advisor = load(SHOP)
    found = objections(advisor, "d", usage="gaming", light=True, budget=1000)
    assert found == {"graphics": {"usage": "gaming"}, "budget": {"budget": 1000}}
    assert objections(advisor, "c", usage="gaming", budget=1000) == {}


def test_why_not_traces_an_implied_answer_to_the_given_one(load):
    assert objections(load(SHOP), "a", usage="travel")["low_weight"]["usage"] == "travel"


def test_a_product_that_is_not_available_is_explained_and_never_similar(load):
    advisor = load("catalog: {source: products.csv, id: sku, available: product.price < 2000}\nquestions: {}")
    assert list(objections(advisor, "e")) == ["available"]
    assert sorted(product.id for product in advisor.similar("d")) == list("abcf")


@pytest.mark.parametrize("method", ["why_not", "similar"])
def test_an_unknown_product_is_refused(load, method):
    with pytest.raises(InputError, match="zz"):
        getattr(load(SHOP), method)("zz", {})


def test_similar_products_are_the_nearest_others_that_meet_the_answers(load):
    advisor = load(
        "catalog: {source: products.csv}\nquestions: {kind: {attribute: kind}}",
        "kind,price\ntent,100\nstove,900\ntent,500\ntent,110\nstove,100",
    )
    assert [product.id for product in advisor.similar("1", top=1)] == ["4"]
    assert [product.id for product in advisor.similar("1", answers={"kind": "stove"})] == ["5", "2"]
