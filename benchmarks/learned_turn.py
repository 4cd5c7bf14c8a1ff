"""What a request costs in the learned order, beside one that the rules alone order."""

import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pickwise
from benchmarks.support import histories
from benchmarks.support.harness import Figure, Settings, interleaved, listed
from pickwise.cf_fallback.store.records import Conversation, Event
from pickwise.training import train


def run(settings: Settings) -> Iterator[Figure]:
    count, history = 100 if settings.quick else 400, histories.retail(settings)
    made_up = histories.simulated(1, 1, len(history.catalog), 0).catalog  # so that the rules have something to judge
    catalog = history.catalog.assign(brand=made_up.brand.to_numpy(), price=made_up.price.to_numpy())
    yield from _figures("Retail", settings.scratch / "retail", history._replace(catalog=catalog), count)
    if not settings.quick:
        large = histories.simulated(50_000, 2_500, 100_000, 0.5, skew=0.8)
        yield from _figures("100,000", settings.scratch / "large", large, count)


def _figures(label: str, folder: Path, history: histories.History, count: int) -> Iterator[Figure]:
    kb, chance = histories.shop(folder, history, "{mode: always, min_user_events: 1}"), random.Random(0)
    (plain := kb.with_name("plain.yaml")).write_text(kb.read_text().partition("history:")[0])
    advisors = {"history": pickwise.load(kb), "utility": pickwise.load(plain)}
    advisors["history"].memory.store.add(*_conversations(history, chance))
    train(advisors["history"].knowledge_base)
    users = chance.sample(list(history.events.user.unique()), 2 * count)
    for request, group in ((_turn, users[:count]), (_recommend, users[count:])):
        for manner, shoppers in (("first", group), ("repeated", group), ("anonymous", [None] * count)):
            requests = [(user, {"budget": chance.randrange(100, 1000)}) for user in shoppers]
            contenders = {name: partial(request, advisor) for name, advisor in advisors.items()}
            medians = interleaved(contenders, requests, _verify, run_length=25)
            name = f"{label}: {request.__name__[1:]}, {manner}"
            yield Figure(name, medians["history"] / medians["utility"], "x", at_most=3, note=listed(medians))


def _conversations(history: histories.History, chance: random.Random) -> tuple[list[Conversation], list[Event]]:
    """Simulated strangers who spend a little under their budget, so that answers have something to teach."""
    sample, conversations, events = history.events.sample(3000, random_state=0), [], []
    prices = dict(zip(history.catalog.id, history.catalog.price.tolist(), strict=True))
    for at, (product, time) in enumerate(zip(sample["product"], sample.time.tolist(), strict=True)):
        conversations.append(Conversation(str(at), time, answers={"budget": prices[product] + chance.randrange(50)}))
        events.append(Event(product, "choose", time, conversation=str(at)))
    return conversations, events


def _recommend(advisor: pickwise.Advisor, request: tuple[str, Any]) -> pickwise.Result:
    return advisor.recommend(request[1], user=request[0])


def _turn(advisor: pickwise.Advisor, request: tuple[str, Any]) -> pickwise.Result | None:
    """With the only question answered, both show results."""
    return advisor.start(request[1], user=request[0]).result


def _verify(request: tuple[str, Any], results: dict[str, pickwise.Result]) -> None:
    assert all(result.ranked_by == name for name, result in results.items()), request
    assert len({(result.count, len(result.products)) for result in results.values()}) == 1, request
