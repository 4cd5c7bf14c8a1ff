"""How a request reaches its endpoint: the token rule, the limits, and refusals.

FastAPI describes the routes, but its general handler would cost more than a turn does, so a leaner one serves them.
"""

import hmac
import logging
import os
from collections.abc import Callable, Coroutine, Iterable
from typing import Any, get_type_hints

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import ValidationError
from pydantic_core import from_json, to_json
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from pickwise.errors import InputError, PickwiseError
from pickwise.interfaces.server.bodies import EventRequest
from pickwise.interfaces.server.problems import Refused, refusal_of

MAX_BODY = 64 * 1024
TOKEN_VARIABLE = "PICKWISE_TOKEN"

log = logging.getLogger("pickwise")


class LeanRoute(APIRoute):
    """For an async endpoint whose one parameter is `body`."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        model, endpoint = get_type_hints(self.endpoint)["body"], self.endpoint

        async def handle(request: Request) -> Response:
            try:
                if model is EventRequest:
                    _authorize(request)
                body = model.model_validate(_parsed(await _read(request)))
                if getattr(body, "user", None) is not None:
                    _authorize(request)
                return Response(to_json(await endpoint(body)), media_type="application/json")
            except Refused as refused:
                return refused.response()
            except (PickwiseError, ValidationError) as error:
                if not isinstance(error, InputError | ValidationError):  # those quote the shopper
                    log.error("%s", error)
                return refusal_of(error).response()

        return handle


class Shortcut:
    """Hands a POST straight to its LeanRoute, which needs none of the layers in between."""

    def __init__(self, app: ASGIApp, routes: Iterable[BaseRoute]) -> None:
        self._app = app
        self._routes = {each.path: (each, each.get_route_handler()) for each in routes if isinstance(each, LeanRoute)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"].removeprefix(scope.get("root_path", "")) if scope.get("method") == "POST" else None
        if path not in self._routes:
            await self._app(scope, receive, send)
            return
        scope["route"], handle = self._routes[path]
        response = await handle(Request(scope, receive))
        await response(scope, receive, send)


async def _read(request: Request) -> bytes:
    headers = dict(request.scope["headers"])
    # A page elsewhere can post a form without asking first, but not JSON.
    if b"origin" in headers and not headers.get(b"content-type", b"").lower().startswith(b"application/json"):
        raise Refused(415, "Send the body with Content-Type: application/json.")
    declared, body = headers.get(b"content-length", b"0"), b""
    is_too_long = not declared.isdigit() or len(declared) > 9 or int(declared) > MAX_BODY
    while not is_too_long:
        message = await request.receive()
        if message["type"] != "http.request":
            raise Refused(400, "The connection closed before the body ended.")
        body += message.get("body", b"")
        is_too_long = len(body) > MAX_BODY
        if not is_too_long and not message.get("more_body"):
            return bytes(body)
    raise Refused(413, f"The body is past the limit of {MAX_BODY // 1024} KB. Send less.")


def _parsed(body: bytes) -> dict[str, Any]:
    try:
        parsed = from_json(body or b"{}", allow_inf_nan=False, cache_strings="keys")
    except ValueError as error:
        raise Refused(400, f"The body is not JSON: {error}. Send a JSON object, in UTF-8.") from None
    if not isinstance(parsed, dict):
        raise Refused(422, "The body must be a JSON object. See /openapi.json.")
    return parsed


def _authorize(request: Request) -> None:
    """Otherwise anyone could read another person's purchases off their recommendations, or plant some."""
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if not token:
        raise Refused(403, f"user and /v1/events are switched off. Set {TOKEN_VARIABLE} on the server to allow them.")
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not hmac.compare_digest(given.strip().encode("latin-1"), os.fsencode(token)):
        detail = f"user and /v1/events need the header Authorization: Bearer, with the server's {TOKEN_VARIABLE}."
        raise Refused(401, detail, {"WWW-Authenticate": "Bearer"})
