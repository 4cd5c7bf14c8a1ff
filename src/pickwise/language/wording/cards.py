"""What is shown of one product whatever the answers, made when first needed and then kept."""

import re
import zlib
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import repeat
from operator import getitem
from typing import Any
from urllib.parse import quote

from pickwise.engine.stock import Stock
from pickwise.knowledge_base.templates import Slot, Template
from pickwise.language.wording.describing import Describer

WITH_UNIT = "unit"
_KEPT = 4096
_FOREIGN_SCHEME = re.compile(r"(?!https?://)[^/?#]*:", re.IGNORECASE)

Speller = Callable[[Any], str]


def literal(text: str) -> str:
    return text.replace("%", "%%")


class Card(dict[str, str]):
    """As a mapping, it holds the texts that sentences have asked for: `sentence % card` fills one in."""

    __slots__ = ("attributes", "cards", "id", "image", "name", "url")
    attributes: dict[str, Any]
    cards: "Cards"
    id: str
    name: str
    url: str | None
    image: str | None

    def __missing__(self, key: str) -> str:
        attribute, spell = self.cards.fields[key]
        text = self[key] = spell(self.attributes.get(attribute, self.id))  # a template may name the id
        return text

    def text(self, attribute: str) -> str:
        return self.cards.field(attribute) % self


class Cards:
    def __init__(self, describer: Describer, stock: Stock) -> None:
        self._describer, self._catalog, self._products = describer, stock.catalog, describer.kb.products
        public = [each for each in self._products.attributes.values() if not each.private]
        self._names = [each.name for each in public]
        self._codes = [stock.columns[name].codes.data for name in self._names]
        self._cells = [stock.columns[name].cells for name in self._names]
        self.lists = [each.name for each in public if each.kind == "list"]
        self.fields: dict[str, tuple[str, Speller]] = {}
        template = self._products.name or Template(())
        self._name = "".join(literal(piece) if isinstance(piece, str) else "%s" for piece in template.pieces)
        self._name_parts = [(slot.node.name, lru_cache(_KEPT)(partial(self._in_name, slot))) for slot in template.slots]
        self.of = lru_cache(_KEPT)(self.make)
        self.digest = lru_cache(_KEPT)(lambda row: b"%x," % zlib.crc32(ascii(self.of(row).attributes).encode()))
        if len(stock) * len(public) <= 8 * _KEPT >= 8 * len(stock):  # a small catalog's are all made at load
            for row in range(len(stock)):
                self.of(row)

    def field(self, attribute: str, style: str = WITH_UNIT) -> str:
        """The place for a product's value in a sentence."""
        attributes = self._products.attributes
        key = f"{style}{list(attributes).index(attribute) if attribute in attributes else ''}"
        if key not in self.fields:
            spell = partial(self._describer.in_template, style=style)
            if style == WITH_UNIT:
                spell = partial(self._describer.value, unit=attributes[attribute].unit)
            self.fields[key] = attribute, lru_cache(_KEPT)(spell)
        return f"%({key})s"

    def make(self, row: int) -> Card:
        card = Card()
        card.cards = self
        card.id = product_id = self._catalog.id(row)
        cells = map(getitem, self._cells, map(getitem, self._codes, repeat(row)))
        card.attributes = values = dict(zip(self._names, cells, strict=False))
        name = self._name % tuple([spell(values.get(part, product_id)) for part, spell in self._name_parts])
        card.name = " ".join(name.split()) or product_id
        card.url = self._link(self._products.url, card) if self._products.url else None
        card.image = self._link(self._products.image, card) if self._products.image else None
        return card

    def _in_name(self, slot: Slot, value: Any) -> str:
        return "" if value is None else self._describer.in_template(value, slot.style)

    def _link(self, template: Template, card: Card) -> str | None:
        texts = {slot: self._in_name(slot, card.attributes.get(slot.node.name, card.id)) for slot in template.slots}
        # A value that starts the link is an address; any other is a piece of one.
        link = template.fill(lambda slot: texts[slot] if slot is template.pieces[0] else quote(texts[slot]))
        return link if all(texts.values()) and not _FOREIGN_SCHEME.match(link) else None
