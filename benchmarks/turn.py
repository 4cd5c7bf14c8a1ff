"""How many times as fast as the fastest hand-written peer a turn is."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

import pickwise
from benchmarks.support import peers, workload
from benchmarks.support.harness import Figure, Settings, interleaved, listed

TARGETS = {1_000: 1, 53_940: 1.5, 1_000_000: 8}
PEERS = {
    "NumPy": peers.numpy_arrays,
    "Polars lazy": peers.polars_query,
    "Polars eager": peers.polars_series,
    "DuckDB": peers.duckdb_query,
    "pandas": peers.pandas_series,
}


def run(settings: Settings) -> Iterator[Figure]:
    for rows in workload.sizes(settings):
        table = workload.diamonds(rows)
        frame = peers.prepared(table)
        advisor = pickwise.load(workload.write(table, settings.scratch))
        contenders = {"pickwise": partial(workload.turn, advisor)} | {name: make(frame) for name, make in PEERS.items()}
        if rows <= 1_000:
            contenders["python-constraint"] = peers.python_constraint(frame)
        count = 75 if settings.quick else 300
        requests = workload.requests(table, 2 * count)
        # Runs of requests are what a server sees. Taking turns after each one leaves the processor's caches cold.
        for manner, run_length, target in (("in runs of 25", 25, None), ("taking turns", 1, TARGETS[rows])):
            medians = interleaved(contenders, islice(requests, count), partial(_verify, frame), run_length=run_length)
            ratio = min(median for name, median in medians.items() if name != "pickwise") / medians["pickwise"]
            yield Figure(f"{rows:,} rows, {manner}", ratio, "x", at_least=target, note=listed(medians))


def _verify(frame: pd.DataFrame, request: workload.Request, outcomes: dict[str, Any]) -> None:
    def scores(rows: list[int]) -> Any:
        return peers.utility(frame.iloc[rows], request).to_numpy() / sum(request.weights.values())

    result, counts = outcomes.pop("pickwise")
    assert result.status == "matched" and all(product.reasons for product in result.products), request
    top = [int(product.id) for product in result.products]
    assert len(set(top)) == len(top), request
    np.testing.assert_allclose([product.score for product in result.products], scores(top), atol=1e-4)
    for name, outcome in outcomes.items():
        assert (outcome.matches, outcome.counts) == (result.count, counts), (name, request)
        # The peers break ties as they please, so the places are compared by their exact utility.
        np.testing.assert_allclose(scores(top), sorted(scores(outcome.top), reverse=True), atol=1e-9, err_msg=name)
