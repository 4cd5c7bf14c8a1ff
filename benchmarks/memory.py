"""The memory of a process that serves a million rows of ten attributes."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.support import workload
from benchmarks.support.harness import Figure, Settings, Skipped

# A process of its own, which holds nothing of the benchmark's.
_SERVE = """
import json, sys, pickwise
advisor = pickwise.load(sys.argv[1])
for answers, weights in json.load(sys.stdin):
    assert advisor.recommend(answers, weights=weights).products and advisor.counts(answers)
print(open("/proc/self/status").read())
"""


def run(settings: Settings) -> Iterator[Figure]:
    if not Path("/proc/self/status").exists():
        raise Skipped("needs Linux's /proc.")
    rows, turns = workload.sizes(settings)[-1], 100 if settings.quick else 1_000
    table = workload.diamonds(rows)
    command = [sys.executable, "-c", _SERVE, str(workload.write(table, settings.scratch))]
    requests = json.dumps(list(workload.requests(table, turns)))
    report = subprocess.run(command, input=requests, stdout=subprocess.PIPE, text=True, check=True).stdout
    status = dict(line.split(":", 1) for line in report.splitlines() if line)
    for name, key in ((f"resident after {turns:,} turns", "VmRSS"), ("peak, loading included", "VmHWM")):
        yield Figure(f"{rows:,} rows, {name}", int(status[key].split()[0]) * 1024 / 1e6, "MB", at_most=500)
