"""Connecting, and all that differs between SQLite and PostgreSQL."""

import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from pickwise.errors import AuthorError, StoreError, missing_extra
from pickwise.history.schema import migrate, revision_of
from pickwise.history.tables import REVISION

_MIGRATION_LOCK = 0x7069636B  # any number that other programs are unlikely to use


def address(written: str, folder: Path) -> URL:
    """From `history.store`."""

    def variable(found: re.Match[str]) -> str:
        if not os.environ.get(found[1]):
            raise AuthorError(f"history.store names the environment variable {found[1]}, which is not set. Set it.")
        return os.environ[found[1]]

    text = re.sub(r"\$\{(\w+)\}", variable, written)
    if "://" not in text or text.startswith("sqlite:///"):
        return URL.create(
            "sqlite", database=str((folder / os.path.expanduser(text.removeprefix("sqlite:///"))).absolute())
        )
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise AuthorError("history.store is a file's path, or a URL such as postgresql://user:password@host/database.")
    return url.set(drivername="postgresql+psycopg")


class Database:
    def __init__(self, url: URL, patience: float) -> None:
        """`patience` is how many seconds to wait for a lock or a server."""
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.name = url.database if self.is_sqlite else url.set(drivername="postgresql", query={}).render_as_string()
        self._patience, self._is_current = patience, False
        self.engine = self._sqlite(url) if self.is_sqlite else self._postgresql(url)

    def insert(self, table: Table) -> Any:
        return (sqlite if self.is_sqlite else postgresql).insert(table)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, self.engine.dialect.loaded_dbapi.Error) as error:
            cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
            raise StoreError(
                f"The history store {self.name} cannot be used: {cause}. Check history.store, or try again."
            ) from None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        self.prepare()
        with self.guarded(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All or nothing, and on the disk when it ends."""
        self.prepare()
        with self._transaction() as connection:
            yield connection

    def has_tables(self) -> bool:
        """Without making any, or a file."""
        if self.is_sqlite and not os.path.exists(self.name or ""):
            return False
        with self.guarded(), self.engine.connect() as connection:
            return revision_of(connection) is not None

    def prepare(self) -> None:
        if self._is_current:
            return
        with self.guarded(), self.engine.connect() as connection:
            is_current = revision_of(connection) == REVISION
            if self.is_sqlite and not is_current:
                self._use_write_ahead_log(connection)
        if not is_current:
            with self._transaction() as connection:
                if not self.is_sqlite:
                    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
                migrate(connection)
        self._is_current = True

    def wipe_traces(self) -> None:
        """SQLite's log still holds what was deleted."""
        if self.is_sqlite:
            with self.reading() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with self.guarded(), self.engine.begin() as connection:
            if self.is_sqlite:  # taking the lock later would fail at once, without waiting
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def _use_write_ahead_log(self, connection: Connection) -> None:
        """Under it readers never wait for writers. SQLite does not wait for the lock that this change needs."""
        deadline = time.monotonic() + self._patience
        while True:
            try:
                connection.connection.cursor().execute("PRAGMA journal_mode=WAL")
                return
            except sqlite3.OperationalError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _sqlite(self, url: URL) -> Engine:
        engine = create_engine(url, connect_args={"timeout": self._patience, "isolation_level": None}, max_overflow=-1)
        event.listen(
            engine, "connect", lambda made, _: made.executescript("PRAGMA synchronous=FULL; PRAGMA secure_delete=ON")
        )
        return engine

    def _postgresql(self, url: URL) -> Engine:
        milliseconds = int(self._patience * 1000)
        limits = {"connect_timeout": max(2, round(self._patience)), "tcp_user_timeout": max(milliseconds, 2000)}
        try:
            engine = create_engine(url, connect_args=limits, pool_pre_ping=True, pool_timeout=self._patience)
        except ImportError:
            raise missing_extra("A PostgreSQL store", "postgres") from None

        def limit_waits(made: Any, _: object) -> None:
            made.execute(f"SET lock_timeout = {milliseconds}")
            made.commit()

        event.listen(engine, "connect", limit_waits)
        return engine
