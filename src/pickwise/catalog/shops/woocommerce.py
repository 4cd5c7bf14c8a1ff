"""WooCommerce's product export: a variable product has a row of its own, from which its variations inherit."""

import html
import re

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.catalog.shops.export import (
    Export,
    Options,
    as_list,
    items_of,
    levels_of,
    none_left,
    numbered,
    speller_for,
    whole,
)
from pickwise.catalog.shops.sales import add_price
from pickwise.catalog.shops.woocommerce_columns import identify_columns
from pickwise.catalog.table import Cells, Shop, Table
from pickwise.text import fold, name_key, truth_of

_OF_THE_VARIATION = r"id|type|sku|gtin.*|parent|(regular|sale) price|date sale price .*|stock|attribute \d+ .*"
# Plug-ins keep anything in meta fields, and a download's link is the product itself.
_INTERNAL = r"meta:.*|download \d.*|in stock\?|stock|low stock amount|backorders allowed\?|purchase note|cost of goods"


def recognises(export: Export) -> bool:
    return identify_columns(export)


def tidy(export: Export) -> Table:
    export.drop_formula_guards()
    export.respell(export.present("Name"), r"&#?\w+;", lambda entity: html.unescape(entity[0]))
    export.leave_out_nameless("Type", "Name", "SKU")
    parents = _parents(export)
    own = set(export.matching(_OF_THE_VARIATION))
    export.inherit([name for name in export.table.names if name not in own], parents)
    export.split("Tags")
    for name in export.present("Brands"):
        brands = list(map(levels_of, export.texts(name)))
        export.rewrite(name, Cells.of(list(map(speller_for(brands), brands))))
    posts, names = list(map(whole, export.texts("ID"))), export.texts("Name")
    ids = numbered(post or sku or name for post, sku, name in zip(posts, export.texts("SKU"), names, strict=True))
    references, external = export.texts("Parent"), export.texts("External URL")
    periods = list(zip(export.texts("Date sale price starts"), export.texts("Date sale price ends"), strict=True))
    price = add_price(export, "Regular price", periods, may_be_free=True)
    groups = [references[parent] or ids[parent] for parent in parents]  # orphans still share their reference
    links = [external[parent] or (posts[parent] and f"/?p={posts[parent]}") for parent in parents]
    folded = {parent for row, parent in enumerate(parents) if parent != row}
    shown, hidden = (
        [{} if row in folded else each for row, each in enumerate(rows)] for rows in _attributes(export, parents)
    )
    internal = export.matching(_INTERNAL) + (export.matching(r"attribute \d+ .*") if any(hidden) else [])
    shop = Shop(
        "WooCommerce",
        id=export.add("Variant id", ids),
        name=export.add("Product name", [names[parent] for parent in parents]),
        available=export.add_availability(_availability(export, parents, export.texts(price))),
        group=export.add("Product id", groups),
        url=export.add("Link", links),
        image=export.add("Image", ["".join(items_of(text)[:1]) for text in export.texts("Images")]),
        price=price,
        facets=(
            export.add("Category", [as_list(levels_of(text)) for text in export.texts("Categories")]),
            *export.present("Brands"),
            *export.add_options(shown).values(),
            *export.present("Tags"),
        ),
        private=(*internal, *export.add_options(hidden, "hidden").values()),
    )
    export.leave_out([row in folded for row in range(len(export))])
    return export.finished(shop)


def _parents(export: Export) -> list[int]:
    """The row of each row's parent, or its own. A parent is named by its SKU, or as id:100."""
    references = export.texts("Parent")
    products = [row for row, kind in enumerate(export.texts("Type")) if "variation" not in fold(kind)]
    posts, skus = list(map(whole, export.texts("ID"))), export.texts("SKU")
    rows = {posts[row]: row for row in products} | {f"id:{posts[row]}": row for row in products}
    rows |= {fold(skus[row]): row for row in products}
    standalone = set(products)
    parents = [
        rows.get(fold(reference), row) if reference and row not in standalone else row
        for row, reference in enumerate(references)
    ]
    orphans = [parent not in standalone for parent in parents]
    export.note("a variation's parent is not in the file, so it inherits nothing", orphans)
    return parents


def _availability(export: Export, parents: list[int], prices: list[str]) -> Array:
    listed = export.flags("Published", no=["-1", "2"])  # draft, pending
    listed &= export.flags("Visibility in catalog", yes=["visible", "catalog", "search"], no=["hidden"])
    in_stock = export.flags("In stock?", yes=["backorder", "onbackorder", "instock"], no=["outofstock"])
    stock = export.texts("Stock")
    counts = [stock[parent] if fold(count) == "parent" else count for count, parent in zip(stock, parents, strict=True)]
    backorders = export.flags("Backorders allowed?", yes=["notify"], blank=False)
    counted_by_parent = np.array([fold(count) == "parent" for count in stock], bool)
    backorders = np.where(counted_by_parent, backorders[parents], backorders)
    in_stock &= backorders | ~np.array(list(map(none_left, counts)), bool)
    # Without a price WooCommerce offers no way to buy, except for what is bought elsewhere or piece by piece.
    kinds = map(fold, export.texts("Type"))
    sold = [bool(price) or "grouped" in kind or "external" in kind for price, kind in zip(prices, kinds, strict=True)]
    available: Array = listed & listed[parents] & in_stock & np.array(sold, bool)
    return available


def _attributes(export: Export, parents: list[int]) -> tuple[list[Options], list[Options]]:
    """Return each row's attributes that the shop shows, and those that it hides.

    A variation that leaves an attribute blank comes in any of its parent's values.
    """
    rows: list[dict[str, list[str]]] = [{} for _ in parents]
    hidden: set[tuple[int, str]] = set()  # a product's row, and the attribute
    chosen: set[tuple[int, str]] = set()
    spellings: dict[str, str] = {}
    for column in export.matching(r"attribute \d+ name"):
        number = re.sub(r"\D", "", column)
        parts = (export.texts(f"Attribute {number} {part}") for part in ("name", "value(s)", "visible"))
        for row, (name, text, visible) in enumerate(zip(*parts, strict=True)):
            name = spellings.setdefault(name_key(name), name)
            if name and text:
                rows[row][name] = items_of(text)
            if parents[row] != row:  # shoppers choose a variation by it, even if the product's page does not list it
                chosen.add((parents[row], name))
            elif truth_of(whole(visible)) is False:
                hidden.add((row, name))
    hidden -= chosen
    merged = [(parent, rows[parent] | own) for own, parent in zip(rows, parents, strict=True)]
    return (
        [{name: items for name, items in own.items() if (parent, name) not in hidden} for parent, own in merged],
        [{name: items for name, items in own.items() if (parent, name) in hidden} for parent, own in merged],
    )
