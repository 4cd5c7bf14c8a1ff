"""What Excel files say beyond the values that calamine reports: number formats, and how far cells reach."""

import io
import posixpath
import re
import struct
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import ZipFile

from pickwise.catalog.formats.workbooks.number_formats import FormattedCell, number_format
from pickwise.catalog.limits import MAX_CELLS, check_cells

_BUILT_IN = {"9": "0%", "10": "0.00%"}
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c (?=[^>]*?\br="([A-Z]{1,3})(\d+)")(?:(?=[^>]*?\bs="(\d+)"))?[^>]*(?<!/)>')
_DIMENSION = re.compile(rb'dimension ref="\w+:([A-Z]{1,3})(\d+)"')


class Xlsx:
    def __init__(self, archive: ZipFile, source: str) -> None:
        self._archive = archive
        links = self._elements("xl/_rels/workbook.xml.rels", "{*}Relationship")
        targets = {link["Id"]: posixpath.join("/xl", link["Target"])[1:] for link in links}
        self._paths = {
            sheet["name"]: targets[value]
            for sheet in self._elements("xl/workbook.xml", "{*}sheets/{*}sheet")
            for key, value in sheet.items()
            if key.endswith("}id") and value
        }
        for path in self._paths.values():
            self._check_reach(path, source)

    def _elements(self, path: str, query: str) -> list[dict[str, str]]:
        if path not in self._archive.namelist():
            return []
        return [element.attrib for element in ElementTree.fromstring(self._archive.read(path)).findall(query)]

    def _check_reach(self, path: str, source: str) -> None:
        """Refuse a sheet with a stray cell far out: calamine reads a full rectangle, which would take all memory."""
        with self._archive.open(path) as sheet:
            declared = _DIMENSION.search(sheet.read(4096))
        if declared and _column_number(declared[1]) * int(declared[2]) <= MAX_CELLS:
            return
        rows = columns = 0
        for cell in _FILLED_CELL.finditer(self._archive.read(path)):
            rows, columns = max(rows, int(cell[2])), max(columns, _column_number(cell[1]))
        check_cells(rows, columns, source)

    def formatted(self, sheet: str) -> Iterator[FormattedCell]:
        own = self._elements("xl/styles.xml", "{*}numFmts/{*}numFmt")
        codes = _BUILT_IN | {each["numFmtId"]: each["formatCode"] for each in own}
        formats = {
            str(at).encode(): found
            for at, style in enumerate(self._elements("xl/styles.xml", "{*}cellXfs/{*}xf"))
            if (found := number_format(codes.get(style.get("numFmtId", ""), "")))
        }
        for cell in _FILLED_CELL.finditer(self._archive.read(self._paths[sheet])) if formats else ():
            if cell[3] in formats:
                yield int(cell[2]) - 1, _column_number(cell[1]) - 1, formats[cell[3]]


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def formatted_in_xls(data: bytes, sheet_name: str) -> Iterator[FormattedCell]:
    """Yield the formatted cells of a sheet in the older .xls format. Raise ValueError if the file is damaged."""
    import xlrd
    from xlrd.compdoc import CompDocError

    try:
        book = xlrd.open_workbook(
            file_contents=data,
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,  # many exporters write a container that only Excel forgives
            logfile=io.StringIO(),
        )
        formats = [number_format(book.format_map[style.format_key].format_str or "") for style in book.xf_list]
        if not any(formats):
            return
        sheet = book.sheet_by_name(sheet_name)
        for row in range(sheet.nrows):
            for column in range(sheet.row_len(row)):
                if found := formats[sheet.cell_xf_index(row, column)]:
                    yield row, column, found
    except (xlrd.XLRDError, CompDocError, struct.error, AssertionError, LookupError) as error:
        raise ValueError(error) from None
