"""An empty store of each kind, the ways in which it can fail, and a shop that uses it."""

import multiprocessing
import os
import signal
import sqlite3
import uuid
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from pickwise.cf_fallback.store.opening import store_of
from support.dialogs import SHOP, act, answer, talk
from support.postgres import folder_of, wait_for


class SQLite:
    def __init__(self, folder):
        self.path = folder / "history.db"
        self.address = str(self.path)

    def sql(self, statement):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as connection:
            return connection.execute(statement).fetchall()

    def is_untouched(self):
        return not list(self.path.parent.glob("history.db*"))

    @contextmanager
    def locked(self):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as connection:
            connection.execute("BEGIN EXCLUSIVE")
            yield

    def read_only(self):
        """By the header's write version, since file permissions do not bind root."""
        return self._in_its_place(lambda content: self.path.write_bytes(content[:18] + b"\x03" + content[19:]))

    def damaged(self):
        return self._in_its_place(lambda content: self.path.write_bytes(content[:100] + b"\xff" * len(content)))

    def down(self):
        return self._in_its_place(lambda _: self.path.mkdir())

    @contextmanager
    def _in_its_place(self, make):
        self.sql("VACUUM INTO '" + str(sound := self.path.with_name("sound.db")) + "'")
        self._remove()
        make(sound.read_bytes())
        yield
        self._remove()
        sound.rename(self.path)

    def _remove(self):
        for path in list(self.path.parent.glob("history.db*")):
            path.rmdir() if path.is_dir() else path.unlink(missing_ok=True)


class PostgreSQL:
    def __init__(self, server, pooler=None, encoding="UTF8"):
        import psycopg

        self._connect, self._server, self._name = psycopg.connect, server, f"test_{uuid.uuid4().hex}"
        self.direct, self.address = (
            each.replace("/postgres?", f"/{self._name}?") for each in (server, pooler or server)
        )
        self.sql(f"CREATE DATABASE {self._name} ENCODING '{encoding}' TEMPLATE template0", server)

    def sql(self, statement, address=None):
        with self._connect(address or self.direct, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def is_untouched(self):
        return not self.sql("SELECT 1 FROM pg_tables WHERE schemaname = 'public'")

    @contextmanager
    def locked(self):
        with self._connect(self.direct) as connection:
            connection.execute("LOCK pickwise_events, pickwise_conversations, pickwise_models, pickwise_audit")
            yield

    def read_only(self):
        return self._altered("SET default_transaction_read_only = on", "RESET ALL")

    def down(self):
        return self._altered("ALLOW_CONNECTIONS false", "ALLOW_CONNECTIONS true")

    @contextmanager
    def damaged(self):
        self.sql("ALTER TABLE pickwise_events RENAME TO lost")
        yield
        self.sql("ALTER TABLE lost RENAME TO pickwise_events")

    @contextmanager
    def frozen(self):
        """Stop the test's own server, and the processes that serve this database, with their connections open."""
        serving = self.sql(f"SELECT pid FROM pg_stat_activity WHERE datname = '{self._name}'", self._server)
        main = int(Path(folder_of(self._server), "data/postmaster.pid").read_text().split()[0])

        def send(sign):
            for pid in (main, *(pid for (pid,) in serving)):
                with suppress(ProcessLookupError):
                    os.kill(pid, sign)

        send(signal.SIGSTOP)
        try:
            yield
        finally:
            send(signal.SIGCONT)

    @contextmanager
    def _altered(self, change, undo):
        self._alter(change)
        yield
        self._alter(undo)
        if self.address != self.direct:  # the pooler refuses clients until its next login
            wait_for(self.address)

    def _alter(self, change):
        """A session keeps the settings that it began with, also in a pooler, so all of them are ended."""
        self.sql(f"ALTER DATABASE {self._name} {change}", self._server)
        sessions = f"FROM pg_stat_activity WHERE datname = '{self._name}'"
        self.sql(f"SELECT pg_terminate_backend(pid, 10000) {sessions}", self._server)


@pytest.fixture(params=["sqlite", "postgresql", "pgbouncer"])
def backend(request, tmp_path):
    if request.param == "sqlite":
        return SQLite(tmp_path)
    pooler = request.getfixturevalue("pgbouncer_url") if request.param == "pgbouncer" else None
    return PostgreSQL(request.getfixturevalue("postgres_url"), pooler)


def only(*backends):
    return pytest.mark.parametrize("backend", backends, indirect=True)


@pytest.fixture
def shop(write, backend):
    """The path of the laptop shop, with its history in the backend."""
    return write(f"{SHOP}history: {{store: '{backend.address}'}}\n")


forking = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def stored(advisor):
    return store_of(advisor.knowledge_base)


def choose(advisor):
    return talk(advisor, answer("usage", "gaming"), act("results"), act("choose", product="c"))


def run_forked(work, count):
    workers = [multiprocessing.get_context("fork").Process(target=work) for _ in range(count)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join(60)
    assert [worker.exitcode for worker in workers] == [0] * count
