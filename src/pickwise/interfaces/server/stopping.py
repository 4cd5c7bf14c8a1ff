"""Making sure that a server's process ends: in time after a signal, and when its parent is gone."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from functools import partial
from typing import Any

SIGNALS = (signal.SIGINT, signal.SIGTERM)
GRACE = 10  # seconds that requests get to finish
_DEADLINE = GRACE + 3  # which leaves time to store the waiting conversations
_POLL = 0.2

log = logging.getLogger("pickwise")


class Stop:
    """Python waits without end for a thread that hangs on the store, so a deadline follows uvicorn's own shutdown."""

    def __init__(self) -> None:
        """Call this in the main thread, after uvicorn has set its signal handlers."""
        self.is_asked = False
        for number in SIGNALS:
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
