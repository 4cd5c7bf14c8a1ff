"""What a turn costs when nothing fits, in matched turns."""

import random
from collections.abc import Iterator
from typing import Any

import pickwise
from benchmarks.support import workload
from benchmarks.support.harness import Figure, Settings, interleaved, listed


def run(settings: Settings) -> Iterator[Figure]:
    for rows in workload.sizes(settings):
        table = workload.diamonds(rows)
        advisor = pickwise.load(workload.write(table, settings.scratch))
        medians = _medians(advisor, list(workload.requests(table, 35 if settings.quick else 205)))
        yield Figure(f"{rows:,} rows", medians["relaxed"] / medians["matched"], "x", at_most=5, note=listed(medians))


def _medians(advisor: pickwise.Advisor, requests: list[workload.Request]) -> dict[str, float]:
    chance = random.Random(0)

    def too_large_for_the_money(request: workload.Request) -> workload.Request:
        wishes = {"budget": round(chance.uniform(800, 2500), 2), "size": round(chance.uniform(1.7, 2.5), 4)}
        return request._replace(answers=request.answers | wishes)

    contenders = {
        "matched": lambda pair: workload.turn(advisor, pair[0]),
        "relaxed": lambda pair: workload.turn(advisor, pair[1]),
    }
    return interleaved(contenders, [(request, too_large_for_the_money(request)) for request in requests], _verify)


def _verify(pair: object, outcomes: dict[str, Any]) -> None:
    for status, (result, _) in outcomes.items():
        assert result.status == status and result.products, pair
    assert outcomes["relaxed"][0].conflict and outcomes["relaxed"][0].repairs, pair
