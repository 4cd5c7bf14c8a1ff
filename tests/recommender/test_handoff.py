import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from support.camping import FAMILIES, FOR_CHILDREN, TABLE, families, ids, open_shop, purchases, talks, teach

EXPLORING = "Few shoppers have seen it, and it fits your answers."


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder, (conversations, chosen) = tmp_path_factory.mktemp("trained"), talks()
    advisor = open_shop(folder)
    assert advisor.recommend(user="u0").ranked_by == "utility"
    training = teach(advisor, purchases() + chosen, conversations)
    assert [each.verdict for each in training.groups.values()] == ["better", "better"]
    assert advisor.recommend(user="u0").ranked_by == "history"
    return folder


@pytest.fixture
def shop(trained, tmp_path):
    """Opens a copy of the trained shop, in which ann has three tents."""
    with closing(sqlite3.connect(trained / "history.db")) as source:
        source.execute("VACUUM INTO ?", [str(tmp_path / "history.db")])

    def shop(*arguments, **named):
        advisor = open_shop(tmp_path, *arguments, **named)
        for product in ("tent0", "tent1", "tent2"):
            advisor.record(product, user="ann", key=product)
        return advisor

    return shop


def test_a_known_customer_gets_their_taste_with_reasons(shop):
    products = shop().recommend(user="ann", top=6).products
    assert sorted(ids(products)) == [f"tent{n}" for n in range(3, 9)]
    assert {product.reasons[0] for product in products} <= {f"Often bought with your tent {n}." for n in range(3)}


def test_an_anonymous_shopper_gets_what_others_with_those_answers_chose(shop):
    products = shop().recommend({"hobby": "ski"}, top=5).products
    assert families(products) == {"ski"}
    assert {product.reasons[0] for product in products} == {"Shoppers who answered like you chose it."}


def test_every_learned_pick_has_a_reason_from_history(shop):
    advisor, plain = shop(), shop("handoff: {mode: never}")
    ruled = {reason for product in plain.recommend(top=100).products for reason in product.reasons}
    for user in (None, *(f"u{n}" for n in range(12))):
        for product in advisor.recommend(user=user, top=3).products:
            assert product.reasons[0] not in ruled


def test_what_was_only_viewed_is_not_called_yours(shop):
    advisor = shop()
    for n in range(3):
        advisor.record(f"ski{n}", "view", user="bo")
    products = advisor.recommend(user="bo", top=5).products
    assert families(products) == {"ski"} and not any("your ski" in product.reasons[0] for product in products)


def test_a_known_customer_skips_the_questions_and_a_new_one_gets_them(shop):
    advisor = shop()
    known, new = advisor.start(user="ann"), advisor.start(user="stranger")
    assert known.result.ranked_by == "history" and families(known.result.products[:3]) == {"tent"}
    assert new.result is None and new.question.name == "budget"


def test_a_known_customer_is_still_asked_what_is_required(shop):
    advisor = shop(rules=FOR_CHILDREN)
    turn = advisor.start(user="ann")
    assert turn.result is None and turn.question.name == "child"
    products = advisor.reply(turn.state, "yes", user="ann").result.products
    assert families(products[:3]) == {"tent"} and not any(product.attributes["sharp"] for product in products)
    assert not any("tent 0" in reason for product in products for reason in product.reasons)


def test_a_new_event_counts_in_the_next_request(shop):
    advisor = shop()
    first = advisor.recommend(user="ann").products[0].id
    advisor.record(first, user="ann")
    assert first not in ids(advisor.recommend(user="ann").products)
    for n in range(6):
        advisor.record(f"rope{n}", user="ann")
    assert "rope" in families(advisor.recommend(user="ann", top=3).products)


def test_a_new_product_is_reached_through_content(shop):
    advisor = shop(table=TABLE + "dome,tent dome,tent,500,no,1,dome\nsled,ski sled,ski,1,no,1,sled\n")
    products = {product.id: product for product in advisor.recommend(user="ann", top=7).products}
    assert "sled" not in products and products["dome"].reasons[0].startswith("It resembles your tent")


def test_what_is_owned_comes_last_unless_people_buy_again(shop):
    owned = {"tent0", "tent1", "tent2"}
    assert set(ids(shop().recommend(user="ann", top=100).products)[-3:]) == owned
    assert owned < set(ids(shop("repeat: true").recommend(user="ann").products))


@pytest.mark.parametrize(
    ("handoff", "ranked_by"),
    [("mode: never", "utility"), ("min_events: 9999", "utility"), ("mode: always, min_events: 9999", "history")],
)
def test_the_mode_and_the_threshold_decide(shop, handoff, ranked_by):
    assert shop(f"handoff: {{{handoff}}}").recommend(user="ann").ranked_by == ranked_by


def test_a_shoppers_own_weights_are_obeyed(shop):
    assert shop().recommend(user="ann", weights={"cheap": 1}).ranked_by == "utility"


def test_a_holdout_keeps_its_share_on_utility_and_records_the_arm(shop):
    advisor = shop("holdout: 0.3")
    orders = [[advisor.recommend(user=f"u{n}").ranked_by for n in range(120)] for _ in range(2)]
    assert orders[0] == orders[1] and 20 < orders[0].count("utility") < 52
    turns = [advisor.start(user="ann") for _ in range(60)]
    advisor.memory.flush()
    arms = {each.id: each.arm for each in advisor.memory.store.conversations()}
    assert {(arms[turn.conversation], turn.result is None) for turn in turns} == {
        ("control", True),
        ("treatment", False),
    }


def test_exploring_takes_its_share_of_the_places(shop):
    products = shop("explore: 0.2").recommend(user="ann").products
    assert len(set(ids(products))) == 10 and [product.reasons[0] for product in products].count(EXPLORING) == 2


def test_similar_products_learn_what_goes_together(shop):
    blind = FOR_CHILDREN.replace(" family: {},", "").replace("  family: {attribute: family}\n", "")
    learned, plain = (
        shop(settings, blind).similar("tent4", {"child": False}, 8) for settings in ("", "handoff: {mode: never}")
    )
    assert sum("tent" in each for each in ids(learned)) > sum("tent" in each for each in ids(plain))


@pytest.mark.parametrize("settings", ["", "explore: 0.5"])
def test_three_allowed_products_are_exactly_those_three(shop, settings):
    result = shop(settings).recommend({"family": "ski", "budget": 35}, top=10, user="ann")
    assert result.ranked_by == "history" and sorted(ids(result.products)) == ["ski0", "ski1", "ski2"]


def test_no_learned_or_exploring_pick_breaks_a_rule(shop):
    learned, plain = shop("explore: 0.4", FOR_CHILDREN), shop("handoff: {mode: never}", FOR_CHILDREN)
    chance = random.Random(0)
    for _ in range(100):
        wishes = {"budget": chance.randrange(5, 120), "family": chance.choice(FAMILIES), "hobby": "tent"}
        answers = dict(chance.sample(list(wishes.items()), chance.randrange(4)), child=chance.random() < 0.5)
        allowed, top = plain.recommend(answers, top=100), chance.choice([1, 10, 100])
        result = learned.recommend(answers, top=top, user=chance.choice([None, "ann", "u1", "u2"]))
        assert (result.ranked_by, result.count, result.dropped) == ("history", allowed.count, allowed.dropped)
        assert len(set(ids(result.products)) & set(ids(allowed.products))) == min(top, allowed.count)
        assert len(result.products) == min(top, allowed.count)


def test_serving_imports_no_training_library(trained):
    code = (
        "import sys, pickwise; advisor = pickwise.load(sys.argv[1]); advisor.similar('tent1');"
        "advisor.similar_users('u0');"
        "print(advisor.recommend(user='u0').ranked_by, {'sklearn', 'implicit', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, trained / "kb.yaml"], text=True) == "history set()\n"


@pytest.mark.parametrize("score_all", [0, 20_000])
def test_a_short_list_is_the_start_of_the_whole_order(shop, monkeypatch, score_all):
    advisor = shop()
    whole = {user: ids(advisor.recommend(user=user, top=100).products) for user in (None, "ann", "u1", "u2")}
    monkeypatch.setattr("pickwise.engine.learned._SCORE_ALL", score_all)
    monkeypatch.setattr("pickwise.cf_fallback.serving.model._RECALLED", 25)
    for user, order in whole.items():
        for top in (1, 4, 10):
            assert ids(advisor.recommend(user=user, top=top).products) == order[:top]
