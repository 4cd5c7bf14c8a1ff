"""How the time of each feature grows with a wide catalog and its history, through Python, HTTP and the command line."""

import http.client
import json
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from pydantic_core import to_jsonable_python

import pickwise
from benchmarks.support import wide
from benchmarks.support.harness import Figure, Settings, timed
from benchmarks.support.servers import started
from benchmarks.support.wide import Shop, Shopper

Timings = Iterator[tuple[str, float]]
_SMALL = 2_000
_SHOPPERS = 25
_TOO_MUCH = {"space": {"min": 250}, "budget": 400}


class Feature(NamedTuple):
    route: str
    arguments: Callable[[pickwise.Advisor, Shopper], dict[str, Any]]  # made outside the timing
    worked: Callable[[Any], object]  # judges the reply as JSON data


def _asking(**changes: Any) -> Callable[[pickwise.Advisor, Shopper], dict[str, Any]]:
    return lambda _, shopper: {"answers": shopper.answers | changes}


def _saying(message: Callable[[Shopper], Any]) -> Callable[[pickwise.Advisor, Shopper], dict[str, Any]]:
    return lambda advisor, shopper: {"state": advisor.start(shopper.answers).state, "message": message(shopper)}


_FEATURES = {
    "recommend": Feature("recommend", _asking(), lambda got: got["status"] == "matched"),
    "counts": Feature("counts", _asking(), lambda got: sum(got["agent"].values())),
    "relaxation and repairs": Feature("recommend", _asking(**_TOO_MUCH), lambda got: got["dropped"] and got["repairs"]),
    "repair of a formula": Feature("recommend", _asking(income=90), lambda got: got["repairs"][0]["changes"]["income"]),
    "alternatives": Feature(
        "recommend", lambda _, s: {"answers": s.answers | s.particulars}, lambda got: got["alternatives"]
    ),
    "why_not": Feature("why_not", lambda _, s: {"product": s.other, "answers": s.answers | _TOO_MUCH}, len),
    "similar": Feature("similar", lambda _, shopper: {"product": shopper.flat}, len),
    "critique": Feature(
        "chat",
        _saying(lambda s: {"action": "critique", "product": s.flat, "attribute": "rent", "direction": "more"}),
        lambda got: got["understood"],
    ),
    "adaptive order": Feature(
        "chat",
        _saying(lambda s: {"action": "answer", "question": "income", "value": s.answers["income"] + 1}),
        lambda got: got["question"],
    ),
    "typed message": Feature("chat", _saying(lambda _: "a loft, show results"), lambda got: got["result"]),
}
_DERIVED = Feature("recommend", _asking(), lambda got: got["assumed"]["kind"]["source"] == "derived")


def run(settings: Settings) -> Iterator[Figure]:
    rows = 20_000 if settings.quick else 200_000
    small, large = (_timings(wide.write(size, settings.scratch / str(size))) for size in (_SMALL, rows))
    for (name, before), (_, after) in zip(small, large, strict=True):
        note = f"{_SMALL:,} rows {before:,.2f}, {rows:,} rows {after:,.2f} ms"
        yield Figure(name, after / before, "x", at_most=rows / _SMALL, note=note)


def _timings(shop: Shop) -> Timings:
    loads = [timed(pickwise.load, shop.kb) for _ in range(2)]
    advisor = loads[0][0]
    yield "load, Python", min(elapsed for _, elapsed in loads)
    for name, feature in _FEATURES.items():
        yield f"{name}, Python", _median(feature, shop, advisor, partial(_call, advisor))
    with started("pickwise", "serve", str(shop.kb), "--port", "0") as server:
        for name, feature in _FEATURES.items():
            with closing(http.client.HTTPConnection(urlsplit(server.url).netloc)) as connection:
                yield f"{name}, HTTP", _median(feature, shop, advisor, partial(_post, connection))
    yield from _commands(shop)
    advisor = pickwise.load(shop.remembering)
    yield "derived defaults, Python", _median(_DERIVED, shop, advisor, partial(_call, advisor))


def _commands(shop: Shop) -> Timings:
    past = shop.remembering
    for name, *arguments in (
        ("recommend", shop.kb, "-a", "budget=400", "-a", "space=250.."),
        ("check", shop.kb),
        ("diff", shop.kb, shop.edited),
        ("simulate", shop.kb),
        ("history import", past, shop.orders, "--user", "user", "--product", "flat", "--time", "time"),
        ("history import-answers", past, shop.conversations, "--product", "flat"),
        ("report", past, "-o", past.with_suffix(".html")),
    ):
        command = [sys.executable, "-m", "pickwise", *name.split(), *arguments]
        done, elapsed = timed(partial(subprocess.run, command, capture_output=True, text=True))
        assert done.returncode == 0, done.stdout + done.stderr
        yield f"{name}, command line", elapsed


def _median(feature: Feature, shop: Shop, advisor: pickwise.Advisor, send: Callable[..., tuple[Any, float]]) -> float:
    shoppers = islice(wide.shoppers(shop.table, seed=[*_FEATURES.values(), _DERIVED].index(feature)), _SHOPPERS)
    # All are made first, so that a request does not find its own answers freshly worked out.
    requests = [feature.arguments(advisor, shopper) for shopper in shoppers]
    replies, times = zip(*(send(feature.route, request) for request in requests), strict=True)
    assert sum(bool(feature.worked(reply)) for reply in replies) > len(replies) / 2, replies[0]
    return statistics.median(times)


def _call(advisor: pickwise.Advisor, route: str, arguments: dict[str, Any]) -> tuple[Any, float]:
    reply, elapsed = timed(partial(getattr(advisor, "reply" if route == "chat" else route), **arguments))
    return to_jsonable_python(reply), elapsed


def _post(connection: http.client.HTTPConnection, route: str, arguments: dict[str, Any]) -> tuple[Any, float]:
    def exchange() -> bytes:
        connection.request("POST", f"/v1/{route}", json.dumps(arguments), {"Content-Type": "application/json"})
        return connection.getresponse().read()

    body, elapsed = timed(exchange)
    return json.loads(body), elapsed
