import pytest

from pickwise.cf_fallback.store.records import Conversation

SHOP = """
questions:
  usage: {options: [office, gaming]}
  brand: {attribute: brand, default: [derived, Acer]}
  budget: {attribute: price, match: at_most, default: derived}
  ports: {attribute: ports, default: derived}
dialog: {first: [usage, brand]}
history: {store: history.db}
"""


@pytest.fixture
def after(load):
    def after(earlier):
        advisor = load(SHOP)
        advisor.memory.store.add([Conversation(str(at), at, answers=each) for at, each in enumerate(earlier)], [])
        advisor.reload()
        return advisor

    return after


def assumed(advisor, question, **answers):
    found = advisor.recommend(answers).assumed.get(question)
    return found and (found.value, found.source)


def test_too_few_conversations_are_passed_over_and_the_next_one_counts_at_once(after):
    advisor = after([{"brand": "Dell"}] * 9 + [{"brand": None, "usage": "office"}] * 5)
    assert assumed(advisor, "brand") == ("Acer", "static")
    advisor.start({"brand": "Dell"})
    assert assumed(advisor, "brand") == ("Dell", "derived")


def test_the_nearest_outvote_the_many(after):
    advisor = after([{"usage": "office", "brand": "Dell"}] * 20 + [{"usage": "gaming", "brand": "Asus"}] * 6)
    assert assumed(advisor, "brand") == ("Dell", "derived")
    assert advisor.start({"usage": "gaming"}).question.default == "Asus"


def test_those_who_left_early_do_not_crowd_out_those_who_answered(after):
    advisor = after([{"usage": "office", "brand": "Dell"}] * 10 + [{"usage": "gaming"}] * 1100)
    assert assumed(advisor, "brand", usage="gaming") == ("Dell", "derived")


@pytest.mark.parametrize(
    ("action", "source"), [({"action": "accept_default"}, "static"), ({"action": "answer", "value": "Acer"}, "derived")]
)
def test_an_accepted_default_does_not_vote(after, action, source):
    advisor = after([])
    for _ in range(12):
        turn = advisor.reply(advisor.start({"usage": "office"}).state, action | {"question": "brand"})
        assert turn.answers["brand"] == "Acer"
    assert assumed(advisor, "brand") == ("Acer", source)


def test_an_answer_taken_back_no_longer_votes(after):
    advisor = after([{"brand": "Dell"}] * 9)
    turn = advisor.reply(advisor.start({"usage": "office"}).state, "Dell")
    assert assumed(advisor, "brand") == ("Dell", "derived")
    advisor.reply(turn.state, "back")
    assert assumed(advisor, "brand") == ("Acer", "static")


@pytest.mark.parametrize(("more", "budget"), [([], 1005), ([700] * 5, 700)])
def test_numbers_give_their_median_unless_one_clearly_wins(after, more, budget):
    advisor = after([{"budget": each} for each in [*range(1000, 1010), 90_000, *more]])
    assert assumed(advisor, "budget") == (budget, "derived")


def test_a_near_number_makes_a_neighbour(after):
    advisor = after([{"budget": at + 1000 * (at % 2 + 1), "brand": ["Dell", "Asus"][at % 2]} for at in range(20)])
    assert [assumed(advisor, "brand", budget=budget)[0] for budget in (1100, 1900)] == ["Dell", "Asus"]


def test_numbers_that_were_taken_back_do_not_change_what_is_near(after):
    advisor = after(
        [{"budget": 1000 + at, "brand": "Dell"} for at in range(14)] + [{"budget": 2000, "brand": "Asus"}] * 6
    )
    state = advisor.start().state
    for at in range(1, 300):
        advisor.reply(state, {"action": "answer", "question": "budget", "value": at * 10**6})
    assert assumed(advisor, "brand", budget=2000) == ("Asus", "derived")


def test_lists_vote_in_any_order_and_agree_by_overlap(after):
    lists = [["usb", "hdmi"]] * 4 + [["hdmi", "usb"]] * 4
    advisor = after(
        [{"ports": each, "brand": "Dell"} for each in lists] + [{"ports": ["lan", "hdmi"], "brand": "Asus"}] * 6
    )
    assert sorted(assumed(advisor, "ports")[0]) == ["hdmi", "usb"]
    assert assumed(advisor, "brand", ports=["lan"]) == ("Asus", "derived")


def test_a_value_that_leaves_no_product_gives_way(after):
    advisor = after([{"brand": "Dell"}] * 9 + [{"brand": "Asus"}] * 3)
    found = [assumed(advisor, "brand", budget=budget) for budget in (900, 600, 400)]
    assert found == [("Dell", "derived"), ("Asus", "derived"), ("Acer", "static")]


def test_a_value_that_is_no_longer_offered_gives_way(after):
    advisor = after([{"brand": "Compaq", "budget": "low"}] * 9 + [{"brand": "Asus", "budget": 800}] * 3)
    assert assumed(advisor, "brand") == ("Asus", "derived")
    assert assumed(advisor, "budget") == (800, "derived")
