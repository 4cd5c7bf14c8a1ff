"""How long loading a catalog takes, engine included, beside pandas reading the same file."""

from collections.abc import Callable, Iterator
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
    """`read_csv` is called with its defaults: the C engine, which from pandas 3.1 on parses on every core."""
    table = workload.diamonds(workload.sizes(settings)[-1])
    some = table.head(100_000)
    cases = (
        ("clean", table, workload.write, pd.read_csv, 2),
        ("with units", table, _write_with_units, pd.read_csv, 4),
        ("with long names and text ids", table, workload.write_with_names, pd.read_csv, None),
        ("Parquet with long names", some, _write_parquet, pd.read_parquet, None),
        ("a Shopify export", some, _write_export, pd.read_csv, None),
    )
    for name, rows, write, read, target in cases:
        medians = _timed(write(rows, settings.scratch), read, rows)
        note = f"{listed(medians)}; {read.__name__} of pandas {pd.__version__}"
        yield Figure(f"{len(rows):,} rows, {name}", medians["pickwise"] / medians["pandas"], "x", None, target, note)


def _timed(kb: Path, read: Callable[[Path], pd.DataFrame], table: pd.DataFrame) -> dict[str, float]:
    file = kb.with_name("diamonds.parquet" if read is pd.read_parquet else "diamonds.csv")
    contenders = {"pickwise": pickwise.load, "pandas": lambda _: read(file)}
    return interleaved(contenders, [kb] * 6, partial(_verify, table), warm_up=1)


def _write_parquet(table: pd.DataFrame, folder: Path) -> Path:
    path = workload.write_with_names(table, folder)
    pd.read_csv(folder / "diamonds.csv").to_parquet(folder / "diamonds.parquet")
    path.write_text(path.read_text("utf-8").replace("diamonds.csv", "diamonds.parquet"), "utf-8")
    return path


def _write_export(table: pd.DataFrame, folder: Path) -> Path:
    """Four variants to a product, whose own fields stand only on its first row."""
    product, variant = divmod(table["id"], 4)
    of_product = {
        "Title": "Ring " + product.astype(str),
        "Body (HTML)": "<p>A stone whose cut is " + table.cut + ',</p>\n<p class="care">set in gold.</p>',
        "Tags": table.color + ", " + table.clarity,
        "Option1 Name": "Size",
    }
    export = table.drop(columns=["id", "price"]).assign(**of_product)
    export.loc[variant > 0, list(of_product)] = ""
    export["Handle"] = "ring-" + product.astype(str)
    export["Option1 Value"], export["Variant Price"] = 50 + variant, table.price
    path = workload.write(export, folder)
    path.write_text(path.read_text("utf-8").replace("  id: id\n", ""), "utf-8")
    return path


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
