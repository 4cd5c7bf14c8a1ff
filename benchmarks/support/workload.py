"""The catalog and the requests of knowledge_bases/turn.yaml."""

import random
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import pickwise
from benchmarks.support.harness import KNOWLEDGE_BASES, Settings
from pickwise.examples import EXAMPLES

DIAMONDS = EXAMPLES["diamonds"].with_name("diamonds.csv.gz")
TOP = 10
GRADES = {
    "cut": ["Fair", "Good", "Very Good", "Premium", "Ideal"],
    "color": ["J", "I", "H", "G", "F", "E", "D"],
    "clarity": ["I1", "SI2", "SI1", "VS2", "VS1", "VVS2", "VVS1", "IF"],
}
OPTIONS: dict[str, list[Any]] = {
    "budget": [1000, 2500, 5000, 10000],
    "size": [0.5, 1, 1.5, 2],
    **GRADES,
    "depth": [60, 62, 64],
    "table": [55, 57, 60],
    "white_metal": [True, False],
}
DIMENSIONS = ("economy", "presence", "quality")


class Request(NamedTuple):
    answers: dict[str, Any]
    weights: dict[str, float]


def sizes(settings: Settings) -> tuple[int, ...]:
    return (1_000, 53_940) if settings.quick else (1_000, 53_940, 1_000_000)


def diamonds(rows: int) -> pd.DataFrame:
    """A sample of the real table. Past its size, prices and weights are jittered so that rows are no mere copies."""
    table = pd.read_csv(DIAMONDS)
    stretched = rows > len(table)
    if rows != len(table):
        table = table.sample(rows, replace=stretched, random_state=0, ignore_index=True)
    if stretched:
        noise = np.random.default_rng(0).uniform(0.95, 1.05, (2, rows))
        table = table.assign(
            price=(table.price * noise[0]).round().astype(int), carat=(table.carat * noise[1]).round(2)
        )
    return table.assign(id=range(rows))


def made_up_names(count: int, seed: int = 0) -> list[str]:
    syllables = [consonant + vowel for consonant, vowel in product("bdgklmnrtvz", "aeiou")]
    return random.Random(seed).sample(["".join(parts) + "x" for parts in product(syllables, repeat=3)], count)


def write(table: pd.DataFrame, folder: Path) -> Path:
    """Puts the catalog and its knowledge base in the folder, and returns the latter."""
    table.to_csv(folder / "diamonds.csv", index=False)
    return Path(shutil.copy(KNOWLEDGE_BASES / "turn.yaml", folder))


def write_with_names(table: pd.DataFrame, folder: Path) -> Path:
    """Does as `write` does, but every product has a text id, and a name of its own with about 60 letters."""
    chance, words = np.random.default_rng(0), made_up_names(5_000)
    codes = pd.Series(chance.permutation(len(table)), table.index).map("{:07d}".format)
    parts = [pd.Series(chance.choice(words, len(table)), table.index) for _ in range(7)]
    path = write(table.assign(id="SKU-" + codes, title=parts[0].str.cat([*parts[1:], codes], sep=" ")), folder)
    text = re.sub(
        r"  name: .*\n  attributes:\n", "  name: title\n  attributes:\n    title: {}\n", path.read_text("utf-8")
    )
    path.write_text(text, "utf-8")
    return path


def drafted(table: Path) -> Path:
    """Runs `pickwise init`, and returns its knowledge base."""
    command = [sys.executable, "-m", "pickwise", "init", table, "-o", draft := table.with_suffix(".yaml"), "--force"]
    subprocess.run(command, check=True, capture_output=True, stdin=subprocess.DEVNULL)
    return draft


def requests(table: pd.DataFrame, count: int) -> Iterator[Request]:
    """Two fresh numbers, up to two more answers and fresh weights, around a random stone so that something matches."""
    chance = random.Random(0)
    for _ in range(count):
        stone = table.iloc[chance.randrange(len(table))]
        answers = {
            "budget": round(float(stone["price"]) * chance.uniform(1.1, 3), 2),
            "size": round(float(stone["carat"]) * chance.uniform(0.4, 0.95), 4),
        }
        others = {
            **{name: stone[name] for name in GRADES},
            **{name: round(float(stone[name]) + chance.uniform(0.1, 3), 3) for name in ("depth", "table")},
            "white_metal": stone["color"] <= "H",
        }
        answers.update(chance.sample(list(others.items()), chance.randint(0, 2)))
        yield Request(answers, {name: chance.uniform(1, 10) for name in DIMENSIONS})


def turn(advisor: pickwise.Advisor, request: Request) -> tuple[Any, dict[str, dict[Any, int]]]:
    return advisor.recommend(request.answers, top=TOP, weights=request.weights), advisor.counts(request.answers)
