"""One table in many files, and what each kind of file leaves open."""

import gzip
import io
import json

import pyarrow as pa
import pytest
from click.testing import CliRunner
from pyarrow import parquet
from workbooks import Shown, ods, xlsx

import pickwise
from pickwise.catalog import limits
from pickwise.errors import KnowledgeBaseError
from pickwise.interfaces.cli import main

ROWS = [["sku", "name", "price"], ["007", "Café", 1299.5], ["008", "Plain", 899]]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
CSV = "sku,name,price\n007,Café,1299.5\n008,Plain,899\n"


def as_parquet(records):
    buffer = io.BytesIO()
    parquet.write_table(pa.Table.from_pylist(records), buffer)
    return buffer.getvalue()


@pytest.fixture
def save(tmp_path):
    def save(content, attributes="sku: {}, name: {}, price: {}", file="t.csv", read=""):
        (tmp_path / file).write_bytes(content.encode() if isinstance(content, str) else content)
        catalog = f"catalog: {{source: {file}, read: {{{read}}}, attributes: {{{attributes}}}}}"
        (tmp_path / "kb.yaml").write_text(f"{catalog}\nquestions: {{q: {{type: boolean}}}}", encoding="utf-8")
        return tmp_path / "kb.yaml"

    return save


@pytest.fixture
def rows(save):
    def rows(*given, **keys):
        catalog = pickwise.load(save(*given, **keys)).knowledge_base.products.catalog
        return [[column.cell(row) for column in catalog.columns.values()] for row in range(len(catalog))]

    return rows


@pytest.fixture
def refusal(rows):
    def refusal(*given, **keys):
        with pytest.raises(KnowledgeBaseError) as refused:
            rows(*given, **keys)
        return str(refused.value)

    return refusal


SAME = {
    **{f"{name}.csv": CSV.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "crlf.csv": CSV.replace("\n", "\r\n"),
    "german.csv": "sep=;\n" + CSV.replace(",", ";").replace("1299.5", "1.299,5"),
    "pipes.txt": CSV.replace(",", "|"),
    "tabs.xls": CSV.replace(",", "\t"),
    "fenced.csv": f"```csv\n{CSV}```\n",
    "titled.csv": "Price list\n\n SKU , Name ,Price\n007,Café,1299.5\n,,\n008,Plain,899\nTotal,,2198.5\n",
    "t.csv.gz": gzip.compress(CSV.encode()),
    "t.json": json.dumps(RECORDS),
    "wrapped.json": json.dumps({"brands": [{"name": "A"}], "data": {"items": RECORDS}}),
    "arrays.json": json.dumps(ROWS),
    "t.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
    "t.parquet": as_parquet(RECORDS),
    "t.ods": ods(ROWS),
    "t.xlsx": xlsx(Notes=[["Read me"]], Stock=[["Price list"], [], *ROWS]),
    "as_text.xlsx": xlsx(A=[ROWS[0], [Shown(7, "000"), "Café", "1.299,50"], ["008", "Plain", 899]]),
}


@pytest.mark.parametrize("file", SAME)
def test_the_same_table_reads_alike_however_it_is_saved(rows, file):
    assert rows(SAME[file], file=file) == ROWS[1:]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("£ off", "cp1252"),
        ("Größe", "cp1252"),
        ("联想", "gbk"),
        ("ノートパソコン", "cp932"),
        ("Чайник белый", "cp1251"),
    ],
)
def test_a_small_file_in_an_old_encoding(rows, text, encoding):
    assert rows(f"name,price\n{text},5\n".encode(encoding), "name: {}") == [[text]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_knowledge_base_saved_on_windows(save, encoding):
    path = save(CSV)
    path.write_text("title: Café\n" + path.read_text(), encoding=encoding, newline="\r\n")
    assert pickwise.load(path).knowledge_base.title == "Café"


@pytest.mark.parametrize(
    ("keys", "cells", "expected"),
    [
        ("", ["₹1,23,456", "Rs. 12,34,567", "999 INR"], [123456, 1234567, 999]),
        ("", ["1 299,50 €", "EUR 5", "1.000,00 €"], [1299.5, 5, 1000]),
        ("", ["CHF 1'299.50", "CHF 20.-"], [1299.5, 20]),
        ("unit: kg", ["900 g", "1.5kg", "N/A"], [0.9, 1.5, None]),
        ("unit: GB", ["1TB", "512 GB"], [1024, 512]),
        ("unit: cm", ["10 inch", "3 cm"], [25.4, 3]),
        ("", ["335万", "1.2亿", "暂无"], [3350000, 120000000, None]),
        ("unit: USD", ["$5", "5 €"], [5, None]),
        ("", ["Yes", "nein", "是", "not specified"], [True, False, True, None]),
        ("", ["a|b", "b|c", "a|c"], [("a", "b"), ("b", "c"), ("a", "c")]),
        ("", ["10", "10", "7", "10 S", "10 S"], ["10", "10", "7", "10 S", "10 S"]),
    ],
)
def test_cells_as_people_write_them(rows, keys, cells, expected):
    table = "n\tx\n" + "".join(f"{at}\t{cell}\n" for at, cell in enumerate(cells))
    assert rows(table, f"x: {{{keys}}}") == [[each] for each in expected]


def test_a_sheet_is_read_as_it_shows(rows):
    sheet = [
        ["brand", "day", "share", "size"],
        ["Acme", Shown(45306, "date"), Shown(0.155, "0%"), 0.1 + 0.2],
        [None, Shown(45307, "date"), "20%", "#DIV/0!"],
    ]
    content = xlsx(A=sheet, after='<mergeCells><mergeCell ref="A2:A3"/></mergeCells>')
    attributes = "brand: {}, day: {}, share: {}, size: {type: number, blank: 0}"
    assert rows(content, attributes) == [["Acme", "2024-01-15", 15.5, 0.3], ["Acme", "2024-01-16", 20, None]]


def test_a_true_number_keeps_its_point_beside_text_with_decimal_commas(rows):
    assert rows(xlsx(A=[["x"], [1.234], ["2,5"], [None], ["1.000,5"]]), "x: {}") == [[1.234], [2.5], [1000.5]]


def test_nested_fields_have_dotted_names_and_lists_stay_lists(rows):
    cars = [
        {"id": 1, "dc": {"kw": 1.125, "ports": ["a, b", "c"]}, "trims": [{"name": "S"}, {"name": "L"}]},
        {"dc": None, "id": 2},
    ]
    attributes = "dc_kw: {}, ports: {column: dc.ports}, trims: {column: trims.name}"
    assert rows(json.dumps(cars), attributes) == [[1.125, ("a, b", "c"), ("S", "L")], [None, None, None]]
    assert rows(as_parquet(cars), "dc_kw: {}, dc_ports: {}") == [[1.125, ("a, b", "c")], [None, None]]


def test_products_filed_under_their_ids(rows):
    assert rows('{"007": {"price": 1}, "008": {"price": 2}}', "key: {}, price: {}") == [["007", 1], ["008", 2]]


def test_a_barcode_held_as_a_float_keeps_its_digits(rows):
    assert rows(as_parquet([{"ean": 4006381333931.0}]), "ean: {type: text}") == [["4006381333931"]]


@pytest.mark.parametrize(
    ("content", "key", "value"),
    [
        (xlsx(Old=[ROWS[0], ["001", "x", 1]], New=ROWS), "sheet", "new"),
        (json.dumps({"old": RECORDS[:1], "new": RECORDS}), "records", "new"),
        (CSV.partition("\n")[2], "columns", "[sku, name, price]"),
    ],
    ids=["sheet", "records", "columns"],
)
def test_an_ambiguous_file_names_the_key_that_settles_it(rows, refusal, content, key, value):
    assert f"read.{key}" in refusal(content)
    assert rows(content, read=f"{key}: {value}") == ROWS[1:]


BROKEN = {
    "line 2, column 7": ("t.jsonl", '{"a": 1}\n{"a": }'),
    "stands twice": ("t.json", '[{"a": 1, "a": 2}]'),
    "nested too deeply": ("t.json", "[" * 100_000),
    'row 1: "1" is no product': ("t.json", "[1, 2]"),
    "as a workbook": ("t.xlsx", xlsx(A=ROWS)[:200]),
    "as Parquet": ("t.parquet", as_parquet(RECORDS)[:100]),
    "cannot be read": ("t.csv.gz", SAME["t.csv.gz"][:20]),
    "past the limit": ("t.xlsx", xlsx(A=ROWS, more_rows='<row r="900000"><c r="ZZ900000"><v>1</v></c></row>')),
}


@pytest.mark.parametrize("words", BROKEN)
def test_a_broken_file_is_refused_with_the_cause(refusal, words):
    file, content = BROKEN[words]
    assert words in refusal(content, file=file)


@pytest.mark.parametrize("pack", [str.encode, lambda text: gzip.compress(text.encode()), lambda text: xlsx(A=[[text]])])
def test_the_size_limit_counts_unpacked_bytes(refusal, monkeypatch, pack):
    monkeypatch.setattr(limits, "MAX_BYTES", 10**6)
    assert "past the limit of 1 MB" in refusal(pack("a" * (10**6 + 1)))


@pytest.mark.parametrize("last", ["11999", "5"])
def test_a_repeat_is_found_among_many_ascending_ids(problems, last):
    table = "id,x\n" + "".join(f"{number},a\n" for number in [*range(12_000), last])
    [problem] = problems("catalog: {source: products.csv, id: id}\nquestions: {q: {type: boolean}}", table)
    assert f'the id "{last}"' in problem.message


def test_the_catalog_command_shows_ranges_gaps_and_rows(save):
    table = "weight,size\n900 g,S\n2 kg,L\nheavy,Géant\n".encode("cp1252")
    output = CliRunner().invoke(main, ["catalog", str(save(table, "weight: {unit: kg}, size: {order: [S, L]}"))]).output
    words = " ".join(output.split())
    assert "weight number kg 1 0.9 to 2" in words and "read as Windows-1252" in words
    assert 'Row 4: weight cannot be read, and counts as missing: "heavy"' in words
    assert 'Row 4: size is outside its order, and compares as missing: "Géant"' in words
