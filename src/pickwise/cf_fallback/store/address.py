"""Where the store is. No message here repeats the address, which may hold a password."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from pickwise.errors import AuthorError

_MEANT_FOR_A_SERVER = re.compile(r"://|^postgres(ql)?:|\b(password|host|dbname)\s*=", re.IGNORECASE)
_AROUND_HOSTS = re.compile(r"(postgres(?:ql)?(?:\+\w+)?://(?:[^/@:]*(?::[^@]*)?@)?)([^/?]*)(.*)")
_HOST_AND_PORT = re.compile(r"(?:\[([^\]]+)\]|([^:]*))(?::(\d*))?")
_FORM = "history.store is a file's path, or a URL such as postgresql://user:password@host:5432/database."


def address(written: str, folder: Path) -> URL:
    """Read `history.store`. A PostgreSQL URL gets its hosts and ports as query parameters, in libpq's form."""
    text = re.sub(r"\$\{(\w+)\}", _variable, written).strip()
    if text.startswith("sqlite:///") or not _MEANT_FOR_A_SERVER.search(text):
        path = folder / os.path.expanduser(text.removeprefix("sqlite:///"))
        return URL.create("sqlite", database=str(path.absolute()))
    if text.count("@") > 1:  # the rest of the password would pass for the host, and be shown
        raise AuthorError("history.store holds more than one @. Within a user name or a password, write it as %40.")
    if not (parts := _AROUND_HOSTS.fullmatch(text)):
        raise AuthorError(_FORM)
    try:
        url = make_url(parts[1] + parts[3])  # SQLAlchemy reads neither a list of hosts nor an encoded socket path
    except (ArgumentError, ValueError):
        raise AuthorError(_FORM) from None
    query = {name: ",".join(values) for name, values in url.normalized_query.items()}
    hosts, ports = _hosts_and_ports(parts[2])
    if "host" in query:  # as in libpq, a parameter overrides the part before the path
        hosts, own_ports = _hosts_and_ports(query["host"], is_parameter=True)
        ports = own_ports if own_ports.strip(",") else ports
    found = {"host": hosts, "port": query.get("port", ports if ports.strip(",") else "")}
    return url.set(drivername="postgresql", query={name: value for name, value in (query | found).items() if value})


def name_of(url: URL) -> str:
    """Return what messages call the store."""
    if url.get_backend_name() == "sqlite":
        return url.database or ""
    user = f"{url.username}@" if url.username else ""
    return f"postgresql://{user}{url.query.get('host', '')}/{url.database or ''}"


def _hosts_and_ports(listed: str, *, is_parameter: bool = False) -> tuple[str, str]:
    """Split "a:1,b:2" into "a,b" and "1,2"."""
    pairs = []
    for entry in listed.split(","):
        if found := _HOST_AND_PORT.fullmatch(entry):
            host = found[1] or found[2]
            pairs.append((host if is_parameter else unquote(host), found[3] or ""))
        elif is_parameter:  # an IPv6 address needs no brackets there
            pairs.append((entry, ""))
        else:
            raise AuthorError(_FORM)
    return ",".join(host for host, _ in pairs), ",".join(port for _, port in pairs)


def _variable(found: re.Match[str]) -> str:
    if not os.environ.get(found[1]):
        raise AuthorError(f"history.store names the environment variable {found[1]}, which is not set. Set it.")
    return os.environ[found[1]]
