"""The values of a Google feed that have parts, written as section:name:value with commas between repeats."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pickwise.catalog.shops.export import Export
from pickwise.catalog.table import ITEM_BREAK
from pickwise.text import name_key

DETAIL_PARTS = ("section_name", "attribute_name", "attribute_value")

_PART = re.compile(rf'(?:\s*"((?:[^"]|"")*)"\s*|((?:\\.|[^:,{ITEM_BREAK}])*))([:,{ITEM_BREAK}]|\Z)', re.DOTALL)
_STRUCTURED = re.compile(r'(?:default|trained_algorithmic_media|(?=:")):\s*(?:"(.*)"|(.*))', re.DOTALL)


class Detail(NamedTuple):
    """One value of the product_detail column."""

    section: str
    name: str
    value: str

    @property
    def full_name(self) -> str:
        return f"{self.section} {self.name}".strip()


def join_parts(parts: Iterable[str]) -> str:
    """Write parts as a text feed does."""
    return ":".join('"' + part.replace('"', '""') + '"' if re.search('[:,"]', part) else part for part in parts)


def content_of(structured: str) -> str:
    """Return a structured title or description without the word that says whether a person wrote it."""
    parts = _STRUCTURED.fullmatch(structured)
    return (parts[2] or (parts[1] or "").replace('""', '"')) if parts else structured


def add_details(export: Export) -> list[str]:
    """Add a column for each section and name of product_detail, and return those that shoppers filter on."""
    rows: list[list[Detail]] = [[] for _ in range(len(export))]
    for column in export.matching(r"product detail ?(\(.*\))?"):
        order = re.findall(r"section|attribute name|attribute value", name_key(column))
        for own, text in zip(rows, export.texts(column), strict=True):
            own += _details(text, [word.split()[-1] for word in order] or Detail._fields)
    sections: dict[str, Counter[str]] = {}
    clashing: set[str] = set()  # names that one product has in two sections
    for own in rows:
        first: dict[str, str] = {}
        for detail in own:
            name, section = name_key(detail.name), name_key(detail.section)
            sections.setdefault(name, Counter())[section] += 1
            if first.setdefault(name, section) != section:
                clashing.add(name)

    def has_bare_name(detail: Detail) -> bool:
        name = name_key(detail.name)
        return name not in clashing or sections[name].most_common(1)[0][0] == name_key(detail.section)

    # Every detail has its full name, so that a knowledge base holds when a section enters or leaves the feed.
    bare = export.add_options([_grouped((d.name, d.value) for d in own if has_bare_name(d)) for own in rows])
    full = export.add_options([_grouped((d.full_name, d.value) for d in own if d.section) for own in rows])
    shared = {name_key(f"{section} {name}") for name, each in sections.items() if len(each) > 1 for section in each}
    return [
        *(column for name, column in bare.items() if len(sections[name]) == 1),
        *(column for name, column in full.items() if name in shared),
    ]


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for name, value in dict.fromkeys(pairs):
        values.setdefault(name, []).append(value)
    return values


def _details(text: str, order: Sequence[str]) -> list[Detail]:
    found: list[list[str]] = []
    for parts in _split_values(text):
        if len(parts) >= len(order):
            found.append([*parts[: len(order) - 1], ":".join(parts[len(order) - 1 :])])
        elif found:  # the value before it held a comma without quotes
            found[-1][-1] += "," + ":".join(parts)
    named = (dict(zip(order, map(str.strip, parts), strict=True)) for parts in found)
    details = (Detail(*(each.get(field, "") for field in Detail._fields)) for each in named)
    return [detail for detail in details if detail.name and detail.value]


def _split_values(text: str) -> Iterator[list[str]]:
    parts: list[str] = []
    for quoted, bare, end in _PART.findall(text):
        parts.append(quoted.replace('""', '"') or re.sub(r"\\([,:])", r"\1", bare))
        if end != ":":
            if any(parts):
                yield parts
            parts = []
