"""Times requests in a process of their own, which holds nothing of the benchmark's and in which each kind has a first.

It reads a `Job` as JSON, and prints a `Report`.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.support.servers import megabytes_in
from pickwise import Advisor, InputError, load
from pickwise.interfaces.server.tuning import tune_process


class Job(NamedTuple):
    kb: str
    is_warmed: bool
    plain: list[dict[str, Any]]  # the arguments of plain turns
    requests: list[tuple[str, str, dict[str, Any]]]


class Report(NamedTuple):
    warming: float  # all times are milliseconds
    plain: float
    times: dict[str, list[float]]  # by request, the first one first
    megabytes: dict[str, float]  # empty without Linux's /proc


def replayed(job: Job) -> Report:
    command = [sys.executable, "-m", __name__]
    return Report(*json.loads(subprocess.check_output(command, input=json.dumps(job), text=True)))


def _replay(job: Job) -> Report:
    if job.is_warmed:
        tune_process(Path(job.kb))  # as a server does before it loads
    advisor = load(job.kb)
    megabytes = _memory("after loading", "VmRSS") | _memory("peak while loading", "VmHWM")
    warming = _cost(advisor.warm) if job.is_warmed else 0
    times: dict[str, list[float]] = {}
    for name, call, arguments in job.requests:
        times.setdefault(name, []).append(_cost(partial(_send, advisor, call, arguments)))
    megabytes |= _memory("after all requests", "VmRSS")
    plain = statistics.median(_cost(partial(_turn, advisor, **arguments)) for arguments in job.plain)
    return Report(warming, plain, times, megabytes)


def _cost(work: Callable[[], object]) -> float:
    """Processor time, since a first request cannot be repeated until the machine is quiet."""
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def _send(advisor: Advisor, call: str, arguments: dict[str, Any]) -> None:
    with suppress(InputError):  # a refusal is a reply too
        getattr(advisor, call)(**arguments)


def _turn(advisor: Advisor, answers: dict[str, Any], weights: dict[str, float]) -> None:
    assert advisor.recommend(answers, weights=weights).products and advisor.counts(answers)


def _memory(name: str, key: str) -> dict[str, float]:
    if not (status := Path("/proc/self/status")).exists():
        return {}
    return {name: megabytes_in(status.read_text(), key)[0]}


if __name__ == "__main__":
    json.dump(_replay(Job(*json.load(sys.stdin))), sys.stdout)
