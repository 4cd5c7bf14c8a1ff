"""The `/v1` routes. What may wait for the store goes to a thread, and `pacing.py` decides on the rest."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar, cast

from anyio import CapacityLimiter, to_thread
from fastapi import Depends, FastAPI, Request
from pydantic_core import to_jsonable_python

from pickwise.advisor import Edition, Snapshot
from pickwise.cf_fallback.store.arguments import read_name
from pickwise.dialog.handlers import HANDLERS
from pickwise.dialog.state import MAX_BYTES, is_too_large
from pickwise.errors import InputError
from pickwise.interfaces.server import bodies
from pickwise.interfaces.server.callers import Clients, has_token, require_token
from pickwise.interfaces.server.live import LiveAdvisor
from pickwise.interfaces.server.pacing import Pacer
from pickwise.interfaces.server.problems import RESPONSES, Refused
from pickwise.interfaces.server.routing import JsonRoute
from pickwise.interfaces.server.view import View, view_of
from pickwise.language import LANGUAGES
from pickwise.models import Exclusion, Extra, Product, Result, Turn
from pickwise.recommender.advice import is_advice

Security = list[dict[str, list[str]]]
Shown = TypeVar("Shown")

_OPEN: Security = []
_TOKEN: Security = [{"token": []}]
_TOKEN_FOR_A_USER: Security = [{}, *_TOKEN]
_WRITERS = 8  # events wait long for a locked store, and must not take up the threads that turns need
_AUDITED = 128  # the same for lists that wait for their audit records; so many can share a commit
_LIKE_TOPS = 25  # lists whose lengths differ by less take about as long
_LARGE, _LONG = 100_000, 200  # rows of a catalog, and characters of a message


class Api:
    def __init__(self, live: LiveAdvisor) -> None:
        self._live = live
        self._writers = CapacityLimiter(_WRITERS)
        self._audited = CapacityLimiter(_AUDITED)
        self._clients, self._pacer = Clients(), Pacer()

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
        user = read_name("user", body.user)

        def work(edition: Edition) -> Result:
            _screen(edition, request, body.answers)
            return edition.gate.recommend(body.answers, body.top, body.priorities, body.weights, user, body.variety)

        return await self._list(body.language, ("recommend", body.top // _LIKE_TOPS, body.variety), work, user)

    async def counts(self, body: bodies.CountsRequest, request: Request) -> dict[str, dict[str, int]]:
        """For each open question, how many products each option or suggestion would leave."""
        edition = (await self._live.ready()).snapshot.edition(None)

        def work() -> dict[str, dict[str, int]]:
            _screen(edition, request, body.answers)
            counts = edition.recommender.counts(body.answers, body.priorities)
            return cast(dict[str, dict[str, int]], to_jsonable_python(counts))  # which makes each option a string

        return await self._pacer.run(edition, "counts", work)

    async def why_not(self, body: bodies.WhyNotRequest, request: Request) -> list[Exclusion]:
        """The rules and answers that exclude a product."""
        edition = await _edition((await self._live.ready()).snapshot, body.language)

        def work() -> list[Exclusion]:
            _screen(edition, request, body.answers, body.product)
            return edition.recommender.why_not(body.product, body.answers)

        return await self._pacer.run(edition, "why_not", work)

    async def similar(self, body: bodies.SimilarRequest, request: Request) -> list[Product]:
        """The products most like one, among those that the answers allow."""

        def work(edition: Edition) -> list[Product]:
            _screen(edition, request, body.answers, body.product)
            return edition.gate.similar(body.product, body.answers, body.top, None)

        return await self._list(body.language, ("similar", body.top // _LIKE_TOPS), work)

    async def goes_with(self, body: bodies.GoesWithRequest, request: Request) -> list[Extra]:
        """What is offered with a product."""

        def work(edition: Edition) -> list[Extra]:
            _screen(edition, request, body.answers, body.product)
            return edition.gate.goes_with(body.product, body.answers, body.top, None)

        return await self._list(body.language, ("goes_with", body.top // _LIKE_TOPS), work)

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
        edition = snapshot.edition_of(turn.state)
        work = partial(view_of, edition.recommender.describer, turn, snapshot.languages)
        return await self._pacer.run(edition, ("view", turn.result is None), work)

    async def call_tool(
        self, snapshot: Snapshot, user: str | None, name: str, arguments: dict[str, Any]
    ) -> dict[str, Any]:
        """A model's call from `/mcp`. The model speaks for a shopper, so it is screened even with the token."""
        if isinstance(language := arguments.get("language"), str) and language in LANGUAGES:
            await _edition(snapshot, language)
        call = partial(snapshot.call_tool, name, arguments, user)
        if snapshot.is_audited or user is not None:
            return await self._waiting(snapshot, call)
        return await self._pacer.run(snapshot.edition(None), None, call)  # beside the protocol, a thread costs little

    async def _list(
        self, language: str | None, kind: Hashable, work: Callable[[Edition], Shown], user: str | None = None
    ) -> Shown:
        """Hold on to one version, so that a reload cannot switch the audit on for work that runs in the event loop."""
        snapshot = (await self._live.ready()).snapshot
        edition = await _edition(snapshot, language)
        if snapshot.is_audited or user is not None:
            return await self._waiting(snapshot, partial(work, edition))
        return await self._pacer.run(edition, kind, partial(work, edition))

    async def _waiting(self, snapshot: Snapshot, work: Callable[[], Shown]) -> Shown:
        """Run work that may wait for the store: for an audit record, a choice or a user's events."""
        return await to_thread.run_sync(work, limiter=self._audited if snapshot.is_audited else None)

    async def _chat(self, snapshot: Snapshot, body: bodies.ChatRequest, request: Request) -> Turn:
        if body.user is not None:
            await require_token(request)
        user = read_name("user", body.user)
        edition = await _edition(snapshot, body.language if body.state is None else snapshot.language_of(body.state))
        take_turn = partial(_turn, edition, body, user)
        if user is None or snapshot.memory is None:
            turn = await self._pacer.run(edition, _kind_of(edition, body.message), take_turn)
        elif snapshot.is_audited:
            turn = await to_thread.run_sync(take_turn)
        else:
            return await to_thread.run_sync(lambda: snapshot.noted(take_turn(), user))
        if snapshot.memory is None:
            return turn
        # Only the turn tells whether it has a choice or an audit record, which wait to be stored. So it is noted apart.
        note = partial(snapshot.noted, turn, user, self._clients.of(request) if user is None else None)
        may_wait = turn.chosen or (snapshot.is_audited and is_advice(turn))
        return await self._waiting(snapshot, note) if may_wait else note()


async def _edition(snapshot: Snapshot, language: str | None) -> Edition:
    """The first request in a language builds its reader, which must not hold up the requests of others."""
    if snapshot.has_edition(language):
        return snapshot.edition(language)
    return await to_thread.run_sync(lambda: snapshot.edition(language).warmed())


def _screen(edition: Edition, request: Request, answers: object, product: str | None = None) -> None:
    """Only the shop's own backend may ask about a product that is not available."""
    if not has_token(request):
        edition.recommender.screen(answers, product)


def _kind_of(edition: Edition, message: object) -> Hashable | None:
    """Text may ask for anything, so on a large catalog the last message says nothing of the next one's cost."""
    if isinstance(message, str):
        is_large = len(edition.recommender.kb.products.catalog) > _LARGE
        return None if is_large or len(message) > _LONG else "text"
    action = message.get("action") if isinstance(message, dict) else None
    return "chat", action if isinstance(action, str) and action in HANDLERS else None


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
