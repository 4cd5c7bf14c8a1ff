"""The `/v1` routes."""

from collections.abc import Callable
from typing import Any, TypeVar

from fastapi import FastAPI
from starlette.concurrency import run_in_threadpool

from pickwise.advisor import Advisor
from pickwise.errors import InputError
from pickwise.interfaces.server import bodies
from pickwise.interfaces.server.problems import MEDIA_TYPE, Refused
from pickwise.interfaces.server.routing import LeanRoute
from pickwise.interfaces.server.view import View, view_of
from pickwise.models import Exclusion, Product, Result, Turn

T = TypeVar("T")

_PROBLEM = {"content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}}
_REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"description": "The request is refused; `detail` says why.", **_PROBLEM},
    503: {"description": "The history store cannot be used.", **_PROBLEM},
}
_TOKEN: list[dict[str, list[str]]] = [{"token": []}]


class Api:
    def __init__(self, advisor: Advisor) -> None:
        self._advisor = advisor

    def add_to(self, app: FastAPI) -> None:
        routes: dict[Callable[..., Any], list[dict[str, list[str]]]] = {
            self.chat: [{}, *_TOKEN], self.recommend: [{}, *_TOKEN], self.counts: [], self.why_not: [],
            self.similar: [], self.events: _TOKEN, self.view: [{}, *_TOKEN],
        }  # fmt: skip
        for endpoint, security in routes.items():
            app.router.add_api_route(
                f"/v1/{endpoint.__name__}",
                endpoint,
                methods=["POST"],
                operation_id=endpoint.__name__,
                responses=_REFUSALS,
                route_class_override=LeanRoute,
                openapi_extra={"security": security},
            )

    async def chat(self, body: bodies.ChatRequest) -> Turn:
        """The next turn. Without a state, the first."""
        # A typed message may turn out to be a choice, which waits for the disk.
        is_typed_or_choice = not isinstance(body.message, dict) or body.message.get("action") == "choose"
        may_choose = (
            body.state is not None
            and is_typed_or_choice
            and ("shown" in body.state or not isinstance(body.message, str))
        )
        return await self._run(body.user is not None or may_choose, self._turn, body)

    async def recommend(self, body: bodies.RecommendRequest) -> Result:
        """The best products that meet the answers or, when none does, as many of them as can be kept."""
        arguments = body.answers, body.top, body.priorities, body.weights, body.user
        return await self._run(body.user is not None, self._advisor.recommend, *arguments)

    async def counts(self, body: bodies.CountsRequest) -> dict[str, dict[str, int]]:
        """For each open question, how many products each option or suggestion would leave."""
        return self._advisor.counts(body.answers, body.priorities)

    async def why_not(self, body: bodies.WhyNotRequest) -> list[Exclusion]:
        """The rules and answers that exclude a product."""
        return self._advisor.why_not(body.product, body.answers)

    async def similar(self, body: bodies.SimilarRequest) -> list[Product]:
        """The products most like one, among those that the answers allow."""
        return self._advisor.similar(body.product, body.answers, body.top)

    async def events(self, body: bodies.EventRequest) -> bodies.Recorded:
        """Records a view, choice, purchase or rating. It is safe in the store when this answers."""
        if self._advisor.knowledge_base.history is None:
            raise Refused(409, 'This advisor keeps no history. Add a "history" section to its knowledge base.')
        return bodies.Recorded(recorded=await run_in_threadpool(self._advisor.record, **dict(body)))

    async def view(self, body: bodies.ChatRequest) -> View:
        """`/v1/chat`, with the turn's values put in words for the web page."""
        return view_of(self._advisor.describer, await self.chat(body))

    def _turn(self, body: bodies.ChatRequest) -> Turn:
        advisor, message = self._advisor, body.message
        if body.state is None:
            turn = advisor.start(body.answers, body.user)
            return turn if message is None else advisor.reply(turn.state, message, body.user)  # type: ignore[arg-type]
        if body.answers:
            raise InputError('"answers" can only start a conversation. Send an "answer" action as the message.')
        return advisor.reply(body.state, {"action": "repeat"} if message is None else message, body.user)  # type: ignore[arg-type]

    async def _run(self, may_wait: bool, work: Callable[..., T], *arguments: Any) -> T:
        """A turn is shorter than the hop to a thread, so only what may wait for the store goes there."""
        if may_wait and self._advisor.knowledge_base.history:
            return await run_in_threadpool(work, *arguments)
        return work(*arguments)
