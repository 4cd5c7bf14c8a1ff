"""Connections to PostgreSQL that notice a frozen server, and keep no session state, so that a pooler may share them."""

import selectors
from collections.abc import Generator, Sequence
from typing import Any

import psycopg
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError

_SLACK = 2.0  # seconds that a sound server may take beyond any wait for a lock
_LONGEST_GREETING = 3.0  # seconds for a server to accept a connection, or to answer a transaction's first statement
_Selector: Any = getattr(selectors, "PollSelector", selectors.SelectSelector)  # these need no file of their own


class WatchedConnection(psycopg.Connection[Any]):
    """The system of a frozen server still acknowledges packets, so none of libpq's own timeouts would fire."""

    max_silence = _LONGEST_GREETING

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().wait(self._watched(gen), *args, **kwargs)
        except TimeoutError:
            self.close()
            raise

    def _watched(self, operation: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """Relay an operation, which yields the socket events that it needs, and wait for each under a time limit."""
        try:
            wanted = next(operation)
            while True:
                with _Selector() as selector:
                    selector.register(self.fileno(), wanted)
                    if not selector.select(self.max_silence):
                        raise TimeoutError(f"the server has not answered for {self.max_silence:g} s")
                wanted = operation.send((yield wanted))
        except StopIteration as finished:
            return finished.value


def engine_for(url: URL, timeout: float) -> Engine:
    greeting = min(timeout + _SLACK, _LONGEST_GREETING)
    settings: dict[str, Any] = {"user": url.username, "password": url.password, "dbname": url.database}
    if "," in url.query.get("host", ""):
        settings["target_session_attrs"] = "read-write"  # a standby could store nothing
    settings |= {**url.query, "connect_timeout": int(greeting), "client_encoding": "UTF8"}
    settings["prepare_threshold"] = None  # a prepared statement belongs to a session
    engine = create_engine(
        "postgresql+psycopg://",
        isolation_level="READ COMMITTED",  # what is read after a lock must include what its last holder wrote
        pool_timeout=timeout,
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


def begin(engine: Engine, timeout: float, *, work: float, may_retry: bool = True) -> Connection:
    """Begin a transaction that waits `timeout` seconds for a lock, and `work` more for any statement."""
    connection = engine.connect()
    try:
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = {int(timeout * 1000)}")
    except BaseException as error:
        connection.invalidate()
        connection.close()
        if may_retry and isinstance(error, DBAPIError) and error.connection_invalidated:  # it died in the pool
            return begin(engine, timeout, work=work, may_retry=False)
        raise
    driver: Any = connection.connection.driver_connection
    driver.max_silence = timeout + _SLACK + work
    return connection


def fetch(engine: Engine, query: str, parameters: dict[str, Any], *, may_retry: bool = True) -> Sequence[Any]:
    """Run a query in one round trip."""
    pooled = engine.raw_connection()
    driver: Any = pooled.driver_connection
    try:
        driver.autocommit = True
        return list(driver.execute(query, parameters).fetchall())
    except psycopg.OperationalError:
        if not (may_retry and driver.closed):
            raise
    finally:
        if driver.closed:
            pooled.invalidate()
        else:
            driver.autocommit = False
            pooled.close()
    engine.dispose()  # the connection died in the pool, and so have the others
    return fetch(engine, query, parameters, may_retry=False)
