"""What every scorer promises."""

import json
from functools import cache

import numpy as np
import pytest

from pickwise.cf_fallback.scorers.inputs.dataset import Dataset
from pickwise.cf_fallback.scorers.inputs.event_table import EventTable
from pickwise.cf_fallback.scorers.inputs.profile import profile_of
from pickwise.cf_fallback.scorers.registry import SCORERS
from pickwise.cf_fallback.store.records import Event
from support.camping import IDS, TABLE, open_shop, purchases, talks

EVERY_SETTING = [(name, at) for name, scorer in SCORERS.items() for at in range(len(scorer.grid))]
BLIND_TO_TASTE = {"random", "popularity", "repeats"}


def rated(event):
    """With a disliked product beside each liked one, and all that a shopper liked in one basket."""
    other = IDS[(IDS.index(event.product) + 10) % len(IDS)]
    liked = event._replace(event="rating", rating=5.0, basket=event.user)
    return liked, event._replace(event="rating", rating=1.0, product=other)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    extra = "".join(f"x{n},thing {n},other,5,no,1,x\n" for n in range(10))  # SVD needs more products than factors
    table = TABLE + extra + "new,tent new,tent,50,no,1,new\n"
    kb = open_shop(tmp_path_factory.mktemp("shop"), "repeat: true", table=table).knowledge_base
    conversations, chosen = talks()
    events = [*purchases(), *chosen, *(Event(f"x{n}", "purchase", 1e9, "odd") for n in range(10))]
    events += [each for event in purchases(seed=1) for each in rated(event._replace(user=f"r{event.user}"))]
    places = {product: at for at, product in enumerate(kb.products.catalog.all_ids())}
    return Dataset(
        kb,
        EventTable.of(sorted(events, key=lambda event: event.time)),
        {each.id: each for each in conversations},
        4,
        places,
    )


@cache
def fitted(data, name, choice):
    return SCORERS[name].fit(data, **SCORERS[name].grid[choice])


def profile(data, *products, **answers):
    events = [Event(each, "rating", at, rating=1.0 if each == "kayak1" else 5.0) for at, each in enumerate(products)]
    return profile_of(data.index, "someone", events, answers, 4)


@pytest.mark.parametrize(("name", "choice"), EVERY_SETTING)
def test_a_scorer_keeps_the_contract(data, name, choice):
    stored = fitted(data, name, choice)
    assert all(array.dtype != object for array in stored.arrays.values())
    scorer = SCORERS[name](stored, data.index, 20.0)
    again = SCORERS[name](stored._replace(settings=json.loads(json.dumps(stored.settings))), data.index, 20.0)
    for products in ([], ["tent1"], ["new"], ["gone"], IDS):
        customer = profile(data, *products, hobby="tent", unknown=3)
        scores = scorer.score(customer)
        assert scores.shape == (data.index.size,) and np.isfinite(scores).all()
        assert np.array_equal(scores, again.score(customer))
        if not scorer.uses_answers and scorer.is_blended:  # or the cache of scores would serve stale ones
            assert np.array_equal(scores, scorer.score(profile(data, *products, hobby="ski")))
        for product in (0, int(scores.argmax()), data.index.size - 1):
            reason = scorer.reason(customer, product)
            assert reason is None or reason.product is None or reason.product in customer.products


@pytest.mark.parametrize("name", [name for name in SCORERS if name not in BLIND_TO_TASTE])
def test_a_scorer_finds_a_planted_taste(data, name):
    scorer = SCORERS[name](fitted(data, name, 0), data.index, 20.0)
    customer = profile(data, "tent1", "tent2", "kayak1", hobby="tent")
    scores = scorer.score(customer)
    tents, skis = ([data.index.number_of(f"{family}{n}") for n in range(3, 9)] for family in ("tent", "ski"))
    assert scores[tents].mean() > scores[skis].mean()
    assert scorer.reason(customer, max(tents, key=scores.__getitem__))


def test_one_scorer_is_the_baseline_and_it_needs_no_events():
    assert [scorer.is_personal for scorer in SCORERS.values() if scorer.is_baseline] == [False]
