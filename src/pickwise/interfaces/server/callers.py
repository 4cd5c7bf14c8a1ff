"""Who is calling: the shop's backend with its token, or an anonymous client."""

import hmac
import os
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from fastapi import Request

from pickwise.interfaces.server import log
from pickwise.interfaces.server.problems import Refused

TOKEN_VARIABLE = "PICKWISE_TOKEN"
_NO_ADDRESS = "unknown"
_TURNS_TO_WARN = 50  # more than one shopper takes


def has_token(request: Request) -> bool:
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not (token := _token()):
        return False
    return hmac.compare_digest(given.strip().encode("latin-1"), os.fsencode(token))


async def require_token(request: Request) -> None:
    """Otherwise anyone could read another person's purchases off their recommendations, or plant some."""
    if not _token():
        raise Refused(403, f"user and /v1/events are switched off. Set {TOKEN_VARIABLE} on the server to allow them.")
    if not has_token(request):
        detail = f"user and /v1/events need the header Authorization: Bearer, with the server's {TOKEN_VARIABLE}."
        raise Refused(401, detail, {"WWW-Authenticate": "Bearer"})


def _token() -> str:
    return os.environ.get(TOKEN_VARIABLE, "").strip()


class Clients:
    """Tells anonymous callers apart, and warns once if they all look like one."""

    def __init__(self) -> None:
        self._first: str | None = None
        self._until_warning = _TURNS_TO_WARN

    def of(self, request: Request) -> str | None:
        """Return the caller's address, or None if it has the token. The ASGI server has applied a proxy's header."""
        if has_token(request):
            return None
        client = _client_at(request.client.host) if request.client else _NO_ADDRESS
        self._first = self._first or client
        self._until_warning = self._until_warning - 1 if client == self._first else -1
        if self._until_warning == 0:
            log.warning(
                "Every anonymous request comes from one address, so the history counts them as one shopper. "
                "If that is a proxy, have it set X-Forwarded-For, and name it with --trust-proxy. "
                "If it is your own backend, send the token."
            )
        return client


@lru_cache(1024)
def _client_at(host: str) -> str:
    try:
        address = ip_address(host)
    except ValueError:
        return _NO_ADDRESS
    if isinstance(address, IPv6Address):  # one subscriber has a whole /64 to choose from
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
