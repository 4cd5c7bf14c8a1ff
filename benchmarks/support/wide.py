"""The made-up flats, shoppers and past of knowledge_bases/wide.yaml."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from benchmarks.support.harness import KNOWLEDGE_BASES
from benchmarks.support.workload import made_up_names

_AMENITIES = ["laundry", *made_up_names(39, seed=1)]
_HOUSEHOLDS = ["single", "couple", "family", "students"]
_WITH_GAPS = ("charges", "deposit", "floor", "built", "noise", "energy", "lift", "pets", "amenities", "transit")


class Shop(NamedTuple):
    table: pd.DataFrame
    kb: Path
    edited: Path  # with one rule tightened
    remembering: Path  # with history, as yet empty
    orders: Path  # one for each flat
    conversations: Path  # one for every ten flats


class Shopper(NamedTuple):
    flat: str  # which meets the answers
    other: str
    answers: dict[str, Any]
    particulars: dict[str, Any]  # further answers, which leave little but that flat


def write(rows: int, folder: Path) -> Shop:
    folder.mkdir()
    table, chance = flats(rows), np.random.default_rng(1)
    table.to_csv(folder / "flats.csv", index=False)
    shop = Shop(table, *(folder / name for name in ("kb.yaml", "new.yaml", "past.yaml", "orders.csv", "talks.csv")))
    text = (KNOWLEDGE_BASES / "wide.yaml").read_text("utf-8")
    shop.remembering.write_text(text + "history: {}\n", "utf-8")
    text = text.replace("[derived, couple]", "couple").replace(", default: [derived]", "")
    shop.kb.write_text(text, "utf-8")
    shop.edited.write_text(text.replace("income / 3", "income / 3.5"), "utf-8")
    orders = {"user": chance.integers(rows // 5, size=rows), "flat": chance.choice(table.id, rows)}
    pd.DataFrame(orders | {"time": 1_700_000_000 + 60 * np.arange(rows)}).to_csv(shop.orders, index=False)
    talks = table.sample(rows // 10, random_state=0)[["id", "kind", "district", "rent"]]
    talks = talks.rename(columns={"id": "flat", "rent": "budget"}).assign(
        household=chance.choice(_HOUSEHOLDS, len(talks))
    )
    talks.to_csv(shop.conversations, index=False)
    return shop


def flats(rows: int) -> pd.DataFrame:
    chance = np.random.default_rng(0)

    def lists(items: list[str], most: int) -> list[str]:
        drawn = zip(chance.choice(items, (rows, most)).tolist(), chance.integers(1, most + 1, rows), strict=True)
        return ["|".join(dict.fromkeys(some[:size])) for some, size in drawn]

    area = chance.lognormal(4.2, 0.4, rows).round(1)
    rent = (area * chance.lognormal(2.6, 0.3, rows)).round(2)
    street = pd.Series(chance.choice(made_up_names(rows // 4, seed=2), rows)).str.title() + " Street"
    table = pd.DataFrame({
        "id": [f"F{number:07x}" for number in chance.choice(16**7, rows, replace=False)],
        "title": street + " " + chance.integers(1, 200, rows).astype(str),
        "street": street,
        "agent": chance.choice(made_up_names(rows // 100, seed=3), rows),
        "district": chance.choice(made_up_names(60, seed=4), rows),
        "kind": chance.choice(["flat", "loft", "studio", "maisonette"], rows, p=[0.7, 0.1, 0.1, 0.1]),
        "amenities": lists(_AMENITIES, 8),
        "transit": lists(made_up_names(15, seed=5), 3),
        "rent": rent,
        "charges": (area * chance.uniform(1, 4, rows)).round(),
        "deposit": (rent * chance.integers(1, 4, rows)).round(),
        "area": area,
        "rooms": np.ceil(area / 28),
        "floor": chance.integers(15, size=rows),
        "built": chance.integers(1880, 2025, rows),
        "distance": chance.gamma(3, 2, rows).round(3),
        "noise": chance.integers(35, 80, rows),
        "energy": chance.choice(list("ABCDEFG"), rows),
        **{name: chance.choice(["yes", "no"], rows) for name in ("lift", "pets", "furnished")},
        "margin": chance.random(rows).round(4),
    })  # fmt: skip
    return table.assign(**{name: table[name].mask(chance.random(rows) < 0.15) for name in _WITH_GAPS})


def shoppers(table: pd.DataFrame, seed: int) -> Iterator[Shopper]:
    """Each has fresh numbers around a flat, so that something matches and no set is cached."""
    chance, complete = random.Random(seed), table.dropna()
    complete = complete[complete.area >= 30]
    while True:
        flat, other = (complete.iloc[chance.randrange(len(complete))] for _ in range(2))
        answers = {
            "income": round(float(flat.rent + flat.charges) * chance.uniform(3.1, 5), 2),
            "budget": round(float(flat.rent) * chance.uniform(1.1, 2), 2),
            "people": chance.randint(1, 2),
            "needs": flat.amenities.split("|")[:1],
            "lines": flat.transit.split("|"),
            "floor": chance.randrange(15),
        }
        yield Shopper(flat.id, other.id, answers, {"agent": flat.agent, "district": [flat.district]})
