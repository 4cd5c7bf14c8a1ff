"""The least that makes a workbook or a zip file."""

import io
import zipfile
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

import xlwt

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_RELATIONSHIPS = (
    '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>'
)
_BUILT_IN = {"0%": 9, "date": 14}


class Shown(NamedTuple):
    number: float
    style: str  # a number format's code; in OpenDocument, the text that the cell shows


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def _cell(place, value, styles):
    if isinstance(value, Shown):
        return f'<c r="{place}" s="{styles.index(value.style) + 1}"><v>{value.number}</v></c>'
    if value == "#DIV/0!":
        return f'<c r="{place}" t="e"><v>{value}</v></c>'
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return "" if value is None else f'<c r="{place}"><v>{value}</v></c>'


def xlsx(more_rows="", after="", **sheets):
    members, listed, links = {}, "", ""
    codes = sorted({cell.style for rows in sheets.values() for row in rows for cell in row if isinstance(cell, Shown)})
    ids = {code: _BUILT_IN.get(code, number) for number, code in enumerate(codes, 164)}
    own = "".join(f'<numFmt numFmtId="{ids[code]}" formatCode={quoteattr(code)}/>' for code in ids.keys() - _BUILT_IN)
    for at, (name, rows) in enumerate(sheets.items(), 1):
        cells = (
            "".join(_cell(f"{chr(65 + x)}{y}", v, codes) for x, v in enumerate(row)) for y, row in enumerate(rows, 1)
        )
        body = "".join(f'<row r="{y}">{row}</row>' for y, row in enumerate(cells, 1)) + more_rows
        members[f"xl/worksheets/{at}.xml"] = f"<worksheet {_MAIN}><sheetData>{body}</sheetData>{after}</worksheet>"
        listed += f'<sheet name="{name}" sheetId="{at}" r:id="r{at}"/>'
        links += f'<Relationship Id="r{at}" Type="{_LINKS}/worksheet" Target="worksheets/{at}.xml"/>'
    styles = "".join(f'<xf numFmtId="{number}"/>' for number in (0, *ids.values()))
    root = f'<Relationship Id="r" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>'
    members["_rels/.rels"] = _RELATIONSHIPS.format(root)
    members["xl/workbook.xml"] = f'<workbook {_MAIN} xmlns:r="{_LINKS}"><sheets>{listed}</sheets></workbook>'
    members["xl/_rels/workbook.xml.rels"] = _RELATIONSHIPS.format(links)
    members["xl/styles.xml"] = f"<styleSheet {_MAIN}><numFmts>{own}</numFmts><cellXfs>{styles}</cellXfs></styleSheet>"
    return zipped(members)


def xls(rows):
    book, buffer = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("A")
    for y, row in enumerate(rows):
        for x, value in enumerate(row):
            number, code = value if isinstance(value, Shown) else (value, "General")
            sheet.write(y, x, number, xlwt.easyxf(num_format_str=code))
    book.save(buffer)
    return buffer.getvalue()


def ods(rows):
    """A cell may also be given as XML."""

    def cell(value):
        if str(value).startswith("<"):
            return value
        number, shown = value if isinstance(value, Shown) else (value, value)
        kind = '"string"' if isinstance(number, str) else f'"float" office:value="{number}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{shown}</text:p></table:table-cell>"

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<office:document-content><table:table table:name="A">{body}</table:table>'
            "</office:document-content>",
        }
    )
