"""Shopify's product export: a product's fields stand on its first row, and further rows hold variants or images."""

import re

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.catalog.shops.export import Export, Options, items_of, none_left, numbered
from pickwise.catalog.table import Cells, Shop, Table
from pickwise.text import fold

# The current name, then the older one.
_HANDLE = ("URL handle", "Handle")
_PRICE = ("Variant Price", "Price")
_SKU = ("SKU", "Variant SKU")
_BARCODE = ("Barcode", "Variant Barcode")
_IMAGE = ("Product image URL", "Image Src")
_VARIANT_IMAGE = ("Variant image URL", "Variant Image")
_TRACKER = ("Inventory tracker", "Variant Inventory Tracker")
_QUANTITY = ("Inventory quantity", "Variant Inventory Qty")
_POLICY = ("Continue selling when out of stock", "Variant Inventory Policy")
_PUBLISHED = ("Published on online store", "Published")

_OF_THE_PRODUCT = (
    r"title|body \(html\)|description|vendor|(custom |standardized )?(product )?(type|category)|tags|collection|status"
    r"|published( on online store)?|option\d (name|linked ?to)|gift card|seo .*|google shopping / (?!m).*|included / .*"
    r"|.*product\.metafields\..*"
)
_METAFIELD = r"(.+) \(product\.metafields\.shopify\..+\)"  # those of Shopify's own taxonomy


def recognises(export: Export) -> bool:
    is_priced = export.name("Variant Price") or (export.name("Price") and export.name("URL handle", "Option1 value"))
    return bool(export.name(*_HANDLE) and export.name("Title") and is_priced)


def tidy(export: Export) -> Table:
    export.drop_formula_guards()
    codes = [*export.present(*_SKU, *_BARCODE), *export.matching("google shopping / mpn")]
    guarded = [name for name in codes if any(text.startswith("'") for text in export.texts(name))]
    export.respell(guarded, "^'", "")  # the apostrophe keeps a spreadsheet from reading 007 as 7
    for name in guarded:
        export.cells(name).holds_codes = True
    export.leave_out_nameless(*_HANDLE, "Title")
    _carry_product_fields(export)
    export.split("Tags")
    handles, titles = export.texts(*_HANDLE), export.texts("Title")
    values = list(zip(*(export.texts(f"Option{n} value") for n in "123"), strict=True))
    names = zip(*(export.texts(f"Option{n} name") for n in "123"), strict=True)
    # SKUs may be blank or shared, whereas Shopify keeps a product's option values unique.
    ids = numbered(
        "/".join([handle or title, *(value for value in own if value and fold(value) != "default title")])
        for handle, title, own in zip(handles, titles, values, strict=True)
    )
    images = zip(export.texts(*_VARIANT_IMAGE), export.texts(*_IMAGE), strict=True)
    price = export.name("Price") or export.add("Price", export.cells(export.present(*_PRICE)[0]))
    options = [
        {name: [value] for name, value in zip(*pair, strict=True) if value and fold(name) != "title"}
        for pair in zip(names, values, strict=True)
    ]
    return export.finished(
        Shop(
            "Shopify",
            id=export.add("Variant id", ids),
            name=export.present("Title")[0],
            available=export.add_availability(_availability(export)),
            group=export.name(*_HANDLE),
            url=export.add("Link", [handle and f"/products/{handle}" for handle in handles]),
            image=export.add("Image", [own or shared for own, shared in images]),
            price=price,
            facets=(
                *export.present("Type", "Product category", "Vendor"),
                *export.add_options(_with_metafields(export, options)).values(),
                *export.present("Tags"),
            ),
        )
    )


def _carry_product_fields(export: Export) -> None:
    handles, titles = export.texts(*_HANDLE), export.texts("Title")
    first: dict[str, int] = {}
    for row in sorted(range(len(export)), key=lambda row: not titles[row]):  # a spreadsheet may have sorted the rows
        first.setdefault(handles[row], row)
    parents = [first[handle] if handle else row for row, handle in enumerate(handles)]
    export.inherit(export.matching(_OF_THE_PRODUCT), parents)
    if image := export.name(*_IMAGE):  # a later row's picture is the gallery's next, not that variant's
        images = export.texts(image)
        export.rewrite(image, Cells.of([images[parent] or images[row] for row, parent in enumerate(parents)]))
    signs = zip(export.texts(*_PRICE), export.texts(*_SKU), export.texts("Option1 value"), strict=True)
    is_variant = [any(sign) for sign in signs]
    with_variants = {parent for parent, variant in zip(parents, is_variant, strict=True) if variant}
    export.leave_out(
        [
            not is_variant[row] and (parent != row or parent in with_variants or not titles[row])
            for row, parent in enumerate(parents)
        ]
    )


def _availability(export: Export) -> Array:
    listed = export.flags(*_PUBLISHED) & export.flags("Status", yes=["active"], no=["draft", "archived", "unlisted"])
    tracked = np.array([bool(text) or not export.name(*_TRACKER) for text in export.texts(*_TRACKER)], bool)
    if export.name(*_TRACKER) and not export.name(*_QUANTITY):
        export.note("taken as in stock: the export has no quantities", (tracked & listed).tolist())
    sold_out = tracked & np.array(list(map(none_left, export.texts(*_QUANTITY))), bool)
    available: Array = listed & (~sold_out | export.flags(*_POLICY, yes=["continue"], no=["deny"], blank=False))
    return available


def _with_metafields(export: Export, options: list[dict[str, list[str]]]) -> list[Options]:
    """A metafield lists the values of all variants, so a variant's own option goes before it."""
    for column in export.matching(_METAFIELD):
        name = re.sub(r"\s*\([^()]*\)\s*$", "", column)
        for own, text in zip(options, export.texts(column), strict=True):
            if text and fold(name) not in map(fold, own):
                own[name] = items_of(text.replace(";", ","))
    return list(options)
