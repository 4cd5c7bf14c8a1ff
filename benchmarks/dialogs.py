"""The share of real turns, in English and Chinese, whose answers are read exactly as people labelled them."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

import pickwise
from benchmarks.support.harness import KNOWLEDGE_BASES, Figure, Settings

Case = tuple[str | None, str, dict[str, Any]]  # the question being asked, the message, the labelled answers


def run(settings: Settings) -> Iterator[Figure]:
    for name, target, (advisor, cases) in (("WOZ 2.0", 93, woz(settings)), ("CrossWOZ", 95, crosswoz(settings))):
        right = sum(answers_read(advisor, asked, text) == labelled for asked, text, labelled in cases)
        yield Figure(name, 100 * right / len(cases), "%", at_least=target, note=f"{right} of {len(cases)} turns")


def answers_read(advisor: pickwise.Advisor, asked: str | None, text: str) -> dict[str, Any]:
    """Each turn stands alone. Where no question was asked, it follows a page of results."""
    action = {"action": "ask", "question": asked} if asked else {"action": "results"}
    answers = advisor.reply(advisor.reply(advisor.start().state, action).state, text).answers
    return {name: set(value) if isinstance(value, list) else value for name, value in answers.items()}


def woz(settings: Settings) -> tuple[pickwise.Advisor, list[Case]]:
    """The knowledge base has the data set's options, and the few words of the domain in `woz_words.yaml`."""
    options = json.loads(settings.file("woz_en_options.json").read_text("utf-8"))
    words = yaml.safe_load((KNOWLEDGE_BASES / "woz_words.yaml").read_text("utf-8"))
    columns = {name: name.replace("_", "") for name in options}
    knowledge = {
        "catalog": {
            "source": str(settings.file("cambridge_restaurants.csv")),
            "attributes": {name: {"column": column} for name, column in columns.items()},
        },
        "questions": questions_with(options, words),
    }
    (path := settings.scratch / "woz.yaml").write_text(json.dumps(knowledge), "utf-8")
    turns = _turns(settings.file("woz_en.jsonl"))
    return pickwise.load(path), [(turn["asked"], turn["text"], turn["answers"]) for turn in turns]


def questions_with(options: dict[str, list[str]], words: dict[str, dict[str, list[str]]]) -> dict[str, object]:
    """Return a question for each attribute, with the data set's options and the author's `also` words."""
    return {
        name: {
            "attribute": name,
            "also": words["questions"].get(name, []),
            "options": {value: {"also": words["options"].get(value, [])} for value in values},
        }
        for name, values in options.items()
    }


def crosswoz(settings: Settings) -> tuple[pickwise.Advisor, list[Case]]:
    catalog = pd.read_json(settings.file("beijing_restaurants.json"), encoding="utf-8")
    advisor = pickwise.load(KNOWLEDGE_BASES / "crosswoz.yaml", catalog=catalog)
    return advisor, [
        (None, turn["text"], {name: _as_answer(label) for name, label in turn["answers"].items()})
        for turn in _turns(settings.file("crosswoz_zh.jsonl"))
    ]


def _turns(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def _as_answer(label: str | list[str]) -> Any:
    """The labels are dishes, or texts such as 50-100元, 50元以下 and 4.5分以上."""
    if isinstance(label, list):
        return set(label)
    numbers = [float(number) for number in re.findall(r"[\d.]+", label)]
    if "分" in label:
        return numbers[0]
    return dict(zip(("max",) if "以下" in label else ("min", "max"), numbers, strict=False))
