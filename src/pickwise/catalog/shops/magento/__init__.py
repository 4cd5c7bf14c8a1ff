"""Magento's product export: a configurable product has a row of its own, which names its simple children.

`packed` reads the cells that hold several values.
"""

import re
from functools import cache

import numpy as np

from pickwise.catalog.shops.export import Export, Flags, OptionValues, as_list, is_sold_out, trim_zeros
from pickwise.catalog.shops.magento.packed import attributes_in, categories_in, variations_in
from pickwise.catalog.shops.sales import add_price, amounts, price_texts
from pickwise.catalog.shops.short_dates import sale_periods
from pickwise.catalog.table import Shop, Table
from pickwise.text import fold, name_key

_STOCKED = ("simple", "virtual", "downloadable")
_MADE_OF_OTHERS = ("configurable", "grouped", "bundle", "giftcard")  # these need no price or quantity of their own
_SIGNS = (
    "additional_attributes", "attribute_set_code", "configurable_variations", "product_online", "product_websites",
    "store_view_code", "url_key", "visibility",
)  # fmt: skip
_SHOWN = ("Catalog, Search", "Catalog", "Search", "2", "3", "4")
_NOT_SHOWN = ("Not Visible Individually", "1")
_OF_THE_PRODUCT = ("categories", "description", "short_description", "base_image", "country_of_manufacture")
# Magento's own settings and the shop's books, which stand among the attributes that shoppers choose by.
_INTERNAL_ATTRIBUTE = re.compile(
    r"(has|required) options|links .*|samples title|(price|sku|weight|shipment) type|price view|(gift|ts|meta|url) .*"
    r"|is returnable|(.* )?(costs?|margin|supplier|wholesale|stock|qty|inventory)( .*)?"
)
_INTERNAL_COLUMN = r"additional attributes|downloadable .*|special price.*|map price"
_DATES = ("special_price_from_date", "special_price_to_date", "created_at", "updated_at", "new_from_date")
_LONGEST_SKU = 64


def recognises(export: Export) -> bool:
    kinds = set(map(fold, export.cells(export.present("product_type")[0]).distinct.to_pylist()))
    has_basics = export.name("price") and export.name(*_SIGNS)
    return bool(has_basics) and not kinds.isdisjoint((*_STOCKED, *_MADE_OF_OTHERS))


def normalise(export: Export) -> Table:
    export.leave_out_nameless("sku")
    if not len(export):
        return export.table
    _leave_out_store_views(export)
    export.leave_out_repeats(list(map(fold, export.texts("sku"))))
    export.cells(export.present("sku")[0]).holds_codes = True
    kinds = np.array(list(map(fold, export.texts("product_type"))), object)
    enabled = export.flags("product_online", yes=["enabled"], no=["2", "disabled"]) & _in_stock(export, kinds)
    visible = export.flags("visibility", yes=_SHOWN, no=_NOT_SHOWN)
    on_offer = enabled & visible
    parents, chosen = _parents(export, kinds, visible, on_offer)
    export.inherit(export.present(*_OF_THE_PRODUCT), parents)
    export.decode_entities("name")
    skus, names = export.texts("sku"), export.texts("name")
    # A child's own page is shown only if its parent's is not.
    pages = np.where(visible & ~on_offer[parents], np.arange(len(export)), parents)
    links = list(map(_link, export.texts("url_key"), names))
    sale = _add_sale_price(export, kinds)
    price = add_price(export, "price", sale_periods(export, *_DATES), may_be_free=True, sale=sale)
    is_sold = export.where(bool, price) | np.isin(kinds, _MADE_OF_OTHERS)
    shown, hidden = _attributes(export, parents, chosen)
    internal = export.matching(_INTERNAL_COLUMN)
    shop = Shop(
        "Magento",
        id=export.present("sku")[0],
        name=export.add("Product name", [names[parent] or skus[parent] for parent in parents]),
        available=export.add_availability(enabled & on_offer[pages] & is_sold),
        group=export.add("Product id", [skus[parent] for parent in parents]),
        url=export.add("Link", [links[page] for page in pages]),
        image=export.add("Image", list(map(_image, export.texts("base_image", "small_image", "thumbnail_image")))),
        price=price,
        facets=(
            export.add("Category", list(map(cache(_category), export.texts("categories")))),
            *export.add_options(shown).values(),
            *export.present("attribute_set_code"),
        ),
        private=(*internal, sale, *export.add_options(hidden, "hidden").values()),
    )
    with_children = {parent for row, parent in enumerate(parents) if parent != row}
    export.leave_out([row in with_children for row in range(len(export))])
    return export.finished(shop)


def _leave_out_store_views(export: Export) -> None:
    """Drop the rows that only translate or override a product for one store view."""
    rows = export.rows("sku", "store_view_code")
    general = {sku for sku, view in rows if not view}
    overrides = [bool(view) and sku in general for sku, view in rows]
    export.leave_out(overrides, "left out: holds one store view's values, and the default ones are used")


def _in_stock(export: Export, kinds: np.ndarray) -> Flags:
    # The shop's own setting is not in the file. By default it counts the stock.
    counted = export.flags("manage_stock") | export.flags("use_config_manage_stock", blank=False)
    backorders = export.flags("allow_backorders", yes=["2"], blank=False)
    none_left = export.where(is_sold_out, "qty") & ~backorders & np.isin(kinds, _STOCKED)
    return np.asarray(~counted | (export.flags("is_in_stock") & ~none_left))


def _parents(
    export: Export, kinds: np.ndarray, visible: Flags, on_offer: Flags
) -> tuple[list[int], dict[int, OptionValues]]:
    """Return each row's parent, or its own row, and the options by which each child is chosen."""
    skus, variations = list(map(fold, export.texts("sku"))), export.texts("configurable_variations")
    children = {sku: row for row, sku in enumerate(skus) if kinds[row] != "configurable"}
    configurable = np.flatnonzero(kinds == "configurable").tolist()
    parents = list(range(len(export)))
    chosen: dict[int, OptionValues] = {}
    for parent in sorted(configurable, key=lambda row: not on_offer[row]):  # a child may have several
        for sku, options in variations_in(variations[parent]):
            if (row := children.get(fold(sku))) is not None and row not in chosen:
                parents[row], chosen[row] = parent, options
    # Magento's editor gives a child its parent's SKU, a hyphen and its options.
    silent = {skus[row]: row for row in configurable if not variations[row]}
    for sku, row in children.items() if silent else ():
        if not visible[row] and row not in chosen:
            starts = [sku[: mark.start()] for mark in re.finditer("[-_]", sku[:_LONGEST_SKU])]
            parents[row] = next((silent[start] for start in reversed(starts) if start in silent), row)
    guessed = [parent != row and row not in chosen for row, parent in enumerate(parents)]
    export.note("grouped by the start of the SKU, as configurable_variations does not list them", guessed)
    lone = [parent == row and not visible[row] for row, parent in enumerate(parents)]
    export.note("not offered: not visible individually, and no configurable product lists them", lone)
    return parents, chosen


def _add_sale_price(export: Export, kinds: np.ndarray) -> str:
    """Add the special price as an amount. That of a bundle is a percentage of its price."""
    if not any(export.texts("special_price")):
        return export.add("Sale price", export.texts("special_price"))
    special = amounts(export, "special_price")
    special = np.where(kinds == "bundle", np.round(amounts(export, "price") * special / 100, 2), special)
    return export.add("Sale price", price_texts(special))


def _attributes(
    export: Export, parents: list[int], chosen: dict[int, OptionValues]
) -> tuple[list[OptionValues], list[OptionValues]]:
    """Return each row's attributes for shoppers, and those for running the shop. A child's own come first."""
    is_internal = cache(lambda code: bool(_INTERNAL_ATTRIBUTE.fullmatch(name_key(code))))

    @cache
    def parted(text: str) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
        found = attributes_in(text)
        internal = {code: items for code, items in found.items() if is_internal(code)}
        return {code: items for code, items in found.items() if code not in internal}, internal

    rows = list(map(parted, export.texts("additional_attributes")))
    shown: list[OptionValues] = []
    for row, parent in enumerate(parents):
        own = {**rows[row][0], **chosen.get(row, {})}
        shown.append(own | rows[parent][0] | own)
    return shown, [internal for _, internal in rows]


def _category(text: str) -> str:
    return as_list(categories_in(text))


def _link(url_key: str, name: str) -> str:
    """Without a key, Magento makes one of the name. How it spells other letters than a to z is not known here."""
    key = trim_zeros(url_key) or (re.sub("[^a-z0-9]+", "-", name.lower()).strip("-") if name.isascii() else "")
    return key and f"/{key}.html"


def _image(path: str) -> str:
    if path in ("", "no_selection"):
        return ""
    return path if "://" in path else f"/media/catalog/product/{path.lstrip('/')}"
