"""Transactions and errors that look the same on SQLite and on PostgreSQL."""

import json
import os
import sqlite3
import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from enum import IntEnum
from typing import Any

from sqlalchemy import URL, Compiled, Connection, Engine, Table
from sqlalchemy.dialects.postgresql import insert as postgresql_insert
from sqlalchemy.dialects.sqlite import insert as sqlite_insert
from sqlalchemy.exc import SQLAlchemyError

from pickwise.cf_fallback.store import sqlite
from pickwise.cf_fallback.store.address import name_of
from pickwise.cf_fallback.store.forking import forks
from pickwise.cf_fallback.store.schema import migrate, revision_of
from pickwise.cf_fallback.store.tables import REVISION
from pickwise.errors import StoreError, missing_extra

LONG_TIMEOUT = 30.0  # seconds that work outside a request waits for a lock
_BULK_WORK = 600.0  # seconds that one statement over a whole table may take
_USE_UTF8 = "Use a database that was made with CREATE DATABASE ... ENCODING 'UTF8' TEMPLATE template0."


class Lock(IntEnum):
    """PostgreSQL's advisory locks, which are taken in this order. Other programs are unlikely to use the numbers."""

    BULK = 0x7069636B
    ERASURE = 0x7069636C
    CLIENTS = 0x7069636D


class UnstorableValue(StoreError):
    """The store works but refuses a value, so trying again is of no use."""


class Database:
    def __init__(self, url: URL, timeout: float, *, may_migrate: bool = True) -> None:
        """`timeout` is how many seconds to wait for a lock."""
        self.is_sqlite, self.name = url.get_backend_name() == "sqlite", name_of(url)
        self._timeout, self._may_migrate = timeout, may_migrate
        self._is_prepared = self._has_wal = False
        self._backend: Any = sqlite if self.is_sqlite else _postgres()
        self.engine: Engine = self._backend.engine_for(url, timeout)
        self._file: int | None = None
        weakref.finalize(self, self.engine.dispose)
        forks.before(self, Database.disconnect)

    def disconnect(self) -> None:
        """Close all connections. The next use connects anew, and checks the schema again."""
        self._is_prepared = self._has_wal = False
        self.engine.dispose()

    def insert(self, table: Table) -> Any:
        return (sqlite_insert if self.is_sqlite else postgresql_insert)(table)

    def insert_new(self, connection: Connection, table: Table, columns: Sequence[str], rows: Sequence[Any]) -> int:
        """Insert tuples straight through the driver, except those whose key is taken. Return how many were new."""
        names = ", ".join(f'"{name}"' for name in columns)
        parameters: Any = list(rows)
        if self.is_sqlite:
            source = f"VALUES ({', '.join('?' for _ in columns)})"
        else:  # without prepared statements, one statement for each row would be planned anew each time
            cells = (
                f"(cells->>{at})::{table.c[name].type.compile(self.engine.dialect)}" for at, name in enumerate(columns)
            )
            source = f"SELECT {', '.join(cells)} FROM jsonb_array_elements(%s::jsonb) AS cells"
            parameters = (json.dumps(rows, ensure_ascii=False, default=float),)
        statement = f"INSERT INTO {table.name} ({names}) {source} ON CONFLICT DO NOTHING"
        return connection.exec_driver_sql(statement, parameters).rowcount

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        self._prepare()
        with self._connected() as connection:
            yield connection

    @contextmanager
    def writing(self, *, bulk: bool = False) -> Iterator[Connection]:
        """Run a transaction, which is on the disk when it ends. No two `bulk` transactions overlap."""
        self._prepare()
        with self._transaction(bulk) as connection:
            yield connection

    def fetch(self, query: Compiled, **parameters: Any) -> Sequence[Any]:
        """Run a query that a request waits for: straight on the driver, and outside a transaction."""
        if not self._is_prepared:
            self._prepare()
        with self._guarded():
            rows: Sequence[Any] = self._backend.fetch(self.engine, query.string, parameters)
            return rows

    def lock(self, connection: Connection, lock: Lock, *, shared: bool = False) -> None:
        """Hold a lock until the transaction ends. SQLite needs none, as it has one writer at a time."""
        if not self.is_sqlite:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock{'_shared' * shared}({lock.value})")

    def now(self, connection: Connection) -> float:
        """Return the time by a clock that all users of the store share."""
        if self.is_sqlite:
            return time.time()
        return float(connection.exec_driver_sql("SELECT extract(epoch FROM clock_timestamp())").scalar_one())

    def has_tables(self) -> bool:
        """Return whether the store exists, without making any table or file."""
        if self.is_sqlite and not os.path.exists(self.name):
            return False
        with self._connected() as connection:
            return revision_of(connection) is not None

    def wipe_traces(self, *, rewrite: bool = True) -> None:
        """Remove what was deleted from SQLite's log and, with `rewrite`, from the unused parts of its pages."""
        if not self.is_sqlite:
            return
        with self.reading() as connection:
            try:
                if rewrite:
                    connection.exec_driver_sql("VACUUM")
            finally:  # on a full disk, this also gives back the room that the attempt took
                sqlite.empty_log(connection)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """Hold forks off, and turn the drivers' errors into StoreError."""
        driver = self.engine.dialect.loaded_dbapi
        try:
            with forks.held_off():
                yield
        except (SQLAlchemyError, driver.Error, json.JSONDecodeError, TimeoutError, UnicodeError) as error:
            original = getattr(error, "orig", error)
            cause = str(original).strip().partition("\n")[0].rstrip(".")
            if isinstance(original, driver.DataError | driver.IntegrityError | UnicodeError | TypeError):
                advice = _USE_UTF8 if "has no equivalent" in cause else "Give another value."
                raise UnstorableValue(f"The history store {self.name} cannot hold a value: {cause}. {advice}") from None
            self.disconnect()  # the repair may be another file or server in this one's place
            is_full = any(words in cause for words in ("is full", "disk I/O", "No space"))
            advice = "Check that the disk has room, and try again." if is_full else "Check history.store, or try again."
            raise StoreError(f"The history store {self.name} cannot be used: {cause}. {advice}") from None

    @contextmanager
    def _connected(self, *, bulk: bool = False) -> Iterator[Connection]:
        work = _BULK_WORK if bulk or self._timeout >= LONG_TIMEOUT else 0.0
        with self._guarded(), self._connect(work) as connection:
            try:
                yield connection
            except TimeoutError:  # a rollback would fail too, and hide the cause
                connection.invalidate()
                raise

    def _connect(self, work: float) -> Any:
        return self.engine.connect() if self.is_sqlite else self._backend.begin(self.engine, self._timeout, work=work)

    @contextmanager
    def _transaction(self, bulk: bool) -> Iterator[Connection]:
        with self._connected(bulk=bulk) as connection:
            if self.is_sqlite:
                self._ensure_wal(connection)
                connection.exec_driver_sql("BEGIN IMMEDIATE")  # taking the lock later would fail without waiting
            if bulk:
                self.lock(connection, Lock.BULK)
            with sqlite.large_cache(connection) if bulk and self.is_sqlite else nullcontext():
                yield connection
            connection.commit()

    def _prepare(self) -> None:
        """Check the schema once for each connection pool, and migrate it if it is old."""
        # An open connection would go on using a file that has been deleted or replaced.
        if self.is_sqlite and self._file != sqlite.identify_file(self.name):
            self.disconnect()
        if self._is_prepared:
            return
        with self._connected() as connection:
            revision = revision_of(connection)
            if revision != REVISION and not self._may_migrate:
                raise StoreError(
                    f"The history store {self.name} was written by another version of pickwise. "
                    "If that was an earlier one, any other command that reads the store migrates it."
                )
            if revision is None and not self.is_sqlite:
                self._require_utf8(connection)
            if self.is_sqlite and self._may_migrate:
                with suppress(sqlite3.OperationalError):  # reading works without it, and a write tries again
                    self._ensure_wal(connection, timeout=0.0)
        if revision != REVISION:
            migrate(lambda: self._transaction(bulk=True))
        self._is_prepared, self._file = True, sqlite.identify_file(self.name) if self.is_sqlite else None

    def _require_utf8(self, connection: Connection) -> None:
        if (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar()) != "UTF8":
            raise StoreError(f"The history store {self.name} has the encoding {encoding}, not UTF8. {_USE_UTF8}")

    def _ensure_wal(self, connection: Connection, timeout: float | None = None) -> None:
        if not self._has_wal:
            sqlite.use_write_ahead_log(connection, self._timeout if timeout is None else timeout)
            self._has_wal = True


def _postgres() -> Any:
    try:
        from pickwise.cf_fallback.store import postgres
    except ImportError:
        raise missing_extra("A PostgreSQL store", "postgres") from None
    return postgres
