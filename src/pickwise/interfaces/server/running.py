"""Running the application under uvicorn, in one process or several."""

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
from pickwise.interfaces.server.observing import SHARED_FOLDER
from pickwise.interfaces.watching import Watch

_GRACE = 10  # seconds that requests get to finish on shutdown


class Settings(NamedTuple):
    source: str
    origins: list[str]
    log_all: bool


def make_app(settings: Settings) -> FastAPI:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("pickwise").setLevel(logging.INFO)
    watch = Watch(locate(settings.source))
    return create_app(load(settings.source), settings.origins, watch, settings.log_all)


def run(settings: Settings, host: str, port: int, workers: int) -> None:
    app = make_app(settings)  # also with workers: a fault is reported once, before any of them starts
    # uvicorn's own access log would hold query strings.
    configure = partial(
        uvicorn.Config, log_config=None, access_log=False, server_header=False, timeout_graceful_shutdown=_GRACE
    )
    with _listener(host, port) as listener:
        echo(f"Serving at http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/", err=True)
        if workers == 1:
            for stop in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises it again once it has shut down
                signal.signal(stop, _exit)
            uvicorn.Server(configure(app)).run([listener])
            return
        del app
        with tempfile.TemporaryDirectory() as folder:
            os.environ.setdefault(SHARED_FOLDER, folder)
            config = configure(
                partial(make_app, settings), factory=True, workers=workers, timeout_worker_healthcheck=120
            )
            Multiprocess(config, sockets=[listener]).run()


def _exit(number: int, frame: object) -> None:
    raise SystemExit(0)


def _listener(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except (OSError, UnicodeError, TypeError) as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error}. Choose another --host or --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply's body waits 40 ms behind its head
    return listener
