"""Noticing that a knowledge base or its catalog has been saved."""

import signal
import sys
from contextlib import suppress
from pathlib import Path

from pickwise.advisor import Advisor
from pickwise.errors import PickwiseError
from pickwise.knowledge_base.loading import read_document

Stamp = tuple[int, int, int] | None


class Watch:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamps = self._look()

    def has_changed(self) -> bool:
        """Since the last time this was true."""
        if all(_stamp(file) == stamp for file, stamp in self._stamps.items()):
            return False
        self._stamps = self._look()
        return True

    def is_being_written(self) -> bool:
        """Changed again since the last look, or held open by a writer that has paused."""
        return self.has_changed() or any(map(_is_open_for_writing, self._stamps))

    def _look(self) -> dict[Path, Stamp]:
        stamps = {self.path: _stamp(self.path)}
        # Read from the file itself, since the catalog may be just what keeps it from loading.
        with suppress(PickwiseError, LookupError, TypeError):
            catalog = self.path.parent / read_document(self.path).data["catalog"]["source"]
            stamps[catalog] = _stamp(catalog)
        return stamps


def _stamp(file: Path) -> Stamp:
    try:
        status = file.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _is_open_for_writing(file: Path) -> bool:
    """Linux refuses a read lease on such a file. Elsewhere, and on another user's file, there is no telling."""
    if sys.platform != "linux":
        return False
    import fcntl

    try:
        with file.open("rb") as opened:
            fcntl.fcntl(opened, fcntl.F_SETSIG, signal.SIGURG)  # a writer's arrival would send SIGIO, which kills
            fcntl.fcntl(opened, fcntl.F_SETLEASE, fcntl.F_RDLCK)
    except (OSError, ValueError) as error:
        return isinstance(error, BlockingIOError)
    return False


def take_up_edits(advisor: Advisor, watch: Watch) -> str | None:
    """What happened, if anything did."""
    if not watch.has_changed():
        return None
    try:
        advisor.reload()
    except PickwiseError as error:
        return f"{error}\nThe last good version stays in use."
    return f"Took up the edited {advisor.knowledge_base.path.name}."
