"""A throwaway PostgreSQL server on a private socket, and a PgBouncer in front of it on loopback."""

import glob
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

PASSWORD = "s3cret-word"
# Taking the server connections in turn shows at once what a client leaves behind in a session.
# With no pause between logins, a database that is down would cost the server hundreds of processes a second.
POOLER = """\
[databases]
* = host={folder}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = plain
auth_file = {folder}/users
pool_mode = transaction
server_round_robin = 1
server_login_retry = 0.05
server_idle_timeout = 2
max_client_conn = 1000
"""


def folder_of(postgres_url):
    return postgres_url.partition("host=")[2]


@pytest.fixture(scope="session")
def postgres_url():
    pytest.importorskip("psycopg", reason='PostgreSQL is not tested: the extra "postgres" is not installed')
    initdb = shutil.which("initdb") or max(glob.glob("/usr/lib/postgresql/*/bin/initdb"), default=None)
    if initdb is None or os.name != "posix":
        pytest.skip("PostgreSQL is not tested: its server programs are not installed")
    with tempfile.TemporaryDirectory(prefix="pg") as folder:  # a socket's path must be short
        Path(folder, "password").write_text(PASSWORD)
        if owner := _owner():
            for path in (folder, f"{folder}/password"):
                shutil.chown(path, owner)
        settings = ["-U", "pickwise", "-A", "password", "--pwfile=password", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([initdb, "-D", "data", *settings], check=True, user=owner, cwd=folder, stdout=subprocess.DEVNULL)
        command = [
            Path(initdb).resolve().with_name("postgres"),
            "-D",
            "data",
            "-F",
            "-k",
            folder,
            "-h",
            "",
            "-N",
            "300",
        ]
        url = f"postgresql://pickwise:{PASSWORD}@/postgres?host={folder}"
        with _running(command, folder, url, signal.SIGINT):
            yield url


@pytest.fixture(scope="session")
def pgbouncer_url(postgres_url):
    program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
    if program is None:
        pytest.skip("PgBouncer is not tested: it is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        folder, port = folder_of(postgres_url), probe.getsockname()[1]
    for name, text in ("users", f'"pickwise" "{PASSWORD}"\n'), ("pooler.ini", POOLER.format(folder=folder, port=port)):
        Path(folder, name).write_text(text)
        Path(folder, name).chmod(0o644)
    url = f"postgresql://pickwise:{PASSWORD}@127.0.0.1:{port}/postgres?sslmode=disable"
    with _running([program, "pooler.ini"], folder, url, signal.SIGKILL):
        yield url


def _owner():
    """Both programs refuse to run as root."""
    return "nobody" if os.geteuid() == 0 else None


@contextmanager
def _running(command, folder, url, stop):
    process = subprocess.Popen(command, user=_owner(), cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        wait_for(url)
        yield
    finally:
        process.send_signal(stop)
        process.wait(30)


def wait_for(url):
    import psycopg

    deadline = time.monotonic() + 30
    while True:
        try:
            with psycopg.connect(url, autocommit=True) as connection:
                connection.execute("SELECT 1")  # a pooler may admit a client before it has a server for it
            return
        except psycopg.OperationalError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)
