"""Requests a second of /v1/chat on diamonds, as a share of an empty FastAPI route's. Needs wrk and Linux."""

import json
import random
import re
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pickwise
from benchmarks.support.harness import Figure, Settings, Skipped
from benchmarks.support.workload import DIAMONDS
from pickwise.examples import EXAMPLES

CONNECTIONS, SECONDS = 32, 2
BODIES = 8_000  # for each round: more than a round sends, so that no request comes twice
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


class Server(NamedTuple):
    url: str
    pid: int

    def megabytes(self) -> float:
        return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[0]) / 1024


class Load(NamedTuple):
    rate: float
    errors: int


def run(settings: Settings) -> Iterator[Figure]:
    if not shutil.which("wrk") or sys.platform != "linux":
        raise Skipped("needs Linux and the program wrk.")
    folder, turns = settings.scratch, shoppers_turns(pickwise.load("diamonds"), random.Random(0))
    shutil.copy(DIAMONDS, folder)
    (remembering := folder / "kb.yaml").write_text(EXAMPLES["diamonds"].read_text() + "history: {store: history.db}\n")
    (script := folder / "post.lua").write_text(SCRIPT)
    bodies = folder / "bodies"
    with ExitStack() as stack:
        empty = stack.enter_context(_server("benchmarks.support.empty_server"))
        servers = {
            name: stack.enter_context(_server("pickwise", "serve", kb, "--port", "0"))
            for name, kb in (("history off", "diamonds"), ("history on", str(remembering)))
        }
        targets = {kind: [f"{empty.url}{kind}"] for kind in ("async", "def")}
        targets |= {name: ["-s", script, f"{each.url}v1/chat", "--", bodies] for name, each in servers.items()}
        rounds, sizes = [], []
        for _ in range(4 if settings.quick else 10):
            bodies.write_text("\n".join(map(json.dumps, islice(turns, BODIES))))
            rounds.append({name: _load(arguments) for name, arguments in targets.items()})
            sizes.append({name: each.megabytes() for name, each in servers.items()})
    rates = {name: statistics.median(each[name].rate for each in rounds[1:]) for name in targets}
    for name in servers:
        for kind, label in (("async", "async def"), ("def", "def")):
            share = statistics.median(each[name].rate / each[kind].rate for each in rounds[1:])
            note = f"{rates[name]:,.0f} against {rates[kind]:,.0f} a second"
            yield Figure(f"{name}, share of an empty {label}", share, at_least=1 / 3, note=note)
        yield Figure(f"{name}, errors", sum(each[name].errors for each in rounds), at_most=0)
        grown = sizes[-1][name] - sizes[len(sizes) // 2 - 1][name]
        note = " ".join(f"{each[name]:.0f}" for each in sizes) + " MB"
        yield Figure(f"{name}, growth in the second half", grown, "MB", at_most=5, note=note)


def shoppers_turns(advisor: pickwise.Advisor, chance: random.Random) -> Iterator[dict[str, Any]]:
    """Whole conversations: the start, each question, the results, and one request about them."""
    while True:
        yield {}
        turn = advisor.start()
        while turn.question and not turn.result:
            yield {"state": turn.state, "message": (message := _answer(turn.question, chance))}
            turn = advisor.reply(turn.state, message)
        if turn.result and turn.result.products:
            best = turn.result.products[0].id
            last = ["cheaper", {"action": "more"}, *({"action": name, "product": best} for name in ("why", "choose"))]
            yield {"state": turn.state, "message": chance.choice(last)}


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


@contextmanager
def _server(*module_and_arguments: str) -> Iterator[Server]:
    with subprocess.Popen([sys.executable, "-m", *module_and_arguments], stderr=subprocess.PIPE, text=True) as process:
        try:
            yield Server(process.stderr.readline().removeprefix("Serving at ").strip(), process.pid)
        finally:
            process.terminate()
            _, complaints = process.communicate()
        assert not complaints, complaints  # a failing store would make history look cheap


def _load(arguments: list[Any]) -> Load:
    report = subprocess.check_output(["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{SECONDS}s", *arguments], text=True)
    faults = " ".join(re.findall(r"(?:Socket errors|3xx responses):(.*)", report))
    return Load(float(re.findall(r"Requests/sec:\s*(\S+)", report)[0]), sum(map(int, re.findall(r"\d+", faults))))
