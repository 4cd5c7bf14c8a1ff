"""Ranking a large catalog whose variants are unlike each other, which is bounded by blocks and not by words."""

import numpy as np
import pandas as pd
import pytest

KNOWLEDGE = """
catalog: {source: products.csv, id: id%s}
questions:
  budget: {attribute: price, match: at_most}
utility:
  speed: {score: {speed: higher}}
  comfort: {score: {comfort: higher}}
"""


@pytest.mark.parametrize("levels", [4, 1024], ids=["many ties", "few ties"])
def test_the_best_variants_are_the_first_of_each_product_in_the_ungrouped_order(load, levels):
    chance, size = np.random.default_rng(0), 30_000
    table = pd.DataFrame({"id": range(size), "family": chance.permutation(size) // 4})
    table["price"] = chance.integers(1, 1000, size)
    table[["speed", "comfort"]] = chance.integers(0, levels + 1, (size, 2)) / levels
    grouped, plain = (load(KNOWLEDGE % group, table.to_csv(index=False)) for group in (", group: family", ""))
    for budget, weight, top in [(1000, 1, 10), (400, 3, 1), (150, 7, 50), (60, 1, 300)]:
        request = {"answers": {"budget": budget}, "weights": {"speed": weight, "comfort": 1}}
        ranked = table.loc[[int(each.id) for each in plain.recommend(top=1000, **request).products]]
        found = [int(each.id) for each in grouped.recommend(top=top, **request).products]
        assert found == ranked.drop_duplicates("family").id[:top].tolist()
