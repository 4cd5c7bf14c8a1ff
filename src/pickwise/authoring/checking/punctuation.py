"""Lists of words whose bracket or comma slipped, so that YAML reads them as one odd word."""

import re
from collections.abc import Iterator
from typing import Any

from pickwise.authoring.checking.inspection import finding
from pickwise.errors import Problem
from pickwise.knowledge_base.document import Document, KeyPath
from pickwise.text import quoted

_WORD_LISTS = ("also", "less", "more")
_STRAY = re.compile(r"^【|^[^[]*\]$|，|、")


def findings(document: Document) -> Iterator[Problem]:
    for path, word in _words(document.data, ()):
        if _STRAY.search(word):
            message = f"{quoted(word)} is read as one word. Write a list with plain brackets and commas: [one, two]."
            yield finding(document.place(path), "stray-punctuation", message)


def _words(data: Any, path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(data, dict):
        for key, value in data.items():
            if path or key in ("catalog", "questions"):
                yield from _words(value, (*path, key))
    elif path[-1] in _WORD_LISTS and path[-2] != "options":  # an option may itself be called "more"
        words = enumerate(data) if isinstance(data, list) else [(0, data)]
        yield from (((*path, at), word) for at, word in words if isinstance(word, str))
