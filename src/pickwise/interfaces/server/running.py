"""Running the application under uvicorn, in one process or several."""

import asyncio
import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import threading
import time
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from pickwise.advisor import Advisor
from pickwise.errors import InputError, PickwiseError
from pickwise.interfaces.server import log
from pickwise.interfaces.server.app import create_app
from pickwise.interfaces.server.observing import SHARED_FOLDER
from pickwise.interfaces.server.tuning import tune_process
from pickwise.interfaces.terminal.output import echo, set_up_streams
from pickwise.interfaces.watching import SERVERS_PATIENCE, Watch
from pickwise.knowledge_base.loading import AtHand
from pickwise.knowledge_base.locating import locate
from pickwise.knowledge_base.reloading import CatalogGuard
from pickwise.text import printable

_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_GRACE = 10  # seconds that requests get to finish
_DEADLINE = _GRACE + 3  # which leaves time to store the waiting conversations
_POLL = 0.2
_KEEP_ALIVE = 75  # seconds; a load balancer that reuses a connection for 60 must not find it closed
_LOADING = 120  # seconds for which a worker may be silent, as it is while it reads a large catalog


_configured = partial(
    uvicorn.Config,
    factory=True,
    log_config=None,
    access_log=False,  # uvicorn's would hold addresses and query strings
    server_header=False,
    timeout_graceful_shutdown=_GRACE,
    timeout_keep_alive=_KEEP_ALIVE,
)


class Settings(NamedTuple):
    source: str
    origins: tuple[str, ...]
    log_all: bool
    proxies: tuple[str, ...]  # the peers whose X-Forwarded-For is believed
    language: str | None = None  # for requests that name none


def make_app(settings: Settings, baseline: Path | None = None, at_hand: AtHand = None) -> FastAPI:
    """Make the application. `baseline` is the file through which workers agree on what a whole catalog is."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    log.setLevel(logging.INFO)
    logging.getLogger("uvicorn.error").addFilter(_is_no_cancellation)
    watch = Watch(locate(settings.source), SERVERS_PATIENCE)
    advisor = Advisor(watch.path, guard=CatalogGuard(baseline), language=settings.language, at_hand=at_hand)
    advisor.warm()
    return create_app(advisor, settings.origins, watch, settings.log_all)


def run(settings: Settings, host: str, port: int, workers: int) -> None:
    for stop in _SIGNALS:  # uvicorn raises the signal again once it has shut down
        signal.signal(stop, lambda number, frame: sys.exit(0))
    with listen(host, port) as listener:
        if workers == 1:
            tune_process(locate(settings.source))
            serve(make_app(settings), listener, settings.proxies)
        else:
            _supervise(settings, listener, workers)


def serve(app: FastAPI, listener: socket.socket, proxies: tuple[str, ...] = ()) -> None:
    def start() -> FastAPI:  # uvicorn calls this once its signal handlers are set
        Watchdog()
        return app

    _announce(listener)
    uvicorn.Server(_configured(start, forwarded_allow_ips=list(proxies))).run([listener])


class _Supervisor(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        # While this process holds a worker's end of their pipe, a worker that dies in mid-check only looks silent.
        for worker in self.processes:
            worker.child_conn.close()
        super().keep_subprocess_alive()


def _supervise(settings: Settings, listener: socket.socket, workers: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        baseline = Path(folder, "baseline.json")
        _try_apart(settings, baseline)  # a fault is reported once, before any worker starts
        os.environ.setdefault(SHARED_FOLDER, folder)
        config = _configured(
            partial(_start_worker, settings, baseline),
            workers=workers,
            timeout_worker_healthcheck=_LOADING,
            forwarded_allow_ips=list(settings.proxies),
        )
        supervisor = _Supervisor(config, sockets=[listener])
        Watchdog()
        _announce(listener)
        supervisor.run()


def _try_apart(settings: Settings, baseline: Path) -> None:
    """Make the application in a short-lived process, so that this one holds no catalog, and raise its fault."""
    spawning = multiprocessing.get_context("spawn")
    heard, told = spawning.Pipe(duplex=False)
    trial = spawning.Process(target=_try, args=(settings, baseline, told), daemon=True)  # it ends when this one does
    with told:
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)  # inherited, or Ctrl-C would give a traceback there
        trial.start()
        signal.signal(signal.SIGINT, usual)
    with heard:
        try:
            fault = heard.recv()
        except EOFError:
            fault = PickwiseError(f"Loading {settings.source} ended abruptly. Check that there is enough memory.")
    trial.join()
    if fault:
        raise fault


def _try(settings: Settings, baseline: Path, parent: Connection) -> None:
    set_up_streams()
    fault: Exception | None = None
    try:
        make_app(settings, baseline)
    except (PickwiseError, MemoryError) as error:
        fault = error if isinstance(error, MemoryError) else PickwiseError(str(error))  # not every kind can be pickled
    with suppress(BrokenPipeError):  # the parent was killed
        parent.send(fault)


def _start_worker(settings: Settings, baseline: Path) -> FastAPI:
    """A worker that replaces another has no last good version, so it leaves the serving to the rest until one comes."""
    set_up_streams()
    stop, watch = Watchdog(), Watch(Path(settings.source), SERVERS_PATIENCE)
    tune_process(watch.path)
    while not stop.is_asked:
        try:
            return make_app(settings, baseline, at_hand={})  # the trial has fetched the feeds
        except PickwiseError as error:
            log.error("%s\nA new worker waits for that to be mended.", printable(str(error)))
        while not (stop.is_asked or watch.has_changed()):
            time.sleep(_POLL)
    raise SystemExit(0)


def _is_no_cancellation(record: logging.LogRecord) -> bool:
    """uvicorn says how many requests outlasted the grace, and would then add a traceback for each."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


def _announce(listener: socket.socket) -> None:
    host, port = listener.getsockname()[:2]
    echo(f"Serving at http://{f'[{host}]' if ':' in host else host}:{port}/", err=True)


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except (OSError, UnicodeError, TypeError) as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error}. Choose another --host or --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply's body waits 40 ms behind its head
    return listener


class Watchdog:
    """Ends the process in time after a signal or its parent's death, even if a thread hangs on the store."""

    def __init__(self) -> None:
        """Call this in the main thread, after uvicorn has set its signal handlers."""
        self.is_asked = False
        for number in _SIGNALS:
            signal.signal(number, partial(self._on_signal, signal.getsignal(number)))
        threading.Thread(target=self._enforce, name="pickwise stop", daemon=True).start()

    def _on_signal(self, handler: Any, number: int, frame: object) -> None:
        self.is_asked = True
        handler(number, frame)

    def _enforce(self) -> None:
        parent = multiprocessing.parent_process()
        while not self.is_asked:
            if parent and not parent.is_alive():  # it was killed, and could not stop its workers
                signal.raise_signal(signal.SIGTERM)
                break
            time.sleep(_POLL)
        time.sleep(_DEADLINE)
        log.error("Stopping by force after %d seconds. Conversations that waited for the store are lost.", _DEADLINE)
        for worker in multiprocessing.active_children():
            worker.kill()
        os._exit(0)
