"""Which sites' pages may call the server, and what the operator is told of the others."""

import re
import time
from collections.abc import Iterable

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from pickwise.errors import InputError
from pickwise.interfaces.server import log
from pickwise.interfaces.server.problems import Refused
from pickwise.text import quoted

_HEADERS = ["Authorization", "MCP-Protocol-Version", "Mcp-Method", "Mcp-Name"]
_SITE = re.compile(r"https?://([a-z0-9_.-]{1,253}|\[[0-9a-f:]{2,39}\])(:[0-9]{1,5})?")
_PERIOD = 60  # seconds in which the log names an origin once
_NAMED = 5  # origins in one period


class Origins:
    def __init__(self, given: Iterable[str]) -> None:
        self.allowed = [_as_a_browser_sends(each) for each in given]
        self._named: set[str] = set()
        self._until = 0.0

    def allows(self, origin: str) -> bool:
        return origin in self.allowed or "*" in self.allowed

    def refusal(self, origin: str) -> Refused:
        """A browser hides the refusal from the page, so the log is where its owner will look."""
        if (now := time.monotonic()) > self._until:
            self._named, self._until = set(), now + _PERIOD
        if (advice := _advice(origin)) not in self._named and len(self._named) < _NAMED:
            self._named.add(advice)
            log.warning("%s (allowed now: %s)", advice, ", ".join(self.allowed) or "none")
        return Refused(403, "Pages from this origin may not call the server. --allow-origin allows a site.")


def _as_a_browser_sends(given: str) -> str:
    origin = re.sub(r"^(http:.*):80$|^(https:.*):443$", r"\1\2", str(given).rstrip("/").lower())
    if not re.fullmatch(r"\*|https?://[^/\s*]+", origin):
        raise InputError(f"Write the origin {quoted(origin)} as scheme and host, such as https://shop.example.")
    return origin


def _advice(origin: str) -> str:
    """The caller writes the origin. It is repeated only if it is safe in a log, and in a command copied from there."""
    if _SITE.fullmatch(origin):
        return f"Refused a page from {origin}. If that site is yours, add --allow-origin {origin}"
    if origin == "null":
        return 'Refused a page from the origin "null", such as a file. Serve it, and name its site with --allow-origin'
    return "Refused an origin that is no http or https site, and that --allow-origin cannot name"


class AllowOrigins(CORSMiddleware):
    def __init__(self, app: ASGIApp, origins: Origins) -> None:
        super().__init__(app, allow_origins=origins.allowed, allow_methods=["GET", "POST"], allow_headers=_HEADERS)
        self._origins = origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._origins.allowed or scope.get("method") == "OPTIONS":
            await super().__call__(scope, receive, send)
        else:  # there is no header to add
            await self.app(scope, receive, send)

    def preflight_response(self, request_headers: Headers) -> Response:
        if not self._origins.allows(origin := request_headers["origin"]):
            return self._origins.refusal(origin).response()
        response = super().preflight_response(request_headers)
        return response if response.status_code < 400 else Refused(403, f"{bytes(response.body).decode()}.").response()
