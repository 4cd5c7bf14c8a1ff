"""Whether one cell mentions one thing, worked out without an index. Only the words and plurals are shared."""

from itertools import pairwise

from pickwise.knowledge_base.mentions import CLOSING, OPENING, SEPARATORS, UNSPACED_RUN, singulars, words_of


def mentions(cell: str | tuple[str, ...], thing: str) -> bool:
    wanted = words_of(thing)
    return bool(wanted) and any(
        all(_has(words, word) for word in wanted) or _has(words, "".join(wanted))
        for words in map(words_of, _entries(cell if isinstance(cell, str) else ",".join(cell)))
    )


def _has(words: list[str], wanted: str) -> bool:
    if UNSPACED_RUN.fullmatch(wanted):
        return wanted in "".join(words)
    return any(singulars(word) & singulars(wanted) for word in (*words, *map("".join, pairwise(words))))


def _entries(text: str) -> list[str]:
    entries, depth = [""], 0
    for at, character in enumerate(text):
        depth = max(0, depth + (character in OPENING) - (character in CLOSING))
        is_in_a_number = character == "," and text[:at][-1:].isdecimal() and text[at + 1 : at + 2].isdecimal()
        if character in SEPARATORS and not depth and not is_in_a_number:
            entries.append("")
        else:
            entries[-1] += character
    return entries
