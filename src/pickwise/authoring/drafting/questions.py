"""A chosen column as a question: its name, its match and its words."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from pickwise.authoring.drafting.concepts import CHOICES, GRADE, NUMBERS, PRICE, Concept
from pickwise.authoring.drafting.features import Feature
from pickwise.authoring.drafting.headers import free_name
from pickwise.authoring.drafting.per_kind import condition_for
from pickwise.authoring.drafting.roles import Roles
from pickwise.authoring.drafting.selection import Candidate
from pickwise.authoring.drafting.words import draft_words, has_words, header_pattern
from pickwise.language import words_of_language
from pickwise.language.wording.phrases import capitalized
from pickwise.quantities import tidy
from pickwise.text import spoken


@dataclass(frozen=True)
class DraftQuestion:
    name: str
    feature: Feature
    match: str  # a question's, or "between" for a number that a pair of columns must enclose
    keys: dict[str, Any]  # as they are written to the YAML
    upper: Feature | None = None  # the upper column of a "between"


def questions_for(chosen: list[Candidate], roles: Roles, language: str) -> list[DraftQuestion]:
    words = draft_words(language)
    questions: dict[str, DraftQuestion] = {}
    for at, candidate in enumerate(chosen):
        feature, upper = candidate.feature, candidate.upper
        match = "between" if upper else _match(feature)
        label = feature.label.partition(" ")[2] if upper else feature.label
        concept = feature.concept
        if feature is roles.price:
            concept, match, label = PRICE, "at_most", words.TEXTS["budget"]
        elif feature is roles.category:
            match = "equals"
        name = free_name(label, questions) if label != feature.label or feature.name in questions else feature.name
        keys: dict[str, Any] = {"ask": _wording(concept, match, label, words)}
        if feature is roles.category:
            keys["ask"] = words_of_language(language, "valuing").ASK_KIND
        if any(each.keys["ask"] == keys["ask"] for each in questions.values()):
            keys["ask"] = _filled(words.ASK.get(match, words.ASK["any"]), label)
        if label != spoken(name):
            keys["label"] = label
        if upper:
            numbers = np.append(feature.column.numbers(), upper.column.numbers())
            marks = np.nanquantile(numbers, [0.1, 0.3, 0.5, 0.7, 0.9], method="lower")
            keys |= {"type": "number", "suggest": sorted(set(map(tidy, marks.tolist())))}
        else:
            keys |= {"attribute": feature.name, "match": match}
            if match == "equals" and feature is not roles.category:
                keys["multiple"] = True
            if (
                feature.coverage < 0.85 or (roles.category not in (None, feature) and feature.coverage < 1)
            ) and match != "near":
                keys["if_missing"] = "exclude"
        kind = next((each for each in questions.values() if each.feature is roles.category), None)
        if kind and feature is not roles.price and (condition := condition_for(feature, kind.feature, kind.name)):
            keys["ask_when"] = condition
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


def _wording(concept: Concept, match: str, label: str, words: Any) -> str:
    is_about_concept = match not in ("if_yes", "between")
    if is_about_concept:
        label = re.sub(header_pattern("qualifier"), "", label)  # not "the minimum max speed"
    for key, pattern, question in words.ASK_BY_LABEL:
        if (key == match or (is_about_concept and key == concept.key)) and (found := re.fullmatch(pattern, label)):
            return capitalized(found.expand(question))
    if is_about_concept and (counted := concept.counted_in(label)):
        return str(words.TEXTS["counted"].format(counted.removesuffix(words.PLURAL_ENDING) + words.PLURAL_ENDING))
    question = (is_about_concept and words.ASK_ABOUT.get(concept.key)) or words.ASK_IN_A_SENTENCE.get(match)
    if not question or ("{}" in question[1:] and not _fits_in_a_sentence(label, words)):
        question = words.ASK[match]
    return _filled(question, label)


def _fits_in_a_sentence(label: str, words: Any) -> bool:
    """Only a noun of the draft's language does. An unknown word may be a verb, a code, or of another language."""
    nouns = "|".join(words.HEADERS.get(each.key, "$^") for each in (*NUMBERS, *CHOICES))
    return bool(words.SCRIPT) or has_words(label.split()[-1], nouns)


def _filled(question: str, label: str) -> str:
    return capitalized(question.format(label)) if question.startswith("{}:") else question.format(label)
