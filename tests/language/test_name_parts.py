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


@pytest.mark.parametrize(
    ("name", "product"),
    [("FE-210", "coded"), ("IB-3", "short"), ("Bolt CT6 2016", "split"), ("Palmer & Co Brut", "marked")],
)
@pytest.mark.parametrize(("form", "action"), FORMS)
def test_a_code_or_a_whole_name_is_acted_on(say, form, action, name, product):
    assert done(say(form.format(name))) == [(action, product)]


@pytest.mark.parametrize("name", ["Zephyrine", "Bolt Zephyrine"])
@pytest.mark.parametrize(("form", "action"), FORMS)
def test_a_plain_word_is_one_pick_away(say, form, action, name):
    asked = say(form.format(name))
    assert done(asked) == []
    assert done(say(asked.offers[0].key, asked)) == [(action, "plain")]


@pytest.mark.parametrize("message", ["is the shipping free?", "does it have the zephyrine?", "how much is the FE-999?"])
def test_other_words_are_not_taken_for_a_product(say, message):
    assert {product for _, product in done(say(message))} <= {None}


def test_of_several_with_one_name_none_is_chosen_unseen(say):
    turn = say("I'll take the Acme Quill 77")
    assert done(turn) == [("about", "twin1")]
    assert "2 products go by that name" in turn.text
    assert say(turn.offers[0].key, turn).chosen.id == "twin1"


def test_variants_are_one_product_and_the_shopper_is_asked_which(say):
    turn = say("I'll take the Parka Z9")
    assert turn.chosen is None and "go by that name" not in turn.text
    assert [offer.label[0] for offer in turn.offers] == ["S", "L"]
