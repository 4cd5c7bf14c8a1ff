"""Makes it safe to fork after `load`, as servers with several workers do.

No connection may cross a fork. A child would share its parent's socket, or believe that it holds SQLite's file
locks when it does not, and lose what it writes once the parent leaves.
"""

import os
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

_TIMEOUT = 5.0  # seconds that a fork waits for connections in use

Owner = TypeVar("Owner")
_Hooks: TypeAlias = "weakref.WeakKeyDictionary[Any, Callable[[Any], None]]"


class _Forks:
    def __init__(self) -> None:
        self._before: _Hooks = weakref.WeakKeyDictionary()
        self._in_child: _Hooks = weakref.WeakKeyDictionary()
        self._gate, self._users = threading.Condition(), 0
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(
                before=self._before_fork, after_in_parent=self._after_in_parent, after_in_child=self._after_in_child
            )

    def before(self, owner: Owner, method: Callable[[Owner], None]) -> None:
        with self._gate:
            self._before[owner] = method

    def in_child(self, owner: Owner, method: Callable[[Owner], None]) -> None:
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
        _run(self._before)

    def _after_in_parent(self) -> None:
        self._gate.release()

    def _after_in_child(self) -> None:
        self._gate, self._users = threading.Condition(), 0
        _run(self._in_child)


def _run(hooks: _Hooks) -> None:
    for owner, method in list(hooks.items()):
        method(owner)


forks = _Forks()
