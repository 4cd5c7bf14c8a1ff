"""The `/v1` routes. A turn is shorter than the hop to a thread, so only what may wait for the store goes to one."""

from functools import partial
from typing import Any

from anyio import CapacityLimiter, to_thread
from fastapi import FastAPI

from pickwise.advisor import Advisor
from pickwise.dialog.conversation import Dialog
from pickwise.dialog.handoff import Shopper
from pickwise.errors import InputError
from pickwise.interfaces.server import bodies
from pickwise.interfaces.server.current import Current
from pickwise.interfaces.server.problems import RESPONSES, Refused
from pickwise.interfaces.server.routing import LeanRoute
from pickwise.interfaces.server.view import View, view_of
from pickwise.models import Exclusion, Product, Result, Turn

Security = list[dict[str, list[str]]]

_OPEN: Security = []
_TOKEN: Security = [{"token": []}]
_TOKEN_FOR_A_USER: Security = [{}, *_TOKEN]
_WRITERS = 8  # events wait long for a locked store, and must not take up the threads that turns need


class Api:
    def __init__(self, current: Current) -> None:
        self._current = current
        self._writers = CapacityLimiter(_WRITERS)

    def add_to(self, app: FastAPI) -> None:
        for endpoint, security in (
            (self.chat, _TOKEN_FOR_A_USER),
            (self.recommend, _TOKEN_FOR_A_USER),
            (self.counts, _OPEN),
            (self.why_not, _OPEN),
            (self.similar, _OPEN),
            (self.events, _TOKEN),
            (self.view, _TOKEN_FOR_A_USER),
        ):
            app.router.add_api_route(
                f"/v1/{endpoint.__name__}",
                endpoint,
                methods=["POST"],
                operation_id=endpoint.__name__,
                responses=RESPONSES,
                route_class_override=LeanRoute,
                openapi_extra={"security": security},
            )

    async def chat(self, body: bodies.ChatRequest) -> Turn:
        """The next turn. Without a state, the first."""
        return await _chat(await self._current.ready(), body)

    async def recommend(self, body: bodies.RecommendRequest) -> Result:
        """The best products that meet the answers or, when none does, as many of them as can be kept."""
        advisor = await self._current.ready()
        recommend = partial(advisor.recommend, **dict(body))
        return recommend() if body.user is None else await to_thread.run_sync(recommend)

    async def counts(self, body: bodies.CountsRequest) -> dict[str, dict[str, int]]:
        """For each open question, how many products each option or suggestion would leave."""
        return (await self._current.ready()).counts(body.answers, body.priorities)

    async def why_not(self, body: bodies.WhyNotRequest) -> list[Exclusion]:
        """The rules and answers that exclude a product."""
        return (await self._current.ready()).why_not(body.product, body.answers)

    async def similar(self, body: bodies.SimilarRequest) -> list[Product]:
        """The products most like one, among those that the answers allow."""
        return (await self._current.ready()).similar(body.product, body.answers, body.top)

    async def events(self, body: bodies.EventRequest) -> bodies.Recorded:
        """Records a view, choice, purchase or rating. It is safe in the store when this answers."""
        advisor = self._current.advisor
        if advisor.knowledge_base.history is None:
            raise Refused(409, 'This advisor keeps no history. Add a "history" section to its knowledge base.')
        is_new = await to_thread.run_sync(partial(advisor.record, **dict(body)), limiter=self._writers)
        return bodies.Recorded(recorded=is_new)

    async def view(self, body: bodies.ChatRequest) -> View:
        """`/v1/chat`, with the turn's values put in words for the web page."""
        advisor = await self._current.ready()
        return view_of(advisor.describer, await _chat(advisor, body))


async def _chat(advisor: Advisor, body: bodies.ChatRequest) -> Turn:
    handoff = advisor.dialog.recommender.handoff
    if handoff is None:  # no history
        return _turn(advisor, body)
    if body.user is not None:
        return await to_thread.run_sync(_turn, advisor, body)
    # Only the turn tells whether a message was a choice, which waits to be stored. So it is noted apart.
    turn = _turn(advisor.dialog, body)
    note = partial(advisor.memory.note, turn, None, handoff.arm(Shopper(None, turn.conversation)))
    if turn.chosen:
        await to_thread.run_sync(note)
    else:
        note()
    return turn


def _turn(partner: Advisor | Dialog, body: bodies.ChatRequest) -> Turn:
    message: Any = body.message
    if body.state is None:
        first = partner.start(body.answers, body.user)
        return first if message is None else partner.reply(first.state, message, body.user)
    if body.answers:
        raise InputError('"answers" can only start a conversation. Send an "answer" action as the message.')
    return partner.reply(body.state, {"action": "repeat"} if message is None else message, body.user)
