"""What is shown of one product whatever the answers, made when first needed and then kept."""

import re
import zlib
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote

from pickwise.knowledge_base.templates import Slot, Template
from pickwise.language.wording.describing import Describer

_KEPT = 4096
_FOREIGN_SCHEME = re.compile(r"(?!https?://)[^/?#]*:", re.IGNORECASE)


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
        self._describer, self._products = describer, describer.kb.products
        columns = self._products.catalog.columns
        public = [name for name, each in self._products.attributes.items() if not each.private]
        self._columns = [(name, columns[name].cells, columns[name].codes.data) for name in public]
        self._filler = cache(self._make_filler)
        self.of, self.digest = lru_cache(_KEPT)(self.make), lru_cache(_KEPT)(self._digest)

    def make(self, row: int) -> Card:
        """Return a card without keeping it, for a pass over the whole catalog."""
        products, product_id = self._products, self._products.catalog.id(row)
        attributes = {name: cells[codes[row]] for name, cells, codes in self._columns}

        def text_of(slot: Slot) -> str:
            value = attributes.get(slot.node.name, product_id)  # a template may name the id
            return "" if value is None else self._describer.in_template(value, slot.style)

        name = " ".join(products.name.fill(text_of).split()) if products.name else ""
        url, image = (_link(template, text_of) if template else None for template in (products.url, products.image))
        return Card(product_id, name or product_id, url, image, attributes)

    def fill(self, sentence: Sentence, answer: str, rows: list[int]) -> list[str]:
        """Return the sentence for each of the products."""
        texts = [answer.join(sentence.opening)] * len(rows)
        for blank, following in sentence.rest:
            values, ending = map(self._filler(blank), rows), answer.join(following)
            texts = [f"{text}{value}{ending}" for text, value in zip(texts, values, strict=False)]
        return texts

    def _digest(self, product_id: str) -> bytes:
        row = self._products.available_row(product_id)
        return b"" if row is None else b"%x" % zlib.crc32(ascii(self.of(row).attributes).encode())

    def _make_filler(self, blank: Blank) -> Callable[[int], str]:
        def text_at(row: int) -> str:
            card = self.of(row)
            value = card.attributes.get(blank.attribute, card.id)
            if blank.style is not None:
                return self._describer.in_template(value, blank.style)
            return self._describer.value(value, self._products.attributes[blank.attribute].unit)

        return lru_cache(_KEPT)(text_at)


def _link(template: Template, text_of: Callable[[Slot], str]) -> str | None:
    # A value that starts the link is an address; any other is a piece of one.
    link = template.fill(lambda slot: text_of(slot) if slot is template.pieces[0] else quote(text_of(slot)))
    return link if all(map(text_of, template.slots)) and not _FOREIGN_SCHEME.match(link) else None
