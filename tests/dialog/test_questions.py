import pytest

from support.dialogs import SHOP, act, answer, counts, talk

# Row n has the price 37n + 101, one of 2 sizes, one of 4 colors, and the shop that its square root names.
TABLE = "price,size,color,shop,kind\n" + "".join(
    f"{37 * n + 101},{'SL'[n % 2]},{('red', 'green', 'blue', 'grey')[n // 2 % 4]},shop{int(n**0.5)}x,mug\n"
    for n in range(3600)
)
QUESTIONS = {name: f"{{attribute: {name}}}" for name in ("kind", "size", "color", "shop")}


@pytest.fixture
def mugs(load):
    def mugs(dialog="", questions=QUESTIONS):
        return load(
            f"""
            catalog:
              source: products.csv
              attributes: {{price: {{}}, size: {{}}, color: {{}}, shop: {{}}, kind: {{}}}}
            questions: {{{", ".join(f"{name}: {each}" for name, each in questions.items())}}}
            dialog: {{{dialog}}}
            """,
            TABLE,
        )

    return mugs


def asked(advisor):
    """For a shopper who skips everything."""
    turn, names = advisor.start(), []
    while turn.question:
        names.append(turn.question.name)
        turn = talk(advisor, act("waive"), after=turn)
    assert turn.result.products and not turn.done
    return names


@pytest.mark.parametrize(
    ("dialog", "order"),
    [
        ("order: written", ["size", "color", "shop"]),
        ("order: adaptive", ["shop", "color", "size"]),
        ("order: adaptive, first: [kind, size]", ["kind", "size", "shop", "color"]),
    ],
)
def test_the_order_of_questions_and_that_a_useless_one_is_skipped_unless_pinned(mugs, dialog, order):
    assert asked(mugs(dialog)) == order


def test_of_equally_telling_questions_the_earlier_is_asked(mugs):
    questions = {"one": "{attribute: size}", "other": "{attribute: size, options: [S, L]}"}
    assert asked(mugs("order: adaptive", questions)) == ["one", "other"]


def test_a_required_question_comes_before_a_more_telling_one(mugs):
    advisor = mugs("order: adaptive", QUESTIONS | {"size": "{attribute: size, required: true}"})
    assert advisor.start().question.name == "size"


def test_questions_that_only_order_or_only_lead_on_are_asked(load):
    advisor = load("""
        questions:
          idle: {type: boolean}
          thrifty: {type: boolean}
          picky: {type: boolean}
          brand: {attribute: brand, ask_when: picky}
          weight: {attribute: weight, match: near}
        utility:
          economy: {weight: [{when: thrifty, value: 5}, 1], score: {price: lower}}
    """)
    assert asked(advisor) == ["thrifty", "picky", "weight"]


def test_results_come_at_enough_and_continue_asks_on(mugs):
    assert talk(mugs("enough: 6"), answer("shop", "shop3x")).result is None
    advisor = mugs("enough: 7")
    turn = talk(advisor, answer("shop", "shop3x"))
    assert turn.question is None and len(turn.result.products) == 7
    assert talk(advisor, act("continue"), after=turn).question.name == "size"


def test_continue_says_when_no_question_is_left(mugs):
    assert "no more questions" in talk(mugs(), "skip", "skip", "skip", "continue").text


def test_the_way_to_a_must_question_is_asked_however_few_are_left(load):
    advisor = load("""
        questions:
          brand: {attribute: brand}
          impaired: {type: boolean}
          touch: {attribute: touch, match: if_yes, priority: must, ask_when: impaired}
    """)
    turn = advisor.start({"brand": "Dell"})
    assert turn.question.name == "impaired" and talk(advisor, "yes", after=turn).question.name == "touch"


def test_the_fullest_options_are_shown_and_any_may_be_typed(mugs):
    advisor = mugs("order: adaptive, max_options: 3")
    turn = advisor.start()
    assert list(counts(turn).items()) == [("shop59x", 119), ("shop58x", 117), ("shop57x", 115)]
    assert turn.question.more_options == 57
    assert talk(advisor, "2", after=turn).answers == {"shop": "shop58x"}
    assert talk(advisor, "shop2x", after=turn).count == 5


def test_options_that_leave_nothing_are_hidden(load):
    assert counts(load(SHOP).start({"budget": 800})) == {"Office work": 3, "On the road": 1}


def test_a_must_question_shows_options_that_leave_nothing(load):
    advisor = load("questions: {cap: {attribute: price, match: at_most, priority: must, suggest: [100, 500]}}")
    assert counts(advisor.start()) == {"Up to €100": 0, "Up to €500": 1}


@pytest.mark.parametrize("match", ["at_most", "at_least", "range"])
def test_suggestions_are_round_and_divide_the_products_left(mugs, match):
    advisor = mugs(questions={"price": f"{{attribute: price, match: {match}}}", "shop": "{attribute: shop}"})
    for answers, step in (({}, 5000), ({"shop": "shop10x"}, 100)):
        turn = advisor.start(answers)
        assert len({str(option.value) for option in turn.question.options}) >= 3
        for option in turn.question.options:
            bounds = option.value.values() if match == "range" else [option.value]
            assert all(bound % step == 0 for bound in bounds)
            assert 0 < option.count == talk(advisor, answer("price", option.value), after=turn).count < turn.count
