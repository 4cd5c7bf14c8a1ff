"""Every phrase that means something in one knowledge base."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pickwise.dialog.suggestions import Bearing
from pickwise.dialog.understanding import vocabulary
from pickwise.dialog.understanding.tokens import is_han, joined, key_of, normalized, tokenize
from pickwise.engine.critiques import Direction, Wish
from pickwise.knowledge_base.model import Attribute, KnowledgeBase, Question
from pickwise.quantities import UNITS, format_quantity, is_currency, readings
from pickwise.text import spoken


@dataclass(slots=True)
class Meaning:
    cue: str | None = None
    unit: str | None = None
    options: list[tuple[Question, Any]] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    attributes: list[Attribute] = field(default_factory=list)
    dimensions: list[str] = field(default_factory=list)
    wishes: list[Wish] = field(default_factory=list)


def phrase_tokens(text: str) -> list[str]:
    return [token for token in tokenize(normalized(text)) if token not in "()[]" or len(text) == 1]


@cache
def _general_words() -> list[tuple[list[str], str, str]]:
    cues = [(tokenize(phrase), "cue", cue) for phrase, cue in vocabulary.CUES.items()]
    return cues + [(tokenize(normalized(unit)), "unit", unit) for unit in UNITS]


class Lexicon:
    def __init__(self, kb: KnowledgeBase, bearings: Mapping[str, Bearing]) -> None:
        self.meanings: dict[str, Meaning] = {}
        self.beginnings: set[str] = set()
        self.own_words: set[str] = set()  # the tokens of options and labels, which a misspelling may aim at
        for tokens, kind, value in _general_words():
            setattr(self._entry(tokens), kind, value)
        questions = list(kb.questions.values())
        self.money = [each for each in questions if _is_money(each, bearings)]
        for question in questions:
            attribute = question.attribute or (bearings[question.name].attribute if question.name in bearings else None)
            names = [question.label, spoken(question.name), *question.also]
            self._add("questions", names + (_names(attribute) if attribute else []), question)
            if question.unit and (tokens := phrase_tokens(question.unit)):
                self._entry(tokens).unit = question.unit
            for option in question.options:
                words = [option.label, *option.also]
                if question.kind == "text":
                    words.append(option.value)
                elif option.label == format_quantity(option.value, question.unit):
                    del words[0]
                self._add("options", words, (question, option.value))
        attributes = [each for each in kb.products.attributes.values() if not each.private]
        for attribute in attributes:
            self._add("attributes", _names(attribute), attribute)
        for dimension in kb.utility.values():
            if not dimension.private:
                self._add("dimensions", [dimension.label, spoken(dimension.name)], dimension.name)
        self._add_comparatives([each for each in attributes if each.is_ordered])
        self._add_kindred_words(questions, attributes)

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
        for kinds, groups in (
            (("questions", "attributes"), vocabulary.SAME_QUESTION),
            (("options",), vocabulary.SAME_OPTION),
        ):
            for kind in kinds:
                for group in groups:
                    meant = [value for word in group for value in self._known(word, kind)]
                    self._lend(kind, ((word, value) for word in group for value in meant))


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


def _is_money(question: Question, bearings: Mapping[str, Bearing]) -> bool:
    attribute = bearings[question.name].attribute if question.name in bearings else None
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
    return named or vocabulary.MEASURES.get(readings(attribute.unit or "")[0].dimension)
