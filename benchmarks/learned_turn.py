"""What a known customer's request costs beside one that the rules alone order, on Online Retail's purchases."""

import random
from collections.abc import Iterator
from functools import partial
from typing import Any

import pickwise
from benchmarks.support import histories
from benchmarks.support.harness import Figure, Settings, interleaved, listed
from pickwise.training import train


def run(settings: Settings) -> Iterator[Figure]:
    history, chance = histories.retail(settings), random.Random(0)
    made_up = histories.simulated(1, 1, len(history.catalog), 0).catalog  # so that the rules have something to judge
    catalog = history.catalog.assign(brand=made_up.brand.to_numpy(), price=made_up.price.to_numpy())
    kb = histories.shop(settings.scratch / "shop", history._replace(catalog=catalog), "{min_user_events: 1}")
    (plain := kb.with_name("plain.yaml")).write_text(kb.read_text().partition("history:")[0])
    advisors = {"history": pickwise.load(kb), "utility": pickwise.load(plain)}
    train(advisors["history"].knowledge_base)
    count = 100 if settings.quick else 400
    users = chance.sample(list(history.events.user.unique()), 2 * count)
    for request, group in ((_turn, users[:count]), (_recommend, users[count:])):
        for manner in ("first", "repeated"):
            requests = [(user, {"budget": chance.randrange(100, 1000)}) for user in group]
            contenders = {name: partial(request, advisor) for name, advisor in advisors.items()}
            medians = interleaved(contenders, requests, _verify, run_length=25)
            name = f"{request.__name__[1:]}, a customer's {manner}"
            yield Figure(name, medians["history"] / medians["utility"], "x", at_most=3, note=listed(medians))


def _recommend(advisor: pickwise.Advisor, request: tuple[str, Any]) -> pickwise.Result:
    return advisor.recommend(request[1], user=request[0])


def _turn(advisor: pickwise.Advisor, request: tuple[str, Any]) -> pickwise.Result | None:
    """With the only question answered, both show results."""
    return advisor.start(request[1], user=request[0]).result


def _verify(request: tuple[str, Any], results: dict[str, pickwise.Result]) -> None:
    assert all(result.ranked_by == name for name, result in results.items()), request
    assert len({(result.count, len(result.products)) for result in results.values()}) == 1, request
