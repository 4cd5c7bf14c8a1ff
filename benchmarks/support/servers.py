"""A server in a process of its own, and what Linux says that it uses."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


def megabytes_in(status: str, key: str) -> list[float]:
    """Each size under a key, in one or more copies of Linux's status file of a process."""
    return [int(size) * 1024 / 1e6 for size in re.findall(rf"{key}:\s*(\d+)", status)]


class Server(NamedTuple):
    url: str
    pid: int

    def megabytes(self, *, peak: bool = False) -> float:
        return megabytes_in(Path(f"/proc/{self.pid}/status").read_text(), "VmHWM" if peak else "VmRSS")[0]

    def cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def workers(self) -> list["Server"]:
        children = Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split()
        return [
            Server(self.url, int(pid)) for pid in children if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text()
        ]


@contextmanager
def started(*module_and_arguments: str) -> Iterator[Server]:
    with subprocess.Popen([sys.executable, "-m", *module_and_arguments], stderr=subprocess.PIPE, text=True) as process:
        try:
            first = process.stderr.readline()
            assert first.startswith("Serving at "), first
            yield Server(first.removeprefix("Serving at ").strip(), process.pid)
        finally:
            process.terminate()
            _, log = process.communicate()
        complaints = [line for line in log.splitlines() if " INFO Took up " not in line]
        assert not complaints, log  # a failing store would make history look cheap
