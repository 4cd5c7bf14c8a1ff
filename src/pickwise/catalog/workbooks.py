"""Excel and OpenDocument workbooks."""

import io
import logging
from collections.abc import Iterable
from typing import Any
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from pickwise.catalog.archives import ZIP_ERRORS, ZIP_START, open_zip
from pickwise.catalog.frames import cell_text
from pickwise.catalog.grid import HEAD_ROWS, Outline, likeliest, table_from_rows
from pickwise.catalog.limits import check_cells
from pickwise.catalog.number_formats import Formatted
from pickwise.catalog.ods import Merge, Ods
from pickwise.catalog.table import ReadOptions, Table
from pickwise.catalog.xls import formatted_in_xls
from pickwise.catalog.xlsx import Xlsx
from pickwise.errors import CatalogError
from pickwise.text import fold, hint, quoted


def read_workbook(data: bytes, options: ReadOptions, source: str) -> Table:
    try:
        rows, merges = _shown_rows(data, options, source)
    except (CalamineError, ParseError, ExpatError, KeyError, *ZIP_ERRORS) as error:
        raise CatalogError(
            f"{source} cannot be read as a workbook ({error}). Save it as .xlsx or CSV, without a password."
        ) from None
    for (top, left), (bottom, _) in merges:  # one brand beside several models
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return table_from_rows(rows, options, source, typed=True)


def _shown_rows(data: bytes, options: ReadOptions, source: str) -> tuple[list[list[Any]], list[Merge]]:
    """Return the sheet of products with its number formats applied, and its merged cells."""
    archive = open_zip(data, source) if data.startswith(ZIP_START) else None
    # These two check how far the cells reach, so they come before calamine spends the memory.
    xlsx = Xlsx(archive, source) if archive and "xl/workbook.xml" in archive.namelist() else None
    ods = Ods(archive, source) if archive and "content.xml" in archive.namelist() else None
    sheet = _sheet(CalamineWorkbook.from_filelike(io.BytesIO(data)), not ods, options, source)
    rows = _rows(sheet, source)
    if formats := xlsx or ods:
        _apply(formats.formatted(sheet.name), rows)
    elif not archive:
        _apply(formatted_in_xls(data, sheet.name), rows)
    else:
        logging.getLogger("pickwise").warning("%s is read without its number formats: save it as .xlsx.", source)
    return rows, ods.merges[sheet.name] if ods else sheet.merged_cell_ranges


def _apply(formatted: Iterable[Formatted], rows: list[list[Any]]) -> None:
    for row, column, number_format in formatted:
        if row < len(rows) and column < len(rows[row]) and type(rows[row][column]) in (int, float):
            rows[row][column] = number_format.applied_to(rows[row][column])


def _sheet(workbook: CalamineWorkbook, merges: bool, options: ReadOptions, source: str) -> Any:
    if options.sheet is not None:
        for name in workbook.sheet_names:
            if fold(name) == fold(options.sheet):
                return workbook.get_sheet_by_name(name, load_merged_cells=merges)
        raise CatalogError(
            f"{source} has no sheet {quoted(options.sheet)}. {hint(options.sheet, workbook.sheet_names)}"
        )
    sheets = {
        about.name: workbook.get_sheet_by_name(about.name, load_merged_cells=merges)
        for about in workbook.sheets_metadata
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
    }
    tables = [name for name, sheet in sheets.items() if sheet.height > 1 and sheet.width > 1]
    heads = {
        name: _outline(sheets[name]) for name in tables or [name for name, sheet in sheets.items() if sheet.height]
    }
    names = likeliest(heads, options.expected)
    if not names:
        raise CatalogError(f"{source} is empty. It needs a row of column names, then a row for each product.")
    if len(names) > 1:
        raise CatalogError(f"{source} holds several tables. Name the one of products as read.sheet. {hint('', names)}")
    return sheets[names[0]]


def _outline(sheet: Any) -> Outline:
    head = [cell_text(cell) for row in sheet.to_python(nrows=HEAD_ROWS) for cell in row]
    return Outline(head, sheet.height, sheet.width)


def _rows(sheet: Any, source: str) -> list[list[Any]]:
    check_cells(sheet.total_height, sheet.total_width, source)
    return [list(map(_value, row)) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]


def _value(cell: Any) -> Any:
    if isinstance(cell, float):
        return float(f"{cell:.15g}")  # a spreadsheet shows fifteen digits; the rest is noise from its formulas
    return getattr(cell, "value", cell)  # an error, such as #DIV/0!
