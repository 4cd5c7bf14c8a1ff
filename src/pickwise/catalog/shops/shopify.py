"""Shopify's product export: a product's fields stand on its first row, and further rows hold variants or images."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from pickwise.catalog.shops.export import Export, Flags, OptionValues, is_sold_out, items_of, made_unique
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


def normalise(export: Export) -> Table:
    export.drop_formula_guards()
    codes = [*export.present(*_SKU, *_BARCODE), *export.matching("google shopping / mpn")]
    guarded = [name for name in codes if any(text.startswith("'") for text in export.texts(name))]
    export.substitute(guarded, "^'", "")  # the apostrophe keeps a spreadsheet from reading 007 as 7
    for name in guarded:
        export.cells(name).holds_codes = True
    export.leave_out_nameless(*_HANDLE, "Title")
    _carry_product_fields(export)
    export.split("Tags")
    handles, titles = export.texts(*_HANDLE), export.texts("Title")
    names = export.rows("Option1 name", "Option2 name", "Option3 name")
    values = export.rows("Option1 value", "Option2 value", "Option3 value")
    # SKUs may be blank or shared, whereas Shopify keeps a product's option values unique.
    ids = made_unique(
        "/".join([handle or title, *(value for value in own if value and fold(value) != "default title")])
        for handle, title, own in zip(handles, titles, values, strict=True)
    )
    images = zip(export.texts(*_VARIANT_IMAGE), export.texts(*_IMAGE), strict=True)
    links = links_of(handles, export.texts("Variant ID"))
    price = export.name("Price") or export.add("Price", export.cells(export.present(*_PRICE)[0]))
    options = list(map(cache(_options_of), names, values))  # many rows have the same few
    shop = Shop(
        "Shopify",
        id=export.add("Variant id", ids),
        name=export.present("Title")[0],
        available=export.add_availability(_availability(export)),
        group=export.name(*_HANDLE),
        url=export.add("Link", links),
        image=export.add("Image", [own or shared for own, shared in images]),
        price=price,
        facets=(
            *export.present("Type", "Product category", "Vendor"),
            *export.add_options(_with_metafields(export, options)).values(),
            *export.present("Tags"),
        ),
    )
    return export.finished(shop)


def _options_of(names: tuple[str, ...], values: tuple[str, ...]) -> OptionValues:
    return {name: [value] for name, value in zip(names, values, strict=True) if value and fold(name) != "title"}


def links_of(handles: Sequence[str], variant_ids: Sequence[str]) -> list[str]:
    """Only Shopify's own id leads to a variant, and so to its price. The standard CSV export lacks it."""
    variants = Counter(handles)
    return [
        handle and f"/products/{handle}" + f"?variant={own}" * (variants[handle] > 1 and own.isdecimal())
        for handle, own in zip(handles, variant_ids, strict=True)
    ]


def _carry_product_fields(export: Export) -> None:
    """Copy each product's fields to its variants, and drop the rows that only hold an image."""
    handles, has_title = export.texts(*_HANDLE), export.where(bool, "Title")
    first: dict[str, int] = {}
    for row in np.argsort(~has_title, kind="stable").tolist():  # a spreadsheet may have sorted the rows
        first.setdefault(handles[row], row)
    parents = [first[handle] if handle else row for row, handle in enumerate(handles)]
    export.inherit(export.matching(_OF_THE_PRODUCT), parents)
    if image := export.name(*_IMAGE):  # a later row's picture is the gallery's next, not that variant's
        images = export.texts(image)
        export.rewrite(image, Cells.of([images[parent] or images[row] for row, parent in enumerate(parents)]))
    is_variant = export.where(bool, *_PRICE) | export.where(bool, *_SKU) | export.where(bool, "Option1 value")
    # A product without variants is sold as its own first row.
    parent_rows = np.array(parents, int)
    stands_alone = has_title & (parent_rows == np.arange(len(parents)))
    stands_alone[parent_rows[is_variant]] = False
    export.leave_out(~is_variant & ~stands_alone)


def _availability(export: Export) -> Flags:
    listed = export.flags(*_PUBLISHED) & export.flags("Status", yes=["active"], no=["draft", "archived", "unlisted"])
    tracked = export.where(lambda tracker: tracker or not export.name(*_TRACKER), *_TRACKER)
    if export.name(*_TRACKER) and not export.name(*_QUANTITY):
        export.note("taken as in stock: the export has no quantities", (tracked & listed).tolist())
    sold_out = tracked & export.where(is_sold_out, *_QUANTITY)
    return listed & (~sold_out | export.flags(*_POLICY, yes=["continue"], no=["deny"], blank=False))


def _with_metafields(export: Export, options: list[OptionValues]) -> list[OptionValues]:
    """Add the metafields to each row's options. They list the values of all variants, so a row's own option wins."""
    for column in export.matching(_METAFIELD):
        name = re.sub(r"\s*\([^()]*\)\s*$", "", column)
        options = [
            {**own, name: items_of(text.replace(";", ","))} if text and fold(name) not in map(fold, own) else own
            for own, text in zip(options, export.texts(column), strict=True)
        ]
    return options
