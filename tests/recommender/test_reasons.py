"""Why a product is shown, why it is not, and what is like it."""

import random
import re

import pytest

import pickwise
from pickwise.errors import InputError
from support.commands import run
from support.dialogs import act, talk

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


BIKES = """\
name,price,weight,drive,os,margin,kind
Aero,900,9,chain,A,1,bike
Brisk,660,12,chain,A,9,bike
City,660,14,belt,A,5,bike
Dune,1200,11,chain,A,3,bike
"""
BIKE_SHOP = """
catalog:
  source: products.csv
  name: "{product.name}"
  show: [price, weight, drive]
  attributes: {name: {}, price: {unit: EUR}, weight: {unit: kg}, drive: {}, os: {}, kind: {}, margin: {private: true}}
questions:
  wt_q: {ask: "Will you carry it?", label: carrying, type: boolean, priority: 1}
  budget: {attribute: price, match: at_most, priority: 5}
  adult: {type: boolean, priority: must, required: false}
filters:
  liftable: {when: wt_q, require: product.weight <= 12 and product.price > 0}
  usable: {require: product.os != "No OS"}
  grown: {when: adult, require: product.price > 0, because: It suits an adult.}
utility:
  small: {weight: 2, score: {weight: lower}}
  thrift: {score: {price: lower}}
  earnings: {weight: 0.1, score: {margin: higher}}
"""


def page(advisor, **answers):
    result = advisor.recommend(answers, top=5, variety=True)
    return [*result.products, *result.alternatives]


def results(advisor, **answers):
    said = [act("answer", question=name, value=value) for name, value in answers.items()]
    return talk(advisor, *said, act("results"))


def test_the_most_important_answer_comes_first(load):
    advisor, answers = load(BIKE_SHOP, BIKES), {"wt_q": True, "budget": 1000, "adult": True}
    carrying, budget = "your yes to “carrying”", "within your limit of €1,000"
    must, first, second, strength = advisor.recommend(answers).products[0].reasons
    assert (must, strength) == ("It suits an adult.", "Its weight, 9 kg, is a strong point.")
    assert budget in first and carrying in second
    _, first, second, _ = advisor.recommend(answers, priorities=["wt_q"]).products[0].reasons
    assert carrying in first and budget in second


def test_a_page_says_what_sets_each_apart_and_closes_with_its_drawback(load):
    found = {each.name: each for each in page(load(BIKE_SHOP, BIKES))}
    assert found["Aero"].highlight == "The lightest here, at 9 kg."
    assert found["Brisk"].highlight == "Lower price than number 1, by €240."
    assert found["City"].reasons == [found["City"].highlight, "But the heaviest here, at 14 kg."]
    assert found["Dune"].drawback == "But the highest price here, at €1,200."
    assert all(each.reasons[-1] == each.drawback for each in found.values())


def test_a_value_that_only_one_has_counts_for_it_or_against_it(load):
    table = "name,price,weight,drive,os,margin,kind\n" + "".join(
        f"{name},500,9,{drive},A,1,bike\n" for name, drive in zip("PQR", ["chain", "chain", "belt"], strict=True)
    )
    assert page(load(BIKE_SHOP, table))[2].highlight == "The only one here whose drive is belt."
    last = page(load(BIKE_SHOP + '  usual: {score: product.drive == "chain"}\n', table))[2]
    assert (last.highlight, last.drawback) == (None, "But the only one here whose drive is belt.")


def test_two_of_one_name_say_what_differs(load):
    first, second = page(load(BIKE_SHOP, BIKES.splitlines()[0] + "\nA,500,9,chain,A,1,bike\nA,500,9,belt,A,1,bike"))
    assert first.highlight == "Unlike number 2, its drive is chain."
    assert second.highlight == "Unlike number 1, its drive is belt."


def test_no_product_is_the_lightest_beside_one_of_unknown_weight(load):
    found = page(load(BIKE_SHOP, BIKES + "Echo,700,,chain,A,1,bike\n"))
    assert not any("est here, at 9 kg" in reason or "heaviest" in reason for each in found for reason in each.reasons)
    assert next(each for each in found if each.name == "Echo").drawback == "But its weight is not known."


def test_a_product_is_compared_within_its_category(load):
    shop = BIKE_SHOP.replace("  show:", "  category: kind\n  show:")
    found = {each.name: each for each in page(load(shop, BIKES + "Lock,30,,,A,1,lock\n"))}
    assert (found["Lock"].highlight, found["Lock"].drawback) == (None, None)
    assert found["Aero"].highlight == "The lightest here, at 9 kg."


@pytest.mark.parametrize("seed", range(8))
def test_every_claim_is_true_of_its_page(load, seed):
    chance = random.Random(seed)
    rows = [f"n{n},{chance.randint(5, 9)}00,{chance.randint(8, 12)},chain,A,{7700 + n},bike" for n in range(12)]
    advisor = load(BIKE_SHOP, "\n".join([BIKES.splitlines()[0], *rows]))
    first = results(advisor)
    checked = 0
    for turn in (first, advisor.reply(first.state, act("more"))):
        listed = dict(enumerate(turn.result.products, turn.first_number))
        for product in listed.values():
            for claim in filter(None, [product.highlight, product.drawback]):
                assert "margin" not in claim and "77" not in claim
                name = "price" if "price" in claim else "weight"
                named = re.search(r"number (\d+)", claim)
                others = [listed[int(named[1])]] if named else [each for each in listed.values() if each is not product]
                sign = 1 if claim == product.highlight else -1
                assert all(sign * (each.attributes[name] - product.attributes[name]) > 0 for each in others), claim
                checked += 1
    assert checked > 5


def test_housekeeping_is_left_out_of_a_list_and_kept_in_the_full_account(load):
    advisor = load(
        BIKE_SHOP.replace("filters:", "filters:\n  sold: {require: product.price > 0, because: New.}"), BIKES
    )
    turn = results(advisor)
    assert not any(each == "New." or " os" in each for product in turn.result.products for each in product.reasons)
    why = advisor.reply(turn.state, "why 1").text
    assert "- New." in why and "The lightest here" in why and "No OS" not in why
    assert "New." in advisor.reply(turn.state, "choose 1").chosen.reasons


def test_what_all_share_is_said_once_and_stays_in_each_product(write):
    kb = write(BIKE_SHOP, BIKES)
    turn = results(pickwise.load(kb), adult=True)
    assert all(each.reasons[0] == "It suits an adult." for each in turn.result.products)
    assert "#1–4: It suits an adult." in turn.as_text() and turn.as_text().count("adult.") == 1
    assert "#1 Aero [Best match]: The lightest here" in turn.as_text()
    assert run("recommend", kb, "-a", "adult=yes").stdout.count("It suits an adult.") == 1


def test_the_terminal_gives_a_product_three_short_lines_at_most(write):
    shown = run("chat", write(BIKE_SHOP, BIKES), typed="budget 2000\nresults\n").stdout
    assert re.search(r"(?m)^1 +Aero \[Best match\].*\n +\+ Its price.*\n +\+ The lightest.*\n +- But .*\n2 ", shown)


def test_a_near_miss_names_the_label_of_what_it_misses(load):
    text = results(load(BIKE_SHOP, BIKES), wt_q=True).as_text()
    assert "Misses: carrying" in text and "wt" not in text


def test_why_not_tells_only_the_part_that_fails_and_names_no_rule(load):
    advisor = load(BIKE_SHOP, BIKES + "Echo,700,9,chain,No OS,1,bike\n")
    assert [each.text for product in "35" for each in advisor.why_not(product, {"wt_q": True})] == [
        "Its weight is 14 kg, but for your yes to “carrying” it must be at most 12 kg.",
        "Its os is No OS, which rules it out.",
    ]


@pytest.mark.parametrize("language", ["zh", "de", "it"])
def test_other_languages_give_the_figures_and_no_internal_name(load, language):
    advisor = load(f"language: {language}\n{BIKE_SHOP}", BIKES)
    found = page(advisor, wt_q=True)
    assert "9" in found[0].highlight and "here" not in found[0].highlight
    texts = [advisor.why_not("3", {"wt_q": True})[0].text, *(reason for each in found for reason in each.reasons)]
    assert "14" in texts[0] and "12" in texts[0]
    assert not re.search("liftable|usable|wt.q|small|thrift|{", " ".join(texts))


def test_a_result_is_a_valid_model_that_shares_nothing_with_the_next():
    advisor, answers = pickwise.load("diamonds"), {"piece": "engagement", "budget": 400, "size": 2}
    result = advisor.recommend(answers, variety=True)
    saved = result.model_dump_json()
    assert pickwise.Result.model_validate_json(saved) == result and result.repairs and result.assumed
    for model in (*result.products, result):
        for _, value in list(model):
            if isinstance(value, list | dict):
                value.clear()
    assert advisor.recommend(answers, variety=True).model_dump_json() == saved


def test_a_reason_names_only_the_asked_items_of_a_long_list(load):
    knowledge = (
        "catalog: {source: products.csv, attributes: {tags: {type: list}}}\nquestions: {tags: {attribute: tags}}"
    )
    advisor = load(knowledge, 'tags\n"red, fast, City, light, cheap"\n"City, red"\n')
    reasons = [each.reasons for each in advisor.recommend({"tags": ["city"]}).products]
    assert reasons == [["Its tags: City, as you asked."], ["Its tags: City, red, as you asked."]]
