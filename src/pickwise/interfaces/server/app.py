"""The application: the API, the page, and what an operator needs."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import version
from typing import Any

from anyio import to_thread
from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.exceptions import HTTPException

from pickwise.advisor import Advisor
from pickwise.interfaces.server.api import Api
from pickwise.interfaces.server.bodies import Health
from pickwise.interfaces.server.live import LiveAdvisor
from pickwise.interfaces.server.mcp_route import McpRoute
from pickwise.interfaces.server.observing import Metrics, Observer
from pickwise.interfaces.server.origins import AllowOrigins, Origins
from pickwise.interfaces.server.page_files import add_page_files
from pickwise.interfaces.server.problems import Refused
from pickwise.interfaces.watching import Watch
from pickwise.knowledge_base.reloading import HeldBack, feeds_of


def create_app(
    advisor: Advisor, origins: Sequence[str] = (), watch: Watch | None = None, log_all: bool = False
) -> FastAPI:
    metrics = Metrics()
    live = LiveAdvisor(advisor, metrics.count_reload)
    if watch is None:  # it may be mounted, and then its lifespan never starts
        live.follow_feeds()
    app = FastAPI(
        title="pickwise",
        version=version("pickwise"),
        openapi_url=None,  # FastAPI's own route would skip a host's dependencies, and its pages load foreign scripts
        redirect_slashes=False,
        lifespan=partial(_lifespan, live, watch),
        exception_handlers={HTTPException: _no_such_route},
    )
    api, sites = Api(live), Origins(origins)
    api.add_to(app)
    McpRoute(live, api, sites).add_to(app)

    @app.get("/healthz", operation_id="health")
    async def health() -> Health:
        return _health(advisor)

    @app.get("/openapi.json", include_in_schema=False)
    def document(request: Request) -> Response:  # in a thread, as the first takes a tenth of a second
        root, path = request.scope.get("root_path", "").rstrip("/"), request.scope["path"]
        prefix = root + path.removeprefix(root).removesuffix("/openapi.json")
        return JSONResponse(app.openapi() | ({"servers": [{"url": prefix}]} if prefix else {}))

    @app.get("/metrics", include_in_schema=False)
    def exposition() -> Response:
        return Response(metrics.exposition(), media_type=CONTENT_TYPE_LATEST)

    add_page_files(app)
    app.add_middleware(AllowOrigins, origins=sites)
    app.add_middleware(Observer, metrics=metrics, log_all=log_all)
    app.openapi = partial(_with_token_scheme, app.openapi)  # type: ignore[method-assign]
    return app


def _health(advisor: Advisor) -> Health:
    """Anyone may ask, so a refusal is described by its kind and never by its message, which quotes the files."""
    refused, fingerprint = advisor.refused, advisor.snapshot.fingerprint
    if refused is None:
        for each in feeds_of(advisor.knowledge_base):
            if staleness := each.feed.staleness():
                detail = f"The catalog's feed fails. {staleness}"
                return Health(status="stale", knowledge_base=fingerprint, detail=detail)
        return Health(status="ok", knowledge_base=fingerprint, detail=None)
    cause = "the catalog looks cut short" if refused is HeldBack else "the knowledge base or its catalog has an error"
    detail = f"The latest reload was refused: {cause}. The last good version stays in use."
    return Health(status="stale", knowledge_base=fingerprint, detail=detail)


def _with_token_scheme(describe: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    document = describe()
    document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return document


async def _no_such_route(request: Request, error: Any) -> Response:
    return Refused(error.status_code, f"{error.detail}. /openapi.json lists the routes.", error.headers).response()


@asynccontextmanager
async def _lifespan(live: LiveAdvisor, watch: Watch | None, app: FastAPI) -> AsyncIterator[None]:
    stop = threading.Event()
    if watch:  # a daemon, so that stopping does not wait for a large catalog to load
        follow = partial(live.follow, watch, stop)
        threading.Thread(target=follow, name="pickwise edits", daemon=True).start()
    # In a thread, as the first use of one imports much, and no request should wait for that.
    await to_thread.run_sync(live.follow_feeds)
    yield
    stop.set()
    live.feeds.stop()
    if memory := live.advisor.snapshot.memory:
        await asyncio.to_thread(memory.flush)
