"""Metrics and logs. Neither holds an answer, a message or a user."""

import os
import time
import traceback
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pickwise.interfaces.server import log
from pickwise.interfaces.server.problems import Refused

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()  # its own, so that a host application's names cannot collide
        requests = Counter("pickwise_requests", "Requests answered.", ["route", "status"], registry=registry)
        seconds = Histogram(
            "pickwise_request_seconds", "Time to answer.", ["route"], registry=registry, buckets=_BUCKETS
        )
        self._reloads = Counter("pickwise_reloads", "Edits taken up or refused.", ["outcome"], registry=registry)
        self._requests, self._seconds = cache(requests.labels), cache(seconds.labels)

    def count_request(self, route: str, status: int, seconds: float) -> None:
        self._requests(route, status).inc()
        self._seconds(route).observe(seconds)

    def count_reload(self, outcome: str) -> None:
        self._reloads.labels(outcome).inc()

    def exposition(self) -> bytes:
        if SHARED_FOLDER not in os.environ:
            return generate_latest(self._registry)
        MultiProcessCollector(registry := CollectorRegistry())  # type: ignore[no-untyped-call]
        return generate_latest(registry)


class Observer:
    def __init__(self, app: ASGIApp, metrics: Metrics, log_all: bool) -> None:
        self._app, self._metrics, self._log_all = app, metrics, log_all

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started, status = time.perf_counter(), 0

        async def sending(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, sending)
        except Exception as error:
            # Without the error's message, which may quote the shopper.
            log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            if not status:
                fault = Refused(500, "This is a fault in pickwise. The server's log has the place.")
                await fault.response()(scope, receive, sending)
        # The route's pattern and not the path, which the caller writes.
        route, seconds = getattr(scope.get("route"), "path", "other"), time.perf_counter() - started
        self._metrics.count_request(route, status, seconds)
        if self._log_all or status >= 400:
            log.info("%s %d %.1f ms", route, status, seconds * 1000)
