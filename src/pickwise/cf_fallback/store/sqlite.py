"""Connections to a SQLite file, and the care of its write-ahead log."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event

_CACHE, _BULK_CACHE = 4096, 131_072  # KB of pages. In time, each connection of a server fills its own
_SETTINGS = f"""
PRAGMA synchronous=FULL;
PRAGMA secure_delete=ON;
PRAGMA cache_size=-{_CACHE};
PRAGMA wal_autocheckpoint=128;  -- pages, so that rewriting a few rows cannot grow the log past half a megabyte
"""


def engine_for(url: URL, timeout: float) -> Engine:
    engine = create_engine(url, connect_args={"timeout": timeout, "isolation_level": None}, max_overflow=-1)
    event.listen(engine, "connect", lambda made, _: made.executescript(_SETTINGS))
    return engine


@contextmanager
def large_cache(connection: Connection) -> Iterator[None]:
    """Keep the indexes' pages at hand during a large import."""
    connection.exec_driver_sql(f"PRAGMA cache_size=-{_BULK_CACHE}")
    try:
        yield
    finally:
        connection.exec_driver_sql(f"PRAGMA cache_size=-{_CACHE}")


def fetch(engine: Engine, query: str, parameters: dict[str, Any]) -> Sequence[Any]:
    with closing(engine.raw_connection()) as connection:
        cursor = connection.cursor()
        cursor.execute(query, tuple(parameters.values()))
        return cursor.fetchall()


def identify_file(path: str) -> int | None:
    try:
        return os.stat(path).st_ino
    except OSError:
        return None


def use_write_ahead_log(connection: Connection, timeout: float) -> None:
    """Switch to the log, under which readers and the writer never wait for each other. A restored copy lacks it."""
    deadline = time.monotonic() + timeout
    while True:  # SQLite does not always wait for the lock that this change needs
        try:
            connection.connection.cursor().execute("PRAGMA journal_mode=WAL").fetchall()
            return
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def empty_log(connection: Connection) -> None:
    """Cut the log, which holds earlier versions of pages, to nothing."""
    if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
        raise sqlite3.OperationalError("another program is reading it")
