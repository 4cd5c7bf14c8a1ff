"""Connecting, and all that differs between SQLite and PostgreSQL."""

import os
import sqlite3
import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from json import JSONDecodeError
from typing import Any

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError

from pickwise.errors import StoreError, missing_extra
from pickwise.history.forking import forks
from pickwise.history.schema import migrate, revision_of
from pickwise.history.tables import REVISION

_ADVISORY_LOCK = 0x7069636B  # any number that other programs are unlikely to use
# The cache is a ceiling, in KB, that only a large import reaches.
_SQLITE_SETTINGS = "PRAGMA synchronous=FULL; PRAGMA secure_delete=ON; PRAGMA cache_size=-131072"


class Database:
    def __init__(self, url: URL, patience: float, *, may_migrate: bool = True) -> None:
        """`patience` is how many seconds to wait for a lock or a server."""
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.name = url.database if self.is_sqlite else url.set(drivername="postgresql", query={}).render_as_string()
        self._patience, self._may_migrate, self._is_current = patience, may_migrate, False
        self.engine = _sqlite(url, patience) if self.is_sqlite else _postgresql(url, patience)
        self._file: int | None = None
        weakref.finalize(self, self.engine.dispose)
        forks.before(self, Database.disconnect)

    def disconnect(self) -> None:
        """The next use connects anew, and looks at the schema again."""
        self._is_current = False
        self.engine.dispose()

    def insert(self, table: Table) -> Any:
        return (sqlite if self.is_sqlite else postgresql).insert(table)

    def insert_new_sql(self, table: Table, columns: Sequence[str]) -> str:
        """For tuples that go straight to the driver."""
        names = ", ".join(f'"{name}"' for name in columns)
        places = ", ".join("?" if self.is_sqlite else "%s" for _ in columns)
        return f"INSERT INTO {table.name} ({names}) VALUES ({places}) ON CONFLICT DO NOTHING"

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            with forks.held_off():
                yield
        except (SQLAlchemyError, self.engine.dialect.loaded_dbapi.Error, JSONDecodeError) as error:
            self.disconnect()  # the mend may be another file or server in this one's place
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
    def writing(self, *, alone: bool = False) -> Iterator[Connection]:
        """All or nothing, and on the disk when it ends. No two transactions that are `alone` overlap."""
        # An open connection would go on writing to a file that has been deleted or replaced.
        if self.is_sqlite and self._file != self._identify_file():
            self.disconnect()
        self.prepare()
        with self._transaction(alone) as connection:
            yield connection

    def _identify_file(self) -> int | None:
        try:
            return os.stat(self.name or "").st_ino
        except OSError:
            return None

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
            if not is_current and not self._may_migrate:
                raise StoreError(f"The history store {self.name} was written by another version of pickwise.")
            if not is_current and self.is_sqlite:
                self._use_write_ahead_log(connection)
        if not is_current:
            migrate(lambda: self._transaction(alone=True))
        self._is_current, self._file = True, self._identify_file()

    def wipe_traces(self) -> None:
        """What was deleted lingers in SQLite's log, and in the unused parts of its pages."""
        if not self.is_sqlite:
            return
        with self.reading() as connection:
            connection.exec_driver_sql("VACUUM")
            is_busy = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
        if is_busy:
            raise StoreError(
                f"The rows are deleted, but a program that is reading {self.name} keeps them in its log. "
                "Run this again when it has finished."
            )

    @contextmanager
    def _transaction(self, alone: bool) -> Iterator[Connection]:
        with self.guarded(), self.engine.begin() as connection:
            if self.is_sqlite:  # taking the lock later would fail at once, without waiting
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif alone:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
            yield connection

    def _use_write_ahead_log(self, connection: Connection) -> None:
        """Under it readers never wait for writers. SQLite does not wait for the lock that this change needs."""
        deadline = time.monotonic() + self._patience
        while True:
            try:
                connection.connection.cursor().execute("PRAGMA journal_mode=WAL")
                return
            except sqlite3.OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)


def _sqlite(url: URL, patience: float) -> Engine:
    engine = create_engine(url, connect_args={"timeout": patience, "isolation_level": None}, max_overflow=-1)
    event.listen(engine, "connect", lambda made, _: made.executescript(_SQLITE_SETTINGS))
    return engine


def _postgresql(url: URL, patience: float) -> Engine:
    milliseconds = int(patience * 1000)
    limits = {"connect_timeout": max(2, round(patience)), "tcp_user_timeout": max(milliseconds, 2000)}
    try:
        engine = create_engine(url, connect_args=limits, pool_pre_ping=True, pool_timeout=patience)
    except ImportError:
        raise missing_extra("A PostgreSQL store", "postgres") from None

    def limit_waits(made: Any, _: object) -> None:
        made.execute(f"SET lock_timeout = {milliseconds}")
        made.commit()

    event.listen(engine, "connect", limit_waits)
    return engine
