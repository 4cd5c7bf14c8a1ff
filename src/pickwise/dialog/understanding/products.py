"""The products that words refer to: "the second", "#3", "the XPS", an id."""

import re
from collections.abc import Sequence

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.catalog.columns import Column
from pickwise.dialog.understanding.numerals import in_digits, numeral_at
from pickwise.dialog.understanding.reading import Reading, Unreachable
from pickwise.dialog.understanding.tokens import is_han, normalized, tokenize
from pickwise.knowledge_base.model import Products

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_PADDING = re.compile(
    r"^(?:(?:the|a|an|number|no\.?|nr|product|option|item|result)\s+|[#第]\s*)+|(?:\s+(?:one|product|option|item|result)|[个款台号项辆名种的]|那[个款台]|产品)+$"
)
_ORDINAL_ENDING = re.compile(r"(?<=\d)(?:st|nd|rd|th)$")
_NEAREST = {"this", "that", "it", "top", "best", "这", "那", "它"}
_MAX_TOKENS = 12


def place_in_list(text: str, length: int) -> int | None:
    """From 0."""
    text = _PADDING.sub("", text.strip())
    if text in ("last", "最后", "最后一"):
        return length - 1 if length else None
    number = int(text) if text.isdecimal() and len(text) < 9 else place_named(text)
    return int(number) - 1 if number in range(1, length + 1) else None


def place_named(text: str) -> float:
    """From 1, however long the list is; 0 for other words."""
    text = _PADDING.sub("", text.strip())
    if text in _ORDINALS:
        return _ORDINALS.index(text) + 1
    tokens = tokenize(_ORDINAL_ENDING.sub("", text))
    numeral = numeral_at(tokens, 0) if tokens else None
    return numeral.value if numeral and numeral.length == len(tokens) else 0


def find_products(reading: Reading, text: str) -> list[int]:
    """Rows of available products. A product on the list goes before others of the same name."""
    products, cards, shown = reading.kb.products, reading.cards, reading.context.shown
    catalog = products.catalog
    name = _PADDING.sub("", text.strip())
    place = 0 if name in _NEAREST and shown else place_in_list(text, len(shown))
    written = name.removeprefix("id ").strip()
    if place is not None:
        return [reading.row_of(shown[place])]
    for product in dict.fromkeys((written, written.upper())):
        if product in shown or products.available_row(product) is not None:
            return [reading.row_of(product)]
    tokens = [token for token in tokenize(name) if token[0].isalnum()][:_MAX_TOKENS]
    if not tokens or name in _NEAREST:
        return []

    def named_among(ids: Sequence[str]) -> list[int]:
        rows = (row for row in map(catalog.row_of, ids) if row is not None)
        return [row for row in rows if all(_names(normalized(cards.of(row).name), token) for token in tokens)]

    rows = [row for row in named_among(shown) if products.available[row]] or _search(products, tokens).tolist()
    if rows and reading.context.has_list_changed:
        raise Unreachable(catalog.id(rows[0]))
    if not rows and (gone := named_among([*shown, *reading.context.shown_earlier])):
        raise Unreachable(catalog.id(gone[0]))
    return [row for row in rows[:200] if normalized(cards.of(row).name) == name] or rows


def _names(text: str, token: str) -> bool:
    return token in text and (
        is_han(token) or re.search(rf"(?<![a-z\d]){re.escape(token)}(?![a-z\d])", text) is not None
    )


def _search(products: Products, tokens: list[str]) -> Array:
    """Every token must be in some part of the name."""
    catalog = products.catalog
    pieces = products.name.pieces if products.name else ()
    columns = [
        catalog.columns[name]
        for piece in pieces
        if not isinstance(piece, str) and (name := piece.node.name) in catalog.columns
    ]
    fixed = normalized(" ".join(piece for piece in pieces if isinstance(piece, str)))
    rows = products.available.nonzero()[0] if columns else np.empty(0, int)
    for token in tokens:
        if _names(fixed, token) and len(tokens) > 1:
            continue
        found = np.zeros(len(rows), bool)
        for column in columns:
            found |= _values_naming(column, token).take(column.codes.take(rows))
        rows = rows[found]
    return rows


def _values_naming(column: Column, token: str) -> Array:
    marks = np.zeros(len(column.values), bool)
    if column.kind == "number":
        marks |= column.values == in_digits(token)
    elif column.kind != "boolean":
        for text, codes in column.holders.items():
            if _names(text if text.isascii() else normalized(text), token):
                marks[list(codes)] = True
    return marks
