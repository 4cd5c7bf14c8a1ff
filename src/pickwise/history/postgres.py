"""Connections to PostgreSQL that notice a frozen server, and keep no session state, so that a pooler may share them."""

import time
from collections.abc import Generator
from typing import Any

import psycopg
from sqlalchemy import URL, Engine, create_engine, event

_SLACK = 2.0  # seconds that a sound server may take beyond any wait for a lock
_LONGEST_GREETING = 3.0  # seconds for a server to accept a connection or to answer a ping


class Silence(TimeoutError):
    """The server stopped answering. As this is no driver error, the pool does not go on to connect anew."""


class WatchedConnection(psycopg.Connection[Any]):
    """The system of a frozen server still acknowledges packets, so none of libpq's own timeouts would fire."""

    max_silence = _LONGEST_GREETING

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().wait(self._watched(gen), *args, **kwargs)
        except Silence:
            self.close()
            raise

    def _watched(self, operation: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """Relay an operation. psycopg resumes it ten times a second, with a false value if the socket is idle."""
        try:
            wanted, heard = next(operation), time.monotonic()
            while True:
                if ready := (yield wanted):
                    heard = time.monotonic()
                elif time.monotonic() - heard > self.max_silence:
                    raise Silence(f"the server has not answered for {self.max_silence:g} s")
                wanted = operation.send(ready)
        except StopIteration as finished:
            return finished.value


def engine_for(url: URL, patience: float) -> Engine:
    greeting = min(patience + _SLACK, _LONGEST_GREETING)
    settings: dict[str, Any] = {"user": url.username, "password": url.password, "dbname": url.database}
    if "," in url.query.get("host", ""):
        settings["target_session_attrs"] = "read-write"  # a standby could store nothing
    settings |= {**url.query, "connect_timeout": int(greeting), "client_encoding": "UTF8"}
    settings["prepare_threshold"] = None  # a prepared statement belongs to a session
    engine = create_engine(
        "postgresql+psycopg://",
        isolation_level="READ COMMITTED",  # what is read after a lock must include what its last holder wrote
        pool_pre_ping=True,
        pool_timeout=patience,
    )

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, _args: object, adapters: dict[str, Any]) -> WatchedConnection:
        connection = WatchedConnection.connect(**adapters, **settings)
        connection.max_silence = greeting
        return connection

    @event.listens_for(engine, "checkin")
    def restore(connection: WatchedConnection | None, _record: object) -> None:
        if connection is not None:
            connection.max_silence = greeting

    return engine


def limit_waits(connection: Any, patience: float, *, work: float) -> None:
    """Bound the waits of one transaction: `patience` seconds for a lock, and `work` more for any statement."""
    connection.connection.driver_connection.max_silence = patience + _SLACK + work
    connection.exec_driver_sql(f"SET LOCAL lock_timeout = {int(patience * 1000)}")
