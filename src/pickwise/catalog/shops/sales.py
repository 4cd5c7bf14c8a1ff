"""The price that the shopper pays today."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, time

from pickwise.catalog.arrow import Array
from pickwise.catalog.cells import ColumnSpec, read_column
from pickwise.catalog.shops.export import Export
from pickwise.catalog.table import Cells
from pickwise.errors import CatalogError


def add_price(export: Export, regular: str, periods: Sequence[tuple[str, str]], *, may_be_free: bool) -> str:
    """The sale price while it is lower and its period runs, and else the regular one."""
    names = export.present(regular, "Sale price")
    prices, sales = export.texts(regular), export.texts("Sale price")
    if any(sales):
        now = datetime.now(UTC)
        running = {period: _runs(*period, now) for period in set(periods)}
        unclear = [bool(sale) and running[period] is None for sale, period in zip(sales, periods, strict=True)]
        export.note("sale price not used: write its dates as 2030-12-31", unclear)
        amounts = _amounts(export, "Sale price")
        lower = (amounts >= 0 if may_be_free else amounts > 0) & ~(amounts >= _amounts(export, regular))
        prices = [sales[row] if lower[row] and running[periods[row]] else price for row, price in enumerate(prices)]
    cells = Cells.of(prices)
    origins = list(map(export.cells, names))
    cells.holds_numbers = all(each.holds_numbers or each.blank().all() for each in origins)
    cells.true_decimals = [text for each in origins for text in each.true_decimals]
    return export.add("Price", cells, "Current price")


def _amounts(export: Export, name: str) -> Array:
    try:
        return read_column(export.table, ColumnSpec(export.present(name)[0], "number"))[0].numbers()
    except CatalogError as error:
        raise CatalogError(f"{error} It is needed to tell which products are on sale.") from None


def _runs(start: str, end: str, now: datetime) -> bool | None:
    """None if a date cannot be read."""
    try:
        return (not start or _moment(start, time.min) <= now) and (not end or now <= _moment(end, time.max))
    except (ValueError, OverflowError, OSError):
        return None


def _moment(text: str, time_of_day: time) -> datetime:
    """In this machine's time zone unless it names one."""
    moment = datetime.fromisoformat(re.sub(r" (\d):", r" 0\1:", text.strip()))  # WooCommerce writes 0:00:00
    if moment.time() == time.min and moment.tzinfo is None:  # a day, which a spreadsheet may have given a time
        moment = datetime.combine(moment, time_of_day)
    return moment.astimezone(UTC)
