import json
import random

import pytest

import pickwise
from support.commands import run

COLOURS, SIZES = ["Red", "Navy Blue", "Green", "Black", "White", "Pink"], [48, 50, 52, 54, 56, 58, 60, 62]
RULES = """\
catalog:
  source: shop.csv
  id: sku
  group: model
  name: "{product.model}"
  url: "{product.link}"
  show: [price]
  available: product.stock > 0
  attributes:
    sku: {type: text}
    model: {}
    link: {type: text}
    photo: {type: text}
    weight: {type: number, unit: kg}
    colour: {}
    size: {order: [S, M, L, XL]}
    frame: {type: number, unit: cm}
    wool: {type: boolean, private: true}
    price: {type: number, unit: EUR}
    stock: {type: number, private: true}
questions:
  budget: {attribute: price, match: at_most}
  no_wool: {type: boolean, priority: must, required: false}
filters:
  itch: {when: no_wool, require: not product.wool}
utility:
  economy: {score: {price: lower}}
"""


def table(sold_out=("tee-XL", "cap-S")):
    rows = [
        (f"tee-{size}", "Tee", 0.2 + at / 10, "Red", size, "", "yes" if size == "L" else "no", price)
        for at, (size, price) in enumerate({"S": 20, "M": 20, "L": 25, "XL": 25}.items())
    ]
    rows += [(f"cap-{size}", "Cap", 0.1, "Black", size, "", "no", 10) for size in "SM"]
    rows += [
        (f"bike-{colour}-{size}", "Bike", size / 5, colour, "", size, "no", 500 + 50 * (size > 56))
        for colour in COLOURS
        for size in SIZES
        if colour != "Pink" or size == 48
    ]
    rows += [("bell", "Bell", 0.05, "Black", "", "", "no", 5)]
    lines = [",".join(map(str, (*row, f"/p/{row[0]}", f"{row[0]}.jpg", int(row[0] not in sold_out)))) for row in rows]
    return "\n".join(["sku,model,weight,colour,size,frame,wool,price,link,photo,stock", *lines])


def shop_in(folder, more=""):
    (folder / "shop.csv").write_text(table())
    (folder / "shop.yaml").write_text(RULES + more)
    return pickwise.load(folder / "shop.yaml")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return shop_in(tmp_path_factory.mktemp("variants"))


def say(advisor, turn, *messages):
    for message in messages:
        turn = advisor.reply(json.loads(json.dumps(turn.state)), message)
    return turn


def page(advisor, **answers):
    return say(advisor, advisor.start(answers), {"action": "results"})


def card(turn, name):
    return next(each for each in (*turn.result.products, *turn.result.alternatives) if each.name == name)


def asked(advisor, name, **answers):
    turn = page(advisor, **answers)
    return say(advisor, turn, {"action": "choose", "product": card(turn, name).id})


def labels(turn):
    return [offer.label for offer in turn.offers]


def reachable(advisor, turn):
    """The ids that the buttons lead to."""
    if turn.done:
        return [turn.chosen.id]
    return [each for offer in turn.offers for each in reachable(advisor, say(advisor, turn, offer.action))]


def test_a_card_names_its_options_and_not_what_follows_from_them(shop):
    turn = page(shop)
    assert card(turn, "Tee").variant.options == {"size": "S"}
    assert card(turn, "Bike").variant.options == {"colour": "Red", "frame": 48}
    assert card(turn, "Bell").variant is None
    assert "Tee (size: S; other variants fit too)" in turn.as_text()
    compared = say(shop, turn, {"action": "compare", "products": ["tee-S", "bell"]})
    assert compared.comparison.columns == ["", "Tee (size: S)", "Bell"]


def test_the_last_size_in_stock_is_named_and_taken_at_once(shop):
    assert card(page(shop), "Cap").variant.text == "size: M"
    turn = asked(shop, "Cap")
    assert turn.done and turn.text == "You chose Cap (size: M)."


def test_choose_asks_which_with_the_prices_that_differ(shop):
    turn = asked(shop, "Tee")
    assert (turn.done, turn.chosen, turn.text) == (False, None, "Which size would you like for Tee?")
    assert labels(turn) == ["S – €20", "M – €20", "L – €25"]
    assert reachable(shop, turn) == ["tee-S", "tee-M", "tee-L"]


@pytest.mark.parametrize("answers", [{"budget": 22}, {"no_wool": True}])
def test_only_variants_that_fit_are_offered(shop, answers):
    turn = asked(shop, "Tee", **answers)
    assert labels(turn) == ["S", "M"]
    refused = say(shop, turn, "L")
    assert not refused.done and labels(refused) == ["S", "M"] and "None of the variants" in refused.text


def test_a_must_answer_holds_against_an_exact_choice(shop):
    with pytest.raises(pickwise.InputError):
        say(shop, asked(shop, "Tee", no_wool=True), {"action": "choose", "product": "tee-L", "exact": True})


def test_filters_of_the_conversation_hold(shop):
    turn = say(shop, page(shop), {"action": "filter", "attribute": "size", "value": ["M", "L"]}, {"action": "results"})
    assert reachable(shop, say(shop, turn, {"action": "choose", "product": card(turn, "Tee").id})) == ["tee-M", "tee-L"]


def test_a_near_miss_offers_the_variants_that_are_as_near(shop):
    turn = asked(shop, "Tee", budget=18)
    assert reachable(shop, turn) == ["tee-S", "tee-M"]
    assert say(shop, turn, "M").chosen.unmet == ["budget"]


def test_many_variants_are_asked_an_option_at_a_time(shop):
    turn = asked(shop, "Bike")
    assert labels(turn) == [*(f"{each} – from €500" for each in COLOURS[:5]), "Pink, frame: 48 cm – €500"]
    assert say(shop, turn, "2").text == "Which frame would you like for Bike (colour: Navy Blue)?"
    found = reachable(shop, turn)
    assert len(found) == len(set(found)) == 41


@pytest.mark.parametrize(
    ("name", "messages", "chosen"),
    [
        ("Tee", ["M"], "tee-M"),
        ("Tee", ["s"], "tee-S"),
        ("Tee", ["3"], "tee-L"),
        ("Tee", ["the second one"], "tee-M"),
        ("Tee", ["I'll take size L, please"], "tee-L"),
        ("Bike", ["the blue one in 54"], "bike-Navy Blue-54"),
        ("Bike", ["54 cm", "I'll take the red one"], "bike-Red-54"),
        ("Bike", ["red", "green", "60"], "bike-Green-60"),
        ("Bike", ["pink in 54", "pink"], "bike-Pink-48"),
    ],
)
def test_a_variant_can_be_typed(shop, name, messages, chosen):
    assert say(shop, asked(shop, name), *messages).chosen.id == chosen


@pytest.mark.parametrize(
    "message",
    ["thanks", "it's fine", "I'm not sure", "I'll take it", "how much is it?", "help", "", "XL", {"action": "repeat"}],
)
def test_the_question_stays_open_and_nothing_is_taken(shop, message):
    before = asked(shop, "Tee")
    turn = say(shop, before, message)
    assert not turn.done and turn.offers == before.offers and turn.text.endswith(before.text)


def test_the_conversation_can_move_on(shop):
    turn = say(shop, asked(shop, "Tee"), "under 15")
    assert turn.answers == {"budget": 15} and not turn.state["choosing"]
    assert say(shop, asked(shop, "Tee"), "choose 1").chosen.id == page(shop).result.products[0].id


def test_another_product_is_not_taken_by_a_slip(shop):
    turn = say(shop, asked(shop, "Bike"), "I'll take the shiny red one")
    assert not turn.done
    assert say(shop, turn, "red", "54").chosen.id == "bike-Red-54"


def test_history_report_audit_and_extras_see_the_final_variant_once(tmp_path):
    (tmp_path / "socks.csv").write_text("id,model,size,colour\n1,Sock,S,Red\n2,Sock,M,Red\n3,Sock,M,Blue")
    (tmp_path / "socks.yaml").write_text(
        "catalog: {source: socks.csv, id: id, group: model, name: model, show: [colour]}\n"
        "questions: {size: {attribute: size}}"
    )
    more = "history: {store: history.db, audit: true}\n"
    shop = shop_in(tmp_path, more + "goes_with: {socks: {advisor: socks.yaml, answers: {size: product.size}}}")
    before = asked(shop, "Tee")
    turn = say(shop, before, "M")
    assert not before.extras and "- Sock (size: M, colour: Red; other variants fit too)" in turn.as_text()
    records = json.loads(run("history", "audit", tmp_path / "shop.yaml", "--json").output)
    chosen = [each for record in records for each in record["products"] if each["role"] == "chosen"]
    assert [(each["id"], each["variant"]) for each in chosen] == [("tee-M", {"size": "M"})]
    say(shop, turn, "thanks")
    choices = json.loads(run("report", tmp_path / "shop.yaml", "--json").output)["choices"]
    assert [(each["id"], each["shown"], each["chosen"]) for each in choices["most_chosen"]] == [("tee-S", 1, 1)]
    assert choices["chosen_elsewhere"] == 0


def test_check_warns_of_variants_that_look_alike(tmp_path):
    rows = ["model,size,price", "Tee,S,9", "Tee,M,9", "Cap,S,5"]
    for show, is_warned in (("price", True), ("size", False)):
        advisor_for(tmp_path, rows, f"catalog: {{source: rows.csv, group: model, name: model, show: [{show}]}}")
        assert ("alike-variants" in run("check", tmp_path / "rules.yaml", "--json").output) == is_warned


def test_back_undoes_one_pick_at_a_time(shop):
    colours = asked(shop, "Bike")
    sizes = say(shop, colours, "red")
    turn = say(shop, sizes, "54", "thanks")
    assert turn.chosen.id == "bike-Red-54" and not turn.chosen.variant.others_fit
    for earlier in (sizes, colours):
        turn = say(shop, turn, "back")
        assert not turn.done and turn.offers == earlier.offers
    assert say(shop, turn, "back").result.products == page(shop).result.products


def test_a_program_that_knows_the_variant_is_not_asked(shop):
    def choose(turn, product, **keys):
        return say(shop, turn, {"action": "choose", "product": product, **keys})

    for turn in (page(shop), shop.start()):
        assert not choose(turn, "tee-S").done
        assert choose(turn, "tee-M").chosen.id == "tee-M"
        assert choose(turn, "tee-S", exact=True).chosen.id == "tee-S"
        assert choose(turn, "tee-S", options={"size": "l"}).chosen.id == "tee-L"
    assert choose(asked(shop, "Tee"), "tee-S").chosen.id == "tee-S"
    with pytest.raises(pickwise.InputError, match='no option "wool"'):
        choose(page(shop), "tee-S", options={"wool": True})


def test_the_question_follows_a_reload(tmp_path):
    shop = shop_in(tmp_path)
    turn = asked(shop, "Tee")
    (tmp_path / "shop.csv").write_text(table(["tee-M"]))
    shop.reload()
    assert reachable(shop, say(shop, turn, {"action": "repeat"})) == ["tee-S", "tee-L", "tee-XL"]
    (tmp_path / "shop.csv").write_text(table(["tee-S", "tee-M", "tee-L", "tee-XL"]))
    shop.reload()
    gone = say(shop, turn, {"action": "repeat"})
    assert "no longer available" in gone.text and gone.result and not gone.done


@pytest.mark.parametrize(
    ("language", "message"),
    [("de", "ich nehme M bitte"), ("it", "prendo la M"), ("zh", "我要M的"), ("zh", "M码"), ("zh", "第二个")],
)
def test_other_languages(tmp_path, language, message):
    shop = shop_in(tmp_path, f"language: {language}")
    turn = asked(shop, "Tee")
    assert "Which" not in turn.text and say(shop, turn, message).chosen.id == "tee-M"


def advisor_for(folder, rows, rules):
    (folder / "rows.csv").write_text("\n".join(rows))
    (folder / "rules.yaml").write_text(rules + "\nquestions: {budget: {attribute: price, match: at_most}}")
    return pickwise.load(folder / "rules.yaml")


def test_offers_get_letters_where_a_number_could_be_a_size(tmp_path):
    rows = ["model,size,price", "Ball,3,9", "Ball,2,9", "Ball,5,9"]
    shop = advisor_for(tmp_path, rows, "catalog: {source: rows.csv, group: model, name: model, show: [size]}")
    turn = asked(shop, "Ball")
    assert [(offer.key, offer.label) for offer in turn.offers] == [("a", "2"), ("b", "3"), ("c", "5")]
    assert [say(shop, turn, each).chosen.variant.options for each in ("2", "c")] == [{"size": 2}, {"size": 5}]


def test_a_shops_options_need_not_be_declared_but_may_be_private(tmp_path):
    rows = [
        "Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Grams,Variant Price",
        "cog,Cog,Teeth,16T,c1,40,9",
        "cog,,,18T,c2,45,9",
    ]
    shop = advisor_for(tmp_path, rows, "catalog: {source: rows.csv, attributes: {price: {}}}")
    assert labels(asked(shop, "Cog")) == ["16T", "18T"]
    shop = advisor_for(tmp_path, rows, "catalog: {source: rows.csv, attributes: {price: {}, teeth: {private: true}}}")
    assert asked(shop, "Cog").text == "You chose Cog."


@pytest.mark.parametrize("seed", range(8))
def test_the_buttons_lead_to_exactly_the_variants_within_the_budget(tmp_path, seed):
    chance = random.Random(seed)
    variants = [(a, b, c) for a in COLOURS[:3] for b in ("S", "M", "") for c in (1, 2, 3) if chance.random() < 0.6]
    prices = [chance.choice((5, 10, 30)) for _ in variants]
    rows = [f"Kit,{a},{b},{c},{price}" for (a, b, c), price in zip(variants, prices, strict=True)]
    rules = "catalog: {source: rows.csv, group: model, name: model, show: [colour, size, pack]}"
    shop = advisor_for(tmp_path, ["model,colour,size,pack,price", *rows], rules)
    within = [str(row) for row, price in enumerate(prices, 1) if price <= 20]
    assert sorted(reachable(shop, asked(shop, "Kit", budget=20))) == sorted(within)
