"""The share of real turns, in German and Italian, whose answers are read exactly as people labelled them.

The knowledge bases' `also` words were written from the first half of each file, so the second half is given too.
"""

import json
from collections.abc import Iterator

import pandas as pd
import yaml

import pickwise
from benchmarks.dialogs import answers_read, questions_with
from benchmarks.support.harness import KNOWLEDGE_BASES, Figure, Settings

LANGUAGES = {"de": "German", "it": "Italian"}


def run(settings: Settings) -> Iterator[Figure]:
    for code, language in LANGUAGES.items():
        advisor = restaurants(settings, code)
        turns = [json.loads(line) for line in settings.file(f"woz_{code}.jsonl").read_text("utf-8").splitlines()]
        middle = len(turns) // 2
        are_right = [answers_read(advisor, turn["asked"], turn["text"]) == turn["answers"] for turn in turns]
        for name, part, target in (("all turns", are_right, 88), ("second half", are_right[middle:], None)):
            note = f"{sum(part)} of {len(part)} turns"
            yield Figure(f"WOZ 2.0, {language}, {name}", 100 * sum(part) / len(part), "%", at_least=target, note=note)


def restaurants(settings: Settings, code: str) -> pickwise.Advisor:
    """The knowledge base has the data set's options, and the words that an author of a restaurant guide would add."""
    options = json.loads(settings.file(f"woz_{code}_options.json").read_text("utf-8"))
    words = yaml.safe_load((KNOWLEDGE_BASES / "restaurant_words.yaml").read_text("utf-8"))[code]
    questions = questions_with(options, words)
    # The real catalog is in English, so this one only has to hold every option.
    rows = max(map(len, options.values()))
    catalog = pd.DataFrame({name: (values * rows)[:rows] for name, values in options.items()})
    catalog.to_csv(source := settings.scratch / f"woz_{code}.csv", index=False)
    knowledge = {"language": code, "catalog": {"source": str(source)}, "questions": questions}
    (path := source.with_suffix(".yaml")).write_text(json.dumps(knowledge), "utf-8")
    return pickwise.load(path)
