"""Which column of a WooCommerce export is which, in any language.

The exporter translates the header, but neither the order of the columns nor values such as "simple" and "visible".
The shop's owner may leave columns out, so the file's columns are aligned with the exporter's list: each goes to a
field that its cells fit, in order, so that the fields' weights add up to the most.
"""

import re
from collections.abc import Iterable
from itertools import pairwise
from operator import add

from pickwise.catalog.shops.export import Export
from pickwise.catalog.shops.woocommerce.fields import FIELDS, TAX, VISIBILITY, ExportField, FileColumn
from pickwise.errors import CatalogError
from pickwise.text import name_key, quoted

_META = r"[^:：]+[:：](.*)"
_TYPE = re.compile(r"(simple|variable|variation|grouped|external)(, ?(downloadable|virtual))*")
_SIGNS = ("In stock?", "Visibility in catalog", "Is featured?", "Published", "Parent", "Attribute 1 value(s)")
_NEEDED = ("Type", "Name", "Published", "Regular price")
# Taking one of these for another column would give a wrong price, or offer what is not for sale.
_DECISIVE = (*_NEEDED, "In stock?", "Stock", "Date sale price starts", "Date sale price ends", "Sale price", "Parent")
_ATTRIBUTE_PARTS = ("name", "value(s)", "visible", "global")
_COMPLETE = 36  # fields that an export of all columns fills, in any version
_NOWHERE = ""  # the field of a column that is not in the exporter's list
_NAMED = 10  # the weight of a field whose English name the column has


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
    weights = [[_weight(column, field, export) for field in FIELDS] for column in fixed]
    choices = dict(zip(fixed, _best_fields(weights), strict=True))
    found = {min(fields): column for column, fields in choices.items() if len(fields) == 1 and _NOWHERE not in fields}
    if not is_english and (doubt := _doubt(choices, found)):
        if not _is_surely_an_export(columns, found):
            return False
        raise CatalogError(
            f"{export.table.source} is a WooCommerce export with translated or missing columns, and {doubt}. "
            "Export all columns, or give them their English names, such as Published, Stock and Regular price."
        )
    is_partial = sum(fields != {_NOWHERE} for fields in choices.values()) < _COMPLETE
    if is_english and is_partial:  # it may be written by hand, in any order
        found = _first("Visibility in catalog", (each for each in fixed if each.filled and each.holds(VISIBILITY)))
    elif not {"Images", "Parent", "Position"} & found.keys():  # text at the end may be a plug-in's, such as a supplier
        found.pop("Tags", None)
    if "Position" in found:  # brands come after the fixed list, among plug-ins' columns
        rest = fixed[fixed.index(found["Position"]) + 1 :]
        found |= _first("Brands", (each for each in rest if each.is_text() and each.is_hierarchy()))
    found |= _attributes(columns)
    if not is_english:
        found |= _meta_and_downloads([each for each in columns if each not in (*fixed, *found.values())])
    for field, column in found.items():
        export.also_call(column.name, field)
    return True


def _type_column(export: Export) -> str | None:
    for name in export.table.names:
        texts = export.cells(name).head(50).texts()
        if sum(bool(_TYPE.fullmatch(text)) for text in texts) > len(texts) / 2:  # plug-ins add types of their own
            return name
    return None


def _is_surely_an_export(columns: list[FileColumn], found: dict[str, FileColumn]) -> bool:
    """Look for a second sign of WooCommerce, as a table of loans may have "simple" and "variable" too."""
    has_own_words = any(
        (each.holds(VISIBILITY) and "visible" in each.filled) or (each.holds(TAX) and "taxable" in each.filled)
        for each in columns
    )
    starts_alike = name_key(columns[0].name) == "id" and "Published" in found
    return has_own_words or starts_alike or "variation" in columns[0].types


def _weight(column: FileColumn, field: ExportField, export: Export) -> int:
    """Return how well the column fits the field, where 0 means that it cannot be that field."""
    if named := export.name(field.name):
        return _NAMED * (named == column.name)
    return field.weight + field.is_likely(column) if field.fits(column) else 0


def _best_fields(weights: list[list[int]]) -> list[set[str]]:
    """Return each column's fields in all of the best alignments."""
    before = _best_totals(weights)
    after = [row[::-1] for row in reversed(_best_totals([row[::-1] for row in reversed(weights)]))]
    best, choices = before[-1][-1], []
    for row, left, right in zip(weights, before, after[1:], strict=False):
        fields = {FIELDS[at].name for at, gain in enumerate(row) if gain and left[at] + gain + right[at + 1] == best}
        choices.append(fields | {_NOWHERE} if best in map(add, left, right) else fields)
    return choices


def _best_totals(weights: list[list[int]]) -> list[list[int]]:
    """Return the best total for the first i columns and the first j fields, as in sequence alignment."""
    totals = [[0] * (len(FIELDS) + 1)]
    for row in weights:
        above, own = totals[-1], [0]
        for at, weight in enumerate(row):
            own.append(max(above[at] + weight, above[at + 1], own[at]))
        totals.append(own)
    return totals


def _doubt(choices: dict[FileColumn, set[str]], found: dict[str, FileColumn]) -> str | None:
    """Return why the alignment cannot be trusted, or None if it can."""
    for field in _DECISIVE:
        if unclear := [each for each, fields in choices.items() if field in fields and len(fields) > 1 and each.filled]:
            return f"nothing shows whether {quoted(unclear[0].name)} is its column {quoted(field)}"
        if field in _NEEDED and field not in found:
            return f"none of them reads like its column {quoted(field)}"
    stock, price = found.get("Stock"), found["Regular price"]
    if stock and stock.following is price and stock.is_price() and len(stock.filled) == len(price.filled):
        return f"{quoted(stock.name)} and {quoted(price.name)} may be stock and price, or price and cost"
    columns = list(choices)
    if columns.index(found["Type"]) > 2:  # after the ID, and perhaps an index
        return "they are not in the exporter's order"
    between = columns[columns.index(found["Type"]) : columns.index(price)]
    strays = [each for each in between if each.filled and _NOWHERE in choices[each]]
    return f"{quoted(strays[0].name)} fits none of its columns in that place" if strays else None


def _first(field: str, columns: Iterable[FileColumn]) -> dict[str, FileColumn]:
    return dict(zip([field], columns, strict=False))


def _meta_and_downloads(columns: list[FileColumn]) -> dict[str, FileColumn]:
    """Name the exporter's other columns: those with a colon are meta fields, and those with a number downloads."""
    kinds = ("Meta:" if re.fullmatch(_META, each.name) else "Download" for each in columns)
    return {f"{kind} {at}": each for at, (kind, each) in enumerate(zip(kinds, columns, strict=True))}


def _attributes(columns: list[FileColumn]) -> dict[str, FileColumn]:
    """Find the attributes. Each has four columns in a row with its number, of which the last two are flags."""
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
