"""Histories, real and simulated, and shops that have learned from them."""

import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from click.testing import CliRunner

from benchmarks.support.harness import Settings
from pickwise.interfaces.cli import main

Cut = Callable[[pd.DataFrame], tuple[pd.DataFrame, pd.DataFrame]]


class History(NamedTuple):
    catalog: pd.DataFrame  # id and text, and any other attributes
    events: pd.DataFrame  # user, product and time, oldest first; perhaps rating or basket


def movielens(settings: Settings) -> History:
    names = {"userId": "user", "movieId": "product", "timestamp": "time"}
    events = pd.read_csv(settings.file("ratings.csv")).rename(columns=names).astype({"user": str, "product": str})
    movies = pd.read_csv(settings.file("movies.csv"), dtype=str).rename(columns={"movieId": "id", "title": "text"})
    return History(movies, events.sort_values("time", kind="stable"))


def retail(settings: Settings) -> History:
    """Each customer's first purchase of each product."""
    lines = pd.read_csv(settings.file("online_retail.csv.gz"), dtype={"StockCode": str, "InvoiceNo": str})
    lines = lines[(lines.Quantity > 0) & lines.CustomerID.notna()]
    lines = lines.assign(
        user=lines.CustomerID.astype(int).astype(str),
        time=pd.to_datetime(lines.InvoiceDate).astype("datetime64[s]").astype("int64"),
    ).rename(columns={"StockCode": "product", "InvoiceNo": "basket"})
    lines = lines.sort_values("time", kind="stable").drop_duplicates(["user", "product"])
    catalog = lines.drop_duplicates("product")[["product", "Description"]].set_axis(["id", "text"], axis=1)
    return History(catalog, lines[["user", "product", "time", "basket"]])


def simulated(events: int, users: int, products: int, loyalty: float, seed: int = 0, skew: float = 0.0) -> History:
    """Each user likes one family of 20 products, and buys from it with the chance `loyalty`. At 0 it is all noise."""
    chance, numbers = np.random.default_rng(seed), np.arange(products)
    catalog = pd.DataFrame({
        "id": numbers.astype(str),
        "text": [f"w{one} w{other}" for one, other in chance.integers(0, products // 4, (products, 2))],
        "brand": [f"brand {each}" for each in chance.integers(0, 8, products)],
        "price": chance.integers(10, 1000, products),
    })  # fmt: skip
    shares = 1 / (1 + numbers) ** skew
    buyers, anything = chance.integers(0, users, events), chance.choice(products, events, p=shares / shares.sum())
    liked = chance.integers(0, products // 20, users)[buyers] * 20 + chance.integers(0, 20, events)
    bought = np.where(chance.random(events) < loyalty, liked, anything)
    times = 1_600_000_000 + 30 * np.arange(events)
    return History(catalog, pd.DataFrame({"user": buyers.astype(str), "product": bought.astype(str), "time": times}))


def shop(folder: Path, history: History, handoff: str = "{}") -> Path:
    """Writes a knowledge base and imports the events."""
    folder.mkdir()
    history.catalog.to_csv(folder / "products.csv", index=False)
    history.events.to_csv(folder / "events.csv", index=False)
    is_priced = "price" in history.catalog
    attributes = "{text: {type: text}, brand: {}, price: {}}" if is_priced else "{text: {type: text}}"
    if "genres" in history.catalog:
        attributes = "{text: {type: text}, genres: {type: list, separator: '|'}}"
    rules = "questions: {budget: {attribute: price, match: at_most}}\nutility: {cheap: {score: {price: lower}}}"
    (kb := folder / "shop.yaml").write_text(
        f"catalog: {{source: products.csv, id: id, attributes: {attributes}}}\n"
        f"{rules if is_priced else 'questions: {}'}\nhistory: {{text: [text], handoff: {handoff}}}\n"
    )
    columns = [part for name in history.events for part in (f"--{name}", name)]
    done = CliRunner().invoke(main, ["history", "import", str(kb), str(folder / "events.csv"), *columns])
    assert done.exit_code == 0, done.output
    return kb


_TRAIN = """
import sys, time
from pickwise.interfaces.cli import main
main(["train", sys.argv[1]], standalone_mode=False)
print(time.process_time(), next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


class Cost(NamedTuple):
    seconds: float  # of CPU time
    megabytes: float  # at the peak


def train_apart(kb: Path) -> Cost:
    """Runs `pickwise train` in a process of its own."""
    printed = subprocess.run([sys.executable, "-c", _TRAIN, str(kb)], stdout=subprocess.PIPE, text=True, check=True)
    seconds, kilobytes = map(float, printed.stdout.split()[-2:])
    return Cost(seconds, kilobytes * 1024 / 1e6)
