"""A WooCommerce export reads alike in every language, or is refused."""

import csv
import io
import random

import pytest

from pickwise.catalog.sources import read_table
from pickwise.catalog.table import ReadOptions
from pickwise.errors import CatalogError
from support.seeds import seeds
from support.woocommerce import CHINESE, COLUMNS, ENGLISH, GERMAN, export

NEEDED = ("ID", "Type", "Name", "Published", "Regular price")
BUDGET = "catalog: {source: products.csv}\nquestions: {budget: {attribute: price, match: at_most}}"


@pytest.fixture
def sold(tmp_path):
    def sold(text):
        (tmp_path / "export.csv").write_text(text, encoding="utf-8")
        table = read_table(tmp_path / "export.csv", ReadOptions())
        return [table.column(name).texts() for name in (table.shop.name, table.shop.price, table.shop.available)]

    return sold


@pytest.mark.parametrize("language", [ENGLISH, GERMAN, CHINESE])
def test_a_full_export_reads_alike_in_every_language(load, language):
    result = load(BUDGET, export(language)).recommend({})
    assert [(each.id, each.name, each.attributes["Price"], each.url) for each in result.products] == [
        ("1", "Mug", 15, "/?p=1"),
        ("3", "Book", 12, "/?p=3"),
        ("6", "Tee", 25, "/?p=5&attribute_pa_weight=light"),
    ]
    mug, _, tee = (each.attributes for each in result.products)
    assert (mug["Category"], mug[COLUMNS[41][language]]) == (["Home", "Cups"], ["Acme", "Junior"])
    assert tee["Weight"] == "light"
    assert "SECRET" not in result.model_dump_json() and "4.17" not in result.model_dump_json()


@pytest.mark.parametrize("language", [GERMAN, CHINESE])
def test_a_partial_export_reads_as_the_english_one_or_is_refused(sold, language):
    pick, read = random.Random(language), 0
    for _ in (tries := seeds(50)):
        share = pick.random()
        names = {*NEEDED, *(column[ENGLISH] for column in COLUMNS if pick.random() < share)}
        try:
            translated = sold(export(language, names))
        except CatalogError as error:
            assert "Export all columns" in str(error)
        else:
            assert translated == sold(export(ENGLISH, names)), sorted(names)
            read += 1
    assert read > 0.3 * len(tries)


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ((*NEEDED, "Stock"), 'nothing shows whether ".*" is its column "Regular price"'),
        (("ID", "Type", "Name", "Visibility in catalog", "Regular price"), 'like its column "Published"'),
    ],
)
def test_a_refusal_names_the_column_in_doubt(sold, names, words):
    with pytest.raises(CatalogError, match=words):
        sold(export(GERMAN, names))


def test_an_export_with_its_columns_moved_is_refused(sold):
    text = io.StringIO()
    csv.writer(text).writerows(row[::-1] for row in csv.reader(io.StringIO(export(GERMAN))))
    with pytest.raises(CatalogError, match="Export all columns"):
        sold(text.getvalue())


def test_a_table_with_the_same_words_is_no_export(load):
    loans = "bank,rate,price\nNorth,variable,300\nSouth,simple,200\n"
    assert load(BUDGET, loans).recommend({}).count == 2
