"""The store's version, and bringing an older store up to it."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from sqlalchemy import Connection, column, inspect, select, table

from pickwise.errors import StoreError

VERSION_TABLE = "pickwise_version"
_ALEMBIC = threading.Lock()  # it keeps its context in a global


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table(VERSION_TABLE):
        return None
    return connection.scalar(select(column("version_num")).select_from(table(VERSION_TABLE)))


def migrate(transaction: Callable[[], AbstractContextManager[Connection]]) -> None:
    """Upgrade the store. The transaction holds other processes off, so it begins only after the slow import."""
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    try:
        with transaction() as connection, _ALEMBIC:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except CommandError:
        raise StoreError("The history store was written by a later pickwise. Upgrade pickwise to open it.") from None
