"""Every phrase that means something in one knowledge base, for messages in one language."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pickwise.knowledge_base.model import Attribute, Direction, KnowledgeBase, Option, Question, Wish
from pickwise.language.reading.pack import Command, Cue, Pack, pack_of, phrases_in
from pickwise.language.reading.subjects import (
    Subject,
    attribute_concepts,
    available_values,
    measured_concept,
    unit_in_name,
)
from pickwise.language.reading.tokens import is_unspaced, phrase_key, phrase_tokens
from pickwise.quantities import MULTIPLIERS, UNITS
from pickwise.text import fold, spoken

MODEL_NAME = re.compile(r"([a-z]+)\d+")
_DIRECTIONS: tuple[Direction, Direction] = ("less", "more")
_MAX_SHARERS = 8  # a word in more options than this names none of them
_MAX_NOT_OFFERED = 500


@dataclass(slots=True)
class Meaning:
    cues: set[Cue] = field(default_factory=set)
    unit: str | None = None
    place: int | None = None  # of an ordinal, from 1
    is_complaint: bool = False  # "too heavy"
    # Most stay empty. A list for each would be most of the objects that a garbage collection has to search.
    options: Sequence[tuple[Question, Any]] = ()
    questions: Sequence[Question] = ()
    attributes: Sequence[Attribute] = ()
    dimensions: Sequence[str] = ()
    comparatives: Sequence[Wish] = ()
    superlatives: Sequence[Wish] = ()
    not_offered: Sequence[Question] = ()  # a value in the catalog that is none of their options


class Lexicon:
    """Phrases are keyed by their tokens, with a space between each two."""

    def __init__(self, kb: KnowledgeBase, subjects: list[Subject], language: str) -> None:
        self.pack = pack = pack_of(language)
        self.packs = [pack, pack_of(pack.mixes_with)] if pack.mixes_with else [pack]
        self.meanings: dict[str, Meaning] = {}
        self.beginnings: set[str] = set()
        self.commands: dict[str, Command] = {}
        self.own_words: set[str] = set()  # the tokens of options and labels, which a misspelling may aim at
        self.parts: dict[str, list[tuple[Question, Any]]] = {}  # single words and initials of longer options
        self.series: dict[str, Question] = {}  # the i of i5 and i7
        # The shop's own talk, such as the name of what it sells. It is no wish, so it needs no remark.
        self.shop_words = {
            token
            for text in (kb.title, *(each.ask or "" for each in kb.questions.values()))
            for token in phrase_tokens(text)
        }
        for each in self.packs:
            self._add_general_words(each)
        attributes = [each for each in kb.products.attributes.values() if not each.private]
        self._add_own_words(kb, subjects, attributes)
        for each in self.packs:
            self._add_degrees(each, [attribute for attribute in attributes if attribute.is_ordered])
            self._add_kindred_words(each, subjects, attributes)
        self._add_parts(subjects, attributes)
        for key, meaning in self.meanings.items():
            is_degree = meaning.comparatives or not meaning.cues.isdisjoint(("less", "more"))
            meaning.is_complaint = bool(is_degree) and "too" in self._known(key.partition(" ")[0], "cues")

    def _add_general_words(self, pack: Pack) -> None:
        for unit in UNITS:
            self._entry(phrase_key(unit)).unit = unit
        for multiplier in MULTIPLIERS:
            self._entry(phrase_key(multiplier))
        for unit, text in pack.units.items():
            for key in _keys(text):
                self._entry(key).unit = unit
        for cue, text in pack.cues.items():
            for key in _keys(text):
                self._entry(key).cues.add(cue)
        for place, text in enumerate(pack.ordinals, 1):
            for key in _keys(text):
                self._entry(key).place = place
        self.commands |= {key: command for command, text in pack.commands.items() for key in _keys(text)}
        wanting = tuple(f"{key} " for key in _keys(pack.cues.get("want", "")))
        single = {key.strip() for key in wanting}
        for key, meaning in self.meanings.items():
            # A longer phrase must not hide this cue.
            if not is_unspaced(key) and (key.startswith(wanting) or not single.isdisjoint(key.split())):
                meaning.cues.add("want")

    def _add_own_words(self, kb: KnowledgeBase, subjects: list[Subject], attributes: list[Attribute]) -> None:
        for question, _, attribute, _, is_filter in subjects:
            names = [question.label, spoken(question.name), *question.also, *(_names(attribute) if attribute else ())]
            options = [
                (name, (question, each.value)) for each in question.options for name in _spellings(question, each)
            ]
            if is_filter:  # a question's words go before a filter's
                self._lend("questions", ((name, question) for name in names))
                self._lend("options", (each for each in options if not self._names_yes_or_no(each[0])))
            else:
                self._add("questions", ((name, question) for name in names))
                self._add("options", options)
                self._add("not_offered", ((value, question) for value in _not_offered(kb, question)))
            if question.unit and (key := phrase_key(question.unit)):
                self._entry(key).unit = question.unit
        self._add("attributes", ((name, each) for each in attributes for name in _names(each)))
        public = [each for each in kb.utility.values() if not each.private]
        self._add("dimensions", ((name, each.name) for each in public for name in (each.label, spoken(each.name))))

    def _names_yes_or_no(self, phrase: str) -> bool:
        return any(each.type == "boolean" for each in self._known(phrase, "questions"))

    def _add_degrees(self, pack: Pack, attributes: list[Attribute]) -> None:
        comparatives, superlatives = [], []
        for attribute in attributes:
            named = attribute_concepts(attribute) & pack.comparatives.keys()
            concepts = named or set(filter(None, [measured_concept(attribute)]))
            for at, direction in enumerate(_DIRECTIONS):
                wish = Wish(attribute.name, direction)
                for word in getattr(attribute, direction):
                    self._add(
                        "comparatives", ((form, wish) for form in (word, *_forms(word, pack, pack.comparative_forms)))
                    )
                    self._add("superlatives", ((form, wish) for form in _forms(word, pack, pack.superlative_forms)))
                for concept in concepts:
                    comparatives += [(word, wish) for word in phrases_in(pack.comparatives.get(concept, ("", ""))[at])]
                    superlatives += [(word, wish) for word in phrases_in(pack.superlatives.get(concept, ("", ""))[at])]
        self._lend("comparatives", comparatives, are_own=False)
        self._lend("superlatives", superlatives, are_own=False)

    def _add_kindred_words(self, pack: Pack, subjects: list[Subject], attributes: list[Attribute]) -> None:
        for group in map(phrases_in, pack.synonyms):
            for kind in ("options", "questions"):
                meant = [value for word in group for value in self._known(word, kind)]
                self._lend(kind, ((word, value) for word in group for value in meant))
        words = {concept: phrases_in(text) for concept, text in pack.concepts.items()}
        for are_filters in (False, True):
            # The name of a yes-or-no question is a wish in itself, so it gains no looser words.
            named = [each for each in subjects if each.is_filter == are_filters and each.question.type != "boolean"]
            self._lend(
                "questions", ((w, each.question) for each in named for c in each.concepts for w in words.get(c, ()))
            )
        self._lend(
            "attributes", ((w, each) for each in attributes for c in attribute_concepts(each) for w in words.get(c, ()))
        )

    def _add_parts(self, subjects: list[Subject], attributes: list[Attribute]) -> None:
        questions = [each.question for each in subjects if not each.is_filter and each.question.type != "boolean"]
        self._lend("questions", ((word, each) for each in questions for word in self._label_parts(each.label)))
        self._lend("attributes", ((word, each) for each in attributes for word in self._label_parts(each.label)))
        self._lend("attributes", ((unit, each) for each in attributes if (unit := unit_in_name(each.label))))
        for question in questions:
            for option in question.options if question.kind == "text" else ():
                tokens = phrase_tokens(option.label)
                if len(tokens) == 1 and (name := MODEL_NAME.fullmatch(tokens[0])):
                    self.series[name[1]] = question
                elif len(tokens) > 1 and not is_unspaced(tokens[0]):
                    for part in {*tokens, "".join(token[0] for token in tokens)}:
                        if len(part) > 2 and part.isalpha():
                            self.parts.setdefault(part, []).append((question, option.value))
        self.parts = {part: options for part, options in self.parts.items() if len(options) <= _MAX_SHARERS}

    def _label_parts(self, label: str) -> list[str]:
        """Return the words that can stand for a longer label, as "price" does for "price range"."""
        tokens = phrase_tokens(label)
        if len(tokens) == 4 and all(map(is_unspaced, tokens)):  # most words in such a script have two characters
            return ["".join(tokens[:2]), "".join(tokens[2:])]
        words = [token for token in tokens if len(tokens) > 1 and len(token) > 2 and token.isalpha()]
        return [word for word in words if not self._known(word, "cues") and word not in UNITS]

    def _entry(self, key: str) -> Meaning:
        if key not in self.meanings:
            self.meanings[key] = Meaning()
            self.beginnings.update(key[: space.start()] for space in re.finditer(" ", key))
        return self.meanings[key]

    def _add(self, kind: str, meanings: Iterable[tuple[str, object]], are_own: bool = True) -> None:
        for phrase, value in meanings:
            tokens = phrase_tokens(phrase)
            is_compound = 1 < len(tokens) < 4 and not is_unspaced(tokens[0]) and not tokens[0].isdigit()
            for key in filter(None, [" ".join(tokens), "".join(tokens) if is_compound else ""]):
                if value not in (known := getattr(meaning := self._entry(key), kind)):
                    setattr(meaning, kind, (*known, value))
            self.own_words.update(tokens if are_own else ())

    def _lend(self, kind: str, meanings: Iterable[tuple[str, object]], are_own: bool = True) -> None:
        """Give meanings only to phrases that have none of this kind, so that the author's own words always win."""
        self._add(kind, [each for each in meanings if not self._known(each[0], kind)], are_own)

    def _known(self, phrase: str, kind: str) -> Sequence[Any]:
        return getattr(self.meanings.get(phrase_key(phrase)), kind, ())


@cache  # only for the texts of the language packs, which every advisor reads
def _keys(text: str) -> tuple[str, ...]:
    keys = []
    for phrase in phrases_in(text):
        keys.append(phrase_key(phrase))
        if "'" in phrase[1:]:  # many shoppers leave the apostrophe out
            keys.append(phrase_key(phrase.replace("'", "")))
    return tuple(keys)


def _names(attribute: Attribute) -> list[str]:
    return [attribute.label, spoken(attribute.name)]


def _spellings(question: Question, option: Option) -> list[str]:
    if question.kind == "text":
        return [option.label, *option.also, option.value]
    is_only_the_number = not option.label[:1].isalpha() and any(map(str.isdigit, option.label))
    return [*option.also] if is_only_the_number else [option.label, *option.also]


def _not_offered(kb: KnowledgeBase, question: Question) -> list[str]:
    attribute = question.attribute
    if attribute is None or attribute.private or not question.own_options or question.kind != "text":
        return []
    values = attribute.order or available_values(kb, attribute)[:_MAX_NOT_OFFERED]
    return [value for value in values if fold(value) not in question.by_spelling]


def _forms(comparative: str, pack: Pack, patterns: str) -> list[str]:
    """Return other degrees of an author's word, such as "thriftiest" for "thriftier"."""
    for pattern in pack.comparative_forms.split("|"):
        before, _, after = pattern.strip().partition("{}")
        if comparative.startswith(before) and comparative.endswith(after):
            stem = comparative.removeprefix(before).removesuffix(after)
            forms = [each.strip().replace("{}", stem) for each in patterns.split("|")]
            return [form for form in forms if len(form) > 1]
    return []
