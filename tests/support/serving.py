"""A real `pickwise serve`, on a free port of the loopback address."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

TOKEN = "a-token-for-tests"
AUTHORIZED = {"Authorization": f"Bearer {TOKEN}"}


@dataclass
class Server:
    process: subprocess.Popen
    log_file: Path
    url: str = ""  # without a final slash

    @property
    def log(self):
        return self.log_file.read_text(encoding="utf-8")


def eventually(condition, seconds=60):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


@contextmanager
def running(kb, *options, token=TOKEN):
    with tempfile.TemporaryDirectory() as folder, open(log_file := Path(folder, "log"), "wb") as log:
        command = [sys.executable, "-m", "pickwise", "serve", str(kb), "--port", "0", *map(str, options)]
        environment = {**os.environ, "PICKWISE_TOKEN": token or ""}
        process = subprocess.Popen(command, stdout=log, stderr=log, env=environment, start_new_session=True)
        server = Server(process, log_file)
        try:
            eventually(lambda: process.poll() is not None or "Serving at" in server.log)
            assert process.poll() is None, server.log
            server.url = re.search(r"Serving at (\S+)/", server.log)[1]
            yield server
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()


@contextmanager
def serving(kb, *options, token=TOKEN):
    """Yields the server's URL."""
    with running(kb, *options, token=token) as server:
        yield server.url
