"""Shops' own exports, recognised by their columns and normalised to one row per variant.

`shopify`, `woocommerce/` and `google/` each have `recognises` and `normalise`, which work on an `export.Export`.
`sales` and `schedule` find the price and the offer that hold today.
"""

from typing import cast

from pickwise.catalog.shops import google, shopify, woocommerce
from pickwise.catalog.shops.export import Export
from pickwise.catalog.table import Table


def normalised(table: Table) -> Table:
    """Return a shop's export with one row per variant, and any other table unchanged."""
    export = Export(table)
    for platform in (shopify, woocommerce, google):
        if len(table) and platform.recognises(export):
            return cast(Table, platform.normalise(export))
    return table
