"""Giving the memory of a replaced version back to the system."""

import gc

from pickwise.catalog.arrow import release_memory


def free_unused() -> None:
    """Call this once no request uses the old version, and not on an event loop."""
    gc.collect()  # cycles hold its catalog
    release_memory()
