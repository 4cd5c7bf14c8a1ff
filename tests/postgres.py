"""A throwaway PostgreSQL server, which listens on a private socket only."""

import glob
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

PASSWORD = "s3cret-word"


@pytest.fixture(scope="session")
def postgres_url():
    psycopg = pytest.importorskip("psycopg", reason='PostgreSQL is not tested: the extra "postgres" is not installed')
    initdb = shutil.which("initdb") or max(glob.glob("/usr/lib/postgresql/*/bin/initdb"), default=None)
    if initdb is None or os.name != "posix":
        pytest.skip("PostgreSQL is not tested: its server programs are not installed")
    owner = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory(prefix="pg") as folder:  # a socket's path must be short
        Path(folder, "password").write_text(PASSWORD)
        if owner:
            for path in (folder, f"{folder}/password"):
                shutil.chown(path, owner)
        quietly = {"user": owner, "cwd": folder, "stdout": subprocess.DEVNULL}
        settings = ["-U", "pickwise", "-A", "password", "--pwfile=password", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([initdb, "-D", "data", *settings], check=True, **quietly)
        command = [Path(initdb).resolve().with_name("postgres"), "-D", "data", "-F", "-k", folder, "-h", ""]
        server = subprocess.Popen(command, stderr=subprocess.DEVNULL, **quietly)
        url = f"postgresql://pickwise:{PASSWORD}@/postgres?host={folder}"
        try:
            _wait_for(psycopg, url)
            yield url
        finally:
            server.send_signal(signal.SIGINT)
            server.wait(30)


def _wait_for(psycopg, url):
    deadline = time.monotonic() + 30
    while True:
        try:
            return psycopg.connect(url).close()
        except psycopg.OperationalError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)
