"""How a request reaches its endpoint: the limit on its body, and refusals.

Both belong to the route and not to the application, so they also hold where a host application includes the router.
"""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import ValidationError
from pydantic_core import from_json
from starlette.requests import ClientDisconnect

from pickwise.errors import InputError, PickwiseError, StoreError
from pickwise.interfaces.server import log
from pickwise.interfaces.server.problems import Refused
from pickwise.text import quoted

MAX_BODY = 64 * 1024
_JSON = "application/json"


class JsonRoute(APIRoute):
    """FastAPI's own handling, with a bounded JSON body going in and problem documents coming out."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_or_refuse(request: Request) -> Response:
            try:
                return await handle(_JsonRequest(request, await _read(request)))
            except Refused as refused:
                return refused.response()
            except RequestValidationError as error:
                if any(each["loc"][0] != "body" for each in error.errors()):
                    raise  # a host's dependency lacks a parameter, which is for the host to report
                first = error.errors()[0]
                return _invalid(first["loc"][1:], first["msg"]).response()
            except (PickwiseError, ValidationError) as error:
                return refusal_of(error).response()

        return handle_or_refuse


class _JsonRequest(Request):
    """A request whose body is read and parsed already."""

    def __init__(self, request: Request, body: bytes) -> None:
        scope = request.scope
        if request.headers.get("content-type") != _JSON:  # FastAPI would not parse what `curl -d` sends
            others = (header for header in scope["headers"] if header[0] != b"content-type")
            scope = {**scope, "headers": [(b"content-type", _JSON.encode()), *others]}
        super().__init__(scope, request.receive)
        self._content = body or b"{}"
        self._parsed = _parsed(self._content)

    async def body(self) -> bytes:
        return self._content

    async def json(self) -> Any:
        return self._parsed


async def _read(request: Request) -> bytes:
    headers = request.headers
    # A page elsewhere can post a form without asking first, but not JSON.
    if not headers.get("content-type", "").lower().startswith(_JSON) and "origin" in headers:
        raise Refused(415, "Send the body with Content-Type: application/json.")
    declared, body = headers.get("content-length", "0"), b""
    if not declared.isdecimal() or len(declared) > 9 or int(declared) > MAX_BODY:
        raise _too_long()
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > MAX_BODY:
                raise _too_long()
    except ClientDisconnect:
        raise Refused(400, "The connection closed before the body ended.") from None
    return body


def _too_long() -> Refused:
    return Refused(413, f"The body is past the limit of {MAX_BODY // 1024} KB. Send less.")


def _parsed(body: bytes) -> dict[str, Any]:
    try:
        parsed = from_json(body, allow_inf_nan=False, cache_strings="keys")
    except ValueError as error:
        raise Refused(400, f"The body is not JSON: {error}. Send a JSON object, in UTF-8.") from None
    if not isinstance(parsed, dict):
        raise Refused(422, "The body must be a JSON object. See /openapi.json.")
    return parsed


def _invalid(path: Sequence[int | str], fault: str) -> Refused:
    return Refused(422, f"{quoted('.'.join(map(str, path)))} is at fault: {fault}. See /openapi.json.")


def refusal_of(error: PickwiseError | ValidationError) -> Refused:
    if isinstance(error, ValidationError):
        first = error.errors(include_input=False)[0]
        return _invalid(first["loc"], first["msg"])
    if isinstance(error, InputError):
        return Refused(422, str(error))
    log.error("%s", error)  # other messages name files and servers, which are the operator's business
    if isinstance(error, StoreError):
        detail = "The history store cannot be used, and nothing was recorded. Try again."
        return Refused(503, detail, {"Retry-After": "5"})
    return Refused(409, "This advisor's knowledge base does not allow that. The server's log says why.")
