"""A chosen column as a question: its name, its match and its words."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from pickwise.authoring.drafting.concepts import GRADE, PRICE, Bilingual
from pickwise.authoring.drafting.features import Feature
from pickwise.authoring.drafting.headers import free_name
from pickwise.authoring.drafting.selection import Candidate
from pickwise.quantities import tidy
from pickwise.text import spoken

_ASK: dict[str, Bilingual] = {
    "equals": ("Which {} would you like?", "{}想选哪种？"),
    "any": ("Which {} are you interested in?", "您对哪些{}感兴趣？"),
    "if_yes": ("Do you need this: {}?", "需要{}吗？"),
    "at_most": ("What is the highest {} you would accept?", "{}最多能接受多少？"),
    "at_least": ("What is the minimum {} you need?", "{}至少要多少？"),
    "near": ("About what {} would you like?", "{}大约想要多少？"),
    "range": ("What range of {} suits you?", "{}希望在什么范围？"),
    "between": ("For how many {}?", "{}是多少？"),
}
_COUNTED = ("How many {} do you need at least?", "{}至少要几个？")
_SPANNED = ("For what {}?", "{}是多少？")
_MINIMUM_AGE = ("How old is the youngest person it is for?", "使用者最小几岁？")


@dataclass(frozen=True)
class DraftQuestion:
    name: str
    feature: Feature
    match: str  # a question's, or "between" for a number that a pair of columns must enclose
    keys: dict[str, Any]  # as they are written to the YAML
    upper: Feature | None = None  # the upper column of a "between"


def questions_for(chosen: list[Candidate], language: int) -> list[DraftQuestion]:
    questions: dict[str, DraftQuestion] = {}
    for at, candidate in enumerate(chosen):
        feature, upper = candidate.feature, candidate.upper
        match = "between" if upper else _match(feature)
        label = feature.label.partition(" ")[2] if upper else feature.label
        if feature.concept is PRICE and not upper:
            label = ("budget", "预算")[language]
        name = free_name(label, questions) if label != feature.label or feature.name in questions else feature.name
        keys: dict[str, Any] = {"ask": _wording(feature, match, label, language)}
        if any(each.keys["ask"] == keys["ask"] for each in questions.values()):
            keys["ask"] = _ASK.get(match, _ASK["any"])[language].format(label)
        if label != spoken(name):
            keys["label"] = label
        if upper:
            numbers = np.append(feature.column.numbers(), upper.column.numbers())
            marks = np.nanquantile(numbers, [0.1, 0.3, 0.5, 0.7, 0.9], method="lower")
            keys |= {"type": "number", "suggest": sorted(set(map(tidy, marks.tolist())))}
        else:
            keys |= {"attribute": feature.name, "match": match}
            if match == "equals":
                keys["multiple"] = True
            if feature.coverage < 0.85 and match != "near":
                keys["if_missing"] = "exclude"
        keys["priority"] = len(chosen) - at
        questions[name] = DraftQuestion(name, feature, match, keys, upper)
    return list(questions.values())


def _match(feature: Feature) -> str:
    if feature.kind == "number":
        return feature.concept.match or "range"
    if feature.concept is GRADE:
        return "at_least"
    if feature.kind == "list":
        return feature.concept.match or "any"
    return "if_yes" if feature.kind == "boolean" else "none" if feature.concept.match == "none" else "equals"


def _wording(feature: Feature, match: str, label: str, language: int) -> str:
    concept, words = feature.concept, label.lower().split()
    if match == "if_yes":
        verb, _, rest = label.partition(" ")
        if rest and verb in ("is", "has"):
            return (f"Should it {'be' if verb == 'is' else 'have'} {rest}?", f"需要{rest}吗？")[language]
        return _ASK[match][language].format(label.removeprefix("是否"))
    if match == "between":
        return (_ASK[match] if label.endswith("s") else _SPANNED)[language].format(label)
    if concept.key == "minimum" and "age" in words:
        return _MINIMUM_AGE[language]
    if concept.key in ("rooms", "count") and (counted := next(filter(concept.is_in, words), None)):
        return _COUNTED[language].format(counted if language else counted.removesuffix("s") + "s")
    if concept.key == "kind" and not language and {"type", "category", "categories", "kind"} & set(words):
        return "What kind are you looking for?"
    # Not "the minimum max speed", nor "what range of focus range".
    plain = re.sub(r"^(max|maximum|average|avg) | (average|avg)$", "", label)
    return (concept.ask or _ASK[match])[language].format(plain.removesuffix(" range") if match == "range" else plain)
