"""Makes it safe to fork after `load`, as servers with several workers do.

No connection may cross a fork. A child would share its parent's socket, or believe that it holds SQLite's file
locks when it does not, and lose what it writes once the parent leaves.
"""

import os
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

_TIMEOUT = 5.0  # seconds that a fork waits for connections in use

Owner = TypeVar("Owner")


class _Forks:
    def __init__(self) -> None:
        self._before = weakref.WeakKeyDictionary[Any, Callable[[Any], None]]()
        self._in_child = weakref.WeakKeyDictionary[Any, Callable[[Any], None]]()
        self._gate, self._users = threading.Condition(), 0
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(
                before=self._before_fork,
                after_in_parent=lambda: self._gate.release(),
                after_in_child=self._after_in_child,
            )

    def before(self, owner: Owner, method: Callable[[Owner], None]) -> None:
        with self._gate:
            self._before[owner] = method

    def now_and_in_child(self, owner: Owner, method: Callable[[Owner], None]) -> None:
        """Set up state that a child must not inherit, such as a lock that another thread may hold."""
        method(owner)
        with self._gate:
            self._in_child[owner] = method

    @contextmanager
    def held_off(self) -> Iterator[None]:
        """Make a fork wait while a connection is in use."""
        with self._gate:
            self._users += 1
        try:
            yield
        finally:
            with self._gate:
                self._users -= 1
                self._gate.notify_all()

    def _before_fork(self) -> None:
        self._gate.acquire()
        self._gate.wait_for(lambda: not self._users, _TIMEOUT)
        for owner, method in list(self._before.items()):
            method(owner)

    def _after_in_child(self) -> None:
        self._gate, self._users = threading.Condition(), 0
        for owner, method in list(self._in_child.items()):
            method(owner)


forks = _Forks()
