"""Which sites' pages may call the server."""

import re
from collections.abc import Iterable

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp

from pickwise.errors import InputError
from pickwise.interfaces.server.problems import Refused
from pickwise.text import quoted


def read_origins(given: Iterable[str]) -> list[str]:
    """As a browser sends them."""
    origins = [re.sub(r"^(http:.*):80$|^(https:.*):443$", r"\1\2", str(each).rstrip("/").lower()) for each in given]
    for origin in origins:
        if not re.fullmatch(r"\*|https?://[^/\s*]+", origin):
            raise InputError(f"Write the origin {quoted(origin)} as scheme and host, such as https://shop.example.")
    return origins


class AllowOrigins(CORSMiddleware):
    def __init__(self, app: ASGIApp, origins: list[str]) -> None:
        super().__init__(app, allow_origins=origins, allow_methods=["GET", "POST"], allow_headers=["Authorization"])

    def preflight_response(self, request_headers: Headers) -> Response:
        response = super().preflight_response(request_headers)
        if response.status_code < 400:
            return response
        return Refused(403, f"{bytes(response.body).decode()}. --allow-origin allows a site.").response()
