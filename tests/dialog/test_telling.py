"""Questions about products and about words, and small talk. None of them changes the search."""

import pytest

import pickwise
from support.dialogs import SHOP, act, answer, listed, talk
from support.laptops import LAPTOP_CATALOG

EXPLAINED = SHOP.replace("gaming: Gaming,", "gaming: {label: Gaming, also: [play], help: It needs a graphics card.},")
EXPLAINED += LAPTOP_CATALOG.replace("cpu: {", "cpu: {label: processor, help: It sets the speed., ")
PROCESSOR = "Processor: It sets the speed. From lowest to highest: i3, i5, i7."
STRICT = "questions: {memory: {attribute: ram, match: at_least, priority: must}}"


@pytest.fixture
def laptops(load):
    return load(EXPLAINED)


def about(**keys):
    return act("about", **keys)


def test_a_question_is_about_the_named_product_and_then_about_the_one_last_spoken_of(laptops):
    turn = talk(laptops, about(product="d", attribute="touch"))
    assert turn.statement == "Touch of d: yes."
    assert talk(laptops, about(attribute="Processor"), after=turn).statement == "Processor of d: i7."
    assert talk(laptops, act("why", product="a"), about(attribute="cpu"), after=turn).statement.endswith("a: i3.")


def test_without_a_product_it_is_about_the_page_in_view(laptops):
    turn = talk(laptops, about(product="d"), act("results"))
    lines = talk(laptops, about(attribute="brand"), after=turn).statement.splitlines()
    products = enumerate(turn.result.products, 1)
    assert lines == ["Brand:", *(f"- {each.name} (#{number}): {each.attributes['brand']}" for number, each in products)]
    turn = talk(laptops, act("more"), after=turn)
    assert talk(laptops, about(attribute="brand"), after=turn).statement.startswith(f"Brand of {listed(turn)[0]} (#6)")


def test_before_any_list_it_is_about_the_best_products(laptops):
    turn = talk(laptops, about(attribute="brand"), answers={"brand": ["Dell"]})
    assert "fit best so far" in turn.text and "Brand: Dell, for all of them." in turn.text


def test_where_the_catalog_does_not_say_the_reply_gives_what_it_knows(laptops):
    [text] = {talk(laptops, about(product="f", attribute=name)).statement for name in ("ram", "margin", "colour")}
    assert text.startswith("I cannot find that in the catalog.") and "- Brand: Asus" in text and "Ram" not in text


def test_a_product_that_a_must_answer_has_come_to_bar_is_not_told_of(load):
    strict = load(STRICT)
    assert "I need to know" in talk(strict, about(attribute="brand")).text
    turn = talk(strict, act("results"), about(product="a"), answers={"memory": 4})
    state = turn.state | {"answers": {"memory": 32}}
    assert "Acer" not in strict.reply(state, about(attribute="brand")).text
    with pytest.raises(pickwise.InputError, match="ruled out"):
        strict.reply(state, about(product="a"))


@pytest.mark.parametrize(
    ("term", "meaning"),
    [
        ("PLAY", "Gaming: It needs a graphics card."),
        ("usage", "Usage: The use settles the graphics."),
        ("Cpu", PROCESSOR),
        ("I5", f"i5: In processor, it is step 2 of 3.\n{PROCESSOR}"),
        ("Office work", "I have no explanation of “Office work”."),
        ("gaming or knitting", "Gaming: It needs a graphics card.\nI have no explanation of “knitting”."),
    ],
)
def test_a_word_gets_the_author_s_help(laptops, term, meaning):
    assert talk(laptops, act("define", term=term)).statement == meaning


@pytest.mark.parametrize(
    ("language", "term"), [("en", "i5 and i7"), ("zh", "i5和i7"), ("de", "i5 und i7"), ("it", "i5 o i7")]
)
def test_several_words_are_each_explained_and_what_they_share_is_said_once(load, language, term):
    lines = talk(load(f"language: {language}\n{EXPLAINED}"), act("define", term=term)).statement.splitlines()
    assert [line[:2] for line in lines] == ["i5", "i7", "Pr"]
    assert ["It sets the speed." in line for line in lines] == [False, False, True]


def test_an_option_comes_with_its_help(laptops):
    turn = talk(laptops, act("ask", question="usage"))
    assert [option.help for option in turn.question.options] == [None, "It needs a graphics card.", None]
    assert "It needs a graphics card." in turn.as_text()


TELLING = [about(product="a"), act("define", term="usage")]
TELLING += [act("chat", kind=kind) for kind in ("greeting", "thanks", "goodbye", "other")]


@pytest.mark.parametrize("message", TELLING)
def test_the_open_question_is_asked_again_and_there_is_nothing_to_take_back(laptops, message):
    before = talk(laptops, answer("budget", 1600))
    turn = talk(laptops, message, after=before)
    assert turn.statement and turn.question == before.question
    assert turn.state | {"spoken_of": None} == before.state


@pytest.mark.parametrize("message", [*TELLING, act("repeat")])
def test_a_choice_is_kept(laptops, message):
    before = talk(laptops, act("results"), act("choose", product="b"))
    turn = talk(laptops, message, after=before)
    assert turn.done and turn.chosen == before.chosen
    assert talk(laptops, act("back"), after=turn).result
