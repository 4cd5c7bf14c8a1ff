"""Whether a draft ranks good products first, judged by a column of quality that `init` never saw; and its speed."""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

import pickwise
from benchmarks.support import workload
from benchmarks.support.harness import Figure, Settings, timed

_BUDGETS = np.linspace(0.15, 0.9, 16)  # as quantiles of the prices
_CLARITY = ["I1", "SI2", "SI1", "VS2", "VS1", "VVS2", "VVS1", "IF"]


def run(settings: Settings) -> Iterator[Figure]:
    houses = pd.read_csv(settings.file("ames_housing.csv"), dtype=str, keep_default_na=False)
    yield from _held_out("houses", houses, "Overall Qual", "SalePrice", settings.scratch, targets=(70, 95))
    cars = pd.read_csv(settings.file("cars_msrp.csv"), dtype=str, keep_default_na=False)
    yield from _held_out("cars", cars, "Engine HP", "MSRP", settings.scratch)
    laptops = pd.read_csv(settings.file("laptop_price.csv"), encoding="latin-1")
    laptops["Ram"] = laptops["Ram"].str.removesuffix("GB")
    yield from _held_out("laptops", laptops, "Ram", "Price_euros", settings.scratch)
    # At one price, a larger stone is a less clear one, so this shows what a draft cannot know.
    diamonds = pd.read_csv(str(files("pickwise.examples") / "diamonds.csv.gz"))
    diamonds["clarity"] = diamonds["clarity"].map(_CLARITY.index)
    yield from _held_out("diamonds", diamonds, "clarity", "price", settings.scratch)
    for name, table in (("diamonds", workload.diamonds(100_000)), ("houses", houses.sample(100_000, replace=True))):
        table.to_csv(settings.scratch / "large.csv", index=False)
        seconds = timed(workload.drafted, settings.scratch / "large.csv")[1] / 1000
        yield Figure(f"init on 100,000 {name} with {table.shape[1]} columns", seconds, "s", at_most=10)


def _held_out(
    name: str, table: pd.DataFrame, hidden: str, price: str, folder: Path, targets: tuple[int, int] | None = None
) -> Iterator[Figure]:
    source = folder / f"{name}.csv"
    table.drop(columns=hidden).to_csv(source, index=False)
    draft = workload.drafted(source)
    id_column = yaml.safe_load(draft.read_text("utf-8"))["catalog"].get("id")
    advisor = pickwise.load(draft)
    ids = table.index + 1 if id_column is None else pd.read_csv(source, dtype=str)[id_column]
    table = table.set_axis([str(each) for each in ids])
    quality, prices = pd.to_numeric(table[hidden], errors="coerce"), pd.to_numeric(table[price])
    for way, variety in (("top five", False), ("conversation's page", True)):
        percentiles, spent = [], []
        for budget in prices.quantile(_BUDGETS).round():
            result = advisor.recommend({"budget": budget}, top=5, variety=variety)
            top = [each.id for each in result.products]
            percentiles.append(quality[prices <= budget].rank(pct=True)[top].mean())
            spent.append(prices[top].mean() / budget)
        least, most = targets if targets and not variety else (None, None)
        yield Figure(f"{name}, {way}: percentile of {hidden}", 100 * np.nanmean(percentiles), at_least=least)
        yield Figure(f"{name}, {way}: budget spent", 100 * np.mean(spent), "%", at_most=most)
