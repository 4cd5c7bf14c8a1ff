"""A Google Merchant feed: each row is a variant already."""

from pickwise.catalog.shops.export import Export, Options, items_of
from pickwise.catalog.shops.sales import add_price
from pickwise.catalog.table import Shop, Table

# Any table may have an id, a title, a price and a link; these names are Google's.
_SIGNS = ("image_link", "item_group_id", "google_product_category")
_FACETS = (
    "product_type", "google_product_category", "brand", "color", "colour", "size", "material", "pattern", "gender",
    "age_group", "condition",
)  # fmt: skip
_ON_OFFER = ("in_stock", "preorder", "backorder", "limited_availability", "available for order", "build_to_order")
_NOT_ON_OFFER = ("out_of_stock", "sold_out", "discontinued")


def recognises(export: Export) -> bool:
    has_basics = len(export.present("id", "title", "price")) == 3 and export.name("link", "availability")
    has_sign = export.name(*_SIGNS) or (export.name("link") and _speaks_of_stock(export))
    return bool(has_basics and has_sign)


def _speaks_of_stock(export: Export) -> bool:
    words = {text.lower().replace(" ", "_") for text in export.texts("availability") if text}
    return bool(words) and words <= {*_ON_OFFER, *_NOT_ON_OFFER}


def tidy(export: Export) -> Table:
    ids = export.texts("id")
    first = {each: row for row, each in reversed(list(enumerate(ids)))}
    repeats = [bool(each) and first[each] != row for row, each in enumerate(ids)]
    export.leave_out(repeats, "left out: repeats an earlier id")
    periods = [text.partition("/")[::2] for text in export.texts("sale_price_effective_date")]
    return export.finished(
        Shop(
            "Google Merchant",
            id=export.present("id")[0],
            name=export.present("title")[0],
            available=export.add_availability(export.flags("availability", yes=_ON_OFFER, no=_NOT_ON_OFFER)),
            group=export.name("item_group_id"),
            url=export.name("link"),
            image=export.name("image_link"),
            price=add_price(export, "price", periods, may_be_free=False),  # feeds write 0 for "no sale"
            facets=(
                *export.present(*_FACETS),
                *export.add_options(list(map(_details, export.texts("product_detail")))),
            ),
        )
    )


def _details(text: str) -> Options:
    """Each is written section:name:value."""
    parts = (detail.split(":", 2) for detail in items_of(text))
    return {part[1].strip(' "'): [part[2].strip(' "')] for part in parts if len(part) == 3}
