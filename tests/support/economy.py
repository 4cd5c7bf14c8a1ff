"""Settings that spare the test run, and the processes that it starts, work that checks nothing."""

import gc
import os
import sys

# These take longest, mostly by waiting. Started last, they would leave the other workers idle.
LONGEST_FILES = (
    "test_server_life.py",
    "test_store.py",
    "test_store_servers.py",
    "test_page.py",
    "test_against_reference.py",
    "test_fuzzing.py",
    "test_anonymous.py",
)


def set_up_process():
    """Call this before numpy or pickwise is imported."""
    # Images often forbid bytecode, and then each of a hundred processes compiles pickwise anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):  # idle threads spin
        os.environ.setdefault(name, "1")
    gc.set_threshold(250_000)  # as the first command that a test runs in this process would


def longest_first(items):
    places = {name: place for place, name in enumerate(LONGEST_FILES)}
    items.sort(key=lambda item: places.get(item.path.name, len(places)))
