"""The application: the API, the page, and what an operator needs."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.exceptions import HTTPException

from pickwise.advisor import Advisor
from pickwise.errors import PickwiseError
from pickwise.interfaces.server.api import Api
from pickwise.interfaces.server.bodies import Health
from pickwise.interfaces.server.observing import Metrics, Observer
from pickwise.interfaces.server.problems import Problem, Refused
from pickwise.interfaces.watching import Watch

_STATIC = Path(__file__).with_name("static")
_FILES = {
    "/": ("index.html", "text/html"),
    "/widget.js": ("widget.js", "text/javascript"),
    "/widget.css": ("widget.css", "text/css"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' http: https: data:; base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_POLL = 0.25  # seconds

log = logging.getLogger("pickwise")


def create_app(
    advisor: Advisor, origins: Sequence[str] = (), watch: Watch | None = None, log_all: bool = False
) -> FastAPI:
    metrics = Metrics()
    app = FastAPI(
        title="pickwise",
        version=version("pickwise"),
        docs_url=None,  # FastAPI's pages load their scripts from elsewhere
        redoc_url=None,
        lifespan=partial(_lifespan, advisor, watch, metrics),
        exception_handlers={HTTPException: _no_such_route},
    )
    Api(advisor).add_to(app)

    @app.get("/healthz", operation_id="health")
    async def health() -> Health:
        return Health(status="ok", knowledge_base=advisor.knowledge_base.fingerprint)

    @app.get("/metrics", include_in_schema=False)
    def exposition() -> Response:
        return Response(metrics.exposition(), media_type=CONTENT_TYPE_LATEST)

    for path, file in _FILES.items():
        _add_file(app, path, *file)
    if origins:
        app.add_middleware(
            CORSMiddleware, allow_origins=origins, allow_methods=["GET", "POST"], allow_headers=["Authorization"]
        )
    app.add_middleware(Observer, metrics=metrics, log_all=log_all)
    app.openapi = partial(_described, app.openapi)  # type: ignore[method-assign]
    return app


def _add_file(app: FastAPI, path: str, name: str, media_type: str) -> None:
    @app.api_route(path, methods=["GET", "HEAD"], include_in_schema=False)
    async def file() -> Response:
        return FileResponse(_STATIC / name, headers=_HEADERS, media_type=media_type)


def _described(describe: Any) -> dict[str, Any]:
    document: dict[str, Any] = describe()
    document["components"]["schemas"]["Problem"] = Problem.model_json_schema()
    document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return document


async def _no_such_route(request: Request, error: Any) -> Response:
    return Refused(error.status_code, f"{error.detail}. /openapi.json lists the routes.", error.headers).response()


@asynccontextmanager
async def _lifespan(advisor: Advisor, watch: Watch | None, metrics: Metrics, app: FastAPI) -> AsyncIterator[None]:
    keeping = asyncio.create_task(_keep_current(advisor, watch, metrics))
    yield
    keeping.cancel()
    if advisor.knowledge_base.history:
        await asyncio.to_thread(advisor.memory.flush)


async def _keep_current(advisor: Advisor, watch: Watch | None, metrics: Metrics) -> None:
    """In a thread, so that requests go on being answered from the version before."""
    is_edited = False
    while True:
        await asyncio.sleep(_POLL)
        if watch is not None and await asyncio.to_thread(watch.has_changed):
            is_edited = True  # a file that is still being written must first lie still
        elif is_edited:
            is_edited = False
            metrics.reloads.labels(await asyncio.to_thread(_reload, advisor)).inc()
        if advisor.knowledge_base.history:
            await asyncio.to_thread(advisor.memory.refresh_early)


def _reload(advisor: Advisor) -> str:
    try:
        advisor.reload()
    except PickwiseError as error:
        log.error("%s\nThe last good version stays in use.", error)
        return "refused"
    log.info("Took up the edited %s.", advisor.knowledge_base.path.name)
    return "taken"
