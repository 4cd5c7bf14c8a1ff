"""Sorting, the filters of a conversation, and the trade-offs that are listed with them."""

import random

import pytest

import pickwise
from pickwise.training import train
from support.dialogs import SHOP, act, answer, counts, listed, promised, talk
from support.laptops import LAPTOP_CATALOG, LAPTOPS

CHEAPER_THAN_D = act("critique", product="d", attribute="price", direction="less")
MANY = """
catalog: {source: products.csv, id: sku, GROUP attributes: {size: {}, merit: {}, grade: {order: [c, b, a]}, kind: {}}}
questions: {kind: {attribute: kind}}
utility: {merit: {score: {merit: higher}}}
dialog: {enough: 10}
"""


@pytest.fixture
def laptops(load):
    return load(SHOP)


def sort(attribute, direction="less"):
    return act("sort", attribute=attribute, direction=direction)


def only(attribute, value):
    return act("filter", attribute=attribute, value=value)


def labels(turn):
    return [each.label for each in turn.filters]


@pytest.mark.parametrize("has_variants", [False, True])
@pytest.mark.parametrize("direction", ["less", "more"])
@pytest.mark.parametrize("attribute", ["size", "grade"])
def test_a_sort_orders_all_the_matches_page_after_page(load, attribute, direction, has_variants):
    chance = random.Random(0)
    rows = [
        {
            "sku": f"p{at}", "family": at // 3 if has_variants else at, "merit": merit, "kind": chance.choice("xxy"),
            "size": chance.choice(["", 1e9 + chance.randrange(900) / 100]), "grade": chance.choice(["a", "b", "c", ""]),
        }
        for at, merit in enumerate(chance.sample(range(9000), 9000))
    ]  # fmt: skip
    table = "\n".join(",".join(map(str, row)) for row in (rows[0], *(row.values() for row in rows)))
    advisor = load(MANY.replace("GROUP", "group: family," * has_variants), table)

    def key(row):
        value = "cba".index(row[attribute]) if attribute == "grade" else row[attribute] or 0
        return row[attribute] == "", value if direction == "less" else -value, -row["merit"]

    best = {}
    for row in sorted((row for row in rows if row["kind"] == "x"), key=key):
        best.setdefault(row["family"], row["sku"])
    turn = talk(advisor, sort(attribute, direction), act("more"), act("more"), answers={"kind": "x"})
    assert turn.state["shown"] == list(best.values())[:30] and turn.count == len(best)


@pytest.mark.parametrize(("direction", "order"), [("less", "dbacef"), ("more", "ecabdf")])
def test_a_product_without_the_value_comes_last(laptops, direction, order):
    turn = talk(laptops, sort("weight", direction), act("more"))
    assert "".join(turn.state["shown"]) == order and "Sorted by weight" in turn.text


def test_a_sort_outlasts_an_answer_and_comes_back_with_back(laptops):
    turn = talk(laptops, sort("price", "more"), answer("budget", 1000), act("results"))
    assert listed(turn) == ["c", "b", "f", "a"]
    assert listed(talk(laptops, sort("price"), act("back"), after=turn)) == ["c", "b", "f", "a"]


@pytest.mark.parametrize("message", [CHEAPER_THAN_D, act("weigh", weights={"power": 1}), act("restart"), act("back")])
def test_a_sort_ends_when_the_shopper_asks_for_another_order(laptops, message):
    turn = talk(laptops, sort("price", "more"), message, act("results"))
    assert listed(turn) == listed(talk(laptops, message, act("results"))) and "Sorted" not in turn.text


def test_a_sort_goes_before_a_learned_order(load):
    advisor = load(SHOP + "history: {handoff: {mode: always}, explore: 0.5}")
    for user in "uvw":
        advisor.record("e", user=user)
    train(advisor.knowledge_base)
    advisor = pickwise.load(advisor.knowledge_base.path)
    assert talk(advisor, act("results")).result.ranked_by == "history"
    assert listed(talk(advisor, sort("price"))) == ["a", "f", "b", "c", "d"]


@pytest.mark.parametrize(
    ("attribute", "value", "products", "label"),
    [
        ("gpu", "intel hd", "ab", "Gpu (Intel HD)"),
        ("cpu", ["i3", "i7"], "ade", "Cpu (i3 or i7)"),
        ("cpu", {"not": ["i5"]}, "ade", "Cpu (anything but i5)"),
        ("cpu", {"min": "I5"}, "bcde", "Cpu (at least i5)"),
        ("touch", False, "ace", "Touch (no)"),
        ("ports", ["usb", "hdmi"], "ac", "Ports (usb and hdmi)"),
        ("ram", [4, 16], "ad", "Ram (4 GB or 16 GB)"),
        ("ram", {"min": 4, "max": "16 GB"}, "abcd", "Ram (4 GB to 16 GB)"),
    ],
)
def test_a_filter_narrows_the_products_and_is_listed(laptops, attribute, value, products, label):
    turn = talk(laptops, only(attribute, value), act("results"))
    assert sorted(listed(turn)) == list(products) and labels(turn) == [label]
    assert turn.count == turn.result.count == len(products) and not turn.answers


def test_two_values_are_not_taken_for_the_range_between_them(laptops):
    assert [talk(laptops, only("ram", value)).count for value in ([4, 16], {"min": 4, "max": 16})] == [2, 4]


def test_ruling_out_an_item_of_a_list_goes_by_its_words(load):
    advisor = load(SHOP, LAPTOPS.replace("usb, hdmi, lan", "usb, micro hdmi"))
    assert sorted(listed(talk(advisor, only("ports", {"not": ["hdmi"]}), act("results")))) == ["b", "d"]


def test_options_are_counted_within_the_filters_even_for_an_answered_question(laptops):
    turn = talk(laptops, only("touch", True), act("ask", question="brand"))
    assert counts(turn) == {"Acer": 1, "Dell": 1}
    assert counts(talk(laptops, answer("brand", ["Dell"]), act("ask", question="brand"), after=turn)) == counts(turn)


def test_a_filter_is_ended_by_its_action_by_back_and_by_restart(laptops):
    turn = talk(laptops, only("touch", True))
    for message in (turn.filters[0].action, act("back"), act("restart")):
        ended = talk(laptops, message, after=turn)
        assert (ended.filters, ended.count) == ([], 6)
    assert talk(laptops, turn.filters[0].action, act("back"), after=turn).filters == turn.filters


def test_a_filter_gives_way_with_a_word_before_any_answer(laptops):
    before = talk(laptops, only("touch", True))
    turn = talk(laptops, answer("usage", "gaming"), after=before)
    assert (turn.filters, turn.dropped, turn.count) == ([], [], 2) and "Nothing fits touch (yes)" in turn.text
    assert talk(laptops, act("back"), after=turn).filters == before.filters
    again = talk(laptops, only("touch", True), after=turn)
    assert again.state == turn.state and "Nothing fits touch (yes)" in again.text


def test_an_earlier_filter_gives_way_to_a_later(laptops):
    turn = talk(laptops, only("touch", True), only("cpu", "i3"))
    assert labels(turn) == ["Cpu (i3)"] and "Nothing fits touch (yes)" in turn.text


def test_a_repair_promises_the_count_within_the_filters(laptops):
    turn = talk(laptops, only("touch", False), answer("budget", 500), answer("usage", "gaming"))
    assert turn.dropped and turn.filters and turn.offers
    assert [promised(each) for each in turn.offers] == [
        talk(laptops, each.action, after=turn).count for each in turn.offers
    ]


def test_why_and_the_list_of_answers_name_a_filter(laptops):
    turn = talk(laptops, only("cpu", "i7"))
    assert "Its cpu is i3, and you asked for i7." in talk(laptops, act("why", product="a"), after=turn).text
    assert "- cpu (i7)" in talk(laptops, act("answers"), after=turn).text


def test_a_trade_off_is_listed_counted_and_removable(laptops):
    turn = talk(laptops, CHEAPER_THAN_D)
    assert [each.attribute for each in turn.filters] == ["price"] and turn.count == turn.result.count == 4
    ended = talk(laptops, turn.filters[0].action, after=turn)
    assert (ended.filters, ended.count, ended.result.count) == ([], 6, 6)


def test_a_trade_off_outlasts_a_new_answer_and_ends_with_a_changed_one(laptops):
    turn = talk(laptops, CHEAPER_THAN_D, act("ask", question="brand"))
    assert counts(turn) == {"Acer": 2, "Dell": 1, "Asus": 1}
    turn = talk(laptops, answer("brand", ["Dell"]), act("ask", question="brand"), after=turn)
    assert turn.filters and turn.count == 1 and counts(turn)["Asus"] == 2
    turn = talk(laptops, answer("brand", ["Asus"]), after=turn)
    assert (turn.filters, turn.count) == ([], 2) and "everything that fits again" in turn.text


def test_a_trade_off_does_not_stand_in_the_way_of_repairs(laptops):
    turn = talk(laptops, CHEAPER_THAN_D, answer("usage", "gaming"), answer("budget", 700))
    assert turn.dropped and not turn.filters and turn.offers[0].action["action"] == "repair"


@pytest.mark.parametrize(
    "action",
    [
        *(only("cpu", value) for value in ("i9", [], {}, {"min": "i9"}, {"not": []}, [["i5"]], "x" * 500, True)),
        *(only("ram", value) for value in ("much", float("nan"), 10**400, {"min": None}, {"up": 1}, [*range(99)])),
        *(only("brand", {"min": "Acer"}), only("touch", "perhaps"), only("colour", "red"), sort("brand")),
    ],
    ids=lambda action: str(action)[30:80],
)
def test_a_bad_filter_or_sort_gets_a_clear_error(laptops, action):
    with pytest.raises(pickwise.InputError):
        talk(laptops, action)


def test_a_saved_filter_or_sort_is_checked_against_the_advisor_as_it_is_now(laptops, load):
    turn = talk(laptops, only("touch", True), only("cpu", ["i5", "i7"]), sort("weight"))
    hidden = LAPTOP_CATALOG.replace("touch: {}", "touch: {private: true}").replace("kg}", "kg, private: true}")
    turn = talk(load(SHOP + hidden), act("results"), after=turn)
    assert labels(turn) == ["Cpu (i5 or i7)"] and "forget a filter" in turn.text and "Sorted" not in turn.text


def test_the_filters_of_a_conversation_are_few(load):
    names = [f"n{number}" for number in range(11)]
    catalog = f"catalog: {{source: products.csv, attributes: {{{', '.join(f'{name}: {{}}' for name in names)}}}}}"
    advisor = load(catalog + "\nquestions: {n0: {attribute: n0}}", "\n".join([",".join(names), ",".join("5" * 11)]))
    turn = talk(advisor, *(only(name, 5) for name in names[:10]))
    with pytest.raises(pickwise.InputError, match="Remove one first"):
        talk(advisor, only(names[10], 5), after=turn)
