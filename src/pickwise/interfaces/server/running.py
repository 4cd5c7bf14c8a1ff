"""Running the application under uvicorn, in one process or several."""

import gc
import logging
import os
import signal
import socket
import tempfile
from functools import partial
from typing import NamedTuple

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from pickwise.advisor import load, locate
from pickwise.errors import InputError
from pickwise.interfaces.output import echo
from pickwise.interfaces.server.app import create_app
from pickwise.interfaces.server.current import warmed
from pickwise.interfaces.server.observing import SHARED_FOLDER
from pickwise.interfaces.watching import Watch

_GRACE = 10  # seconds that requests get to finish on shutdown
_ALLOCATIONS = 20_000  # between collections: a turn makes many objects, and next to no cycles
_LOADING = 120  # seconds for which a worker may be silent, as it is while it reads a large catalog

# uvicorn's own access log would hold query strings.
_configured = partial(
    uvicorn.Config, log_config=None, access_log=False, server_header=False, timeout_graceful_shutdown=_GRACE
)


class Settings(NamedTuple):
    source: str
    origins: tuple[str, ...]
    log_all: bool


def make_app(settings: Settings) -> FastAPI:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("pickwise").setLevel(logging.INFO)
    gc.set_threshold(_ALLOCATIONS)
    watch = Watch(locate(settings.source))
    return create_app(warmed(load(settings.source)), settings.origins, watch, settings.log_all)


def run(settings: Settings, host: str, port: int, workers: int) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises the signal again once it has shut down
        signal.signal(stop, _exit)
    with listen(host, port) as listener:
        if workers == 1:
            serve(make_app(settings), listener)
        else:
            make_app(settings)  # a fault is reported once, before any worker starts
            _supervise(settings, listener, workers)


def serve(app: FastAPI, listener: socket.socket) -> None:
    _announce(listener)
    uvicorn.Server(_configured(app)).run([listener])


def _supervise(settings: Settings, listener: socket.socket, workers: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault(SHARED_FOLDER, folder)
        config = _configured(
            partial(make_app, settings), factory=True, workers=workers, timeout_worker_healthcheck=_LOADING
        )
        _announce(listener)
        Multiprocess(config, sockets=[listener]).run()


def _announce(listener: socket.socket) -> None:
    host, port = listener.getsockname()[:2]
    echo(f"Serving at http://{f'[{host}]' if ':' in host else host}:{port}/", err=True)


def _exit(number: int, frame: object) -> None:
    raise SystemExit(0)


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except (OSError, UnicodeError, TypeError) as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error}. Choose another --host or --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply's body waits 40 ms behind its head
    return listener
