"""WooCommerce's product export: a variable product has a row of its own, from which its variations inherit."""

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.catalog.shops.export import Export, Options, as_list, items_of, none_left, numbered, whole
from pickwise.catalog.shops.sales import add_price
from pickwise.catalog.table import Shop, Table
from pickwise.text import fold, name_key

_SIGNS = ("In stock?", "Visibility in catalog", "Is featured?", "Published", "Parent", "Attribute 1 value(s)")
_OF_THE_VARIATION = r"id|type|sku|gtin.*|parent|(regular|sale) price|date sale price .*|stock|attribute \d+ .*"


def recognises(export: Export) -> bool:
    return len(export.present("Type", "Regular price")) == 2 and len(export.present("Name", *_SIGNS)) >= 2


def tidy(export: Export) -> Table:
    export.leave_out_nameless("Type", "Name", "SKU")
    parents = _parents(export)
    own = set(export.matching(_OF_THE_VARIATION))
    export.inherit([name for name in export.table.names if name not in own], parents)
    export.split("Tags")
    posts, names = list(map(whole, export.texts("ID"))), export.texts("Name")
    ids = numbered(post or sku or name for post, sku, name in zip(posts, export.texts("SKU"), names, strict=True))
    references, external = export.texts("Parent"), export.texts("External URL")
    periods = list(zip(export.texts("Date sale price starts"), export.texts("Date sale price ends"), strict=True))
    price = add_price(export, "Regular price", periods, may_be_free=True)
    groups = [references[parent] or ids[parent] for parent in parents]  # orphans still share their reference
    links = [external[parent] or (posts[parent] and f"/?p={posts[parent]}") for parent in parents]
    folded = {parent for row, parent in enumerate(parents) if parent != row}
    attributes = [{} if row in folded else each for row, each in enumerate(_attributes(export, parents))]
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
            export.add("Category", list(map(_every_level, export.texts("Categories")))),
            *export.present("Brands"),
            *export.add_options(attributes),
            *export.present("Tags"),
        ),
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


def _attributes(export: Export, parents: list[int]) -> list[Options]:
    """A variation that leaves an attribute blank comes in any of its parent's values."""
    rows: list[dict[str, list[str]]] = [{} for _ in parents]
    spellings: dict[str, str] = {}
    for column in export.matching(r"attribute \d+ name"):
        values = export.texts(name_key(column).replace("name", "value(s)"))
        for own, name, text in zip(rows, export.texts(column), values, strict=True):
            if name and text:
                own[spellings.setdefault(name_key(name), name)] = items_of(text)
    return [rows[parent] | own for own, parent in zip(rows, parents, strict=True)]


def _every_level(categories: str) -> str:
    return as_list(level.strip() for path in items_of(categories) for level in path.split(">") if level.strip())
