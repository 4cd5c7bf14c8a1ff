"""Settings of the interpreter for a process that does nothing but serve. An embedded application leaves them alone."""

import gc
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import pyarrow as pa

from pickwise.knowledge_base.named_files import named_files

_SWITCH = 0.001  # seconds that the event loop waits for a busy thread, at each of a request's several system calls
# A turn makes many objects, and next to no cycles. The second number keeps the middle generation quick to search.
_COLLECT_AFTER = 10_000, 1, 100
_LARGE = 5_000_000  # bytes of files, beside whose loading a second of imports matters little
_IMPORTED_LATER = "cf_fallback.serving.memory", "cf_fallback.serving.model", "dialog.listening", "interfaces.mcp.http"


def tune_process(knowledge_base: Path) -> None:
    """Call this before the first advisor is loaded, which could otherwise never be freed."""
    sys.setswitchinterval(_SWITCH)
    pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own keeps some 50 MB of each large catalog that it has read
    # A full collection stops every thread, and nine in ten of the objects that it would search belong to modules.
    for module in _IMPORTED_LATER if _bytes_of(knowledge_base) > _LARGE else ():
        with suppress(ImportError):  # an extra that is not installed
            import_module(f"pickwise.{module}")
    gc.freeze()
    gc.set_threshold(*_COLLECT_AFTER)


def _bytes_of(knowledge_base: Path) -> int:
    total = 0
    for file in set(named_files(knowledge_base)):
        with suppress(OSError, ValueError):  # loading names the fault
            total += file.stat().st_size
    return total
