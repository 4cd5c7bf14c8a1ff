"""Long work reports its steps through this, so that it need not know who is watching."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Progress(Protocol):
    def __call__(self, steps: Sequence[T], label: str, /) -> Iterable[T]: ...


def silently(steps: Sequence[T], label: str, /) -> Iterable[T]:
    return steps
