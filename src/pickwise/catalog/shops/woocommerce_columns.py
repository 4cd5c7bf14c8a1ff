"""Which column of a WooCommerce export is which, in any language.

The exporter translates the header, but neither the order of the columns nor values such as "simple" and "visible".
The shop's owner may leave columns out, so the file's columns are aligned with the exporter's list: each goes to a
place that its cells fit, in order, so that the places' weights add up to the most.
"""

import re
from collections.abc import Iterable
from itertools import pairwise
from operator import add

from pickwise.catalog.shops.export import Export
from pickwise.catalog.shops.woocommerce_layout import PLACES, TAX, VISIBILITY, FileColumn, Place
from pickwise.errors import CatalogError
from pickwise.text import name_key, quoted

_META = r"[^:：]+[:：](.*)"
_TYPE = re.compile(r"(simple|variable|variation|grouped|external)(, ?(downloadable|virtual))*")
_SIGNS = ("In stock?", "Visibility in catalog", "Is featured?", "Published", "Parent", "Attribute 1 value(s)")
_NEEDED = ("Type", "Name", "Published", "Regular price")
# Taking one of these for another column would give a wrong price, or offer what is not for sale.
_DECISIVE = (*_NEEDED, "In stock?", "Stock", "Date sale price starts", "Date sale price ends", "Sale price", "Parent")
_ATTRIBUTE_PARTS = ("name", "value(s)", "visible", "global")
_COMPLETE = 36  # places that an export of all columns fills, in any version
_NOWHERE = ""  # the place of a column that is not in the exporter's list
_NAMED = 10  # the weight of a place whose English name the column has


def identify_columns(export: Export) -> bool:
    """Return whether this is a WooCommerce export, and if so give its translated columns their English names too."""
    is_english = len(export.present("Type", "Regular price")) == 2 and len(export.present("Name", *_SIGNS)) >= 2
    types = export.name("Type") if is_english else _type_column(export)
    if types is None:
        return False
    kinds = export.texts(types)
    columns = [FileColumn(name, export.texts(name), kinds) for name in export.table.names]
    if not is_english and export.table.names.index(types) > 2 and not _is_surely_an_export(columns, {}):
        return False  # Magento's export has such a column too
    for column, following in pairwise(columns):
        column.following = following
    fixed = [column for column in columns if not re.fullmatch(rf"{_META}|.*\d.*", column.name)]
    weights = [[_weight(column, place, export) for place in PLACES] for column in fixed]
    options = dict(zip(fixed, _best_places(weights), strict=True))
    found = {min(places): column for column, places in options.items() if len(places) == 1 and _NOWHERE not in places}
    if not is_english and (doubt := _doubt(options, found)):
        if not _is_surely_an_export(columns, found):
            return False
        raise CatalogError(
            f"{export.table.source} is a WooCommerce export with translated or missing columns, and {doubt}. "
            "Export all columns, or give them their English names, such as Published, Stock and Regular price."
        )
    if (
        is_english and sum(places != {_NOWHERE} for places in options.values()) < _COMPLETE
    ):  # it may be written by hand, in any order
        found = _first("Visibility in catalog", (each for each in fixed if each.filled and each.holds(VISIBILITY)))
    elif not {"Images", "Parent", "Position"} & found.keys():  # text at the end may be a plug-in's, such as a supplier
        found.pop("Tags", None)
    if "Position" in found:  # brands come after the fixed list, among plug-ins' columns
        rest = fixed[fixed.index(found["Position"]) + 1 :]
        found |= _first("Brands", (each for each in rest if each.is_text() and each.is_hierarchy()))
    found |= _attributes(columns)
    if not is_english:
        found |= _meta_and_downloads([each for each in columns if each not in (*fixed, *found.values())])
    for place, column in found.items():
        export.also_call(column.name, place)
    return True


def _type_column(export: Export) -> str | None:
    for name in export.table.names:
        texts = export.cells(name).head(50).texts()
        if sum(bool(_TYPE.fullmatch(text)) for text in texts) > len(texts) / 2:  # plug-ins add types of their own
            return name
    return None


def _is_surely_an_export(columns: list[FileColumn], found: dict[str, FileColumn]) -> bool:
    """A table of loans may have a column of "simple" and "variable" too."""
    has_own_words = any(
        (each.holds(VISIBILITY) and "visible" in each.filled) or (each.holds(TAX) and "taxable" in each.filled)
        for each in columns
    )
    starts_alike = name_key(columns[0].name) == "id" and "Published" in found
    return has_own_words or starts_alike or "variation" in columns[0].types


def _weight(column: FileColumn, place: Place, export: Export) -> int:
    """Return 0 where the column cannot stand."""
    if named := export.name(place.name):
        return _NAMED * (named == column.name)
    if not place.fits(column):
        return 0
    return place.weight + place.is_likely(column)


def _best_places(weights: list[list[int]]) -> list[set[str]]:
    """Return each column's places in all of the best alignments."""
    before = _best_totals(weights)
    after = [row[::-1] for row in reversed(_best_totals([row[::-1] for row in reversed(weights)]))]
    best, options = before[-1][-1], []
    for row, left, right in zip(weights, before, after[1:], strict=False):
        places = {
            PLACES[at].name for at, weight in enumerate(row) if weight and left[at] + weight + right[at + 1] == best
        }
        options.append(places | {_NOWHERE} if best in map(add, left, right) else places)
    return options


def _best_totals(weights: list[list[int]]) -> list[list[int]]:
    """Return the best total for the first so many columns and the first so many places."""
    totals = [[0] * (len(PLACES) + 1)]
    for row in weights:
        above, own = totals[-1], [0]
        for at, weight in enumerate(row):
            own.append(max(above[at] + weight, above[at + 1], own[at]))
        totals.append(own)
    return totals


def _doubt(options: dict[FileColumn, set[str]], found: dict[str, FileColumn]) -> str | None:
    for place in _DECISIVE:
        if unclear := [each for each, places in options.items() if place in places and len(places) > 1 and each.filled]:
            return f"nothing shows whether {quoted(unclear[0].name)} is its column {quoted(place)}"
        if place in _NEEDED and place not in found:
            return f"none of them reads like its column {quoted(place)}"
    stock, price = found.get("Stock"), found["Regular price"]
    if stock and stock.following is price and stock.is_price() and len(stock.filled) == len(price.filled):
        return f"{quoted(stock.name)} and {quoted(price.name)} may be stock and price, or price and cost"
    columns = list(options)
    if columns.index(found["Type"]) > 2:  # after the ID, and perhaps an index
        return "they are not in the exporter's order"
    between = columns[columns.index(found["Type"]) : columns.index(price)]
    strays = [each for each in between if each.filled and _NOWHERE in options[each]]
    return f"{quoted(strays[0].name)} fits none of its columns in that place" if strays else None


def _first(place: str, columns: Iterable[FileColumn]) -> dict[str, FileColumn]:
    return dict(zip([place], columns, strict=False))


def _meta_and_downloads(columns: list[FileColumn]) -> dict[str, FileColumn]:
    """These are the exporter's other columns with a colon or a number in their names."""
    kinds = ("Meta:" if re.fullmatch(_META, each.name) else "Download" for each in columns)
    return {f"{kind} {at}": each for at, (kind, each) in enumerate(zip(kinds, columns, strict=True))}


def _attributes(columns: list[FileColumn]) -> dict[str, FileColumn]:
    """An attribute has four columns in a row with its number, of which the last two are flags."""
    found: dict[str, FileColumn] = {}
    for at in range(len(columns) - 3):
        run = columns[at : at + 4]
        numbers = {"".join(re.findall(r"\d+", each.name)) for each in run}
        if len(numbers) > 1 or not all(numbers) or any(re.fullmatch(_META, each.name) for each in run):
            continue
        if run[0].is_text() and run[2].is_flag() and run[3].is_flag() and run[3].filled:
            names = (f"Attribute {min(numbers)} {part}" for part in _ATTRIBUTE_PARTS)
            found = dict(zip(names, run, strict=True)) | found
    return found
