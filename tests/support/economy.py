"""Settings that spare the test run, and the processes that it starts, work that checks nothing."""

import gc
import os
import sys

# These take longest, mostly by waiting. Started last, they would leave the other workers idle.
LONGEST_FILES = (
    "test_server_life.py",
    "test_store.py",
    "test_store_servers.py",
    "test_page_holds_up.py",
    "test_page_in_a_shop.py",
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
    pace_collector()


def pace_collector():
    """At Python's 700 it searches too often. At the 250,000 that a command sets, garbage outgrows the cache."""
    gc.set_threshold(20_000)


def longest_first(items):
    places = {name: place for place, name in enumerate(LONGEST_FILES)}
    items.sort(key=lambda item: places.get(item.path.name, len(places)))
