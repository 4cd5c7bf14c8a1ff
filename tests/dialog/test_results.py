import random

import pytest

import pickwise
from pickwise.examples import EXAMPLES
from support.dialogs import SHOP, act, answer, listed, promised, talk


@pytest.fixture
def shop(load):
    return load(SHOP)


@pytest.fixture(scope="module")
def cars():
    return pickwise.load("cars")


def critique(attribute, direction, product=None):
    return act("critique", attribute=attribute, direction=direction, product=product)


def test_results_at_any_time_are_those_of_recommend_and_the_question_stays(shop):
    turn = talk(shop, answer("budget", 1600), act("results"))
    assert turn.result == shop.recommend({"budget": 1600}, top=5, variety=True)
    assert turn.question.name == "usage" and not turn.done


def test_more_goes_on_to_the_end_and_keeps_the_numbers(shop):
    first = talk(shop, "results")
    second = talk(shop, act("more"), after=first)
    assert listed(first) + listed(second) == [each.id for each in shop.recommend().products]
    assert second.first_number == 6 and talk(shop, "choose 6", after=second).chosen.id == listed(second)[0]
    last = talk(shop, "more", after=second)
    assert last.result is None and "no more" in last.text and last.offers == second.offers


def test_more_after_a_new_answer_starts_from_the_best(cars):
    turn = talk(cars, "results", answer("purpose", "hauling"), "more", answers={"automatic_only": False})
    assert turn.first_number == 1 and turn.result == cars.recommend(turn.answers, top=5, variety=True)


def test_a_critique_stays_within_the_answers_and_near_the_product(shop):
    turn = talk(shop, critique("price", "less", "d"), answers={"brand": ["Acer", "Dell"]})
    assert sorted(listed(turn)) == ["a", "b", "c"] and listed(turn)[-1] == "a"
    assert listed(talk(shop, critique("weight", "less", "c"), critique("ram", "more", "a"), after=turn)) == ["b"]


def test_a_critique_that_nothing_meets_changes_nothing(shop):
    before = talk(shop, "results")
    turn = talk(shop, critique("price", "less", "a"), after=before)
    assert "Nothing that fits" in turn.text and turn.state == before.state


def test_a_critique_that_contradicts_an_earlier_one_replaces_it(shop):
    assert listed(talk(shop, critique("price", "less", "b"), critique("price", "more", "d"))) == ["e"]


def test_back_after_a_critique_returns_to_the_results(shop):
    before = talk(shop, critique("price", "less", "e"))
    assert talk(shop, critique("ram", "more", "a"), "back", after=before).result == before.result


@pytest.mark.parametrize("message", ["price matters most", act("weigh", weights={"economy": 1})])
def test_new_weights_end_the_critiques_and_reorder_everything(shop, message):
    turn = talk(shop, critique("ram", "more", "b"), message)
    assert (turn.result.count, listed(turn)[0]) == (6, "a") and "everything that fits" in turn.text
    assert turn.offers and talk(shop, "choose 1", after=turn).chosen.id == "a"


@pytest.mark.parametrize("example", sorted(EXAMPLES.keys() - {"funds"}))  # which promises no counts
def test_picking_what_is_offered_gives_the_promised_count(example):
    advisor, chance, traded = pickwise.load(example), random.Random(0), 0
    for _ in range(15):
        turn = advisor.start()
        while turn.question and (turn.question.required or chance.random() < 0.7):
            option = chance.choice(turn.question.options)
            turn = talk(advisor, answer(turn.question.name, option.value), after=turn)
            assert turn.count == option.count
        turn = talk(advisor, "results", after=turn)
        while turn.offers:
            assert len(turn.offers) <= 3
            offer, anchor = chance.choice(turn.offers), turn.result.products[0]
            turn, traded = talk(advisor, offer.key, after=turn), traded + 1
            assert turn.result.count == promised(offer)
            for product in turn.result.products:
                assert not advisor.why_not(product.id, turn.answers)
                assert product.attributes[offer.action["attribute"]] != anchor.attributes[offer.action["attribute"]]
    assert traded >= 15


def test_why_gives_the_score_by_dimension_and_why_not_the_answer(shop):
    turn = talk(shop, "results", answers={"budget": 800})
    assert "Economy: 100%, which counts for 67%" in talk(shop, act("why", product="a"), after=turn).text
    assert "you asked for up to €800" in talk(shop, act("why", product="e"), after=turn).text


def test_a_comparison_has_what_differs_and_nothing_private(shop):
    table = talk(shop, act("compare", products=["a", "b"])).comparison
    rows = {label: cells for label, *cells in table.rows}
    assert table.columns == ["", "a", "b"] and rows["Price"] == ["€400", "€700"]
    assert "Economy score" in rows and not rows.keys() & {"Brand", "Margin"}


def test_a_comparison_tells_products_of_one_name_apart_and_does_not_repeat_the_name(load):
    knowledge = """
        catalog: {source: products.csv, id: sku, name: "{product.make} {product.title}", show: [price]}
        questions: {budget: {attribute: price, match: at_most}}
    """
    shop = load(knowledge, "sku,make,title,price\nx,Alp,Tour,5\ny,Alp,Tour,6\nz,Alp,City,7\n")
    compare = act("compare", products=["y", "x", "z"])
    table = talk(shop, act("results"), compare).comparison
    assert table.columns == ["", "#2 Alp Tour", "#1 Alp Tour", "#3 Alp City"]
    assert [label for label, *_ in table.rows] == ["Price", "Sku"]
    assert talk(
        load(knowledge, "sku,make,title,price\n" + "".join(f"{n},A,B,{n}\n" for n in range(9))),
        act("compare", products=["7", "8"]),
    ).comparison.columns == ["", "A B (7)", "A B (8)"]


def test_repeat_shows_the_list_that_stands_beside_a_question(load):
    shop = load("questions: {brand: {attribute: brand}, budget: {attribute: price}}\ndialog: {first: [brand]}")
    listing = talk(shop, act("results"))
    again = talk(shop, act("repeat"), after=listing)
    assert listing.question and (again.result, again.question) == (listing.result, listing.question)


@pytest.mark.parametrize(
    ("text", "count"), [("compare 1, 2 and 3", 3), ("compare 1, 2", 2), ("compare 1 and 2, under 900", 2)]
)
def test_commas_go_on_listing_what_is_compared_until_an_and(shop, text, count):
    assert len(talk(shop, act("results"), text).comparison.columns) == count + 1


def test_beside_a_numbered_question_products_can_still_be_compared_and_asked_about(load):
    chinese = pickwise.load("laptops_zh")
    assert talk(chinese, "看结果", "比较1和3", answers={"用途": "编程", "预算": {"max": 6000}}).comparison
    shop = load("questions: {brand: {attribute: brand}}\ndialog: {first: [brand]}")
    assert [talk(shop, act("results"), text).understood[0]["action"] for text in ("why this one?", "why?")] == [
        "why",
        "help",
    ]


def test_choosing_ends_the_conversation_and_names_what_is_unmet(shop):
    turn = talk(shop, act("choose", product="e"), answers={"budget": 800})
    assert turn.done and turn.question is None and (turn.chosen.id, turn.chosen.unmet) == ("e", ["budget"])


def test_weights_are_confirmed_as_the_shares_that_count(load):
    shop = load(SHOP.replace("questions:", "questions:\n  heft: {attribute: weight, match: near}"))
    turn = talk(shop, act("weigh", weights={"economy": 1, "power": 3, "heft": 4}))
    assert turn.text.startswith("I now weigh power 75% and economy 25%.")
