"""Progress on standard error: a bar on a terminal, and in a log a line for each stage that takes a while."""

import sys
import time
from collections.abc import Iterable, Sequence

from pickwise.interfaces.terminal.output import echo
from pickwise.progress import T

_PATIENCE = 2.0  # seconds


def with_bar(steps: Sequence[T], label: str, /) -> Iterable[T]:
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import track

        yield from track(steps, escape(label), console=Console(stderr=True), transient=True)
        return
    due = time.monotonic() + _PATIENCE
    for done, step in enumerate(steps):
        if time.monotonic() > due:
            echo(f"{label}: {done:,} of {len(steps):,}", err=True)
            due = time.monotonic() + 5 * _PATIENCE
        yield step
