"""Refusals, as RFC 9457 has them."""

from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

from pydantic import ValidationError
from starlette.responses import Response

from pickwise.errors import InputError, PickwiseError, StoreError
from pickwise.models import Model
from pickwise.text import printable, quoted

MEDIA_TYPE = "application/problem+json"


class Problem(Model):
    type: str
    title: str
    status: int
    detail: str


# In place and not by reference, which would dangle in the document of a host that includes the router.
_CONTENT = {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}
RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"description": "The request is refused; `detail` says why.", "content": _CONTENT},
    503: {"description": "The history store cannot be used.", "content": _CONTENT},
}


class Refused(Exception):
    def __init__(self, status: int, detail: str, headers: Mapping[str, str] | None = None) -> None:
        self.status, self.detail, self.headers = status, detail, headers

    def response(self) -> Response:
        title = HTTPStatus(self.status).phrase
        problem = Problem(type="about:blank", title=title, status=self.status, detail=printable(self.detail))
        return Response(problem.model_dump_json(), self.status, self.headers, MEDIA_TYPE)


def invalid(place: Sequence[int | str], fault: str) -> Refused:
    return Refused(422, f"{quoted('.'.join(map(str, place)))} is at fault: {fault}. See /openapi.json.")


def refusal_of(error: PickwiseError | ValidationError) -> Refused:
    if isinstance(error, ValidationError):
        first = error.errors(include_input=False)[0]
        return invalid(first["loc"], first["msg"])
    if isinstance(error, InputError):
        return Refused(422, str(error))
    # Other messages name files and servers, which are the operator's business.
    if isinstance(error, StoreError):
        detail = "The history store cannot be used, and nothing was recorded. Try again."
        return Refused(503, detail, {"Retry-After": "5"})
    return Refused(409, "This advisor's knowledge base does not allow that. The server's log says why.")
