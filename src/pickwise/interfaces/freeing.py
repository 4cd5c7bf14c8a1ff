"""Giving the memory of a replaced version back to the system, without holding up the other threads for long."""

import gc
import threading
from collections.abc import Callable
from types import FunctionType, ModuleType

import numpy as np
import pyarrow as pa

from pickwise.advisor import Advisor
from pickwise.catalog.arrow import release_memory


def freeing_after(reload: Callable[[], bool], advisor: Advisor, stop: threading.Event, pause: float) -> None:
    """Call `reload`. If it has news, free what is left over once the requests have had `pause` seconds to end."""
    old = advisor.snapshot
    if not reload() or stop.wait(pause):
        return
    # No other thread runs during a collection, so the arrays, which are slow to free, outlive it and go one by one.
    arrays = [] if old is advisor.snapshot else _arrays_of(old)
    del old
    gc.collect()  # cycles hold a catalog, also one that was refused
    while arrays:
        arrays.pop()
    release_memory()


def _arrays_of(root: object) -> list[object]:
    arrays: list[object] = []
    seen, waiting = set[int](), [root]
    while waiting:
        if isinstance(each := waiting.pop(), np.ndarray | pa.Array):
            arrays.append(each)
        elif id(each) not in seen and not isinstance(each, str | int | float | type | ModuleType):
            seen.add(id(each))
            # A function's globals would lead on to the whole program.
            waiting += (each.__closure__ or ()) if isinstance(each, FunctionType) else gc.get_referents(each)
    return arrays
