"""Shopify's products.json, from a storefront or the REST Admin API: each product holds its variants and pictures."""

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from pickwise.catalog.formats.values import cell_text, cells_of_values
from pickwise.catalog.limits import check_cells
from pickwise.catalog.shops.export import Export, Flags, OptionValues, is_sold_out, made_unique
from pickwise.catalog.shops.shopify import links_of
from pickwise.catalog.table import Cells, Shop, Table
from pickwise.errors import ExportError
from pickwise.text import fold

Record: TypeAlias = dict[str, Any]

_PRICES = ("price", "compare_at_price")
_DECIMAL = re.compile(r"(\d+(\.\d+)?)?")


def read_products(products: Sequence[Any], numbers: Sequence[int], source: str) -> Table:
    """Return a row for each variant. It has the number of its product."""
    for number, product in zip(numbers, products, strict=True):
        if not isinstance(product, dict):
            raise ExportError(f"{source}, row {number}: this is no product. Remove it.")
    # A product without variants keeps a row, so that it is reported.
    owners, variants = zip(
        *((at, variant) for at, product in enumerate(products) for variant in _objects(product, "variants") or [{}]),
        strict=True,
    )
    export = Export(Table(source, [], [], np.array(numbers, np.int64)[list(owners)]))
    _add_fields(export, products, variants, owners)
    export.split("tags")
    groups = [handle or known for handle, known in export.rows("handle", "Product id")]
    ids = [cell_text(variant.get("id")) for variant in variants]
    fallbacks = (f"{group}/{title}" for group, title in zip(groups, export.texts("Variant title"), strict=True))
    names, pictures = list(map(_option_names, products)), list(map(_pictures, products))
    options = [_options(variant, names[at]) for at, variant in zip(owners, variants, strict=True)]
    shop = Shop(
        "Shopify",
        id=export.add("Variant id", made_unique(own or other for own, other in zip(ids, fallbacks, strict=True))),
        name="handle" if export.cells("title").blank().all() else "title",
        available=export.add_availability(_availability(export, [products[at] for at in owners], variants)),
        group="handle",
        url=export.add("Link", links_of(export.texts("handle"), ids)),
        image=export.add("Image", [_picture(each, pictures[at]) for at, each in zip(owners, variants, strict=True)]),
        price="price",
        facets=(
            *export.present("product_type", "vendor"),
            *export.add_options(options).values(),
            *export.present("tags"),
        ),
    )
    # Pages overlap when the shop changes between two requests.
    export.leave_out_repeats(ids)
    export.leave_out([not price for price in export.texts("price")], "left out: has no variant with a price")
    return export.finished(shop)


def _objects(record: Record, key: str) -> list[Record]:
    value = record.get(key)
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _add_fields(export: Export, products: Sequence[Record], variants: Sequence[Record], owners: Sequence[int]) -> None:
    """Add the plain fields as columns. Where a product and its variant both have one, the variant's gets a prefix."""
    shared = _plain_keys(products, "variants|options|images?|price|available")
    own = _plain_keys(variants, r"id|product_id|option\d|featured_image|image_id|available")
    check_cells(len(variants), len(shared) + len(own), export.table.source)
    for key in dict.fromkeys(["title", "handle", *shared]):
        cells = cells_of_values([product.get(key) for product in products])
        export.add("Product id" if key == "id" else key, cells.take(np.array(owners)))
    for key in dict.fromkeys(["price", *own]):
        cells = cells_of_values([variant.get(key) for variant in variants])
        if key in _PRICES and all(map(_DECIMAL.fullmatch, cells.distinct.to_pylist())):
            cells.holds_numbers = True  # "12.500" is twelve and a half dinars
        cells.holds_codes = key in ("sku", "barcode")
        export.add(key, cells, f"Variant {key}")


def _plain_keys(records: Sequence[Record], read_elsewhere: str) -> list[str]:
    """Return the keys that never hold an object."""
    is_plain: dict[str, bool] = {}
    for record in records:
        for key, value in record.items():
            if type(value) is dict or (type(value) is list and _objects(record, key)):
                is_plain[key] = False
            elif key not in is_plain:
                is_plain[key] = True
    return [key for key, plain in is_plain.items() if plain and key.strip() and not re.fullmatch(read_elsewhere, key)]


def _option_names(product: Record) -> list[str]:
    options = product.get("options")
    listed = options if isinstance(options, list) else []
    return [cell_text(each.get("name") if isinstance(each, dict) else each).strip() for each in listed]


def _options(variant: Record, names: list[str]) -> OptionValues:
    title = cell_text(variant.get("title"))
    if not names:
        names, values = ["Variant"], [title]
    elif "option1" in variant:
        values = [cell_text(variant.get(f"option{at}")) for at in range(1, len(names) + 1)]
    else:
        values = title.split(" / ", len(names) - 1)
    pairs = zip(names, values, strict=False)
    return {name: [value] for name, value in pairs if value and fold(value) != "default title"}


def _pictures(product: Record) -> dict[str, str]:
    """Return the addresses of a product's pictures by their ids, and that of its first under ""."""
    images = _objects(product, "images")
    first = _address(product.get("image")) or _address(images[0] if images else None)
    return {cell_text(image.get("id")): _address(image) for image in images} | {"": first}


def _picture(variant: Record, pictures: dict[str, str]) -> str:
    return _address(variant.get("featured_image")) or pictures.get(cell_text(variant.get("image_id"))) or pictures[""]


def _address(image: object) -> str:
    return cell_text(image.get("src")) if isinstance(image, dict) else ""


def _availability(export: Export, products: Sequence[Record], variants: Sequence[Record]) -> Flags:
    """A storefront says whether a variant is available. The Admin API gives the status and the stock instead."""
    published = np.array([bool(product.get("published_at", True)) for product in products])
    listed = published & export.flags("status", yes=["active"], no=["draft", "archived", "unlisted"])
    tracked = np.array([bool(variant.get("inventory_management", True)) for variant in variants])
    sold_on = export.flags("inventory_policy", yes=["continue"], no=["deny"], blank=False)
    in_stock = sold_on | ~(tracked & export.where(is_sold_out, "inventory_quantity"))
    said = Cells.of([cell_text(variant.get("available")) for variant in variants])
    stated = export.truths(said.texts(), "available")
    return np.asarray(listed & np.where(said.blank(), in_stock, stated))
