"""Rating prediction on ml-latest-small with a random fifth held out, beside Surprise.

Surprise is tuned on a random fifth of the rest, and then refitted on all of the rest. pickwise tunes itself within the
same ratings. It also gets their times, which it uses only to cut its own validation part.
"""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from importlib.util import find_spec
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from click.testing import CliRunner

import pickwise
from benchmarks.support.harness import Figure, Settings, Skipped, timed
from pickwise.interfaces.cli import main


def run(settings: Settings) -> Iterator[Figure]:
    if not find_spec("surprise"):
        raise Skipped("needs scikit-surprise, from the benchmark extra.")
    ratings = pd.read_csv(settings.file("ratings.csv"), dtype={"userId": str, "movieId": str})
    held = ratings.sample(frac=0.2, random_state=0)
    past, held = ratings.drop(held.index), held[: 3000 if settings.quick else None].sort_values("userId")
    pairs = list(zip(held.userId, held.movieId, strict=True))

    path, file = settings.scratch / "films.yaml", settings.scratch / "past.csv"
    catalog = {"source": str(settings.file("movies.csv")), "id": "movieId"}
    path.write_text(json.dumps({"catalog": catalog, "questions": {}, "history": {"store": "films.db"}}))
    past.to_csv(file, index=False)
    columns = ["--user=userId", "--product=movieId", "--rating=rating", "--time=timestamp"]
    for command in (["history", "import", str(path), str(file), *columns], ["train", str(path)]):
        done = CliRunner().invoke(main, command, catch_exceptions=False)
        assert done.exit_code == 0, done.output
    advisor = pickwise.load(path)
    ours, elapsed = timed(_rmse, held, (advisor.predict_rating(*pair) for pair in pairs))

    errors = {name: _tuned_rmse(makers, past, held) for name, makers in _peers(settings.quick).items()}
    listed = {"pickwise": ours, **errors, "the mean": _rmse(held, [past.rating.mean()])}
    note = ", ".join(f"{name} {error:.4f}" for name, error in listed.items())
    yield Figure("RMSE over that of Surprise's best", ours / min(errors.values()), "x", at_most=1, note=note)
    yield Figure("a prediction", elapsed / len(pairs), "ms")


def _peers(is_quick: bool) -> dict[str, list[Any]]:
    """Return each of Surprise's models with the settings to try. The first of each are its defaults."""
    from surprise import SVD, KNNBaseline

    longer = product((100, 300), (50, 100), [0.01], (0.06, 0.1, 0.15))
    factorisations = [
        partial(SVD, factors, epochs, lr_all=rate, reg_all=regularization, random_state=0)
        for factors, epochs, rate, regularization in [(100, 20, 0.005, 0.02), *longer]
    ]
    if is_quick:
        return {"SVD": factorisations[:3]}
    pearson, light = {"name": "pearson_baseline", "user_based": False}, {"reg_u": 5, "reg_i": 3}
    neighbours = [
        partial(KNNBaseline, count, fewest, pearson | {"shrinkage": shrinkage}, biases, verbose=False)
        for count, fewest, shrinkage, biases in [(40, 1, 100, {}), *product((20, 60), [5], (100, 1000), [light])]
    ]
    return {"SVD": factorisations, "item neighbours": neighbours}


def _tuned_rmse(makers: list[Any], past: pd.DataFrame, held: pd.DataFrame) -> float:
    validation = past.sample(frac=0.2, random_state=0)
    best = min(makers, key=lambda make: _rmse_of_peer(make(), past.drop(validation.index), validation))
    return _rmse_of_peer(best(), past, held)


def _rmse_of_peer(peer: Any, past: pd.DataFrame, held: pd.DataFrame) -> float:
    from surprise import Dataset, Reader

    known = Dataset.load_from_df(past[["userId", "movieId", "rating"]], Reader(rating_scale=(0.5, 5)))
    peer.fit(known.build_full_trainset())
    return _rmse(held, (peer.predict(*pair).est for pair in zip(held.userId, held.movieId, strict=True)))


def _rmse(held: pd.DataFrame, predicted: Iterable[float]) -> float:
    return float(np.sqrt(np.mean((held.rating.to_numpy() - list(predicted)) ** 2)))
