"""The number formats of an .xls file, which calamine does not report."""

import io
import struct
from collections.abc import Iterator

from pickwise.catalog.number_formats import Formatted, number_format


def formatted_in_xls(data: bytes, sheet_name: str) -> Iterator[Formatted]:
    """Raise ValueError if the file is damaged."""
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
                    yield Formatted(row, column, found)
    except (xlrd.XLRDError, CompDocError, struct.error, AssertionError, LookupError) as error:
        raise ValueError(error) from None
