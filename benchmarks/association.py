"""Association rules at support 0.001 and confidence 0.5, beside mlxtend's fpgrowth: the search, and the whole process.

As processes, both print every rule as JSON. `pickwise rules` reads its knowledge base, its catalog and the SQLite store
into which the baskets were imported beforehand. The mlxtend program reads the text file of baskets.
"""

import compileall
import json
import os
import statistics
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import pandas as pd

import pickwise
from benchmarks.support.harness import Figure, Settings, Skipped, interleaved, listed
from pickwise.cf_fallback.scorers.inputs.event_table import EventTable
from pickwise.cf_fallback.scorers.inputs.itemsets import Itemsets
from pickwise.cf_fallback.store.records import Event
from pickwise.training.association import find_rules, transactions

_SUPPORT, _CONFIDENCE = 0.001, 0.5
# The separator; then frequent itemsets, rules, and rules with one product on the right.
_FILES = {"groceries.txt": (",", 13_492, 5_829, 5_668), "fimi_retail.txt": (None, 7_589, 6_192, 5_731)}
_MLXTEND = f"""
import sys
import pandas as pd
from mlxtend.frequent_patterns import association_rules, fpgrowth
from mlxtend.preprocessing import TransactionEncoder
baskets = [[each.strip() for each in line.split(sys.argv[2] or None)] for line in open(sys.argv[1])]
encoder = TransactionEncoder()
table = pd.DataFrame(encoder.fit(baskets).transform(baskets), columns=encoder.columns_)
itemsets = fpgrowth(table, {_SUPPORT}, use_colnames=True)
rules = association_rules(itemsets, min_threshold={_CONFIDENCE}, return_metrics=["support", "confidence", "lift"])
print(rules.rename(columns={{"antecedents": "if", "consequents": "then"}}).to_json(orient="records"))
"""


def run(settings: Settings) -> Iterator[Figure]:
    if not find_spec("mlxtend"):
        raise Skipped("needs mlxtend, from the benchmark extra.")
    for name, (separator, *expected) in _FILES.items():
        baskets = [line.split(separator) for line in settings.file(name).read_text().splitlines()]
        yield from _measure(name, [[each.strip() for each in basket] for basket in baskets], expected, settings)


def _measure(name: str, baskets: list[list[str]], expected: list[int], settings: Settings) -> Iterator[Figure]:
    from mlxtend.frequent_patterns import association_rules, fpgrowth
    from mlxtend.preprocessing import TransactionEncoder

    events = [Event(product, "purchase", basket=str(at)) for at, basket in enumerate(baskets) for product in basket]
    rules = find_rules(events, _SUPPORT, _CONFIDENCE)
    itemsets = Itemsets(transactions(EventTable.of(events))[1], int(_SUPPORT * len(baskets)) + 1)
    counts = len(itemsets), len(rules), sum(len(rule.right) == 1 for rule in rules)
    for what, count, right in zip(("itemsets", "rules", "single right sides"), counts, expected, strict=True):
        yield Figure(f"{name}: {what}, off by", abs(count - right), at_most=0, note=f"{count:,} found")

    encoder = TransactionEncoder()  # not timed, though the same step of ours is
    table = pd.DataFrame(encoder.fit(baskets).transform(baskets), columns=encoder.columns_)
    contenders = {
        "pickwise": lambda _: find_rules(events, _SUPPORT, _CONFIDENCE),
        "mlxtend": lambda _: association_rules(fpgrowth(table, _SUPPORT, use_colnames=True), min_threshold=_CONFIDENCE),
    }
    rounds = 9 if len(baskets) < 20_000 else 1 if settings.quick else 3  # short runs are noisy
    medians = interleaved(contenders, range(rounds), _verify, warm_up=0)
    yield Figure(f"{name}: speed-up", medians["mlxtend"] / medians["pickwise"], "x", at_least=5, note=listed(medians))

    pd.DataFrame({"id": encoder.columns_}).to_csv(settings.scratch / "products.csv", index=False)
    path = settings.scratch / f"{name}.yaml"
    catalog = {"source": "products.csv", "id": "id"}
    path.write_text(json.dumps({"catalog": catalog, "questions": {}, "history": {"store": f"{name}.db"}}))
    pickwise.load(path).memory.store.add_events(events)
    yield from _as_processes(name, path, rounds, settings)


def _as_processes(name: str, kb: Path, rounds: int, settings: Settings) -> Iterator[Figure]:
    compileall.compile_dir(Path(pickwise.__file__).parent, quiet=1)  # as pip has done for mlxtend
    arguments = {
        "pickwise": ["-m", "pickwise", "rules", kb, f"--support={_SUPPORT}", f"--confidence={_CONFIDENCE}", "--json"],
        "mlxtend": ["-c", _MLXTEND, settings.file(name), _FILES[name][0] or ""],
    }
    cpu: dict[str, list[float]] = {each: [] for each in arguments}

    def printed(who: str, _: int) -> bytes:
        before = _cpu_of_children()
        output = subprocess.check_output([sys.executable, *arguments[who]])
        cpu[who].append(_cpu_of_children() - before)
        return output

    contenders = {who: partial(printed, who) for who in arguments}
    wall = interleaved(contenders, range(1 + rounds), _verify_printed, warm_up=1)
    busy = {who: statistics.median(times[1:]) for who, times in cpu.items()}
    for what, medians in (("a process's speed-up", wall), ("the same in CPU time", busy)):
        yield Figure(f"{name}: {what}", medians["mlxtend"] / medians["pickwise"], "x", at_least=2, note=listed(medians))


def _cpu_of_children() -> float:
    times = os.times()
    return 1000 * (times.children_user + times.children_system)


def _verify_printed(_: int, results: dict) -> None:
    ours, theirs = (
        {(frozenset(rule["if"]), frozenset(rule["then"])) for rule in json.loads(each)} for each in results.values()
    )
    assert ours == theirs


def _verify(_: int, results: dict) -> None:
    ours = {(frozenset(rule.left), frozenset(rule.right)) for rule in results["pickwise"]}
    assert ours == set(zip(results["mlxtend"].antecedents, results["mlxtend"].consequents, strict=True))
