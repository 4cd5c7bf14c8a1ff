"""The price that the shopper pays today."""

from collections.abc import Sequence

from pickwise.catalog.arrow import Array
from pickwise.catalog.cells import ColumnSpec, read_column
from pickwise.catalog.shops.export import Export
from pickwise.catalog.shops.schedule import Period
from pickwise.catalog.table import Cells
from pickwise.errors import CatalogError


def add_price(export: Export, regular: str, periods: Sequence[Period], *, may_be_free: bool) -> str:
    """Add a column with the sale price while that is lower and its period runs, and else the `regular` price."""
    names = export.present(regular, "Sale price")
    prices, sales = export.texts(regular), export.texts("Sale price")
    if any(sales):
        amounts = _amounts(export, "Sale price")
        lower = (amounts >= 0 if may_be_free else amounts > 0) & ~(amounts >= _amounts(export, regular))
        running = export.schedule.running([period if lower[row] else ("", "") for row, period in enumerate(periods)])
        export.note("sale price not used: write its dates as 2030-12-31", [each is None for each in running])
        prices = [sales[row] if lower[row] and running[row] else price for row, price in enumerate(prices)]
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
