"""The columns of an export that are the shop's own business."""

import re

from pickwise.catalog.table import Shop
from pickwise.text import name_key

_COSTS = re.compile(r"\b(costs?|margin|profit|wholesale|supplier|(purchase|buy|min) price)\b")
_INTERNAL = re.compile(
    r"\b(stock|inventory|qty|quantity|backorders|custom label|purchase note)\b"
    r"|^meta:|^download \d"  # plug-ins keep anything in meta fields, and a download's link is the product itself
)


def is_confidential(shop: Shop, column: str) -> bool:
    """An option called Quantity is a pack's size, not a stock level."""
    key = name_key(column)
    return bool(_COSTS.search(key) or (_INTERNAL.search(key) and key not in map(name_key, shop.facets)))
