"""The slowest of all calls and actions, the first of each kind included, in plain turns on the same catalog."""

import http.client
import json
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import pickwise
from benchmarks.support import gadgets, servers
from benchmarks.support.hard_requests import Request, Shopper
from benchmarks.support.harness import Figure, Settings, timed
from benchmarks.support.replaying import Job, Report, replayed
from pickwise.recommender.recommender import MAX_TOP

_SMALL, _LARGE, _MILLION = 2_000, 500_000, 1_000_000
_ROUNDS = 3
_LISTED = 4  # the slowest requests of each run
_SENT = 15  # those that go through HTTP too
_ROUTES = {"reply": "chat", "start": "chat"}


class Shop(NamedTuple):
    label: str
    kb: Path
    product: dict[str, Any]
    plain: list[dict[str, Any]]
    rounds: list[list[Request]]  # each has every kind of request once

    def replayed(self, *, is_warmed: bool, rounds: int = _ROUNDS) -> Report:
        requests = [request for each in self.rounds[:rounds] for request in each]
        return replayed(Job(str(self.kb), is_warmed, self.plain, requests))


def run(settings: Settings) -> Iterator[Figure]:
    large, target = (50_000, None) if settings.quick else (_LARGE, 100)
    small = _shop(settings, _SMALL, has_variants=False)
    yield from _in_turns(small, small.replayed(is_warmed=True), None)
    grouped = _shop(settings, large, has_variants=True)
    yield from _in_turns(grouped, grouped.replayed(is_warmed=True), target)
    shop = _shop(settings, large, has_variants=False)
    yield from _in_turns(shop, report := shop.replayed(is_warmed=True), target)
    for name, [first] in _slowest(shop.replayed(is_warmed=False, rounds=1).times)[:_LISTED]:
        yield Figure(f"{shop.label}, not warmed, first", first / report.plain, "turns", note=f"{name}: {first:.0f} ms")
    yield from _over_http(shop, {name for name, _ in _slowest(report.times)[:_SENT]})
    yield from _commands(shop)
    if not settings.quick:
        million = _shop(settings, _MILLION, has_variants=False, rounds=1)
        for name, megabytes in million.replayed(is_warmed=True).megabytes.items():
            yield Figure(f"{million.label}, {name}", megabytes, "MB", at_most=500)


def _shop(settings: Settings, rows: int, has_variants: bool, rounds: int = _ROUNDS) -> Shop:
    label = f"{rows:,} {'variants' if has_variants else 'rows'}"
    kb, products = gadgets.write(rows, settings.scratch / label, has_variants)
    advisor = pickwise.load(kb)
    shoppers = [Shopper(advisor, products, seed) for seed in range(rounds)]
    plain = [shoppers[0].plain() for _ in range(300)]
    return Shop(label, kb, products[0], plain, [list(each.requests()) for each in shoppers])


def _slowest(times: dict[str, list[float]]) -> list[tuple[str, list[float]]]:
    return sorted(times.items(), key=lambda each: max(each[1]), reverse=True)


def _in_turns(shop: Shop, report: Report, target: float | None) -> Iterator[Figure]:
    yield Figure(f"{shop.label}, a plain turn", report.plain, "ms", note=f"warming takes {report.warming:,.0f} ms")
    middle = statistics.median(map(max, report.times.values()))
    yield Figure(f"{shop.label}, the median of {len(report.times)} kinds", middle / report.plain, "turns")
    for name, times in _slowest(report.times)[:_LISTED]:
        yield Figure(
            f"{shop.label}, Python", max(times) / report.plain, "turns", at_most=target, note=_note(name, times)
        )


def _over_http(shop: Shop, names: set[str]) -> Iterator[Figure]:
    """Here a plain turn is two requests."""
    times: dict[str, list[float]] = {}
    with (
        servers.started("pickwise", "serve", str(shop.kb), "--port", "0") as server,
        closing(http.client.HTTPConnection(urlsplit(server.url).netloc)) as connection,
    ):
        post = partial(_post, connection)
        for name, call, arguments in (request for each in shop.rounds for request in each):
            if name in names and call != "call_tool":
                times.setdefault(name, []).append(post(_ROUTES.get(call, call), arguments))
        turns = [post("recommend", each) + post("counts", {"answers": each["answers"]}) for each in shop.plain]
    yield Figure(f"{shop.label}, a plain turn over HTTP", plain := statistics.median(turns), "ms")
    for name, each in _slowest(times)[:_LISTED]:
        yield Figure(f"{shop.label}, HTTP", max(each) / plain, "turns", note=_note(name, each))


def _post(connection: http.client.HTTPConnection, route: str, arguments: dict[str, Any]) -> float:
    def exchange() -> tuple[int, bytes]:
        connection.request("POST", f"/v1/{route}", json.dumps(arguments), {"Content-Type": "application/json"})
        response = connection.getresponse()
        return response.status, response.read()

    (status, body), elapsed = timed(exchange)
    assert status == 200, body
    return elapsed


def _commands(shop: Shop) -> Iterator[Figure]:
    """Each is a whole process, which loads the catalog and is not warmed."""
    for name, command, options, typed in (
        ("recommend", "recommend", [], ""),
        (f"varied {MAX_TOP}", "recommend", ["--top", str(MAX_TOP), "--variety"], ""),
        ("chat with a name", "chat", [], f"results\nwhy not {gadgets.short_name(shop.product)}?\n"),
        ("chat with a critique", "chat", [], "results\ncheaper\n"),
    ):
        arguments = [sys.executable, "-m", "pickwise", command, shop.kb, *options]
        done, elapsed = timed(partial(subprocess.run, arguments, input=typed, capture_output=True, text=True))
        assert done.returncode == 0, done.stdout + done.stderr
        yield Figure(f"{shop.label}, command line", elapsed, "ms", note=name)


def _note(name: str, times: list[float]) -> str:
    return f"{name}: {', '.join(f'{each:.0f}' for each in times)} ms"
