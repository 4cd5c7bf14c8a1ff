import contextlib
import copy
import json
import random

import pytest

import pickwise
from pickwise.errors import InputError
from pickwise.language.en import phrases as english
from pickwise.language.zh import phrases as chinese
from pickwise.text import PLACEHOLDER
from support.dialogs import SHOP, act, answer, listed, talk
from support.laptops import LAPTOPS

CHEAPER_THAN_D = act("critique", product="d", attribute="price", direction="less")


def test_a_reply_leaves_the_callers_state_alone_and_keeps_no_user(load):
    shop = load(SHOP)
    state = talk(shop, "gaming", "results").state
    before = copy.deepcopy(state)
    turn = shop.reply(state, "back", user="customer-17")
    assert state == before and turn.conversation == state["id"] != shop.start().conversation
    assert "customer-17" not in json.dumps(turn.state)


@pytest.mark.parametrize(
    "edit", [("brand: {ask", "maker: {ask"), ("multiple: true", "options: [Acer], multiple: true")]
)
def test_an_edit_loses_only_the_stale_answer_and_says_so(load, edit):
    turn = talk(load(SHOP), answer("brand", ["Dell"]), answer("budget", 1600))
    edited = load(SHOP.replace(*edit))
    turn = talk(edited, act("repeat"), after=turn)
    assert turn.answers == {"budget": 1600} and "forget" in turn.text and "brand" in turn.text
    assert talk(edited, "back", "back", after=turn).answers == {}


def test_a_question_removed_while_it_is_asked_gives_way_to_the_next(load):
    turn = load(SHOP).start()
    assert talk(load(SHOP.replace("usage", "purpose")), act("repeat"), after=turn).question.name == "purpose"


def test_removed_products_and_dimensions_are_forgotten(load):
    turn = talk(load(SHOP), act("weigh", weights={"power": 1}), CHEAPER_THAN_D)
    table = "".join(line for line in LAPTOPS.splitlines(keepends=True) if not line.startswith(("c,", "d,")))
    edited = load(SHOP.replace("power:", "memory:"), table)
    assert listed(talk(edited, "results", after=turn)) == [each.id for each in edited.recommend().products]
    for message in ("choose 1", "why 1", "compare 1 and 2", "a", "more", "cheaper"):
        assert talk(edited, message, after=turn).text


@pytest.mark.parametrize("state", [None, [], "x", {}, {"format": 1, "id": "a b"}, {"format": 1, "id": "a", "x": 1}])
def test_what_is_no_state_is_refused(load, state):
    with pytest.raises(InputError, match=r"Pass turn\.state unchanged"):
        load(SHOP).reply(state, "results")


def test_a_later_format_asks_for_an_upgrade(load):
    with pytest.raises(InputError, match="Upgrade"):
        load(SHOP).reply({"format": 2, "id": "a"}, "results")


def test_a_tampered_state_is_refused_or_gives_a_sound_turn(load):
    shop = load(SHOP)
    state = talk(shop, "under 1600", act("weigh", weights={"power": 1}), CHEAPER_THAN_D).state
    junk = [
        *(None, -1, "nope", "usage", ["nope"], [True], {"nope": 1}, {"budget": [{}]}, {"economy": 0}, [{}]),
        *([["x", {}]], [["x", {"action": []}]], [["x", act("repair", index=9)]], [["x", act("why", product="z")]]),
        *([["a", "brand", "less"]], [["a", "price", "less"]], [["a", "margin", "more"]]),
        [{"asking": "nope", "answers": {"usage": 3}, "opened": ["nope"], "priorities": ["nope"]}],
    ]
    answered = 0
    for key in (*state, "unsure", "accepted", "priorities"):
        for value in junk:
            for message in ("results", "more", "back", "1", "a", "why 1", "cheaper", "answers", "price matters most"):
                with contextlib.suppress(InputError):
                    turn = shop.reply(state | {key: value}, message)
                    fitting = shop.recommend(turn.answers).count
                    assert 0 < turn.count <= fitting if turn.filters else turn.count == fitting
                    assert not turn.result or turn.result.products
                    answered += 1
    assert answered > 100


def test_both_languages_have_the_same_phrases_and_placeholders():
    def placeholders(phrases):
        plural = {key: text for key, text in phrases.items() if key.removesuffix("_one") not in phrases.keys() - {key}}
        return {key: set(PLACEHOLDER.findall(text)) for key, text in plural.items()}

    assert placeholders(chinese.PHRASES) == placeholders(english.PHRASES)


def test_the_state_stays_small_enough_to_come_back_however_long_the_conversation(load):
    names = [f"a_rather_long_name_for_question_number_{at}" for at in range(200)]
    questions = "".join(f"  {name}: {{type: boolean}}\n" for name in names)
    advisor = load(f"catalog: {{source: products.csv}}\nquestions:\n{questions}")
    turn = talk(advisor, *(act("unsure", question=name) for name in names))
    assert talk(advisor, *["back"] * 30, after=turn).state["unsure"] == names[:170]
    for name in names[:40]:
        turn = talk(advisor, act("answer", question=name, value=True), after=turn)
        assert len(json.dumps({"state": turn.state, "message": "😀" * 2000})) < 64 * 1024
    assert len(talk(advisor, "back", after=turn).answers) == 39


def test_the_server_makes_no_state_that_it_would_refuse(load):
    testclient = pytest.importorskip("fastapi.testclient", reason="needs the server extra")
    brands = [f"{'long brand name ' * 5}{at}" for at in range(600)]
    text = "catalog: {source: products.csv}\nquestions: {brand: {attribute: brand, multiple: true}}"
    client = testclient.TestClient(pickwise.create_app(load(text, "\n".join(["brand", *brands]))))
    assert "limit of 39 KB" in client.post("/v1/chat", json={"answers": {"brand": brands}}).json()["detail"]


@pytest.fixture(scope="module")
def cars():
    return pickwise.load("cars")


@pytest.mark.parametrize("seed", range(20))
def test_back_restores_the_state_and_the_screen_before_each_step(cars, seed):
    def in_view(turn):
        products = [product.id for product in turn.result.products] if turn.result else None
        offers = [offer.label for offer in turn.offers]
        return turn.answers, turn.question, turn.first_number, products, offers, turn.chosen and turn.chosen.id

    advisor, chance = cars, random.Random(seed)
    turns = [advisor.start({"automatic_only": False})]
    messages = ["results", "more", "continue", "cheaper", "newer", "choose 1", "I don't know", "skip", "1", "2"]
    messages += ["change my fuel economy", "at least 60 mpg", "restart", "no", "fuel economy matters most"]
    for message in chance.choices(messages, k=12):
        turn = talk(advisor, message, after=turns[-1])
        has_list_or_question = turn.result or turn.chosen or turn.state.get("page_from") is None
        if len(turn.state["trail"]) > len(turns[-1].state.get("trail", ())) and has_list_or_question:
            turns.append(turn)
    turn = turns.pop()
    assert len(turns) > 2
    for earlier in reversed(turns):
        turn = talk(advisor, "back", after=turn)
        assert in_view(turn) == in_view(earlier)
