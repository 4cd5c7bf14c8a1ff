"""A product that is not on the list is found by a part of its name, and is never mistaken for one that is."""

import pytest

import pickwise

KNOWLEDGE_BASE = """
catalog:
  source: products.csv
  id: sku
  group: model
  name: "{product.title}"
  attributes: {title: {}, brand: {}, size: {}, memory: {unit: GB}, carat: {unit: ct}, price: {less: cheaper}}
questions:
  budget: {attribute: price, match: at_most}
  brand: {attribute: brand}
  memory: {attribute: memory, match: at_least}
utility:
  economy: {score: {price: lower}}
  power: {score: {memory: higher}, weight: 0.01}
"""
UNLISTED = [
    "coded,coded,Acme Quill FE-210,Acme,S,8,1,900",
    "short,short,Bolt IB-3 Tool,Bolt,S,8,1,905",
    "plain,plain,Bolt Zephyrine Max 16GB,Bolt,S,16,1,910",
    "split,split,Bolt CT6 2016,Bolt,S,8,1,915",
    "game,game,Wasteland Shipping Company,Bolt,S,8,1,920",
    "twin1,twin1,Acme Quill 77,Acme,S,8,1,930",
    "twin2,twin2,Acme Quill 77,Acme,S,16,1,940",
    "small,coat,Bolt Parka Z9,Bolt,S,8,1,950",
    "large,coat,Bolt Parka Z9,Bolt,L,8,1,950",
    "marked,marked,Palmer & Co Brut,Bolt,S,8,1,970",
    "longer,longer,Palmer & Co Brut Nature,Bolt,S,8,1,960",
]


@pytest.fixture(scope="module")
def say(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parts")
    rows = [f"Q{at},Q{at},Acme Quill FE-{at}00,Acme,S,8,1,{100 + at}" for at in range(3, 30)]
    (folder / "products.csv").write_text("\n".join(["sku,model,title,brand,size,memory,carat,price", *rows, *UNLISTED]))
    (folder / "kb.yaml").write_text(KNOWLEDGE_BASE)
    advisor = pickwise.load(folder / "kb.yaml")
    at_list = advisor.reply(advisor.start().state, {"action": "results"})
    assert all(product.startswith("Q") for product in at_list.state["shown"])
    return lambda message, turn=at_list: advisor.reply(turn.state, message)


def done(turn):
    assert not turn.answers and not turn.filters
    return [(each["action"], each.get("product")) for each in turn.understood]


FORMS = [("how much is the {}?", "about"), ("more like the {}", "like"), ("I'll take the {}", "choose")]


@pytest.mark.parametrize(("name", "product"), [("Bolt CT6 2016", "split"), ("Palmer & Co Brut", "marked")])
@pytest.mark.parametrize(("form", "action"), FORMS)
def test_a_whole_name_is_acted_on(say, form, action, name, product):
    assert done(say(form.format(name))) == [(action, product)]


@pytest.mark.parametrize(("name", "product"), [("FE-210", "coded"), ("IB-3", "short")])
@pytest.mark.parametrize(("form", "action"), FORMS[:2])
def test_a_code_is_enough_to_tell_of_a_product_or_show_similar_ones(say, form, action, name, product):
    assert done(say(form.format(name))) == [(action, product)]


@pytest.mark.parametrize(
    ("message", "action", "product"),
    [
        *((form.format("Zephyrine"), action, "plain") for form, action in FORMS),
        ("more like the Bolt Zephyrine", "like", "plain"),
        ("I'll take the FE-210", "choose", "coded"),
        ("I like the FE-210", "like", "coded"),
    ],
)
def test_all_else_is_offered_and_yes_confirms_it(say, message, action, product):
    asked = say(message)
    assert done(asked) == []
    assert done(confirmed := say("yes", asked)) == [(action, product)]
    assert asked.offers[0] not in confirmed.offers


@pytest.mark.parametrize("message", ["I want the FE-210 charger", "I want a case for the Acme Quill FE-210"])
def test_a_product_that_is_only_mentioned_is_not_chosen(say, message):
    assert say(message).chosen is None


def test_a_wish_is_not_lost_in_a_part_of_a_name(say):
    assert say("I want the Bolt Zephyrine, under 950").answers == {"brand": "Bolt", "budget": 950}


def test_a_thing_to_avoid_is_no_name_and_a_barred_product_is_not_offered(tmp_path):
    (tmp_path / "sweets.csv").write_text("name,contains\nCola Bottles E150,sugar\nAlmond Joyride,milk\nFig Bar,fig\n")
    (tmp_path / "kb.yaml").write_text(
        'catalog: {source: sweets.csv, name: "{product.name}", attributes: {name: {}, contains: {type: list}}}\n'
        "questions: {avoid: {attribute: contains, match: none, multiple: true, priority: must, required: true}}"
    )
    advisor = pickwise.load(tmp_path / "kb.yaml")
    assert "cannot check" in advisor.reply(advisor.start().state, "E150").text
    turn = advisor.reply(advisor.start({"avoid": ["milk"]}).state, "I'll take the Joyride")
    assert [each["action"] for each in turn.understood] == ["why"]
    assert not any(offer.action["action"] == "choose" for offer in turn.offers)


@pytest.mark.parametrize("message", ["is the shipping free?", "does it have the zephyrine?", "how much is the FE-999?"])
def test_other_words_are_not_taken_for_a_product(say, message):
    assert {product for _, product in done(say(message))} <= {None}


def test_of_several_with_one_name_none_is_chosen_unseen(say):
    turn = say("I'll take the Acme Quill 77")
    assert done(turn) == [("about", "twin1")]
    assert "2 products go by that name" in turn.text
    assert say(turn.offers[0].key, turn).chosen.id == "twin1"


def test_variants_are_one_product_and_the_shopper_is_asked_which(say):
    turn = say("I'll take the Bolt Parka Z9")
    assert turn.chosen is None and "go by that name" not in turn.text
    assert [offer.label[0] for offer in turn.offers] == ["S", "L"]
