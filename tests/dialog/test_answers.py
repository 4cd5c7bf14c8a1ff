import pytest

import pickwise
from pickwise.errors import InputError
from support.dialogs import SHOP, act, answer, listed, promised, talk

MUST = SHOP.replace(
    "questions:", "questions:\n  touch: {attribute: touch, match: if_yes, priority: must, help: For access.}"
)


@pytest.fixture
def shop(load):
    return load(SHOP)


def test_an_answer_is_confirmed_and_the_next_question_follows(shop):
    turn = talk(shop, answer("usage", "gaming"))
    assert turn.text == "Noted: usage (Gaming).\nDo you stream?"
    assert (turn.answers, turn.count, turn.understood) == ({"usage": "gaming"}, 2, [answer("usage", "gaming")])


def test_one_message_answers_the_question_and_two_others(shop):
    assert talk(shop, "gaming, Dell, under 1200").answers == {"usage": "gaming", "brand": ["Dell"], "budget": 1200}


def test_a_message_without_an_answer_changes_nothing(shop):
    before = talk(shop, "gaming")
    turn = talk(shop, "lovely weather", after=before)
    assert turn.understood == [act("chat", kind="other")]
    assert (turn.state, turn.question) == (before.state, before.question)


@pytest.mark.parametrize("message", ["", act("accept_default"), answer("usage", "office")])
def test_the_default_taken_is_an_answer(shop, message):
    assert shop.start().question.default == "office"
    turn = talk(shop, message, act("results"))
    assert turn.answers == {"usage": "office"} and "usage" not in turn.result.assumed


def test_a_default_of_false_is_offered_and_can_be_accepted(shop):
    turn = talk(shop, answers={"usage": "office", "budget": 2000})
    assert (turn.question.name, turn.question.default) == ("light", False)
    assert talk(shop, "", after=turn).answers["light"] is False


@pytest.mark.parametrize("message", ["skip", act("waive"), act("waive", question="usage")])
def test_a_skipped_question_gets_no_default(shop, message):
    turn = talk(shop, message, act("results"))
    assert turn.answers == {"usage": None} and "usage" not in turn.result.assumed


@pytest.mark.parametrize("message", ["I don't know", act("unsure")])
def test_not_knowing_assumes_the_default_and_asks_no_follow_up(load, message):
    turn = talk(load(SHOP.replace("default: office", "default: gaming")), message, act("results"))
    assert turn.answers == {} and turn.result.assumed["usage"].value == "gaming"
    assert (turn.question.name, turn.count) == ("budget", 6)


def test_changing_the_first_answer_keeps_the_others(shop):
    others = {"streaming": False, "budget": 1600, "brand": ["Dell"]}
    turn = talk(shop, answer("usage", "travel"), act("results"), answers={"usage": "gaming", **others})
    assert turn.answers == {"usage": "travel", **others}
    assert turn.result.implied == {"light": True} and turn.result.products[0].id == "d"
    summary = talk(shop, act("answers"), after=turn).text
    assert "streaming (no), set aside" in summary and "light (yes), which follows" in summary


@pytest.mark.parametrize("message", ["why do you ask?", act("help", question="usage")])
def test_why_do_you_ask_gives_the_help_and_the_same_question(shop, message):
    assert talk(shop, message).text == "The use settles the graphics.\nWhat is it for?"


def test_help_lists_what_can_be_said(shop):
    assert "compare 1 and 2" in talk(shop, act("help")).text


def test_a_question_can_be_asked_again_with_counts_that_ignore_its_answer(shop):
    turn = talk(shop, act("ask", question="brand"), answers={"brand": ["Dell"]})
    assert [option.count for option in turn.question.options] == [2, 2, 2]


def test_back_undoes_one_message_at_a_time(shop):
    turns = [shop.start()]
    for message in ("gaming, under 2500", answer("budget", 1000), act("unsure", question="light"), "restart"):
        turns.append(talk(shop, message, after=turns[-1]))
    turn = turns.pop()
    assert (turn.answers, turn.question.name) == ({}, "usage")
    for earlier in reversed(turns):
        turn = talk(shop, act("back"), after=turn)
        assert (turn.answers, turn.question) == (earlier.answers, earlier.question)
    assert "nothing to take back" in talk(shop, "back", after=turn).text


def test_the_state_stays_small(shop):
    turn = talk(shop, *(answer("budget", 500 + step) for step in range(200)))
    assert len(str(turn.state)) < 3000


def test_incompatible_answers_get_the_reason_and_a_choice_of_which_to_keep(shop):
    turn = talk(shop, answer("usage", "travel"), answers={"light": False})
    assert "A travel laptop gets carried." in turn.text
    assert all(offer.label.startswith("Keep ") for offer in turn.offers)
    picked = [talk(shop, offer.key, after=turn).answers for offer in turn.offers]
    assert {"usage": "travel", "light": None} in picked and {"usage": None, "light": False} in picked


def test_each_repair_gives_what_it_promised(shop):
    turn = talk(shop, answers={"usage": "gaming", "budget": 500})
    assert {offer.label for offer in turn.offers} == {"Raise budget to €900: 1 product", "Drop usage: 1 product"}
    for offer in turn.offers:
        for message in (offer.key, offer.action):
            result = talk(shop, message, act("results"), after=turn).result
            assert (result.status, result.count) == ("matched", promised(offer))


@pytest.mark.parametrize(
    ("match", "value", "label"),
    [
        ("at_least", 5000, "Lower cost to €2,000"),
        ("range", {"max": 100}, "Let cost go up to €400"),
        ("range", {"min": 5000}, "Let cost go down to €2,000"),
    ],
)
def test_a_repair_says_which_way_a_number_moves(load, match, value, label):
    turn = load(f"questions: {{cost: {{attribute: price, match: {match}}}}}").start({"cost": value})
    assert turn.offers[0].label == f"{label}: 1 product"


def test_priorities_decide_what_is_dropped(shop):
    turn = talk(shop, answers={"usage": "gaming", "budget": 500})
    assert turn.result.dropped == ["usage"]
    assert talk(shop, act("prioritize", questions=["usage"]), after=turn).result.dropped == ["budget"]


def test_nothing_is_shown_before_a_must_question_is_answered(load):
    shop = load(MUST)
    for message in ("skip", "I don't know", "results", "more", "cheaper", "continue"):
        turn = talk(shop, message)
        assert turn.question.name == "touch" and turn.answers == {} and not (turn.result and listed(turn))
    with pytest.raises(InputError, match="I need to know"):
        talk(shop, act("choose", product="b"))


def test_what_a_must_answer_excludes_is_never_shown(load):
    shop = load(MUST)
    turn = talk(shop, answers={"touch": True, "usage": "gaming", "budget": 500})
    seen = set(listed(turn))
    for message in (*(offer.action for offer in turn.offers), "more", "cheaper", "more ram", "results"):
        later = talk(shop, message, after=turn)
        seen.update(listed(later) if later.result else ())
        assert later.answers["touch"] is True
    assert seen == {"b", "d"}
    critique = act("critique", product="c", attribute="price", direction="less")
    for action in (act("choose", product="c"), act("compare", products=["b", "c"]), critique):
        with pytest.raises(InputError, match="ruled out"):
            talk(shop, action, after=turn)


def test_a_required_question_is_asked_even_when_nothing_is_left(load):
    shop = load("""
        questions:
          cap: {attribute: price, match: at_most, priority: must}
          adult: {type: boolean, required: true}
    """)
    assert shop.start({"cap": 1}).question.name == "adult"


def test_start_refuses_a_value_that_is_not_offered(shop):
    with pytest.raises(InputError, match='Did you mean "gaming"'):
        shop.start({"usage": "gamin"})


@pytest.mark.parametrize(
    ("message", "complaint"),
    [
        (act("bak"), 'Did you mean "back"'),
        (act("answer", question="usage"), '"value" is at fault'),
        (act("results", extra=1), '"extra" is at fault'),
        (answer("usge", "office"), 'Did you mean "usage"'),
        (answer("budget", float("nan")), "finite number"),
        (act("repair", index=0), "no such change"),
        (act("accept_default", question="brand"), "no suggestion"),
        (act("weigh", weights={"economy": -1}), "not negative"),
        (act("prioritize", questions=["nope"]), "no question"),
        (act("critique", attribute="margin", direction="more"), "no less or more"),
        (act("why", product="z"), "no product"),
        (act("compare", products=["a"]), '"products" is at fault'),
        (None, "text, or a dict"),
        ({}, "text, or a dict"),
        pytest.param("x" * 2001, "2,000 characters", id="too long"),
    ],
)
def test_a_bad_message_is_refused_with_its_mend(shop, message, complaint):
    with pytest.raises(InputError, match=complaint):
        talk(shop, message)


def test_a_number_just_past_the_list_is_not_taken_for_another_question():
    advisor = pickwise.load("diamonds")
    turn = advisor.start({"piece": "engagement", "budget": 2500, "size": 1})
    assert len(turn.question.options) == 2
    assert advisor.reply(turn.state, "3").answers == turn.answers
