"""What the author says that an option, a question or an attribute means."""

import re
from collections.abc import Iterator

from pickwise.engine.filtering import value_spelt
from pickwise.knowledge_base.model import Attribute, Question
from pickwise.language.wording.describing import Describer
from pickwise.language.wording.phrases import capitalized
from pickwise.text import fold, name_key, printable

_MAX_TERMS = 5
_LONGEST_SCALE = 12  # values up to which an order is spelt out


def definitions(describer: Describer, term: str, asking: str | None) -> list[str]:
    """Return a line for the term or, if it is a list such as "A and B", for each of its parts."""
    questions = sorted(describer.kb.questions.values(), key=lambda each: each.name != asking)
    term = " ".join(printable(term).split())
    found = {term: _meaning(describer, questions, term)}
    if not found[term]:
        parts = {part: _meaning(describer, questions, part) for part in _parts(describer, term)}
        found = parts if any(parts.values()) else found
    lines, said = [], set[str]()
    for part, meaning in found.items():
        if meaning is None:
            lines.append(describer.say("no_definition", term=part))
        elif news := [sentence for sentence in meaning[1] if sentence not in said]:
            lines.append(describer.say("entry", name=meaning[0], text=describer.phrases.sentences(*news)))
            said.update(news)
    return lines


def _parts(describer: Describer, term: str) -> list[str]:
    pattern = "|".join(map(re.escape, filter(None, describer.say("between_terms").split("|"))))
    return [part.strip() for part in re.split(pattern, term, flags=re.IGNORECASE) if part.strip()][:_MAX_TERMS]


def _meaning(describer: Describer, questions: list[Question], term: str) -> tuple[str, list[str]] | None:
    """Return the name and the sentences of the first thing that the term names, and of which something is known."""
    for name, sentences in _candidates(describer, questions, term):
        if known := [each for each in sentences if each]:
            return name, known
    return None


def _candidates(describer: Describer, questions: list[Question], term: str) -> Iterator[tuple[str, list[str | None]]]:
    key = name_key(term)
    attributes = [each for each in describer.kb.products.attributes.values() if not each.private]
    for question in questions:
        value = question.by_spelling.get(fold(term))
        if value is not None and value in question.domain:  # an unlisted option may name an unavailable product
            option, attribute = question.by_value[value], question.attribute
            yield option.label, [option.help, *(_as_value(describer, attribute, str(value)) if attribute else ())]
    for attribute in attributes:
        if key in (name_key(attribute.name), name_key(attribute.label)):
            helps = [attribute.help, *(each.help for each in questions if each.attribute is attribute)]
            yield capitalized(attribute.label), [next(filter(None, helps), None), _scale(describer, attribute)]
    for question in questions:
        if key in map(name_key, (question.name, question.label, *question.also)):
            attribute = question.attribute
            own = question.help or (attribute.help if attribute else None)
            yield capitalized(question.label), [own, _scale(describer, attribute) if attribute else None]
    for attribute in attributes:
        if (place := _place(attribute, term)) is not None:
            yield describer.cell(attribute.name, attribute.order[place]), _as_value(describer, attribute, term)


def _as_value(describer: Describer, attribute: Attribute, value: str) -> list[str | None]:
    """Say where a grade stands in its order, and what the grades measure."""
    if (place := _place(attribute, value)) is None:
        return []
    standing = describer.say("define_place", attribute=attribute.label, place=place + 1, total=len(attribute.order))
    return [capitalized(standing), _scale(describer, attribute), attribute.help]


def _place(attribute: Attribute, value: str) -> int | None:
    key = fold(value_spelt(attribute, value))
    return next((place for place, each in enumerate(attribute.order) if fold(each) == key), None)


def _scale(describer: Describer, attribute: Attribute) -> str | None:
    if not attribute.order:
        return None
    values = [describer.cell(attribute.name, each) for each in attribute.order]
    values = values if len(values) <= _LONGEST_SCALE else [*values[:3], "…", *values[-3:]]
    return describer.say("define_scale", values=describer.phrases.comma.join(values))
