"""One table in many files, and what each kind of file leaves open."""

import gzip
import io
import json

import pandas as pd
import pyarrow as pa
import pytest
from click.testing import CliRunner
from pyarrow import parquet

import pickwise
from pickwise.catalog import limits
from pickwise.errors import KnowledgeBaseError
from pickwise.interfaces.cli import main
from support.workbooks import Shown, ods, xls, xlsx, zipped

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
    "t.xls": xls(ROWS),
    "t.zip": zipped({"export/t.csv": CSV, "__MACOSX/._t.csv": "x", "README.txt": "Read me"}),
    "parts.zip": zipped({"1.csv": CSV.partition("008")[0], "2.csv": "sku,name,price\r\n008,Plain,899"}),
    "workbook.zip": zipped({"t.xlsx": xlsx(A=ROWS)}),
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
        ("", ["2700K", "3000 K", "4000k", "6500"], [2700, 3000, 4000, 6500]),
        ("unit: kelvin", ["2700K", "3000K"], [2700, 3000]),
        ("", ["9K", "14K", "18K", "22K"], [9, 14, 18, 22]),
        ("type: number", ["4K", "8K"], [4, 8]),
        ("", ["14K gold", "18K gold"], ["14K gold", "18K gold"]),
        ("", ["720", "1080", "4K", "8K"], ["720", "1080", "4K", "8K"]),
        ("", ["720p", "1080p", "1440p", "2160p", "4K", "8K"], ["720p", "1080p", "1440p", "2160p", "4K", "8K"]),
        ("type: number", ["5 W RMS", "60 W RMS"], [5, 60]),
        ("", ["950", "1.2k", "4k"], [950, 1200, 4000]),
        ("", ["500K", "2M", "1.5M"], [500_000, 2_000_000, 1_500_000]),
        ("", ["$4K", "$1.5M"], [4000, 1_500_000]),
        ("unit: km", ["8k", "12k km", "900 m"], [8000, 12_000, 0.9]),
        ("", ["2 m", "50 cm", "3m"], [2, 0.5, 3]),
        ("unit: in", ["23 3/4 in", "35½ in", '1-1/8"', "3/4", "2 ft 6 in"], [23.75, 35.5, 1.125, 0.75, 30]),
        ("", ["42 1/2", "43", "43,5", "44 ¼"], [42.5, 43, 43.5, 44.25]),
        ("unit: cm", ["5'10\"", "1 m 20 cm"], [177.8, 120]),
        ("unit: min", ["1h 30m", "2 hours 5 minutes"], [90, 125]),
        ("type: number", ["3/4", "3/32 GB", "16/9", "1/2/2024"], [None] * 4),
        ("type: list", ["milk; nuts (almond, pecan)", "soy; egg"], [("milk", "nuts (almond, pecan)"), ("soy", "egg")]),
        ("blank: [x, y]", ["a|b", ""], [("a", "b"), ("x", "y")]),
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


@pytest.mark.parametrize("workbook", [lambda rows: xlsx(A=rows), xls], ids=["xlsx", "xls"])
@pytest.mark.parametrize(
    ("number", "code", "text"),
    [
        (0.052, "0.0%", "5.2%"),
        (0.052, "[Red]0.0%", "5.2%"),
        (0.052, r"0.0%_);\(0.0%\)", "5.2%"),
        (5.2, r"0.0\%", "5.2%"),
        (5.2, '0.0" %"', "5.2%"),
        (5.2, "0.0_%", "5.2"),
        (1.5, '0.00 "kg"', "1.5 kg"),
        (9.5, "#,##0.00\\ [$€-407]", "9.5 €"),
        (2_500_000, '0.0,,"M"', "2500000"),
        (7, "000;@", "007"),
        (1234, r'"A"\-00\-000', "A-01-234"),
        (7, "0.00E+00", "7"),
    ],
)
def test_a_number_format_gives_a_number_its_meaning(rows, workbook, number, code, text):
    assert rows(workbook([["n", "x"], ["a", Shown(number, code)]]), "x: {type: text}") == [[text]]


def test_opendocument_is_read_as_it_shows(rows):
    def cell(attributes, shown):
        return f"<table:table-cell {attributes}><text:p>{shown}</text:p></table:table-cell>"

    shares = cell('office:value-type="percentage" office:value="0.4" table:number-columns-repeated="2"', "40 %")
    brand = cell('office:value-type="string" table:number-rows-spanned="2"', "Acme")
    sheet = [
        ["brand", "sku", "a", "b", "size"],
        [brand, Shown(7, "007"), shares, Shown(1500, "1.500 g")],
        ["<table:covered-table-cell/>", Shown(12, "012"), Shown(5.2, "5,2%"), 3, Shown(2.04, "2,0 kg")],
    ]
    found = rows(ods(sheet), "brand: {}, sku: {}, a: {}, b: {}, size: {unit: kg}")
    assert found == [["Acme", "007", 40, 40, 1.5], ["Acme", "012", 5.2, 3, 2.04]]


def test_a_letter_after_a_price_is_a_thousand(rows):
    assert rows("name,price\na,5k\nb,8k\nc,9k\nd,12k\n", "price: {}") == [[5000], [8000], [9000], [12000]]


@pytest.mark.parametrize("units", [",$,g,dB", "Unit,(USD),[g],dB", "-,in $,g,"])
def test_a_row_of_units_gives_the_columns_their_units(save, units):
    table = f"name,price,weight,noise\n{units}\nA,10,1500,40\nB,20,2 kg,45\n"
    advisor = pickwise.load(save(table, "name: {}, price: {}, weight: {unit: kg}, noise: {}"))
    found = [list(product.attributes.values()) for product in advisor.recommend({}).products]
    assert found == [["A", 10, 1.5, 40], ["B", 20, 2, 45]]
    assert advisor.knowledge_base.products.attributes["price"].unit == "USD"


def test_a_first_product_without_numbers_is_no_row_of_units(rows):
    assert len(rows("name,price\nMug,ask\nCup,5\nPot,7\n", "name: {}")) == 3


def test_columns_without_a_header_are_kept(rows, save):
    assert rows(",size\nPug,7\nCollie,25\n", "name: {}") == [["Pug"], ["Collie"]]
    assert rows("name,,size\nPug,a,7\n", "name: {}, size: {}, unnamed_2: {}") == [["Pug", 7, "a"]]
    advisor = pickwise.load(save("", "name: {}"), catalog=pd.DataFrame({"size": [7]}, index=["Pug"]))
    assert advisor.recommend({}).products[0].attributes == {"name": "Pug"}


def test_a_guessed_encoding_is_logged_with_a_word_to_judge_it_by(rows, caplog):
    content = "name,price\nSoufflé dish,5\n".encode("cp1252")
    rows(content, "name: {}", read="encoding: cp1252")
    assert not caplog.text
    rows(content, "name: {}")
    assert '"Soufflé"' in caplog.text and "read.encoding" in caplog.text


def test_a_date_past_the_calendar_is_missing_and_reported(save):
    buffer = io.BytesIO()
    parquet.write_table(pa.table({"n": [1, 2], "until": pa.array([0, 2**30], pa.date32())}), buffer)
    catalog = pickwise.load(save(buffer.getvalue(), "until: {}")).knowledge_base.products.catalog
    assert [catalog.columns["until"].cell(row) for row in (0, 1)] == ["1970-01-01", None]
    assert [note.rows for note in catalog.notes] == [[2]]


def test_a_true_number_keeps_its_point_beside_text_with_decimal_commas(rows):
    assert rows(xlsx(A=[["x"], [1.234], ["2,5"], [None], ["1.000,5"]]), "x: {}") == [[1.234], [2.5], [1000.5]]


def test_nested_fields_have_dotted_names_and_lists_stay_lists(rows):
    cars = [
        {"id": 1, "dc": {"kw": 1.125, "ports": ["a, b", "c"]}, "trims": [{"name": "S"}, {"name": "L"}]},
        {"dc": None, "id": 2},
    ]
    attributes = "dc_kw: {}, ports: {column: dc.ports}, trims: {column: trims.name}"
    for content in (json.dumps(cars), as_parquet(cars)):
        assert rows(content, attributes) == [[1.125, ("a, b", "c"), ("S", "L")], [None, None, None]]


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
    "as a workbook (": ("t.xls", xls(ROWS)[:600]),
    "several tables: a.csv, b.csv": ("t.zip", zipped({"a.csv": CSV, "b.csv": "x,y"})),
    "holds no file": ("t.zip", zipped({})),
    "as Parquet": ("t.parquet", as_parquet(RECORDS)[:100]),
    "cannot be read": ("t.csv.gz", SAME["t.csv.gz"][:20]),
    "past the limit": ("t.xlsx", xlsx(A=ROWS, more_rows='<row r="900000"><c r="ZZ900000"><v>1</v></c></row>')),
}


@pytest.mark.parametrize("words", BROKEN)
def test_a_broken_file_is_refused_with_the_cause(refusal, words):
    file, content = BROKEN[words]
    assert words in refusal(content, file=file)


@pytest.mark.parametrize(
    "pack",
    [str.encode, lambda t: gzip.compress(t.encode()), lambda t: xlsx(A=[[t]]), lambda t: zipped({"t.csv": t})],
)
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
