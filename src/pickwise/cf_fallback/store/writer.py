"""Writes conversations in the background, so that no turn depends on the store."""

import logging
import threading
import time
from collections.abc import Sequence

from pickwise.cf_fallback.store.clients import Allowances
from pickwise.cf_fallback.store.database import UnstorableValue
from pickwise.cf_fallback.store.forking import forks
from pickwise.cf_fallback.store.records import Caller, WaitingTurn
from pickwise.cf_fallback.store.store import Store
from pickwise.cf_fallback.store.sweeping import Sweeper
from pickwise.errors import PickwiseError

_MAX_WAITING = 50_000  # conversations, while the store is down
_BATCH = 2_000  # conversations in one transaction
_PAUSE, _RETRY = 0.05, 1.0  # seconds between batches, and after a failure
_STUCK = 1.5  # seconds after which a failed attempt points to a frozen server, and not to a lock
_CHOICE_TIMEOUT = 0.5  # seconds that a turn waits to see its event stored

log = logging.getLogger("pickwise")


class Writer:
    def __init__(self, store: Store) -> None:
        self._store, self.sweeper, self._allowances = store, Sweeper(store.database), Allowances()
        forks.now_and_in_child(self, Writer._start_empty)  # the parent writes what was waiting

    def _start_empty(self) -> None:
        self._turns: dict[tuple[str, Caller | None], WaitingTurn] = {}
        self._waiting, self._writing = threading.Condition(), threading.Lock()
        self._is_running = self._is_failing = False
        self._choices = self._choices_written = self._overdue = 0  # counts, which only rise

    def submit(self, turn: WaitingTurn) -> None:
        """Queue a turn. One with a choice waits briefly for the write, so that the next request sees the event."""
        with self._waiting:
            if turn.caller:
                if (allowed := self._allowances.trim(turn, turn.caller)) is None:
                    return
                turn = allowed
            earlier = self._turns.pop(key := (turn.conversation.id, turn.caller), None)
            self._turns[key] = turn.after(earlier) if earlier else turn
            if len(self._turns) > _MAX_WAITING:
                del self._turns[next(iter(self._turns))]
            if not self._is_running:
                # No daemon: the program, or a forked worker, ends only after a last attempt.
                threading.Thread(target=self._run, name="pickwise history", daemon=False).start()
                self._is_running = True
            if turn.choices:
                own = self._choices = self._choices + 1
                self._waiting.notify_all()
                if self._choices_written >= self._overdue:  # once one turn has waited in vain, the next ones do not
                    self._waiting.wait_for(lambda: self._is_failing or self._choices_written >= own, _CHOICE_TIMEOUT)
                    self._overdue = max(self._overdue, own)

    def oldest_waiting(self) -> float:
        """Return the time of the oldest turn that is not in the store yet, or else the present."""
        with self._waiting:
            return next((turn.time for turn in self._turns.values()), time.time())

    def flush(self, *, unless_failing: bool = False) -> None:
        """Write what is waiting. What cannot be written now stays for later."""
        if unless_failing and self._is_failing:
            return
        asked = time.monotonic()
        with self._writing:
            if self._is_failing and time.monotonic() - asked > _STUCK:  # another attempt would only double the wait
                return
            with self._waiting:
                turns, choices = list(self._turns.values()), self._choices
            is_written = all(self._write(turns[start : start + _BATCH]) for start in range(0, len(turns), _BATCH))
            with self._waiting:
                self._is_failing = not is_written
                if is_written:
                    self._choices_written = choices
                self._waiting.notify_all()

    def _write(self, turns: Sequence[WaitingTurn]) -> bool:
        """Return False if the store failed. A turn that can never be written is dropped, and it alone."""
        try:
            self._store.save_turns(turns)
        except Exception as error:
            if isinstance(error, PickwiseError) and not isinstance(error, UnstorableValue):
                if not self._is_failing:
                    log.warning("%s Conversations are held in memory meanwhile.", error)
                return False
            if middle := len(turns) // 2:
                return self._write(turns[:middle]) and self._write(turns[middle:])
            log.error("A conversation was not stored. %s", error if isinstance(error, UnstorableValue) else repr(error))
        with self._waiting:
            for turn in turns:
                if self._turns.get(key := (turn.conversation.id, turn.caller)) is turn:
                    del self._turns[key]
        return True

    def _run(self) -> None:
        while True:
            self.flush()
            if not self._is_failing:
                self.sweeper.keep_sweeping()
            with self._waiting:
                if is_too_late := self._is_failing and not threading.main_thread().is_alive():
                    log.warning("The program ends while the store fails. Conversations lost: %d.", len(self._turns))
                elif self._is_failing:
                    self._waiting.wait_for(lambda: not self._is_failing, _RETRY)
                else:
                    self._waiting.wait_for(lambda: self._choices > self._choices_written, _PAUSE)
                if is_too_late or not self._turns:
                    self._is_running = False
                    return
