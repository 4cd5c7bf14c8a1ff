"""How long /healthz waits while a server of a million named products is busy, and that server's memory. Needs Linux."""

import http.client
import json
import random
import re
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from benchmarks.support import workload
from benchmarks.support.harness import Figure, Settings, Skipped, timed
from benchmarks.support.servers import Server, started

RELOADS = 3
PAUSE = 0.002  # seconds between two health checks
SETTLING = 3.0  # seconds after a reload, in which the server frees the old version
LONGEST_WAIT = 50  # ms
_HEADERS = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}


def run(settings: Settings) -> Iterator[Figure]:
    if sys.platform != "linux":
        raise Skipped("needs Linux's /proc.")
    kb, names = write_catalog(workload.sizes(settings)[-1], settings.scratch)
    with started("pickwise", "serve", str(kb), "--port", "0") as server:
        yield Figure("one worker, at the start", server.megabytes(), "MB", at_most=500)
        yield _wait_during("idle", server, partial(time.sleep, 1))
        for name, (route, body) in _slow_requests(server, names).items():
            yield _wait_during(name, server, partial(_send, server, route, body))
        yield Figure("one worker, after those requests", server.megabytes(), "MB", at_most=500)
        yield _wait_during(f"{RELOADS} reloads", server, partial(_reload, server, kb))
        note = f"{server.megabytes(peak=True):.0f} MB at the peak, with two versions"
        yield Figure("one worker, after the reloads", server.megabytes(), "MB", at_most=500, note=note)
    with started("pickwise", "serve", str(kb), "--port", "0", "--workers", "2") as parent:
        _send(parent, "/healthz")  # an edit from before the workers have started would be none to them
        _reload(parent, kb, workers=2)
        yield Figure("two workers, the parent at its peak", parent.megabytes(peak=True), "MB", at_most=150)
        largest = max(worker.megabytes() for worker in parent.workers())
        yield Figure("two workers, the larger after the reloads", largest, "MB", at_most=500)


def write_catalog(rows: int, folder: Path) -> tuple[Path, list[str]]:
    """Return the knowledge base, with a history, and the names: some sixty characters each, and no two alike."""
    chance, words = random.Random(0), workload.made_up_names(5_000)
    names = [f"{' '.join(chance.choices(words, k=6)).title()} M{row:07}" for row in range(rows)]
    kb = workload.write(workload.diamonds(rows).assign(title=names), folder)
    text = re.sub(r"(?m)^  name: .*", '  name: "{product.title}"', kb.read_text(encoding="utf-8"))
    text = text.replace("  attributes:\n", "  attributes:\n    title: {type: text}\n")
    kb.write_text(text + "history: {store: history.db}\n", encoding="utf-8")
    return kb, names


def _slow_requests(server: Server, names: list[str]) -> dict[str, tuple[str, Any]]:
    """Each pays for whatever the server has not built beforehand. Quick requests to the same routes come first."""
    for _ in range(20):
        _send(server, "/v1/recommend", {"answers": {"budget": 4000}})
        _send(server, "/v1/chat", {"message": "under 4000"})
    state = json.loads(_send(server, "/v1/chat", {"message": {"action": "results"}}))["state"]
    rows = random.Random(0).sample(range(len(names)), 11)
    ten = [names[row] for row in rows[1:]]
    messages = {
        "a typed name": f"tell me about {names[rows[0]]}",
        "comparing ten names": f"compare {' and '.join(ten)}",
        "a long message": " or ".join(ten * 3)[:2000],
        "a critique": "cheaper",
    }
    return {name: ("/v1/chat", {"state": state, "message": message}) for name, message in messages.items()} | {
        "similar": ("/v1/similar", {"product": str(rows[0])}),
        "nothing fits": ("/v1/recommend", {"answers": {"budget": 400, "size": 3, "cut": "Ideal"}}),
        "a varied list of 1,000": ("/v1/recommend", {"top": 1000, "variety": True}),
        "a new language": ("/v1/view", {"language": "zh", "message": "预算 4000"}),
        "the first /mcp": ("/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}),
        "the first /openapi.json": ("/openapi.json", None),
    }


def _reload(server: Server, kb: Path, workers: int = 1) -> None:
    for count in range(1, RELOADS + 1):
        kb.touch()
        deadline = time.monotonic() + 120
        while f'outcome="taken"}} {count * workers}.0'.encode() not in (metrics := _send(server, "/metrics")):
            assert b'outcome="refused"' not in metrics and time.monotonic() < deadline, "the edit was not taken up"
            time.sleep(0.2)
    time.sleep(SETTLING)


def _wait_during(name: str, server: Server, work: Callable[[], object]) -> Figure:
    """Ask for /healthz again and again until another client's work is done, and give the longest wait."""
    waits: list[float] = []
    with closing(_connect(server)) as connection, ThreadPoolExecutor(1) as other_client:
        _exchange(connection, "/healthz")
        working = other_client.submit(timed, work)
        while not (waits and working.done()):
            waits.append(timed(_exchange, connection, "/healthz")[1])
            time.sleep(PAUSE)
    note = f"the longest of {len(waits):,} in {working.result()[1]:,.0f} ms"
    return Figure(f"/healthz, {name}", max(waits), "ms", at_most=LONGEST_WAIT, note=note)


def _connect(server: Server) -> http.client.HTTPConnection:
    return http.client.HTTPConnection(urlsplit(server.url).netloc)


def _send(server: Server, route: str, body: Any = None) -> bytes:
    with closing(_connect(server)) as connection:
        return _exchange(connection, route, body)


def _exchange(connection: http.client.HTTPConnection, route: str, body: Any = None) -> bytes:
    if body is None:
        connection.request("GET", route)
    else:
        connection.request("POST", route, json.dumps(body).encode(), _HEADERS)
    response = connection.getresponse()
    content = response.read()
    assert response.status == 200, content
    return content
