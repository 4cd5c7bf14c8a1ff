"""Writes conversations in the background, so that no turn depends on the store."""

import logging
import threading
import time
import weakref

from pickwise.errors import StoreError
from pickwise.history.forking import forks
from pickwise.history.records import Conversation, Event
from pickwise.history.store import Store

_MAX_WAITING = 50_000  # while the store is down
_PAUSE, _RETRY = 0.05, 1.0  # seconds between batches, and after a failure
_FOR_A_CHOICE = 0.5  # seconds that a turn waits to see its event stored

log = logging.getLogger("pickwise")
_writers: "weakref.WeakSet[Writer]" = weakref.WeakSet()


class Writer:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._start_empty()
        forks.in_child(self, Writer._start_empty)  # the parent writes what was waiting
        _writers.add(self)

    def _start_empty(self) -> None:
        self._conversations: dict[str, tuple[Conversation, float]] = {}  # each with the time of its turn
        self._events: list[Event] = []
        self._waiting, self._writing = threading.Condition(), threading.Lock()
        self._is_running = self._is_failing = False

    def submit(self, conversation: Conversation, event: Event | None = None) -> None:
        with self._waiting:
            if earlier := self._conversations.pop(conversation.id, None):
                conversation = conversation.after(earlier[0])
            self._conversations[conversation.id] = conversation, time.time()
            if len(self._conversations) > _MAX_WAITING:
                del self._conversations[next(iter(self._conversations))]
            if not self._is_running:
                # No daemon: the program, or a forked worker, ends only after a last attempt.
                threading.Thread(target=self._run, name="pickwise history", daemon=False).start()
                self._is_running = True
            if event and len(self._events) < _MAX_WAITING:
                self._events.append(event)
                self._waiting.notify_all()
                self._waiting.wait_for(lambda: self._is_failing or event not in self._events, _FOR_A_CHOICE)

    def flush(self, *, unless_failing: bool = False) -> None:
        """What cannot be written now stays for later."""
        if unless_failing and self._is_failing:
            return
        with self._writing:
            with self._waiting:
                conversations, events = dict(self._conversations), list(self._events)
            is_written = self._write(list(conversations.values()), events)
            with self._waiting:
                self._is_failing = not is_written
                if is_written:
                    del self._events[: len(events)]
                    self._conversations = {
                        key: each for key, each in self._conversations.items() if conversations.get(key) is not each
                    }
                self._waiting.notify_all()

    def _write(self, conversations: list[tuple[Conversation, float]], events: list[Event]) -> bool:
        try:
            if conversations or events:
                self.store.save_turns(conversations, events)
        except StoreError as error:
            if not self._is_failing:
                log.warning("%s Conversations are held in memory meanwhile.", error)
            return False
        return True

    def _run(self) -> None:
        while True:
            is_last_attempt = not threading.main_thread().is_alive()
            self.flush()
            with self._waiting:
                if not self._is_failing:
                    self._waiting.wait_for(lambda: self._events, _PAUSE)
                elif not is_last_attempt:
                    self._waiting.wait_for(lambda: not self._is_failing, _RETRY)
                if not (self._conversations or self._events) or (is_last_attempt and self._is_failing):
                    self._is_running = False
                    return


def flush_all() -> None:
    """Before history is read as a whole."""
    for writer in list(_writers):
        writer.flush()
