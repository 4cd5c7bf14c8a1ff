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

_PATIENCE = 5.0  # seconds that a fork waits for connections in use

Owner = TypeVar("Owner")
_Hooks: TypeAlias = "weakref.WeakKeyDictionary[Any, Callable[[Any], None]]"


class _Forks:
    def __init__(self) -> None:
        self._before: _Hooks = weakref.WeakKeyDictionary()
        self._in_child: _Hooks = weakref.WeakKeyDictionary()
        self._gate, self._users = threading.Condition(), 0
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(before=self._prepare, after_in_parent=self._go_on, after_in_child=self._begin)

    def before(self, owner: Owner, method: Callable[[Owner], None]) -> None:
        with self._gate:
            self._before[owner] = method

    def in_child(self, owner: Owner, method: Callable[[Owner], None]) -> None:
        with self._gate:
            self._in_child[owner] = method

    @contextmanager
    def held_off(self) -> Iterator[None]:
        with self._gate:
            self._users += 1
        try:
            yield
        finally:
            with self._gate:
                self._users -= 1
                self._gate.notify_all()

    def _prepare(self) -> None:
        self._gate.acquire()
        self._gate.wait_for(lambda: not self._users, _PATIENCE)
        _run(self._before)

    def _go_on(self) -> None:
        self._gate.release()

    def _begin(self) -> None:
        self._gate, self._users = threading.Condition(), 0
        _run(self._in_child)


def _run(hooks: _Hooks) -> None:
    for owner, method in list(hooks.items()):
        method(owner)


forks = _Forks()
