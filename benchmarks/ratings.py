"""Rating prediction on ml-latest-small with a random fifth held out, beside Surprise."""

import json
from collections.abc import Iterable, Iterator
from importlib.util import find_spec

import numpy as np
import pandas as pd
from click.testing import CliRunner

import pickwise
from benchmarks.support.harness import Figure, Settings, Skipped, timed
from pickwise.interfaces.cli import main


def run(settings: Settings) -> Iterator[Figure]:
    if not find_spec("surprise"):
        raise Skipped("needs scikit-surprise, from the benchmark extra.")
    import surprise

    ratings = pd.read_csv(settings.file("ratings.csv"), dtype={"userId": str, "movieId": str})
    held = ratings.sample(frac=0.2, random_state=0)
    past, held = ratings.drop(held.index), held[: 3000 if settings.quick else None].sort_values("userId")
    pairs = list(zip(held.userId, held.movieId, strict=True))

    def rmse(predicted: Iterable[float]) -> float:
        return float(np.sqrt(np.mean((held.rating.to_numpy() - list(predicted)) ** 2)))

    path, file = settings.scratch / "films.yaml", settings.scratch / "past.csv"
    catalog = {"source": str(settings.file("movies.csv")), "id": "movieId"}
    path.write_text(json.dumps({"catalog": catalog, "questions": {}, "history": {"store": "films.db"}}))
    past.to_csv(file, index=False)
    columns = ["--user=userId", "--product=movieId", "--rating=rating", "--time=timestamp"]
    for command in (["history", "import", str(path), str(file), *columns], ["train", str(path)]):
        done = CliRunner().invoke(main, command, catch_exceptions=False)
        assert done.exit_code == 0, done.output
    advisor = pickwise.load(path)
    ours, elapsed = timed(rmse, (advisor.predict_rating(*pair) for pair in pairs))

    known = surprise.Dataset.load_from_df(past[["userId", "movieId", "rating"]], surprise.Reader(rating_scale=(0.5, 5)))
    peers = {
        "SVD": surprise.SVD(random_state=0),
        "item neighbours": surprise.KNNBaseline(
            sim_options={"name": "pearson_baseline", "user_based": False}, verbose=False
        ),
    }
    errors = {"the mean": rmse([past.rating.mean()])}
    for name in list(peers)[: 1 if settings.quick else None]:
        peer = peers.pop(name).fit(known.build_full_trainset())
        errors[name] = rmse(peer.predict(*pair).est for pair in pairs)
    note = ", ".join(f"{name} {error:.4f}" for name, error in {"pickwise": ours, **errors}.items())
    yield Figure("RMSE over that of Surprise's SVD", ours / errors["SVD"], "x", at_most=1, note=note)
    yield Figure("a prediction", elapsed / len(pairs), "ms")
