"""How often the camera that a person chose is among the first three shown."""

import json
from collections.abc import Iterator

import pandas as pd

import pickwise
from benchmarks.support.harness import Figure, Settings

_SHOWN = 3
_FEATURES = ["Touchscreen", "WiFi", "NFC", "GPS"]


# The study does not say how a wish was meant, so each reading is measured: the `match` for numbers, video and features.
_READINGS = {
    "wishes as bounds, the video code as a category": (None, "equals", "if_yes"),
    "wishes as bounds, a lower video code as better": (None, "at_most", "if_yes"),
    "wishes as exact values": ("equals", "equals", "equals"),
}
_BOUNDS = {"Resolution": "at_least", "Display": "at_least", "Zoom": "at_least", "Weight": "at_most", "Price": "at_most"}


def run(settings: Settings) -> Iterator[Figure]:
    cameras, people = (
        pd.read_csv(settings.file(name)).astype(dict.fromkeys(_FEATURES, bool))
        for name in ("study_cameras.csv", "study_wishes.csv")
    )
    names = cameras.columns.drop("product_id")
    for reading, (numbers, video, features) in _READINGS.items():
        matches = {name: numbers or bound for name, bound in _BOUNDS.items()} | dict.fromkeys(_FEATURES, features)
        questions = {name: {"attribute": name, "match": matches.get(name, video)} for name in names}
        # No utility, so the order is the engine's alone.
        path = settings.scratch / "cameras.yaml"
        path.write_text(json.dumps({"catalog": {"id": "product_id"}, "questions": questions}))
        advisor = pickwise.load(path, catalog=cameras)
        hits = 0
        for person in people.to_dict("records"):
            priorities = list(dict.fromkeys(person[place] for place in ("first", "second", "third")))
            result = advisor.recommend({name: person[name] for name in names}, top=_SHOWN, priorities=priorities)
            hits += str(person["chosen"]) in [each.id for each in [*result.products, *result.alternatives][:_SHOWN]]
        yield Figure(reading, 100 * hits / len(people), "%", at_least=40, note=f"{hits} of {len(people)} people")
