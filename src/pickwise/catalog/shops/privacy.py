"""The columns of an export that are the shop's own business."""

import re

from pickwise.catalog.table import Shop
from pickwise.text import name_key

_COSTS = re.compile(r"\b(costs?|margin|profit|wholesale|supplier|(purchase|buy|min) price)\b")
_INTERNAL = re.compile(r"\b(stock|inventory|qty|quantity|backorders|custom label|purchase note)\b")


def is_confidential(shop: Shop, column: str) -> bool:
    """An option called Quantity is a pack's size, not a stock level."""
    key = name_key(column)
    is_facet = key in map(name_key, shop.facets)
    is_marked = _words(column) in map(_words, shop.private)
    return bool(_COSTS.search(key) or (not is_facet and (is_marked or _INTERNAL.search(key))))


def _words(name: str) -> str:
    """An attribute finds its column whatever stands between the words."""
    return name_key(re.sub(r"\W", " ", name))
