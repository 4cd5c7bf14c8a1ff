"""How real shoppers' turns are read, by the scorer that comes with them: `shoppers/score.py` under --data."""

import json
import runpy
from collections.abc import Callable, Iterator
from typing import Any

from benchmarks.support.harness import Figure, Settings

Row = dict[str, Any]
CHATS = ("risawoz", "sgd_homes", "shop_chats")
# A figure's name, which turns it covers, the outcomes that it counts, and its lower and upper target.
FIGURES: list[tuple[str, Callable[[Row], bool], set[str], float | None, float | None]] = [
    ("wishes read exactly", lambda row: row["kind"].startswith("answers"), {"right"}, 92, None),
    (
        "questions about a product",
        lambda row: row["kind"] == "question" and row["folder"] in CHATS,
        {"right"},
        85,
        None,
    ),
    ("choose, more, cheaper", lambda row: row["kind"] == "command", {"right"}, 75, None),
    ("chat turns with a wrong change", lambda row: row["folder"] in CHATS, {"wrong"}, None, 1),
    ("long posts with a wrong filter", lambda row: row["kind"] == "post", {"wrong"}, None, 10),
    ("needs taken or offered", lambda row: row["kind"] == "need", {"right", "partial", "asked"}, 60, None),
]


def run(settings: Settings) -> Iterator[Figure]:
    scorer = settings.file("shoppers/score.py")
    judge = runpy.run_path(str(scorer))["judge"]
    rows = [
        judge(path.parent.name, json.loads(line)) | {"folder": path.parent.name}
        for path in sorted(scorer.parent.glob("*/turns.jsonl"))
        for line in path.read_text("utf-8").splitlines()
    ]
    for name, covers, outcomes, at_least, at_most in FIGURES:
        counted = [row["outcome"] in outcomes for row in rows if covers(row)]
        note = f"{sum(counted)} of {len(counted)} turns"
        yield Figure(name, 100 * sum(counted) / len(counted), "%", at_least, at_most, note)
