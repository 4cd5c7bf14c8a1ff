"""Settings of the interpreter for a process that does nothing but serve. An embedded application leaves them alone."""

import ctypes
import gc
import sys
from asyncio import selector_events
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import pyarrow as pa

from pickwise.advisor import load
from pickwise.errors import PickwiseError
from pickwise.examples import EXAMPLES
from pickwise.knowledge_base.loading import read_document
from pickwise.knowledge_base.named_files import named_files
from pickwise.knowledge_base.structure import value_at

_SWITCH = 0.001  # seconds that the event loop waits for a busy thread, at each of a request's several system calls
# A turn makes many objects, and next to no cycles. The second number keeps the middle generation quick to search.
_COLLECT_AFTER = 10_000, 1, 100
_M_MXFAST, _M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = 1, -1, -3  # from glibc's malloc.h
_SPARE = 4 * 2**20  # bytes of freed memory that a thread may keep, where glibc would go up to 64 MB
_READ = 16 * 1024  # bytes from a socket at a time, which is more than most requests have
_LARGE = 5_000_000  # bytes of files, beside whose loading a second of imports matters little
_FOR_HISTORY = "cf_fallback.serving.memory", "cf_fallback.serving.model"  # these take 30 MB


def tune_process(knowledge_base: Path) -> None:
    """Call this before the first advisor is loaded, which could otherwise never be freed."""
    sys.setswitchinterval(_SWITCH)
    _keep_little_memory()
    # A full collection stops every thread, and nine in ten of the objects that it would search belong to modules.
    if _bytes_of(knowledge_base) > _LARGE:
        for module in ("interfaces.mcp.http", *(_FOR_HISTORY if _keeps_history(knowledge_base) else ())):
            with suppress(ImportError):  # an extra that is not installed
                import_module(f"pickwise.{module}")
        load(EXAMPLES["funds"]).warm()  # a small advisor loads what all share: stemmers, classifiers and locales
        gc.collect()
    gc.freeze()
    gc.set_threshold(*_COLLECT_AFTER)


def _keep_little_memory() -> None:
    """Left alone, both allocators keep more of each catalog and request that has come and gone."""
    pa.set_memory_pool(pa.system_memory_pool())
    # asyncio takes 256 KB for each read and shrinks it, which leaves 100 MB of holes in a million requests.
    if transport := getattr(selector_events, "_SelectorTransport", None):
        transport.max_size = _READ
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_M_MMAP_THRESHOLD, _SPARE)
        set_option(_M_TRIM_THRESHOLD, _SPARE)
        set_option(_M_MXFAST, 0)  # one small block in a "fast bin" keeps a thread's heap from shrinking


def _keeps_history(knowledge_base: Path) -> bool:
    with suppress(PickwiseError):  # loading names the fault
        return value_at(read_document(knowledge_base).data, ("history",)) is not None
    return False


def _bytes_of(knowledge_base: Path) -> int:
    total = 0
    for file in set(named_files(knowledge_base)):
        with suppress(OSError, ValueError):  # loading names the fault
            total += file.stat().st_size
    return total
