"""Where the store is. No message here repeats the address, which may hold a password."""

import os
import re
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from pickwise.errors import AuthorError

_MEANT_FOR_A_SERVER = re.compile(r"://|^postgres(ql)?:|\b(password|host|dbname)\s*=", re.IGNORECASE)


def address(written: str, folder: Path) -> URL:
    """From `history.store`."""
    text = re.sub(r"\$\{(\w+)\}", _variable, written).strip()
    if text.startswith("sqlite:///") or not _MEANT_FOR_A_SERVER.search(text):
        path = folder / os.path.expanduser(text.removeprefix("sqlite:///"))
        return URL.create("sqlite", database=str(path.absolute()))
    if text.count("@") > 1:  # the rest of the password would pass for the host, and be shown
        raise AuthorError("history.store holds more than one @. Within a user name or a password, write it as %40.")
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise AuthorError("history.store is a file's path, or a URL such as postgresql://user:password@host/database.")
    return url.set(drivername="postgresql+psycopg")


def _variable(found: re.Match[str]) -> str:
    if not os.environ.get(found[1]):
        raise AuthorError(f"history.store names the environment variable {found[1]}, which is not set. Set it.")
    return os.environ[found[1]]
