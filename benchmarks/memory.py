"""The memory of a process that serves a million rows of ten attributes, and reloads them."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.support import workload
from benchmarks.support.harness import Figure, Settings, Skipped
from benchmarks.support.servers import megabytes_in

# A process of its own, which holds nothing of the benchmark's.
_SERVE = """
import json, sys, pickwise
advisor = pickwise.load(sys.argv[1])
for answers, weights in json.load(sys.stdin):
    assert advisor.recommend(answers, weights=weights).products and advisor.counts(answers)
print(open("/proc/self/status").read())
for _ in range(3):
    advisor.reload()
print(open("/proc/self/status").read())
"""


def run(settings: Settings) -> Iterator[Figure]:
    if not Path("/proc/self/status").exists():
        raise Skipped("needs Linux's /proc.")
    rows, turns = workload.sizes(settings)[-1], 100 if settings.quick else 1_000
    table = workload.diamonds(rows)
    requests = json.dumps(list(workload.requests(table, turns)))
    for kind, write in (("", workload.write), (" with long names", workload.write_with_names)):
        command = [sys.executable, "-c", _SERVE, str(write(table, settings.scratch))]
        report = subprocess.run(command, input=requests, stdout=subprocess.PIPE, text=True, check=True).stdout
        (served, reloaded), (peak, peak_of_reloads) = megabytes_in(report, "VmRSS"), megabytes_in(report, "VmHWM")
        name = f"{rows:,} rows{kind}"
        yield Figure(f"{name}, resident after {turns:,} turns", served, "MB", at_most=500)
        yield Figure(f"{name}, peak, loading included", peak, "MB", at_most=500)
        yield Figure(f"{name}, resident after three reloads", reloaded, "MB", at_most=500)
        yield Figure(f"{name}, peak of a reload, with both versions", peak_of_reloads, "MB")
