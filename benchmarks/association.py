"""Association rules at support 0.001 and confidence 0.5, beside mlxtend's fpgrowth."""

import json
import subprocess
import sys
from collections.abc import Iterator
from importlib.util import find_spec

import pandas as pd

import pickwise
from benchmarks.support.harness import Figure, Settings, Skipped, interleaved, listed, timed
from pickwise.cf_fallback.scorers.inputs.event_table import EventTable
from pickwise.cf_fallback.scorers.inputs.itemsets import Itemsets
from pickwise.cf_fallback.store.records import Event
from pickwise.training.association import find_rules, transactions

_SUPPORT, _CONFIDENCE = 0.001, 0.5
# The separator; then frequent itemsets, rules, and rules with one product on the right.
_FILES = {"groceries.txt": (",", 13_492, 5_829, 5_668), "fimi_retail.txt": (None, 7_589, 6_192, 5_731)}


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
    command = [sys.executable, "-m", "pickwise", "rules", path, f"--support={_SUPPORT}", f"--confidence={_CONFIDENCE}"]
    printed, elapsed = timed(subprocess.check_output, [*command, "--json"])
    assert len(json.loads(printed)) == len(rules)
    yield Figure(f"{name}: the whole command", elapsed / 1000, "s", note=f"{len(events):,} events")


def _verify(_: int, results: dict) -> None:
    ours = {(frozenset(rule.left), frozenset(rule.right)) for rule in results["pickwise"]}
    assert ours == set(zip(results["mlxtend"].antecedents, results["mlxtend"].consequents, strict=True))
