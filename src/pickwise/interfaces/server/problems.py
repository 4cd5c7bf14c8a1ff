"""Refusals, as RFC 9457 has them."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from starlette.responses import Response

from pickwise.models import Model
from pickwise.text import printable

MEDIA_TYPE = "application/problem+json"


class ProblemDetails(Model, title="Problem"):
    type: str
    title: str
    status: int
    detail: str


# In place and not by reference, which would dangle in the document of a host that includes the router.
_CONTENT = {MEDIA_TYPE: {"schema": ProblemDetails.model_json_schema()}}
RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"description": "The request is refused; `detail` says why.", "content": _CONTENT},
    503: {"description": "The history store cannot be used.", "content": _CONTENT},
}


class Refused(Exception):
    def __init__(self, status: int, detail: str, headers: Mapping[str, str] | None = None) -> None:
        self.status, self.detail, self.headers = status, detail, headers

    def response(self) -> Response:
        title = HTTPStatus(self.status).phrase
        problem = ProblemDetails(type="about:blank", title=title, status=self.status, detail=printable(self.detail))
        return Response(problem.model_dump_json(), self.status, self.headers, MEDIA_TYPE)
