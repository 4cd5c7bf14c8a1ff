"""Two laptop advisors on real files, whose right answers are known."""

import shutil
from collections.abc import Iterator

import pandas as pd

import pickwise
from benchmarks.support.harness import KNOWLEDGE_BASES, Figure, Settings


def run(settings: Settings) -> Iterator[Figure]:
    yield _eight_laptops(settings)
    yield _gaming_laptops(settings)


def _load(settings: Settings, knowledge_base: str, catalog: str, source: str) -> pickwise.Advisor:
    shutil.copyfile(settings.file(catalog), settings.scratch / source)
    return pickwise.load(shutil.copy(KNOWLEDGE_BASES / knowledge_base, settings.scratch))


def _eight_laptops(settings: Settings) -> Figure:
    advisor = _load(settings, "eight_laptops.yaml", "eight_laptops_zh.csv", source="eight_laptops_zh.csv")
    result = advisor.recommend({"价格": {"min": 3000, "max": 6000}, "CPU": "i5", "屏幕尺寸": 15})
    names = [product.name for product in result.products]
    wrong = names != ["G3", "MateBook D"]
    return Figure("3000 to 6000, i5, about 15 inches: wrong", wrong, at_most=0, note=", then ".join(names))


def _gaming_laptops(settings: Settings) -> Figure:
    advisor = _load(settings, "laptops.yaml", "laptop_price.csv", source="laptops.csv")
    result = advisor.recommend({"usage": "gaming", "budget": 1200}, top=1000)
    table = pd.read_csv(settings.file("laptop_price.csv"), encoding="latin-1")
    fit = table.Gpu.str.contains("Nvidia") & table.Cpu.str.contains("i[57]") & (table.Price_euros <= 1200)
    wrong = {product.id for product in result.products} ^ set(table.laptop_ID[fit].astype(str))
    note = f"{result.count} of {len(table):,} laptops match; first {result.products[0].name}"
    return Figure("gaming under 1200: products unlike pandas'", len(wrong), at_most=0, note=note)
