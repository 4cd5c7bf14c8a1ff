"""How often the camera that a person chose is among the first three shown."""

from collections.abc import Iterator

import pandas as pd

import pickwise
from benchmarks.support.harness import KNOWLEDGE_BASES, Figure, Settings

_SHOWN = 3
_FEATURES = ["Touchscreen", "WiFi", "NFC", "GPS"]


def run(settings: Settings) -> Iterator[Figure]:
    cameras = pd.read_csv(settings.file("study_cameras.csv"))
    people = pd.read_csv(settings.file("study_wishes.csv")).astype(dict.fromkeys(_FEATURES, bool))
    advisor = pickwise.load(KNOWLEDGE_BASES / "cameras.yaml", catalog=cameras)
    hits = 0
    for person in people.to_dict("records"):
        wishes = {name: person[name] for name in cameras.columns.drop("product_id")}
        priorities = list(dict.fromkeys(person[place] for place in ("first", "second", "third")))
        result = advisor.recommend(wishes, top=_SHOWN, priorities=priorities)
        hits += str(person["chosen"]) in [camera.id for camera in [*result.products, *result.alternatives][:_SHOWN]]
    yield Figure("pickwise", 100 * hits / len(people), "%", at_least=40, note=f"{hits} of {len(people)} people")
    best_sellers = int(people["chosen"].value_counts().head(_SHOWN).sum())
    yield Figure("the three most chosen, known in hindsight", 100 * best_sellers / len(people), "%")
