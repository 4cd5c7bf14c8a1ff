"""Eight processes record events while writers are killed at random moments. No acknowledged event may be lost."""

import itertools
import multiprocessing
import os
import random
import time
from collections.abc import Iterator
from pathlib import Path

import pickwise
from benchmarks.support import workload
from benchmarks.support.harness import Figure, Settings, Skipped

_WRITERS = 8


def run(settings: Settings) -> Iterator[Figure]:
    if not hasattr(os, "fork"):
        raise Skipped("needs fork.")
    path = workload.write(workload.diamonds(100), settings.scratch)
    path.write_text(path.read_text("utf-8") + "history: {}\n", "utf-8")
    advisor, chance, numbers = pickwise.load(path), random.Random(0), itertools.count()

    def start() -> multiprocessing.Process:
        receipts = settings.scratch / f"{next(numbers)}.receipts"
        writer = multiprocessing.get_context("fork").Process(target=_write, args=(advisor, receipts), daemon=True)
        writer.start()
        return writer

    writers, kills = [start() for _ in range(_WRITERS)], 20 if settings.quick else 100
    for _ in range(kills):
        time.sleep(chance.uniform(0, 0.15))
        _kill(writers.pop(chance.randrange(_WRITERS)))
        writers.append(start())
    for writer in writers:
        _kill(writer)
    acknowledged = {key for file in settings.scratch.glob("*.receipts") for key in file.read_text().split()}
    stored = {event.key for event in advisor.memory.store.events()}
    with advisor.memory.store.database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
    assert len(acknowledged) > kills
    note = f"of {len(acknowledged):,}; {len(stored - acknowledged)} more were stored as their writer died"
    yield Figure(f"events lost in {kills} kills", len(acknowledged - stored), at_most=0, note=note)


def _write(advisor: pickwise.Advisor, receipts: Path) -> None:
    with receipts.open("wb", buffering=0) as file:
        for number in itertools.count():
            key = f"{receipts.stem}-{number}"
            advisor.record(str(number % 100), user=receipts.stem, key=key)
            file.write(f"{key}\n".encode())


def _kill(writer: multiprocessing.Process) -> None:
    assert writer.is_alive(), "a writer failed by itself"
    writer.kill()
    writer.join()
