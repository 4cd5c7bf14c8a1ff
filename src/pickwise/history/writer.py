"""Writes conversations behind the shopper's back, so that no turn waits for the store."""

import atexit
import logging
import threading
import time
import weakref

from pickwise.errors import StoreError
from pickwise.history.records import Conversation, Event
from pickwise.history.store import Store

_MAX_WAITING = 50_000  # while the store is down
_PAUSE, _RETRY = 0.05, 1.0  # seconds between batches, and after a failure

log = logging.getLogger("pickwise")
_writers: "weakref.WeakSet[Writer]" = weakref.WeakSet()


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._conversations: dict[str, tuple[Conversation, float]] = {}
        self._events: list[Event] = []
        self._waiting, self._writing = threading.Lock(), threading.Lock()
        self._thread: threading.Thread | None = None
        self._is_failing = False
        _writers.add(self)

    def submit(self, conversation: Conversation, event: Event | None = None) -> None:
        with self._waiting:
            earlier = self._conversations.pop(conversation.id, None)
            self._conversations[conversation.id] = (
                conversation.after(earlier[0]) if earlier else conversation,
                time.time(),
            )
            if len(self._conversations) > _MAX_WAITING:
                del self._conversations[next(iter(self._conversations))]
            if event and len(self._events) < _MAX_WAITING:
                self._events.append(event)
            if self._thread is None or not self._thread.is_alive():
                self._thread = threading.Thread(target=self._run, name="pickwise history", daemon=True)
                self._thread.start()

    def flush(self, *, unless_failing: bool = False) -> None:
        """What cannot be written now stays for later."""
        if unless_failing and self._is_failing:
            return
        with self._writing:
            with self._waiting:
                conversations, events = dict(self._conversations), list(self._events)
            try:
                if conversations:
                    self._store.save_conversations(list(conversations.values()))
                if events:
                    self._store.add_events(events)
            except StoreError as error:
                if not self._is_failing:
                    log.warning("%s Conversations are held in memory meanwhile.", error)
                self._is_failing = True
                return
            self._is_failing = False
            with self._waiting:
                del self._events[: len(events)]
                self._conversations = {
                    key: each for key, each in self._conversations.items() if conversations.get(key) is not each
                }

    def _run(self) -> None:
        while True:
            self.flush()
            time.sleep(_RETRY if self._is_failing else _PAUSE)
            with self._waiting:
                if not self._conversations and not self._events:
                    self._thread = None
                    return


@atexit.register
def flush_all() -> None:
    """Before history is read as a whole, and before the program ends."""
    for writer in list(_writers):
        writer.flush()
