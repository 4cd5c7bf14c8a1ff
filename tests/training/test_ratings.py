import json
import random

import pytest

import pickwise
from pickwise.cf_fallback.store.records import Event
from pickwise.errors import AuthorError, InputError
from support.documentation import run

SHOP = "catalog: {source: products.csv, id: id}\nquestions: {}\nhistory: {store: history.db}\n"
PRODUCTS = "id\n" + "".join(f"{at}\n" for at in range(31))  # no one rates the last


def two_camps(scale):
    """Even users like even products, and odd users odd ones."""
    chance = random.Random(0)
    return [
        Event(
            str(product),
            "rating",
            at,
            str(user),
            rating=scale * (chance.choice([1, 2]) + 3 * ((user + product + 1) % 2)),
        )
        for user in range(60)
        for at, product in enumerate(chance.sample(range(30), 20))
    ]


@pytest.fixture
def trained(write):
    def trained(events, *options):
        path = write(SHOP, PRODUCTS)
        pickwise.load(path).memory.store.add_events(events)
        printed = run("train", path, *options).stdout
        return pickwise.load(path), printed

    return trained


@pytest.mark.parametrize("scale", [1, 20])
def test_tastes_are_learned_on_any_scale_and_new_ratings_count_at_once(trained, scale):
    advisor, printed = trained(two_camps(scale), "--json")
    error = json.loads(printed)["ratings"]
    assert 0.4 * scale < error["rmse"] < 0.5 * error["rmse_of_mean"]  # the planted noise is 0.5
    assert advisor.predict_rating("0", "4") > 4 * scale > 2 * scale > advisor.predict_rating("1", "4")
    assert advisor.predict_rating("new", "4") == pytest.approx(3 * scale, abs=0.7 * scale)
    assert advisor.predict_rating(None, "30") == pytest.approx(3 * scale, abs=0.2 * scale)
    for product in range(10, 18):
        advisor.record(str(product), "rating", "new", rating=scale * (1 if product % 2 else 5))
    assert advisor.predict_rating("new", "4") > advisor.predict_rating("new", "5") + 1.5 * scale
    with pytest.raises(InputError):
        advisor.predict_rating("0", "no such product")


def test_noise_does_not_seem_predictable(trained):
    chance = random.Random(1)
    _, printed = trained([event._replace(rating=chance.randint(1, 5)) for event in two_camps(1)])
    words = printed.partition("RMSE")[2].split()
    assert float(words[0]) == pytest.approx(float(words[-1].rstrip(".")), rel=0.08)


def test_a_single_rating_is_enough_to_predict_but_not_to_measure(trained):
    advisor, printed = trained([Event("1", "rating", 1, "u", rating=4), Event("2", "purchase", 2, "v")])
    assert advisor.predict_rating("v", "3") == 4
    assert "RMSE" not in printed


def test_without_ratings_there_is_no_prediction(trained):
    advisor, _ = trained([Event("1", "purchase", 1, "u")])
    with pytest.raises(AuthorError, match="pickwise train"):
        advisor.predict_rating("u", "1")
