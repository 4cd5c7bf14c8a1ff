"""Small searches over subsets, each on top of one yes-or-no check."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def minimal_subset(items: Sequence[T], suffices: Callable[[Sequence[T]], bool]) -> list[T]:
    """Return items that suffice, and of which none can be spared, preferring earlier ones (QuickXplain; Junker, 2004).

    All items together must suffice, and more items must never suffice less. The search finds what the second half
    must add to all of the first, and then what the first half must add to that.
    """

    def search(fixed: list[T], grew: bool, free: Sequence[T]) -> list[T]:
        if grew and suffices(fixed):
            return []
        if len(free) <= 1:
            return list(free)
        first, second = free[: len(free) // 2], free[len(free) // 2 :]
        from_second = search([*fixed, *first], True, second)
        return search([*fixed, *from_second], bool(from_second), first) + from_second

    return search([], True, items)


def linked_groups(items: Iterable[T], links: Callable[[T], Iterable[Hashable]]) -> list[list[T]]:
    """Group the items so that any two that share a link are together, by union-find."""
    items = list(items)
    parents = list(range(len(items)))

    def root(at: int) -> int:
        while parents[at] != at:
            parents[at] = parents[parents[at]]
            at = parents[at]
        return at

    owners: dict[Hashable, int] = {}
    for at, item in enumerate(items):
        for link in links(item):
            parents[root(at)] = root(owners.setdefault(link, at))
    groups: dict[int, list[T]] = {}
    for at, item in enumerate(items):
        groups.setdefault(root(at), []).append(item)
    return list(groups.values())
