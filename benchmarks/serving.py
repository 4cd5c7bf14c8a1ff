"""Requests a second of /v1/chat on diamonds, against a FastAPI route that returns stored turns. Needs wrk and Linux."""

import json
import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pickwise
from benchmarks.support.harness import Figure, Settings, Skipped
from benchmarks.support.servers import Server, started
from benchmarks.support.workload import DIAMONDS
from pickwise.examples import EXAMPLES

CONNECTIONS, SECONDS = 32, 2
BODIES = 8_000  # for each round: more than pickwise is sent in one, so that no request comes twice
STORED = 500  # turns that the peer returns in rotation
SCRIPT = """
local requests, sent = {}, 0
function init(arguments)
  for body in io.lines(arguments[1]) do
    -- As from behind a proxy: the history takes only a few conversations a day from one address.
    local shopper = math.floor(#requests / 8)
    local address = string.format("10.%d.%d.%d", os.time() % 256, math.floor(shopper / 256), shopper % 256)
    local headers = {["Content-Type"] = "application/json", ["X-Forwarded-For"] = address}
    requests[#requests + 1] = wrk.format("POST", nil, headers, body)
  end
end
function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
"""


class Load(NamedTuple):
    rate: float
    errors: int
    cpu: float  # the server's milliseconds for one request, in all its threads


def run(settings: Settings) -> Iterator[Figure]:
    if not shutil.which("wrk") or sys.platform != "linux":
        raise Skipped("needs Linux and the program wrk.")
    folder, exchanges = settings.scratch, shoppers_turns(pickwise.load("diamonds"), random.Random(0))
    shutil.copy(DIAMONDS, folder)
    (remembering := folder / "kb.yaml").write_text(EXAMPLES["diamonds"].read_text() + "history: {store: history.db}\n")
    (script := folder / "post.lua").write_text(SCRIPT)
    stored, bodies = folder / "turns", folder / "bodies"
    stored.write_text("\n".join(turn.model_dump_json() for _, turn in islice(exchanges, STORED)), encoding="utf-8")
    with ExitStack() as stack:
        peer = stack.enter_context(started("benchmarks.support.peer_server", str(stored)))
        servers = {
            name: stack.enter_context(started("pickwise", "serve", kb, "--port", "0"))
            for name, kb in (("history off", "diamonds"), ("history on", str(remembering)))
        }
        rounds, sizes, turn_times = [], [], []
        for _ in range(4 if settings.quick else 8):
            before = time.thread_time()
            sent = [body for body, _ in islice(exchanges, BODIES)]
            turn_times.append((time.thread_time() - before) * 1000 / BODIES)
            bodies.write_text("\n".join(map(json.dumps, sent)))
            rounds.append({name: _load(each, script, bodies) for name, each in ({"peer": peer} | servers).items()})
            sizes.append({name: each.megabytes() for name, each in servers.items()})
    usual = {
        name: Load(*map(statistics.median, zip(*(each[name] for each in rounds[1:]), strict=True)))
        for name in rounds[0]
    }
    assert not any(each["peer"].errors for each in rounds)
    turn, peer_cpu = statistics.median(turn_times), usual["peer"].cpu
    note = f"added to the peer's request, it leaves a share of {peer_cpu / (peer_cpu + turn):.2f}"
    yield Figure("the turn alone, in Python", turn, "ms", note=note)
    for name in servers:
        share = statistics.median(each[name].rate / each["peer"].rate for each in rounds[1:])
        note = f"{usual[name].rate:,.0f} against {usual['peer'].rate:,.0f} a second"
        yield Figure(f"{name}, share of the peer's rate", share, at_least=0.5, note=note)
        yield Figure(f"{name}, CPU time a request", usual[name].cpu, "ms", note=f"the peer {peer_cpu:.3f} ms")
        yield Figure(f"{name}, errors", sum(each[name].errors for each in rounds), at_most=0)
        grown = sizes[-1][name] - sizes[len(sizes) // 2 - 1][name]
        note = " ".join(f"{each[name]:.0f}" for each in sizes) + " MB"
        yield Figure(f"{name}, growth in the second half", grown, "MB", at_most=5, note=note)


def shoppers_turns(advisor: pickwise.Advisor, chance: random.Random) -> Iterator[tuple[dict[str, Any], pickwise.Turn]]:
    """Bodies and their turns in whole conversations: the start, each question, the results, and one request more."""

    def after(turn: pickwise.Turn, message: Any) -> tuple[dict[str, Any], pickwise.Turn]:
        return {"state": turn.state, "message": message}, advisor.reply(turn.state, message)

    while True:
        yield {}, (turn := advisor.start())
        while turn.question and not turn.result:
            body, turn = after(turn, _answer(turn.question, chance))
            yield body, turn
        if turn.result and turn.result.products:
            best = turn.result.products[0].id
            last = ["cheaper", {"action": "more"}, *({"action": name, "product": best} for name in ("why", "choose"))]
            yield after(turn, chance.choice(last))


def _answer(question: pickwise.Question, chance: random.Random) -> Any:
    """A third of the answers are typed, and the rest are buttons."""
    if not question.options:
        return {"action": "waive"}
    option = chance.choice(question.options)
    value, words = option.value, option.label
    if question.type == "number":
        value = round(value * chance.uniform(0.8, 1.6), 3 if value < 10 else 0)
        words = f"{value:g}"
    return words if chance.random() < 1 / 3 else {"action": "answer", "question": question.name, "value": value}


def _load(server: Server, script: Path, bodies: Path) -> Load:
    command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{SECONDS}s", "-s", script, f"{server.url}v1/chat", "--", bodies]
    before = server.cpu_seconds()
    report = subprocess.check_output(command, text=True)
    cpu = (server.cpu_seconds() - before) * 1000 / int(re.findall(r"(\d+) requests in", report)[0])
    faults = " ".join(re.findall(r"(?:Socket errors|3xx responses):(.*)", report))
    return Load(float(re.findall(r"Requests/sec:\s*(\S+)", report)[0]), sum(map(int, re.findall(r"\d+", faults))), cpu)
