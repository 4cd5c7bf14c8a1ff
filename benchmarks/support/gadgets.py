"""The made-up catalog of knowledge_bases/gadgets.yaml, whose names are long and all different."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.support.harness import KNOWLEDGE_BASES
from benchmarks.support.workload import made_up_names

_VARIANTS = 4
_SAMPLE = 500


def write(rows: int, folder: Path, has_variants: bool) -> tuple[Path, list[dict[str, Any]]]:
    """Returns the knowledge base, and some of the products. One with variants has categories too."""
    folder.mkdir()
    table = gadgets(rows, _VARIANTS if has_variants else 1)
    table.to_csv(folder / "gadgets.csv", index=False)
    text = (KNOWLEDGE_BASES / "gadgets.yaml").read_text("utf-8")
    if has_variants:
        text = text.replace("  id: sku\n", "  id: sku\n  group: model\n  category: type\n")
    (kb := folder / "gadgets.yaml").write_text(text, "utf-8")
    return kb, table.sample(_SAMPLE, random_state=0).to_dict("records")


def short_name(product: dict[str, Any]) -> str:
    """The series and the model's code. The reader may take the other words of a name for wishes."""
    return f"{product['series']} {product['title'].split()[7]}"


def gadgets(rows: int, variants: int) -> pd.DataFrame:
    """Names are like "Bakodux Limatex 14 Pro 16GB 512GB Silver X1234". One in ten ends in Chinese."""
    chance, models = np.random.default_rng(0), rows // variants

    def of_model(values: Any) -> Any:
        return chance.choice(values, models).repeat(variants)

    names, features = [name.title() for name in made_up_names(5_040)], made_up_names(24, seed=1)
    bundles = ["|".join(chance.choice(features, chance.integers(1, 7), replace=False)) for _ in range(rows // 20)]
    table = pd.DataFrame({
        "sku": [f"G{number:07X}" for number in chance.choice(16**7, rows, replace=False)],
        "model": np.arange(models).repeat(variants),
        "type": of_model(["laptop", "tablet", "monitor", "desktop", "reader"]),
        "brand": of_model(names[:40]),
        "series": of_model(names[40:]),
        "color": chance.choice(["Silver", "Black", "Gray", "Blue", "Gold", "White"], rows),
        "features": of_model(np.array(bundles, object)),
        "memory": chance.choice([4, 8, 16, 32, 64], rows),
        "storage": chance.choice([128, 256, 512, 1024], rows),
        "screen": of_model(range(10, 19)),
        "weight": of_model(chance.uniform(0.5, 3.5, 3000).round(3)),
        "rating": of_model(np.arange(20, 51) / 10),
    })  # fmt: skip
    table["price"] = ((200 + 12 * table.memory + table.storage / 2) * chance.lognormal(0, 0.35, rows)).round(2)
    lines = of_model(["Pro", "Air", "Max", "Plus", "Ultra", "Slim"])
    endings = of_model(["", " 轻薄笔记本电脑"] + [""] * 8)
    table["title"] = [
        f"{each.brand} {each.series} {each.screen} {line} {each.memory}GB {each.storage}GB {each.color} X{code}{ending}"
        for code, each, line, ending in zip(range(1000, 1000 + rows), table.itertuples(), lines, endings, strict=True)
    ]
    return table.assign(link="https://shop.example/p/" + table.sku)
