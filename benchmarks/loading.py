"""How long loading a catalog takes, engine included, beside pandas.read_csv of the same file."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import pickwise
from benchmarks.support import workload
from benchmarks.support.harness import Figure, Settings, interleaved, listed

_UNITS = {"carat": "carat", "depth": "'%'", "table": "'%'", "x": "mm", "y": "mm", "z": "mm"}


def run(settings: Settings) -> Iterator[Figure]:
    rows = workload.sizes(settings)[-1]
    table = workload.diamonds(rows)
    for name, write, target in (("clean", workload.write, 2), ("with units", _write_with_units, 4)):
        path = write(table, settings.scratch)
        contenders = {"pickwise": pickwise.load, "pandas": lambda kb: pd.read_csv(kb.with_name("diamonds.csv"))}
        medians = interleaved(contenders, [path] * 6, partial(_verify, table), warm_up=1)
        ratio = medians["pickwise"] / medians["pandas"]
        yield Figure(f"{rows:,} rows, {name}", ratio, "x", at_most=target, note=listed(medians))


def _write_with_units(table: pd.DataFrame, folder: Path) -> Path:
    """All seven columns of numbers carry a unit, and x mixes two."""
    written = table.assign(
        **{name: table[name].astype(str) + " " + unit.strip("'") for name, unit in _UNITS.items()},
        price=table.price.map("${:,}".format),
    )
    written.loc[::2, "x"] = (table.x[::2] / 10).map("{:.3f} cm".format)
    path = workload.write(written, folder)
    text = path.read_text(encoding="utf-8")
    for name, unit in _UNITS.items():
        text = text.replace(f" {name}: {{type: number}}", f" {name}: {{unit: {unit}}}")
    path.write_text(text, encoding="utf-8")
    return path


def _verify(table: pd.DataFrame, _: Path, loaded: dict[str, Any]) -> None:
    assert len(loaded["pandas"]) == len(table)
    columns = loaded["pickwise"].knowledge_base.products.catalog.columns
    for name in ("price", *_UNITS):
        np.testing.assert_allclose(columns[name].numbers(), table[name])
