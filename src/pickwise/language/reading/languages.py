"""What is known across the packs: which language a message is in, and what a name is about in any language."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import get_args

from pickwise.knowledge_base.schema import Language
from pickwise.language.reading.pack import Concept, Pack, pack_of, phrases_in
from pickwise.language.reading.tokens import phrase_key, phrase_tokens


def all_packs() -> list[Pack]:
    return [pack_of(code) for code in get_args(Language)]


def language_of(tokens: Sequence[str], usual: str) -> str:
    """Return the language that knows the most of these tokens. A tie goes to the usual one."""
    words = [token for token in tokens if token.isalpha()]
    if _words_of(usual).issuperset(words):
        return usual
    return max((usual, *get_args(Language)), key=lambda code: sum(word in _words_of(code) for word in words))


def concepts_of(names: Iterable[str], ask: str = "") -> frozenset[Concept]:
    """Return what a question or an attribute is about, by its names and by how it is asked."""
    named, asked = [f" {phrase_key(name)} " for name in names], f" {phrase_key(ask)} "
    return frozenset(
        [concept for key, concept in _concept_keys(False) if any(key in name for name in named)]
        + [concept for key, concept in _concept_keys(True) if key in asked]
    )


@cache
def _concept_keys(are_asked: bool) -> list[tuple[str, Concept]]:
    tables = [pack.asked_as if are_asked else pack.concepts for pack in all_packs()]
    return [
        (f" {phrase_key(phrase)} ", concept)
        for table in tables
        for concept, text in table.items()
        for phrase in phrases_in(text)
    ]


@cache
def _words_of(language: str) -> frozenset[str]:
    pack = pack_of(language)
    texts = [*pack.cues.values(), *pack.commands.values(), *pack.concepts.values(), *pack.ordinals, *pack.synonyms]
    texts += [text for pair in (*pack.comparatives.values(), *pack.superlatives.values()) for text in pair]
    words = {word for text in texts for phrase in phrases_in(text) for word in phrase.split()}
    return frozenset(token for word in words for token in phrase_tokens(word))
