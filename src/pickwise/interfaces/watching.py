"""Noticing that a knowledge base or its catalog has been saved."""

from contextlib import suppress
from pathlib import Path

from pickwise.advisor import Advisor
from pickwise.errors import PickwiseError
from pickwise.knowledge_base.loading import read_document

Stamp = tuple[int, int, int] | None


class Watch:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._stamps = self._look()

    def has_changed(self) -> bool:
        """Since the last time this was true."""
        if all(_stamp(file) == stamp for file, stamp in self._stamps.items()):
            return False
        self._stamps = self._look()
        return True

    def _look(self) -> dict[Path, Stamp]:
        stamps = {self._path: _stamp(self._path)}
        # Read from the file itself, since the catalog may be just what keeps it from loading.
        with suppress(PickwiseError, LookupError, TypeError):
            catalog = self._path.parent / read_document(self._path).data["catalog"]["source"]
            stamps[catalog] = _stamp(catalog)
        return stamps


def _stamp(file: Path) -> Stamp:
    try:
        status = file.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def take_up_edits(advisor: Advisor, watch: Watch) -> str | None:
    """What happened, if anything did."""
    if not watch.has_changed():
        return None
    try:
        advisor.reload()
    except PickwiseError as error:
        return f"{error}\nThe last good version stays in use."
    return f"Took up the edited {advisor.knowledge_base.path.name}."
