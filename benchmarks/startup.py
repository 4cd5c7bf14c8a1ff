"""The wait for the first question of `pickwise chat diamonds`, against pandas reading that table."""

import os
import select
import statistics
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator
from pathlib import Path

import pickwise
from benchmarks.support.harness import Figure, Settings, Skipped, listed
from benchmarks.support.workload import DIAMONDS

_PATIENCE = 60  # seconds


def run(settings: Settings) -> Iterator[Figure]:
    if not hasattr(os, "openpty"):
        raise Skipped("needs a pseudo-terminal.")
    question = pickwise.load("diamonds").start().question
    assert question is not None
    read_table = "import sys, pandas; print(len(pandas.read_csv(sys.argv[1])), 'rows')"
    commands = {
        "pickwise": ([str(Path(sysconfig.get_path("scripts"), "pickwise")), "chat", "diamonds"], question.text),
        "pandas": ([sys.executable, "-c", read_table, str(DIAMONDS)], "53940 rows"),
    }
    # Both run from cached bytecode, as installed packages do.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(settings.scratch)}
    environment |= {"TERM": "xterm", "COLUMNS": "120", "LINES": "40"}
    rounds = [
        {name: _wait_for(text, command, environment) for name, (command, text) in commands.items()}
        for _ in range(4 if settings.quick else 16)
    ]
    # The first round fills the caches of bytecode and files.
    medians = {name: statistics.median(times[name] for times in rounds[1:]) for name in commands}
    yield Figure("first question", medians["pickwise"] / medians["pandas"], "x", at_most=1.5, note=listed(medians))


def _wait_for(text: str, command: list[str], environment: dict[str, str]) -> float:
    """Milliseconds until the command has put the text on its terminal."""
    screen, terminal = os.openpty()
    start = time.perf_counter()
    process = subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal, env=environment)
    shown = b""
    try:
        while text.encode() not in shown:
            if select.select([screen], [], [], 0.1)[0]:
                shown += os.read(screen, 65536)
            elif process.poll() is not None or time.perf_counter() - start > _PATIENCE:
                raise RuntimeError(f"{command[0]} never showed {text!r}, but:\n{shown.decode(errors='replace')}")
        return (time.perf_counter() - start) * 1000
    finally:
        process.kill()
        process.wait()
        os.close(screen)
        os.close(terminal)
