"""What is shown of one product whatever the answers, made when first needed and then kept."""

import re
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from pickwise.catalog.catalog import Catalog
from pickwise.knowledge_base.templates import Slot, Template
from pickwise.wording.describing import Describer

WITH_UNIT = "unit"
_FOREIGN_SCHEME = re.compile(r"(?!https?://)[^/?#]*:", re.IGNORECASE)


def field(attribute: str, style: str = WITH_UNIT) -> str:
    """The place for a product's value in a sentence; `sentence % card` fills it."""
    return f"%({style} {attribute.encode().hex()})s"


def literal(text: str) -> str:
    return text.replace("%", "%%")


class Card(dict[str, str]):
    """As a mapping, it holds the texts that sentences have asked for."""

    __slots__ = ("_describer", "attributes", "id", "image", "name", "url")

    def __init__(self, describer: Describer, product_id: str, attributes: dict[str, Any]) -> None:
        self._describer = describer
        self.id, self.attributes = product_id, attributes
        products = describer.kb.products
        self.name = " ".join(products.name.fill(self._in_name).split()) or product_id if products.name else product_id
        self.url = self._link(products.url) if products.url else None
        self.image = self._link(products.image) if products.image else None

    def __missing__(self, key: str) -> str:
        style, _, name = key.partition(" ")
        name = bytes.fromhex(name).decode()
        text = self[key] = (
            self.text(name) if style == WITH_UNIT else self._describer.in_template(self._value(name), style)
        )
        return text

    def text(self, attribute: str) -> str:
        return self._describer.value(self.attributes[attribute], self._describer.kb.products.attributes[attribute].unit)

    def _value(self, name: str) -> Any:
        return self.attributes.get(name, self.id)  # a template can name only attributes and the id

    def _in_name(self, slot: Slot) -> str:
        value = self._value(slot.node.name)
        return "" if value is None else self._describer.in_template(value, slot.style)

    def _link(self, template: Template) -> str | None:
        if any(self._value(slot.node.name) is None for slot in template.slots):
            return None
        # A value that starts the link is an address; any other is a piece of one.
        link = template.fill(
            lambda slot: self._in_name(slot) if slot is template.pieces[0] else quote(self._in_name(slot))
        )
        return None if _FOREIGN_SCHEME.match(link) else link


class Cards:
    def __init__(self, describer: Describer, catalog: Catalog) -> None:
        self._describer, self._catalog = describer, catalog
        attributes = describer.kb.products.attributes.values()
        self._readers = [(each.name, catalog.columns[each.name].cell) for each in attributes if not each.private]
        self._lists = [each.name for each in attributes if each.kind == "list" and not each.private]
        self.of = lru_cache(4096)(self.make)

    def make(self, row: int) -> Card:
        return Card(self._describer, self._catalog.id(row), {name: cell(row) for name, cell in self._readers})

    def attributes(self, card: Card) -> dict[str, Any]:
        """With lists that the caller may change."""
        if not self._lists:
            return card.attributes
        cells = card.attributes
        return cells | {name: list(cells[name]) for name in self._lists if cells[name] is not None}
