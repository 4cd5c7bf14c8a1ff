"""What is shown of one product whatever the answers, made when first needed and then kept."""

import zlib
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple, TypeAlias
from urllib.parse import quote

from pickwise.knowledge_base.templates import Slot, Template
from pickwise.language.wording.describing import Describer
from pickwise.text import FOREIGN_SCHEME

_KEPT = 4096
Filler: TypeAlias = Callable[[str, list[int]], list[str]]  # from an answer in words and rows, to a sentence for each
_Pieces: TypeAlias = list[tuple[str, Callable[[Any], str] | None]]  # each a text, or an attribute and its spelling


class Card(NamedTuple):
    id: str
    name: str
    url: str | None
    image: str | None
    attributes: dict[str, Any]  # the public ones


class Blank(NamedTuple):
    """The place for a product's value in a sentence."""

    attribute: str
    style: str | None = None  # from the author's template; without one, the value comes with its unit
    as_fact: bool = False  # a whole clause, as in "its weight is 2 kg"


class Sentence(NamedTuple):
    """A text with blanks: its opening, and then each blank with the text that follows it.

    Each text is a list, cut where the shopper's answer goes, so that one sentence serves for every answer.
    """

    opening: list[str]
    rest: list[tuple[Blank, list[str]]]

    @classmethod
    def of(cls, pieces: Iterable[str | Blank | None]) -> "Sentence":
        """None stands for the answer."""
        sentence = cls(text := [""], [])
        for piece in pieces:
            if isinstance(piece, str):
                text[-1] += piece
            elif piece is None:
                text.append("")
            else:
                sentence.rest.append((piece, text := [""]))
        return sentence


class Cards:
    def __init__(self, describer: Describer) -> None:
        self._describer = describer
        self._products = products = describer.kb.products
        columns = products.catalog.columns
        public = [name for name, each in products.attributes.items() if not each.private]
        self._columns = [(name, columns[name].cells, columns[name].codes.data) for name in public]
        self._blank = cache(self._make_blank)
        self._name = self._pieces(products.name, is_link=False)
        self._url, self._image = (self._pieces(each, is_link=True) for each in (products.url, products.image))
        self.of, self.digest = lru_cache(_KEPT)(self.make), lru_cache(_KEPT)(self._digest)

    def make(self, row: int) -> Card:
        """Return a card without keeping it, for a pass over the whole catalog."""
        product_id = self._products.catalog.id(row)
        attributes = {name: cells[codes[row]] for name, cells, codes in self._columns}
        name = " ".join("".join(_filled(self._name, attributes, product_id)).split()) or product_id
        url = _link(self._url, attributes, product_id) if self._url else None
        image = _link(self._image, attributes, product_id) if self._image else None
        return Card(product_id, name, url, image, attributes)

    def fill(self, sentence: Sentence, answer: str, rows: list[int]) -> list[str]:
        """Return the sentence for each of the products."""
        return self.filler(sentence)(answer, rows)

    def filler(self, sentence: Sentence) -> Filler:
        """Return `fill` for one sentence, with its blanks looked up beforehand."""
        opening, rest = sentence.opening, [(*self._blank(blank), following) for blank, following in sentence.rest]

        def fill(answer: str, rows: list[int]) -> list[str]:
            texts = [answer.join(opening)] * len(rows)
            for code_of, text_of, following in rest:
                ending = answer.join(following)
                texts = [f"{text}{value}{ending}" for text, value in zip(texts, map(text_of, map(code_of, rows)))]
            return texts

        return fill

    def _digest(self, product_id: str) -> bytes:
        row = self._products.available_row(product_id)
        return b"" if row is None else b"%x" % zlib.crc32(ascii(self.of(row).attributes).encode())

    def _pieces(self, template: Template | None, is_link: bool) -> _Pieces:
        def spelling(slot: Slot) -> tuple[str, Callable[[Any], str]]:
            spell = partial(self._describer.in_template, style=slot.style, is_prose=False)
            return slot.node.name, lru_cache(_KEPT)(spell if is_link else self._translating(slot.node.name, spell))

        return [
            (each, None) if isinstance(each, str) else spelling(each) for each in (template.pieces if template else ())
        ]

    def _make_blank(self, blank: Blank) -> tuple[Callable[[int], int], Callable[[int], str]]:
        """Return functions from a row to a code, and from that to its text. Each distinct value is spelt once."""
        column = self._products.catalog.columns.get(blank.attribute)
        if column is None:  # a template may name the id
            return int, self._products.catalog.id
        spell, cells = self._speller(blank), column.cells
        return column.codes.data.__getitem__, lru_cache(_KEPT)(lambda code: spell(cells[code]))

    def _speller(self, blank: Blank) -> Callable[[Any], str]:
        if blank.as_fact:
            return partial(self._describer.fact, blank.attribute)
        if blank.style is not None:
            spell = partial(self._describer.in_template, style=blank.style)
        else:
            spell = partial(self._describer.value, unit=self._products.attributes[blank.attribute].unit)
        return self._translating(blank.attribute, spell)

    def _translating(self, name: str, spell: Callable[[Any], str]) -> Callable[[Any], str]:
        attribute = self._products.attributes.get(name)
        return (lambda value: spell(attribute.name_of(value))) if attribute and attribute.value_names else spell


def _filled(pieces: _Pieces, attributes: dict[str, Any], product_id: str) -> list[str]:
    """A template may name the id. A missing value leaves nothing."""
    return [
        text if spell is None else "" if (value := attributes.get(text, product_id)) is None else spell(value)
        for text, spell in pieces
    ]


def _link(pieces: _Pieces, attributes: dict[str, Any], product_id: str) -> str | None:
    texts = _filled(pieces, attributes, product_id)
    # A value that starts the link is an address; any other is a piece of one.
    link = "".join(quote(text) if at and pieces[at][1] else text for at, text in enumerate(texts))
    return link if all(texts) and not FOREIGN_SCHEME.match(link) else None
