"""What shoppers say in any shop, by a language's example sentences. A need has to stand out against it."""

import math
from collections import Counter
from functools import cache
from itertools import pairwise

from pickwise.language.reading.acts import folder_of, read_examples, tokens_of
from pickwise.text import is_chinese

# A term says nothing if this share of all sentences has it, and counts in full from the lower share down.
_COMMON, _RARE = 0.03, 0.001
_CHARACTER = 0.5  # a single Chinese character is often only a part of a word


@cache
def sentences_of(language: str) -> dict[str, list[str]]:
    """Return the language's example sentences, by label."""
    sentences: dict[str, list[str]] = {}
    for clause, label in read_examples(folder_of(language)):
        sentences.setdefault(label, []).append(clause)
    return sentences


def terms_of(text: str) -> set[str]:
    """Return the words of a text. Chinese has no spaces, so its terms are characters and pairs of them."""
    tokens = tokens_of(text)
    terms = {token for token in tokens if token.isalpha()}
    if not text.isascii():
        characters = {term for term in terms if len(term) == 1 and is_chinese(term)}
        terms.update(first + second for first, second in pairwise(tokens) if {first, second} <= characters)
    return terms


def rarity(term: str, language: str) -> float:
    """Return how much a term says, from 0 to 1. This is an inverse document frequency, with both ends cut off."""
    return _rarities(language).get(term, 1.0) * (_CHARACTER if len(term) == 1 else 1)


@cache
def _rarities(language: str) -> dict[str, float]:
    sentences = [sentence for own in sentences_of(language).values() for sentence in own]
    counts = Counter(term for sentence in sentences for term in terms_of(sentence))
    return {
        term: max(0.0, math.log(_COMMON * len(sentences) / count, _COMMON / _RARE))
        for term, count in counts.items()
        if count > _RARE * len(sentences)
    }
