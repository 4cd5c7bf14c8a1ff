"""RSS and Atom feeds as tables: a row for each item, and a column for each kind of element in an item."""

import html
import re
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import numpy as np

from pickwise.catalog.shops.export import as_list, cells_of_items
from pickwise.catalog.shops.google.compound_values import DETAIL_PARTS, join_parts
from pickwise.catalog.table import Cells, Table
from pickwise.errors import CatalogError

FEED_START = re.compile(rb"\s*<(\?xml|!--|(!DOCTYPE\s+)?(\w+:)?(rss|feed|RDF)\b)")
_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""")
_MOST_COLUMNS = 1000


def declared_encoding(data: bytes) -> str | None:
    """Return the encoding that XML declares, except UTF: editors leave that declared when they save in another."""
    declared = found[1].decode() if (found := _ENCODING.match(data)) else None
    return None if not declared or declared.lower().startswith("utf") else declared


def read_feed(text: str, source: str) -> Table:
    root = _parse(text, source)
    holders = [root, *(child for child in root if _name(child) == "channel")]
    items = [_fields(child) for holder in holders for child in holder if _name(child) in ("item", "entry")]
    names = list(dict.fromkeys(name for item in items for name in item))
    if not names:
        raise CatalogError(f"{source} is XML without <item> or <entry> products. Use an RSS or Atom feed, or a CSV.")
    if len(names) > _MOST_COLUMNS:
        raise CatalogError(f"{source} has more than {_MOST_COLUMNS} kinds of element in its items. Remove some.")
    columns = [_column(name, [item.get(name, []) for item in items]) for name in names]
    return Table(source, names, columns, np.arange(len(items)) + 1)


def _parse(text: str, source: str) -> Element:
    """Parse with expat, which fetches nothing by itself and, unlike ElementTree's parser, lets us refuse entities."""

    def refuse(*_: object) -> NoReturn:
        raise CatalogError(
            f"{source} defines XML entities or attributes, which can blow up in size or point to other files. "
            "Remove its <!DOCTYPE ...> and write the values out."
        )

    builder, parser = TreeBuilder(), expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    parser.SkippedEntityHandler = lambda name, _: builder.data(html.unescape(f"&{name};"))
    body = text.lstrip()
    try:
        parser.Parse(body, True)
    except expat.ExpatError as error:
        line = error.lineno + text.count("\n", 0, len(text) - len(body))
        raise CatalogError(
            f"{source}, line {line}: the XML is broken ({expat.ErrorString(error.code)}). "
            "Export the feed again, and check that & is written as &amp;."
        ) from None
    return builder.close()


def _name(element: Element) -> str:
    return element.tag.rpartition(" ")[2]


def _fields(item: Element) -> dict[str, list[str]]:
    """Return the texts of the item's own children, so that the price inside <g:shipping> is not the product's."""
    googles: dict[str, list[str]] = {}
    others: dict[str, list[str]] = {}
    for child in item:
        name = _name(child)
        if name == "link" and child.get("rel", "alternate") != "alternate":
            continue
        fields = googles if "base.google.com" in child.tag else others
        if (text := _text(child)) and (fields is googles or name not in fields):
            fields.setdefault("description" if name == "summary" else name, []).append(text)
    return others | googles


def _text(element: Element) -> str:
    """Return an element's text. The parts of a compound value are joined by colons, as in a text feed."""
    parts = {_name(part): (part.text or "").strip() for part in element}
    if _name(element) == "product_detail" and parts:
        return join_parts(parts.get(key, "") for key in DETAIL_PARTS)
    if _name(element).startswith("structured_") and "content" in parts:
        return parts["content"]
    is_compound = "base.google.com" in element.tag and _name(element) not in ("title", "description")
    pieces = filter(None, map(str.strip, element.itertext()))
    return (":" if is_compound else " ").join(pieces) or element.get("href", "")


def _column(name: str, rows: list[list[str]]) -> Cells:
    if name in ("id", "title", "link", "image_link", "price", "sale_price", "availability", "item_group_id"):
        return Cells.of(["".join(texts[:1]) for texts in rows])
    return Cells.of(list(map(as_list, rows))) if name == "product_detail" else cells_of_items(rows)
