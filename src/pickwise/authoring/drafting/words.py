"""The words of drafts, from the languages' folders. A header is read in all languages; a draft is written in one."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from pickwise.language import DEFAULT_LANGUAGE, LANGUAGES, other_headers, other_table_words, words_of_language
from pickwise.quantities import PRICE_WORDS
from pickwise.text import name_key


def draft_words(language: str = DEFAULT_LANGUAGE) -> Any:
    return words_of_language(language, "drafting")


@cache
def header_pattern(concept: str) -> str:
    """Return a pattern for a concept's headers in any language."""
    tables = [*(draft_words(language).HEADERS for language in LANGUAGES), *other_headers.BY_LANGUAGE.values()]
    tables.append({"price": PRICE_WORDS})  # these stand apart, as the reader of catalogs needs them too
    return "|".join(headers[concept] for headers in tables if concept in headers)


def has_words(label: str, pattern: str) -> bool:
    """Latin words match whole and may be plural. Those of other scripts match anywhere."""
    return bool(re.search(rf"(?:(?<![a-z])|(?=[^a-z]))(?:{pattern})(?:(?<![a-z])|s?(?![a-z]))", label.lower()))


def any_of(patterns: Sequence[str]) -> str:
    """Return the shortest pattern for these alternatives, as the author will read it."""
    return patterns[0] if len(patterns) == 1 else f"(?:{'|'.join(patterns)})"


def says(text: str, concept: str) -> bool:
    """Return whether a label has one of the concept's words."""
    return has_words(text, header_pattern(concept))


def is_just(text: str, concept: str) -> bool:
    """Return whether a label or a cell is one of the concept's words, and nothing more."""
    return bool(re.fullmatch(header_pattern(concept), name_key(text)))


def language_of(headers: Sequence[str]) -> str:
    """Return the language to which most headers belong, if that is a third of them, or else the default one."""
    counts = {each: sum(_is_in(each, header) for header in headers) for each in LANGUAGES if each != DEFAULT_LANGUAGE}
    best = max(counts, key=counts.__getitem__)
    # Related languages share many words, as Spanish does with Italian. The word for the price tells them apart.
    others = (each["price"] for each in other_headers.BY_LANGUAGE.values() if "price" in each)
    is_another = has_words(" ".join(headers), "|".join([*other_table_words.PRICE, *others]))
    if script := draft_words(best).SCRIPT:  # one header may show that the script is another language's
        is_another = is_another or not re.match(script, " ".join(headers))
    return best if not is_another and 3 * counts[best] >= len(headers) else DEFAULT_LANGUAGE


def _is_in(language: str, header: str) -> bool:
    if script := draft_words(language).SCRIPT:
        return bool(re.match(script, header))
    patterns = [*draft_words(language).HEADERS.values(), *words_of_language(language, "table_words").PRICE]
    return has_words(header.replace("_", " "), "|".join(patterns))
