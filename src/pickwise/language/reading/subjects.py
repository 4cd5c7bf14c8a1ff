"""What a shopper can state a wish about: the questions, and the public attributes that no question covers.

Such an attribute gets a question of its own here. It is never asked, and its answer becomes a `filter` action.
"""

from collections.abc import Mapping
from typing import NamedTuple

from pickwise.knowledge_base.matches import MATCHES
from pickwise.knowledge_base.model import Attribute, KnowledgeBase, Option, Question
from pickwise.knowledge_base.number_uses import NumberUse
from pickwise.language.reading.languages import concepts_of
from pickwise.language.reading.pack import Concept
from pickwise.language.reading.tokens import phrase_tokens
from pickwise.quantities import UNITS, is_currency, readings
from pickwise.text import fold, spoken

_MAX_VALUES = 500
_MEASURED: dict[str, Concept] = {"mass": "weight", "length": "size", "area": "size", "economy": "economy"}
_MEASURED |= dict.fromkeys(("power", "frequency", "speed"), "power")


class Subject(NamedTuple):
    question: Question
    use: NumberUse | None  # of a number
    attribute: Attribute | None
    concepts: frozenset[Concept]
    is_filter: bool = False


def subjects_of(kb: KnowledgeBase, number_uses: Mapping[str, NumberUse]) -> list[Subject]:
    subjects = []
    for question in kb.questions.values():
        use = number_uses.get(question.name)
        attribute = question.attribute or (use.attribute if use else None)
        concepts = concepts_of([question.label, spoken(question.name)], question.ask or "")
        concepts |= attribute_concepts(attribute) if attribute else frozenset()
        subjects.append(
            Subject(question, use, attribute, concepts | ({"price"} if is_currency(question.unit) else set()))
        )
    covered = {each.attribute.name for each in subjects if each.attribute} | kb.products.addresses
    for attribute in kb.products.attributes.values():
        if not attribute.private and attribute.name not in covered:
            use = NumberUse(attribute, "range") if attribute.kind == "number" else None
            subjects.append(Subject(_question_for(kb, attribute), use, attribute, attribute_concepts(attribute), True))
    return subjects


def attribute_concepts(attribute: Attribute) -> frozenset[Concept]:
    concepts = concepts_of([attribute.label, spoken(attribute.name)])
    return concepts | {"price"} if is_currency(attribute.unit) else concepts


def measured_concept(attribute: Attribute) -> Concept | None:
    """Return what an attribute's unit says that it is about."""
    return _MEASURED.get(readings(attribute.unit or unit_in_name(attribute.label) or "")[0].dimension)


def unit_in_name(name: str) -> str | None:
    """Return the hp of "engine hp", as columns are often called."""
    *before, last = phrase_tokens(name) or [""]
    is_abbreviation = last in UNITS and 1 < len(last) < 5 and readings(last)[0].dimension != "time"
    return last if is_abbreviation and not "".join(before[-1:]).isdigit() else None


def available_values(kb: KnowledgeBase, attribute: Attribute) -> list[str]:
    return kb.products.catalog.columns[attribute.name].take(kb.products.available.nonzero()[0]).spellings()


def _question_for(kb: KnowledgeBase, attribute: Attribute) -> Question:
    names = attribute.name, attribute.place, attribute.label
    if attribute.kind == "number":
        return Question(*names, "range", "range", unit=attribute.unit, attribute=attribute, match=MATCHES["range"])
    if attribute.kind == "boolean":
        return Question(*names, "boolean", "boolean", attribute=attribute, match=MATCHES["equals"])
    is_small = len(kb.products.catalog.columns[attribute.name].values) <= _MAX_VALUES
    values = available_values(kb, attribute) if is_small else []
    pieces = kb.products.name.slots if kb.products.name else ()
    if any(slot.node.name == attribute.name for slot in pieces) and 2 * len(values) > kb.products.available.sum():
        values = []  # they name products, and no kinds of product
    others = {fold(value): words for value, words in attribute.spellings.items()}
    options = tuple(Option(value, value, tuple(others.get(fold(value), ()))) for value in values)
    return Question(*names, "choice", "text", options=options, multiple=True, attribute=attribute, match=MATCHES["any"])
