import json
import random
import sys

import pytest

import pickwise
from pickwise.cf_fallback.store.records import Event
from support.camping import IDS, RULES, TABLE, families, ids, open_shop, purchases, talks, teach
from support.documentation import run

ALWAYS = "handoff: {mode: always, min_user_events: 1}"
FEW = purchases(users=24, each=4)
ODD_HISTORIES = {
    "one event": FEW[:1],
    "one bare event": [Event("tent1", "view")],
    "two events": FEW[:2],
    "one user": [event._replace(user="u0") for event in FEW],
    "one product": [event._replace(product="tent1") for event in FEW],
    "one event each": [event._replace(user=f"u{at}") for at, event in enumerate(FEW)],
    "no users": [event._replace(user=None) for event in FEW],
    "baskets only": [event._replace(user=None, basket=event.user) for event in FEW],
    "no times": [event._replace(time=None) for event in FEW],
    "some times": [event._replace(time=event.time if at % 3 else None) for at, event in enumerate(FEW)],
    "one moment": [event._replace(time=1e9) for event in FEW],
    "views only": [event._replace(event="view") for event in FEW],
    "equal ratings": [event._replace(event="rating", rating=3.0) for event in FEW],
    "products that left": [event._replace(product=event.product.replace("tent", "gone")) for event in FEW],
    "only what is out of stock": [event._replace(product=f"{event.product[:-1]}9") for event in FEW],
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", ODD_HISTORIES)
def test_an_odd_history_trains_and_serves(tmp_path, name):
    advisor = open_shop(tmp_path, ALWAYS)
    training = teach(advisor, ODD_HISTORIES[name])
    assert training.groups["known"].verdict == "too little evidence"
    assert training.groups["anonymous"].verdict == "not evaluable"
    for user in (None, "u0", "u1", "stranger"):
        result = advisor.recommend(top=100, user=user)
        assert result.ranked_by == "history"
        assert sorted(ids(result.products)) == sorted(each for each in IDS if each[-1] != "9")
    assert len(advisor.similar("tent1")) == 10


def test_variants_count_as_one_product(tmp_path):
    advisor = open_shop(tmp_path, ALWAYS, RULES.replace("  id: id\n", "  id: id\n  group: line\n"))
    teach(advisor, purchases())
    advisor.record("tent0", user="ann")
    products = advisor.recommend(top=100, user="ann").products
    assert len(products) == 30 and families(products[:4]) == {"tent"}
    assert products[-1].id in ("tent0", "tent1")


def test_a_model_outlives_products_that_leave(tmp_path):
    teach(open_shop(tmp_path, ALWAYS), purchases())
    rows = TABLE.splitlines(keepends=True)
    advisor = open_shop(tmp_path, ALWAYS, table="".join([rows[0], *reversed(rows[6:])]))
    advisor.memory.store.add_events([Event("tent0", "purchase", user="ann"), Event("tent1", "purchase", user="ann")])
    products = advisor.recommend(top=4, user="ann").products
    assert sorted(ids(products)) == ["tent5", "tent6", "tent7", "tent8"]
    assert all(product.reasons[0] == "Picked for you from your history." for product in products)


def test_unsold_twins_do_not_crowd_out_what_sells(tmp_path):
    twins = "".join(f"x{row}" for row in TABLE.splitlines(keepends=True)[1:])
    advisor = open_shop(tmp_path, table=TABLE + twins)
    ndcg = teach(advisor, purchases()).groups["known"].ndcg
    assert ndcg["blend"] > 0.9 * ndcg["item neighbours"]
    advisor.memory.store.add_events([Event(f"tent{n}", "purchase", user="ann") for n in range(3)])
    assert all(each.startswith("tent") for each in ids(advisor.recommend(user="ann", top=4).products))


def test_noise_does_not_hand_off(tmp_path):
    advisor, chance = open_shop(tmp_path), random.Random(0)
    training = teach(advisor, [event._replace(product=chance.choice(IDS)) for event in purchases()])
    assert (training.groups["known"].verdict, training.groups["known"].served_by) == ("not better", "utility")
    assert advisor.recommend(user="u0").ranked_by == "utility"


def test_each_group_is_decided_apart(tmp_path):
    advisor, (conversations, events) = open_shop(tmp_path), talks(600)
    training = teach(advisor, events, conversations)
    assert [each.verdict for each in training.groups.values()] == ["too little evidence", "better"]
    for product in IDS[:3]:
        advisor.record(product, user="ann")
    assert [advisor.recommend(user=user).ranked_by for user in ("ann", None)] == ["utility", "history"]


def test_the_command_reports_the_verdict_and_what_is_served(tmp_path):
    advisor = open_shop(tmp_path, "handoff: {min_events: 5000}")
    advisor.memory.store.add_events([event._replace(time=None) for event in purchases(users=300)])
    printed = run("train", tmp_path / "kb.yaml").stdout
    for part in ("1,800 events", "split by shopper", "Known users: better", "beats utility", "finds 5,000 events"):
        assert part in printed
    assert "Anonymous shoppers: not evaluable" in printed and "\npopularity " in printed
    assert advisor.recommend(user="u0").ranked_by == "utility"


def test_training_goes_on_without_implicit(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "implicit.cpu.als", None)
    open_shop(tmp_path).memory.store.add_events(purchases())
    training = json.loads(run("train", tmp_path / "kb.yaml", "--json").stdout)
    known = training["groups"]["known"]
    assert (known["verdict"], known["served_by"]) == ("better", "history")
    assert "ALS" not in known["ndcg"] and "libgomp1" in training["notes"][0]


def test_without_events_or_a_history_the_refusal_says_what_to_do(tmp_path):
    open_shop(tmp_path)
    for kb, mend in ((tmp_path / "kb.yaml", "Record or import"), ("cars", "Add the section")):
        done = run("train", kb)
        assert done.exit_code == 1 and mend in done.stderr


def test_similar_users_by_events_and_else_by_answers(tmp_path):
    advisor = open_shop(tmp_path)
    for user, products in {"ann": "tent1 tent2", "bo": "tent1 tent2", "cy": "tent1 ski1", "di": "rope1"}.items():
        for product in products.split():
            advisor.record(product, user=user)
    assert [(each.user, each.similarity) for each in advisor.similar_users("ann")] == [("bo", 1), ("cy", 0.5)]
    assert len(advisor.similar_users("ann", top=1)) == 1
    for user, hobby in {"ed": "ski", "di": "ski", "bo": "rope"}.items():
        advisor.start({"hobby": hobby}, user=user)
    assert [each.user for each in advisor.similar_users("ed")] == ["di"]
    assert advisor.similar_users("stranger") == []
    advisor.start({"hobby": "ski"}, user="fay")
    assert [each.user for each in advisor.similar_users("ed")] == ["di", "fay"]
    for _ in range(2):
        advisor.record("tent2", user="cy")
    assert advisor.similar_users("ann")[1].similarity == pytest.approx(2 / 6**0.5, abs=1e-6)
    run("history", "forget", tmp_path / "kb.yaml", "--user", "bo")
    assert [each.user for each in advisor.similar_users("ann")] == ["cy"]
    with pytest.raises(pickwise.InputError, match="Name the user"):
        advisor.similar_users(None)


def test_what_has_stopped_selling_comes_after_what_sells_now(tmp_path):
    advisor, events = open_shop(tmp_path, "handoff: {mode: always}"), purchases(users=360)
    ended = [each for at, each in enumerate(events) if at < len(events) / 2 or each.product[-1] not in "012"]
    teach(advisor, ended)
    advisor.memory.store.add_events([Event(f"tent{n}", "purchase", user="ann") for n in (0, 3, 4)])
    assert sorted(ids(advisor.recommend(user="ann", top=4).products)) == [f"tent{n}" for n in range(5, 9)]
