import json
import random

import pytest

import pickwise
from support.dialogs import SHOP, act, answer, listed, talk
from support.laptops import LAPTOPS

SHIRTS = """
catalog:
  {source: products.csv, id: sku, name: "{product.model}", group: model, attributes: {model: {}, size: {}, price: {}}}
questions: {budget: {attribute: price, match: at_most}}
"""
SHIRT_TABLE = "sku,model,size,price\n" + "".join(f"tee{size},Tee,fit {size} x,20\n" for size in range(30))


@pytest.fixture
def shop(load):
    return load(SHOP)


def labels(advisor, turn):
    return [button.label for button in advisor.buttons(turn)]


def payload(advisor, turn, label):
    return next(button.payload for button in advisor.buttons(turn) if label in button.label)


def press(advisor, turn, *labels):
    for label in labels:
        turn = talk(advisor, payload(advisor, turn, label), after=turn)
    return turn


def test_a_question_has_its_options_its_default_and_ways_past_it(shop):
    turn = talk(shop, act("ask", question="usage"))
    options = ["Office work (6)", "Gaming (2)", "On the road (2)"]
    assert labels(shop, turn)[:7] == [
        *options,
        "Suggested: Office work",
        "I don't care",
        "I don't know",
        "Show results",
    ]
    given = [press(shop, turn, label).answers for label in ("Gaming", "Suggested", "care", "know")]
    assert given == [{"usage": "gaming"}, {"usage": "office"}, {"usage": None}, {}]


def test_labels_are_in_the_conversations_language(shop):
    assert "Ergebnisse anzeigen" in labels(shop, shop.start(language="de"))


def test_several_options_are_ticked_and_then_confirmed(shop):
    asked = talk(shop, act("ask", question="brand"))
    assert "Use these" not in labels(shop, asked)
    turn = press(shop, asked, "Acer", "Dell", "Asus", "Acer")
    assert turn.changes_only_buttons and turn.state == asked.state
    turn = press(shop, pickwise.Turn.model_validate_json(turn.model_dump_json()), "Use these")
    assert sorted(turn.answers["brand"]) == ["Asus", "Dell"] and not turn.changes_only_buttons


def test_asking_again_keeps_the_ticks_of_options_that_are_not_listed(load):
    shop = load(SHOP.replace("enough: 0", "enough: 0, max_options: 2"))
    turn = talk(shop, answer("brand", ["Acer", "Asus", "Dell"]), act("ask", question="brand"))
    assert len(turn.question.options) == 2
    assert sorted(press(shop, turn, "Acer", "Use these").answers["brand"]) == ["Asus", "Dell"]


def test_a_list_can_be_paged_unfiltered_and_chosen_from(shop):
    turn = talk(shop, act("filter", attribute="touch", value=False), "results")
    turn = press(shop, turn, "Remove: Touch", "Show more")
    chosen = press(shop, talk(shop, "why 6", after=turn), "Choose #6")
    assert (chosen.chosen.id, shop.buttons(chosen)) == (listed(turn)[0], [])


def test_a_repair_is_a_button(shop):
    turn = shop.start({"usage": "gaming", "budget": 500})
    assert press(shop, turn, turn.offers[0].label).result.status == "matched"


def test_many_variants_come_in_pages(load):
    shop = load(SHIRTS, SHIRT_TABLE)
    turn = press(shop, talk(shop, "results"), "Choose #1")
    assert len(labels(shop, turn)) <= 25
    assert press(shop, turn, "Show 12 more", "Show 18 more", "Show 12 more", "29").chosen.id == "tee29"


def test_the_last_of_many_ticks_still_fits_a_payload(load):
    rules = "catalog: {source: products.csv}\nquestions: {maker: {attribute: maker, multiple: true}}\n"
    shop = load(rules + "dialog: {typing: false}", "maker,price\n" + "".join(f"m{n:03},1\n" for n in range(200)))
    turn = press(shop, shop.start(), *["more"] * 8, "m159")
    assert max(len(button.payload) for button in shop.buttons(turn)) <= 64
    assert press(shop, turn, "Use these").answers == {"maker": ["m159"]}


def test_a_stale_or_foreign_or_made_up_payload_only_repeats(shop):
    first = talk(shop, act("ask", question="usage"))
    turn = press(shop, first, "Gaming")
    other = talk(shop, act("ask", question="usage"), answer("usage", "gaming"))
    for stale in (payload(shop, first, "Office"), payload(shop, other, "Back"), "pw:0123456789ab:999999:" + "f" * 40):
        again = shop.reply(turn.state, stale)
        assert (again.state, again.understood, again.question) == (turn.state, [], turn.question)


def test_a_payload_outlasts_another_json_librarys_numbers_and_order(shop):
    turn = talk(shop, answer("budget", 1500))
    state = json.loads(json.dumps(turn.state, sort_keys=True).replace("1500", "1500.0"))
    assert shop.reply(state, payload(shop, turn, "Back")).answers == {}


def test_the_button_of_a_product_that_has_gone_says_so(shop, write):
    turn = talk(shop, "results")
    old = payload(shop, turn, "Choose #1")
    write(SHOP, "".join(line for line in LAPTOPS.splitlines(True) if not line.startswith(f"{listed(turn)[0]},")))
    shop.reload()
    assert old not in dict(shop.buttons(turn)).values()
    assert "no longer available" in shop.reply(turn.state, old).text


def test_only_a_turn_has_buttons(shop):
    with pytest.raises(pickwise.InputError, match="takes a turn"):
        shop.buttons(shop.start().state)


@pytest.mark.parametrize("example", ["cars", "diamonds"])
def test_any_button_works_and_a_second_press_changes_nothing(example):
    advisor, chance = pickwise.load(example), random.Random(1)
    turn = advisor.start()
    for _ in range(80):
        pressed = chance.choice(advisor.buttons(turn)).payload
        turn = talk(advisor, pressed, after=turn)
        assert turn.understood and turn.as_text(with_options=False)
        assert talk(advisor, pressed, after=turn).state == turn.state
        turn = advisor.start() if turn.done else turn
