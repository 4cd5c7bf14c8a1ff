"""Shops' own exports, recognised by their columns and tidied to one row per variant."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from pickwise.catalog.headings import UNNAMED
from pickwise.catalog.shops import google, shopify, woocommerce
from pickwise.catalog.shops.export import Export
from pickwise.catalog.table import ReadOptions, Table
from pickwise.errors import CatalogError


def read_tidied(read: Callable[[ReadOptions], Table], options: ReadOptions) -> Table:
    """What `read` gives, tidied if it is a shop's export."""
    table = _tidied(read(options))
    if table.shop is None and options.expected and _may_lack_its_header(table):
        # Exports hold option names in their cells, so a row with "Size" and "Color" can pass for the header.
        with suppress(CatalogError):
            if (again := _tidied(read(replace(options, expected=())))).shop:
                return again
    return table


def _may_lack_its_header(table: Table) -> bool:
    starts_late = not len(table) or table.row_numbers[0] > 2
    return bool(starts_late) and any(name.startswith(UNNAMED) or name[0].isdigit() for name in table.names)


def _tidied(table: Table) -> Table:
    export = Export(table)
    for platform in (shopify, woocommerce, google):
        if len(table) and platform.recognises(export):
            tidy: Table = platform.tidy(export)
            return tidy
    return table
