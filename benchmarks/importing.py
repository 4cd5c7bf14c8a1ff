"""`pickwise history import` as a whole process, beside pandas' read_csv and to_sql, which check nothing."""

import json
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.support.harness import Figure, Settings, timed

_KNOWLEDGE_BASE = """\
catalog: {source: products.csv, id: StockCode, attributes: {UnitPrice: {}}}
questions: {budget: {attribute: UnitPrice, match: at_most}}
history: {}
"""
_FLAGS = ["--user", "CustomerID", "--product", "StockCode", "--time", "InvoiceDate", "--basket", "InvoiceNo", "--json"]


def run(settings: Settings) -> Iterator[Figure]:
    rows, chance = 50_000 if settings.quick else 1_000_000, np.random.default_rng(0)
    made = pd.DataFrame({
        "InvoiceNo": np.arange(rows) // 4,
        "StockCode": chance.integers(20_000, size=rows),
        "InvoiceDate": pd.to_datetime(1_600_000_000 + 30 * np.arange(rows), unit="s"),
        "CustomerID": chance.integers(100_000, size=rows),
        "UnitPrice": 1,
    })  # fmt: skip
    made.to_csv(settings.scratch / "orders.csv", index=False)
    yield _measure(f"{rows:,} random rows", settings.scratch / "orders.csv", settings.scratch / "made")
    yield _measure("Online Retail", settings.file("online_retail.csv.gz"), settings.scratch / "real")


def _measure(name: str, file: Path, folder: Path) -> Figure:
    folder.mkdir()
    table, theirs = timed(_with_pandas, file, folder / "pandas.db")
    table[["StockCode", "UnitPrice"]].drop_duplicates("StockCode").to_csv(folder / "products.csv", index=False)
    (folder / "kb.yaml").write_text(_KNOWLEDGE_BASE)
    (added, ours), (added_again, again) = (timed(_import, folder / "kb.yaml", file) for _ in range(2))
    assert (added, added_again) == ((table.Quantity > 0).sum() if "Quantity" in table else len(table), 0)
    note = f"{added:,} events in {ours / 1000:.1f} s, again {again / 1000:.1f} s; pandas {theirs / 1000:.1f} s"
    return Figure(name, ours / theirs, "x", note=note)


def _with_pandas(file: Path, database: Path) -> pd.DataFrame:
    table = pd.read_csv(file, dtype={"StockCode": str, "InvoiceNo": str}, parse_dates=["InvoiceDate"])
    with closing(sqlite3.connect(database)) as connection:
        table[["InvoiceNo", "StockCode", "InvoiceDate", "CustomerID"]].to_sql("events", connection)
    return table


def _import(kb: Path, file: Path) -> int:
    command = [sys.executable, "-m", "pickwise", "history", "import", kb, file, *_FLAGS]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["events"]["added"]
