"""Every phrase that means something in one knowledge base."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pickwise.dialog.understanding import vocabulary
from pickwise.dialog.understanding.tokens import is_han, joined, key_of, normalized, tokenize
from pickwise.knowledge_base.model import Attribute, Direction, KnowledgeBase, Option, Question, Wish
from pickwise.knowledge_base.number_uses import NumberUse
from pickwise.quantities import UNITS, format_quantity, is_currency, readings
from pickwise.text import fold, spoken

MODEL_NAME = re.compile(r"([a-z]+)\d+")
_MAX_SHARERS = 8  # a word in more options than this names none of them
_MAX_NOT_OFFERED = 500


@dataclass(slots=True)
class Meaning:
    cue: str | None = None
    unit: str | None = None
    options: list[tuple[Question, Any]] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    attributes: list[Attribute] = field(default_factory=list)
    dimensions: list[str] = field(default_factory=list)
    wishes: list[Wish] = field(default_factory=list)
    not_offered: list[Question] = field(default_factory=list)  # a value in the catalog that is none of their options


def phrase_tokens(text: str) -> list[str]:
    return [token for token in tokenize(normalized(text)) if token not in "()[]" or len(text) == 1]


def unit_in_name(names: list[str]) -> str | None:
    """The hp of "engine hp", as columns are often called."""
    for tokens in map(phrase_tokens, names):
        is_abbreviation = bool(tokens) and tokens[-1] in UNITS and 1 < len(tokens[-1]) < 5
        if (
            is_abbreviation
            and tokens[-1] not in ("min", "year", "day", "week")
            and not "".join(tokens[-2:-1]).isdigit()
        ):
            return tokens[-1]
    return None


@cache
def _general_words() -> list[tuple[list[str], str, str]]:
    cues = [(tokenize(phrase), "cue", cue) for phrase, cue in vocabulary.CUES.items()]
    return cues + [(tokenize(normalized(unit)), "unit", unit) for unit in UNITS]


class Lexicon:
    def __init__(self, kb: KnowledgeBase, number_uses: Mapping[str, NumberUse]) -> None:
        self.meanings: dict[str, Meaning] = {}
        self.beginnings: set[str] = set()
        self.own_words: set[str] = set()  # the tokens of options and labels, which a misspelling may aim at
        self.parts: dict[str, list[tuple[Question, Any]]] = {}  # single words and initials of longer options
        self.series: dict[str, Question] = {}  # the i of i5 and i7
        for tokens, kind, value in _general_words():
            setattr(self._entry(tokens), kind, value)
        questions = list(kb.questions.values())
        self.money = [each for each in questions if _is_money(each, number_uses)]
        for question in questions:
            attribute = question.attribute or (
                number_uses[question.name].attribute if question.name in number_uses else None
            )
            self._add_question(question, attribute)
        attributes = [each for each in kb.products.attributes.values() if not each.private]
        for attribute in attributes:
            self._add("attributes", _names(attribute), attribute)
        for dimension in kb.utility.values():
            if not dimension.private:
                self._add("dimensions", [dimension.label, spoken(dimension.name)], dimension.name)
        self._add_comparatives([each for each in attributes if each.is_ordered])
        self._add_kindred_words(questions, attributes)
        for question in questions:
            self._add("not_offered", _not_offered(kb, question), question)
        if any(each.name in number_uses for each in self.money):
            for phrase in vocabulary.THRIFTY:
                if not self._known(phrase, "options"):
                    self._entry(tokenize(phrase)).cue = "thrifty"
        self._index_options([each for each in questions if each.kind == "text"])

    def _add_question(self, question: Question, attribute: Attribute | None) -> None:
        names = [question.label, spoken(question.name), *question.also]
        self._add("questions", names + (_names(attribute) if attribute else []), question)
        if question.unit and (tokens := phrase_tokens(question.unit)):
            self._entry(tokens).unit = question.unit
        for option in question.options:
            self._add("options", _spellings(question, option), (question, option.value))

    def _index_options(self, questions: list[Question]) -> None:
        singulars = []
        for question in questions:
            for option in question.options:
                tokens, meant = phrase_tokens(option.label[:200]), (question, option.value)
                if len(tokens) == 1 and (name := MODEL_NAME.fullmatch(tokens[0])):
                    self.series[name[1]] = question
                if len(tokens) < 2 or is_han(tokens[0]):
                    continue
                if tokens[-1].endswith("s") and len(tokens[-1]) > 3:
                    singulars.append((" ".join(tokens)[:-1], meant))
                initials = "".join(token[0] for token in tokens)
                for part in {part for part in (*tokens, initials) if len(part) > 2 and part.isalpha()}:
                    self.parts.setdefault(part, []).append(meant)
        self.parts = {part: options for part, options in self.parts.items() if len(options) <= _MAX_SHARERS}
        self._lend("options", singulars)

    def _entry(self, tokens: list[str]) -> Meaning:
        key = ""
        for token in tokens[:-1]:
            self.beginnings.add(key := joined(key, token))
        key = joined(key, tokens[-1])
        return self.meanings.get(key) or self.meanings.setdefault(key, Meaning())

    def _add(self, kind: str, phrases: Iterable[str], value: object) -> None:
        for phrase in dict.fromkeys(phrases):
            if tokens := phrase_tokens(phrase[:200]):
                if value not in (known := getattr(self._entry(tokens), kind)):
                    known.append(value)
                self.own_words.update(tokens)

    def _lend(self, kind: str, offers: Iterable[tuple[str, object]]) -> None:
        """Gives meanings only to phrases that have none of this kind, so the author's own words always win."""
        free = [(phrase, value) for phrase, value in offers if not self._known(phrase, kind)]
        for phrase, value in free:
            self._add(kind, [phrase], value)

    def _known(self, phrase: str, kind: str) -> list[Any]:
        return getattr(self.meanings.get(key_of(phrase_tokens(phrase))), kind, [])

    def _add_comparatives(self, attributes: list[Attribute]) -> None:
        ways: tuple[Direction, Direction] = ("less", "more")
        general = []
        for attribute in attributes:
            measure = _measure(attribute)
            for at, way in enumerate(ways):
                wish = Wish(attribute.name, way)
                self._add("wishes", (form for word in getattr(attribute, way) for form in _forms(word)), wish)
                general += [(word, wish) for word in vocabulary.COMPARATIVES[measure][at].split("|")] if measure else []
        self._lend("wishes", general)

    def _add_kindred_words(self, questions: list[Question], attributes: list[Attribute]) -> None:
        self._lend("questions", ((word, each) for each in self.money for word in vocabulary.MONEY))
        self._lend(
            "attributes",
            ((word, each) for each in attributes if _measure(each) == "price" for word in vocabulary.MONEY),
        )
        self._lend(
            "questions", ((word, each) for each in questions if each.type != "boolean" for word in _parts(each.label))
        )
        self._lend("attributes", ((word, each) for each in attributes for word in _parts(each.label)))
        self._lend("attributes", ((unit, each) for each in attributes if (unit := unit_in_name([each.label]))))
        for kinds, groups in (
            (("questions", "attributes"), vocabulary.SAME_QUESTION),
            (("options",), vocabulary.SAME_OPTION),
        ):
            for kind in kinds:
                for group in groups:
                    meant = [value for word in group for value in self._known(word, kind)]
                    self._lend(kind, ((word, value) for word in group for value in meant))


def _spellings(question: Question, option: Option) -> list[str]:
    if question.kind == "text":
        return [option.label, *option.also, option.value]
    is_only_the_number = option.label == format_quantity(option.value, question.unit)
    return [*option.also] if is_only_the_number else [option.label, *option.also]


def _not_offered(kb: KnowledgeBase, question: Question) -> list[str]:
    attribute = question.attribute
    if attribute is None or attribute.private or not question.own_options or question.kind != "text":
        return []
    column = kb.products.catalog.columns[attribute.name].take(kb.products.available.nonzero()[0])
    values = attribute.order or list(map(fold, column.spellings()[:_MAX_NOT_OFFERED]))
    return [value for value in values if fold(value) not in question.by_spelling]


def _names(attribute: Attribute) -> list[str]:
    return [attribute.label, spoken(attribute.name)]


def _parts(label: str) -> list[str]:
    """Words that can stand for a longer label: "price" for "price range", 人均 for 人均消费."""
    tokens = phrase_tokens(label)
    if len(tokens) == 4 and all(map(is_han, tokens)):
        return ["".join(tokens[:2]), "".join(tokens[2:])]
    words = (token for token in tokens if len(tokens) > 1 and len(token) > 2 and token.isalpha())
    return [
        word for word in words if word not in vocabulary.COMMON and word not in vocabulary.CUES and word not in UNITS
    ]


def _forms(comparative: str) -> Iterator[str]:
    yield comparative
    if comparative and is_han(comparative):
        stem = comparative.removeprefix("更").removesuffix("一点").removesuffix("点")
        yield from (f"更{stem}", f"{stem}一点", f"{stem}点", f"{stem}一些", f"{stem}些")


def _is_money(question: Question, number_uses: Mapping[str, NumberUse]) -> bool:
    attribute = number_uses[question.name].attribute if question.name in number_uses else None
    return (
        is_currency(question.unit) or bool(attribute and _measure(attribute) == "price") or _says_money(question.label)
    )


def _says_money(label: str) -> bool:
    return any(word in label if is_han(word) else word in phrase_tokens(label) for word in (*vocabulary.MONEY, "msrp"))


def _measure(attribute: Attribute) -> str | None:
    words = phrase_tokens(f"{attribute.label} {attribute.name}")
    if "per" in words:
        return None
    if is_currency(attribute.unit) or _says_money(attribute.label):
        return "price"
    named = next((word for word in words if word in vocabulary.COMPARATIVES), None)
    return named or vocabulary.MEASURES.get(
        readings(attribute.unit or unit_in_name([attribute.label]) or "")[0].dimension
    )
