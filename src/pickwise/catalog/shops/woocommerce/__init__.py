"""WooCommerce's product export: a variable product has a row of its own, from which its variations inherit.

`alignment` finds which column is which in a translated export, by the exporter's list in `fields`.
"""

import re

import numpy as np

from pickwise.catalog.shops.export import (
    Export,
    Flags,
    OptionValues,
    as_list,
    cells_of_items,
    is_sold_out,
    items_of,
    levels_of,
    made_unique,
    trim_zeros,
)
from pickwise.catalog.shops.sales import add_price
from pickwise.catalog.shops.short_dates import sale_periods
from pickwise.catalog.shops.woocommerce.alignment import identify_columns
from pickwise.catalog.shops.woocommerce.links import links_of
from pickwise.catalog.table import Shop, Table
from pickwise.text import fold, name_key, truth_of

_OF_THE_VARIATION = r"id|type|sku|gtin.*|parent|(regular|sale) price|date sale price .*|stock|attribute \d+ .*"
# Plug-ins keep anything in meta fields, and a download's link is the product itself.
_INTERNAL = r"meta:.*|download \d.*|in stock\?|stock|low stock amount|backorders allowed\?|purchase note|cost of goods"


def recognises(export: Export) -> bool:
    return identify_columns(export)


def normalise(export: Export) -> Table:
    export.drop_formula_guards()
    export.decode_entities("Name")
    export.leave_out_nameless("Type", "Name", "SKU")
    parents = _parents(export)
    own = set(export.matching(_OF_THE_VARIATION))
    export.inherit([name for name in export.table.names if name not in own], parents)
    export.split("Tags")
    for name in export.present("Brands"):
        export.rewrite(name, cells_of_items(list(map(levels_of, export.texts(name)))))
    names, references = export.texts("Name"), export.texts("Parent")
    ids = made_unique(trim_zeros(post_id) or sku or name for post_id, sku, name in export.rows("ID", "SKU", "Name"))
    periods = sale_periods(export, "Date sale price starts", "Date sale price ends")
    price = add_price(export, "Regular price", periods, may_be_free=True)
    groups = [references[parent] or ids[parent] for parent in parents]  # orphans still share their reference
    variable = {parent for row, parent in enumerate(parents) if parent != row}  # these give way to their variations
    shown, hidden = (
        [{} if row in variable else each for row, each in enumerate(rows)] for rows in _attributes(export, parents)
    )
    internal = export.matching(_INTERNAL) + (export.matching(r"attribute \d+ .*") if any(hidden) else [])
    shop = Shop(
        "WooCommerce",
        id=export.add("Variant id", ids),
        name=export.add("Product name", [names[parent] for parent in parents]),
        available=export.add_availability(_availability(export, parents, export.texts(price))),
        group=export.add("Product id", groups),
        url=export.add("Link", links_of(export, parents)),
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
    export.leave_out([row in variable for row in range(len(export))])
    return export.finished(shop)


def _parents(export: Export) -> list[int]:
    """Return the row of each row's parent, or its own row. A parent is named by its SKU, or as id:100."""
    references = export.texts("Parent")
    products = [row for row, kind in enumerate(export.texts("Type")) if "variation" not in fold(kind)]
    post_ids, skus = list(map(trim_zeros, export.texts("ID"))), export.texts("SKU")
    rows = {post_ids[row]: row for row in products} | {f"id:{post_ids[row]}": row for row in products}
    rows |= {fold(skus[row]): row for row in products}
    standalone = set(products)
    parents = [
        rows.get(fold(reference), row) if reference and row not in standalone else row
        for row, reference in enumerate(references)
    ]
    orphans = [parent not in standalone for parent in parents]
    export.note("a variation's parent is not in the file, so it inherits nothing", orphans)
    return parents


def _availability(export: Export, parents: list[int], prices: list[str]) -> Flags:
    listed = export.flags("Published", no=["-1", "2"])  # draft, pending
    listed &= export.flags("Visibility in catalog", yes=["visible", "catalog", "search"], no=["hidden"])
    in_stock = export.flags("In stock?", yes=["backorder", "onbackorder", "instock"], no=["outofstock"])
    backorders = export.flags("Backorders allowed?", yes=["notify"], blank=False)
    can_deliver = backorders | ~export.where(is_sold_out, "Stock")
    counted_by_parent = export.where(lambda count: fold(count) == "parent", "Stock")
    in_stock &= np.where(counted_by_parent, can_deliver[parents], can_deliver)
    # Without a price WooCommerce offers no way to buy, except for what is bought elsewhere or piece by piece.
    kinds = map(fold, export.texts("Type"))
    sold = [bool(price) or "grouped" in kind or "external" in kind for price, kind in zip(prices, kinds, strict=True)]
    return np.asarray(listed & listed[parents] & in_stock & np.array(sold, bool))


def _attributes(export: Export, parents: list[int]) -> tuple[list[OptionValues], list[OptionValues]]:
    """Return each row's attributes that the shop shows, and those that it hides.

    A variation that leaves an attribute blank comes in any of its parent's values.
    """
    rows: list[dict[str, list[str]]] = [{} for _ in parents]
    hidden: set[tuple[int, str]] = set()  # a product's row, and the attribute
    chosen: set[tuple[int, str]] = set()
    spellings: dict[str, str] = {}
    for column in export.matching(r"attribute \d+ name"):
        number = re.sub(r"\D", "", column)
        parts = export.rows(*(f"Attribute {number} {part}" for part in ("name", "value(s)", "visible")))
        for row, (name, text, visible) in enumerate(parts):
            name = spellings.setdefault(name_key(name), name)
            if name and text:
                rows[row][name] = items_of(text)
            if parents[row] != row:  # shoppers choose a variation by it, even if the product's page does not list it
                chosen.add((parents[row], name))
            elif truth_of(trim_zeros(visible)) is False:
                hidden.add((row, name))
    hidden -= chosen
    merged = [(parent, rows[parent] | own) for own, parent in zip(rows, parents, strict=True)]
    return (
        [{name: items for name, items in own.items() if (parent, name) not in hidden} for parent, own in merged],
        [{name: items for name, items in own.items() if (parent, name) in hidden} for parent, own in merged],
    )
