"""A name for products that have none, from their most telling specifications: "4-bedroom, 120 m² living area"."""

import math

from pickwise.authoring.drafting.concepts import BRAND, KIND, YEAR
from pickwise.authoring.drafting.features import Feature
from pickwise.authoring.drafting.words import draft_words
from pickwise.language import DEFAULT_LANGUAGE

_MOST_PARTS = 3
_SPEAK_FOR_THEMSELVES = (BRAND.key, KIND.key, "place")  # their values need no label


def telling_parts(asked: list[Feature], traits: list[Feature]) -> list[Feature]:
    """Return those of the traits that shoppers care about most, and that tell products apart."""

    def points(feature: Feature) -> float:
        variety = min(1.0, math.log(len(feature.counts), 8))
        return feature.concept.interest + 0.5 * (feature in asked) + variety - 10 * (1 - feature.coverage)

    fitting = [each for each in dict.fromkeys(traits) if _fits_in_a_name(each)]
    parts: list[Feature] = []
    for each in sorted(fitting, key=points, reverse=True):
        is_repeat = each.concept.key and any(each.concept.key == part.concept.key for part in parts)
        if not is_repeat and len(parts) < _MOST_PARTS and (len(parts) < 2 or each.concept.key):
            parts.append(each)
    # What it is goes first, and then how many it is for.
    return sorted(parts, key=lambda each: (each.concept.key not in _SPEAK_FOR_THEMSELVES, each.concept.key != "rooms"))


def _fits_in_a_name(feature: Feature) -> bool:
    is_short = feature.kind == "number" or (feature.kind == "text" and feature.mean_length <= 25)
    # A missing value would leave its label behind.
    return is_short and feature.coverage > 0.995 and len(feature.counts) > 1 and feature.concept.interest > 0


def name_template(parts: list[Feature], language: str) -> str:
    return ", ".join(_part(each, language) for each in parts)


def _part(feature: Feature, language: str) -> str:
    words, value = draft_words(language), f"{{product.{feature.name}}}"
    if feature.concept.key in _SPEAK_FOR_THEMSELVES:
        return value
    if feature.kind == "text" or feature.concept.key == YEAR.key:
        return f"{feature.label} {value}"
    # A name keeps its marks in every language, and elsewhere a comma may mark the decimals.
    if language == DEFAULT_LANGUAGE and feature.numbers.max() >= 1000:
        value = f"{{product.{feature.name}:,}}"
    if unit := words.UNIT_NAMES.get(feature.spec.unit, feature.spec.unit):
        value += " " + unit.replace("{", "{{").replace("}", "}}")
    elif counted := feature.concept.counted_in(feature.label):
        return str(words.TEXTS["count"].format(value=value, label=counted.removesuffix(words.PLURAL_ENDING)))
    else:
        return f"{feature.label} {value}"  # "age 3", as a bare number that counts nothing cannot lead
    return str(words.TEXTS["specification"].format(value=value, label=feature.label))
