"""The `/v1` routes. A turn is shorter than the hop to a thread, so only what may wait for the store goes to one."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

from anyio import CapacityLimiter, to_thread
from fastapi import Depends, FastAPI, Request
from pydantic_core import to_jsonable_python

from pickwise.advisor import Advisor, Edition, Snapshot
from pickwise.cf_fallback.store.arguments import read_name
from pickwise.dialog.state import MAX_BYTES, is_too_large
from pickwise.errors import InputError
from pickwise.interfaces.server import bodies
from pickwise.interfaces.server.callers import Clients, has_token, require_token
from pickwise.interfaces.server.live import LiveAdvisor
from pickwise.interfaces.server.problems import RESPONSES, Refused
from pickwise.interfaces.server.routing import JsonRoute
from pickwise.interfaces.server.view import View, view_of
from pickwise.language import LANGUAGES
from pickwise.models import Exclusion, Extra, Product, Result, Turn
from pickwise.recommender.advice import is_advice
from pickwise.recommender.gate import Gate

Security = list[dict[str, list[str]]]
Shown = TypeVar("Shown")

_OPEN: Security = []
_TOKEN: Security = [{"token": []}]
_TOKEN_FOR_A_USER: Security = [{}, *_TOKEN]
_WRITERS = 8  # events wait long for a locked store, and must not take up the threads that turns need
_AUDITED = 128  # the same for lists that wait for their audit records; so many can share a commit


class Api:
    def __init__(self, live: LiveAdvisor) -> None:
        self._live = live
        self._writers = CapacityLimiter(_WRITERS)
        self._audited = CapacityLimiter(_AUDITED)
        self._clients = Clients()

    def add_to(self, app: FastAPI) -> None:
        for endpoint, security in (
            (self.chat, _TOKEN_FOR_A_USER),
            (self.recommend, _TOKEN_FOR_A_USER),
            (self.counts, _OPEN),
            (self.why_not, _OPEN),
            (self.similar, _OPEN),
            (self.goes_with, _OPEN),
            (self.events, _TOKEN),
            (self.view, _TOKEN_FOR_A_USER),
        ):
            app.router.add_api_route(
                f"/v1/{endpoint.__name__}",
                endpoint,
                methods=["POST"],
                operation_id=endpoint.__name__,
                responses=RESPONSES,
                route_class_override=JsonRoute,
                dependencies=[Depends(require_token)] if security is _TOKEN else None,
                openapi_extra={"security": security},
            )

    async def chat(self, body: bodies.ChatRequest, request: Request) -> Turn:
        """The next turn. Without a state, the first."""
        return await self._chat((await self._live.ready()).snapshot, body, request)

    async def recommend(self, body: bodies.RecommendRequest, request: Request) -> Result:
        """The best products that meet the answers or, when none does, as many of them as can be kept."""
        if body.user is not None:
            await require_token(request)
        snapshot, gate = await self._gate(request, body.answers, None, body.language)
        user = read_name("user", body.user)
        recommend = partial(gate.recommend, body.answers, body.top, body.priorities, body.weights, user, body.variety)
        return await self._shown(snapshot, recommend, may_wait=user is not None)

    async def counts(self, body: bodies.CountsRequest, request: Request) -> dict[str, dict[str, int]]:
        """For each open question, how many products each option or suggestion would leave."""
        counts = (await self._screened(request, body.answers)).counts(body.answers, body.priorities)
        return cast(dict[str, dict[str, int]], to_jsonable_python(counts))  # which makes each option a string

    async def why_not(self, body: bodies.WhyNotRequest, request: Request) -> list[Exclusion]:
        """The rules and answers that exclude a product."""
        advisor = await self._screened(request, body.answers, body.product, body.language)
        return advisor.why_not(body.product, body.answers, body.language)

    async def similar(self, body: bodies.SimilarRequest, request: Request) -> list[Product]:
        """The products most like one, among those that the answers allow."""
        snapshot, gate = await self._gate(request, body.answers, body.product, body.language)
        return await self._shown(snapshot, partial(gate.similar, body.product, body.answers, body.top, None))

    async def goes_with(self, body: bodies.GoesWithRequest, request: Request) -> list[Extra]:
        """What is offered with a product."""
        snapshot, gate = await self._gate(request, body.answers, body.product, body.language)
        return await self._shown(snapshot, partial(gate.goes_with, body.product, body.answers, body.top, None))

    async def events(self, body: bodies.EventRequest) -> bodies.Recorded:
        """Records a view, choice, purchase or rating. It is safe in the store when this answers."""
        advisor = self._live.advisor
        if advisor.knowledge_base.history is None:
            raise Refused(409, 'This advisor keeps no history. Add a "history" section to its knowledge base.')
        is_new = await to_thread.run_sync(partial(advisor.record, **dict(body)), limiter=self._writers)
        return bodies.Recorded(recorded=is_new)

    async def view(self, body: bodies.ChatRequest, request: Request) -> View:
        """`/v1/chat`, with the turn's values put in words for the web page. Here `language` may change at any turn."""
        snapshot = (await self._live.ready()).snapshot
        if body.state and body.language:
            body.state["language"] = body.language
        turn = await self._chat(snapshot, body, request)
        return view_of(snapshot.edition_of(turn.state).recommender.describer, turn, snapshot.languages)

    async def call_tool(
        self, snapshot: Snapshot, user: str | None, name: str, arguments: dict[str, Any]
    ) -> dict[str, Any]:
        """A model's call from `/mcp`. The model speaks for a shopper, so it is screened even with the token."""
        if isinstance(language := arguments.get("language"), str) and language in LANGUAGES:
            await _edition(snapshot, language)
        call = partial(snapshot.call_tool, name, arguments, user)
        return await self._shown(snapshot, call, may_wait=user is not None)

    async def _screened(
        self, request: Request, answers: object, product: str | None = None, language: str | None = None
    ) -> Advisor:
        """Only the shop's own backend may ask about a product that is not available."""
        advisor = await self._live.ready()
        edition = await _edition(advisor.snapshot, language)
        if not has_token(request):
            edition.recommender.screen(answers, product)
        return advisor

    async def _gate(
        self, request: Request, answers: object, product: str | None, language: str | None
    ) -> tuple[Snapshot, Gate]:
        """Hold on to one version, so that a reload cannot switch the audit on for work that runs in the event loop."""
        snapshot = (await self._screened(request, answers, product, language)).snapshot
        return snapshot, (await _edition(snapshot, language)).gate

    async def _shown(self, snapshot: Snapshot, show: Callable[[], Shown], *, may_wait: bool = False) -> Shown:
        """Run work that shows products. It goes to a thread if it waits for an audit record, or `may_wait` anyway."""
        if snapshot.is_audited:
            return await to_thread.run_sync(show, limiter=self._audited)
        return await to_thread.run_sync(show) if may_wait else show()

    async def _chat(self, snapshot: Snapshot, body: bodies.ChatRequest, request: Request) -> Turn:
        if body.user is not None:
            await require_token(request)
        user = read_name("user", body.user)
        language = body.language if body.state is None else snapshot.language_of(body.state)
        take_turn = partial(_turn, await _edition(snapshot, language), body, user)
        if snapshot.memory is None:
            return take_turn()
        if user is not None and not snapshot.is_audited:
            return await to_thread.run_sync(lambda: snapshot.noted(take_turn(), user))
        # Only the turn tells whether it has a choice or an audit record, which wait to be stored. So it is noted apart.
        turn = take_turn() if user is None else await to_thread.run_sync(take_turn)
        note = partial(snapshot.noted, turn, user, self._clients.of(request) if user is None else None)
        return await self._shown(snapshot, note, may_wait=bool(turn.chosen)) if is_advice(turn) else note()


async def _edition(snapshot: Snapshot, language: str | None) -> Edition:
    """The first request in a language builds its index, which must not hold up the requests of others."""
    if snapshot.has_edition(language):
        return snapshot.edition(language)
    return await to_thread.run_sync(lambda: snapshot.edition(language).warmed())


def _turn(edition: Edition, body: bodies.ChatRequest, user: str | None) -> Turn:
    message: Any = body.message
    dialog = edition.dialog
    if body.state is None:
        turn = edition.start(body.answers, user)
        if message is not None:
            turn = dialog.reply(turn.state, message, user)
    elif body.answers:
        raise InputError('"answers" can only start a conversation. Send an "answer" action as the message.')
    else:
        turn = dialog.reply(body.state, {"action": "repeat"} if message is None else message, user)
    if is_too_large(turn.state):  # it could not be sent back, while the caller's last one still can
        raise InputError(f"The conversation would pass the limit of {MAX_BYTES // 1000} KB. Go on from the last turn.")
    return turn
