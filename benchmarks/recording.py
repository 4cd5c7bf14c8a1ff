"""What it costs to store conversations: two turns with `history` on, beside the same with it off."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any

import pickwise
from benchmarks.support import workload
from benchmarks.support.harness import Figure, Settings, interleaved, listed


def run(settings: Settings) -> Iterator[Figure]:
    table = workload.diamonds(53_940)
    plain = workload.write(table, settings.scratch)
    recording = plain.with_name("recording.yaml")
    recording.write_text(plain.read_text("utf-8") + "history: {}\n", "utf-8")
    on = pickwise.load(recording)
    contenders = {"on": partial(_talk, on), "off": partial(_talk, pickwise.load(plain))}
    requests = list(workload.requests(table, 200 if settings.quick else 1000))

    def measure(name: str) -> Figure:
        medians = interleaved(contenders, requests, _verify, run_length=100)
        return Figure(name, medians["on"] / medians["off"], "x", note=listed(medians))

    yield measure("history on")
    on.memory.flush()
    logging.getLogger("pickwise").setLevel(logging.ERROR)
    with closing(sqlite3.connect(plain.with_name("history.db"), isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        locked = measure("history on, the store locked")
    yield locked
    on.memory.flush()
    assert len(on.memory.store.conversations()) == 2 * len(requests)


def _talk(advisor: pickwise.Advisor, request: workload.Request) -> Any:
    return advisor.reply(advisor.start(request.answers, "u1").state, {"action": "results"}, "u1").result


def _verify(_: workload.Request, results: dict[str, Any]) -> None:
    assert results["on"].products == results["off"].products
