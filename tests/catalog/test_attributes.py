"""From cells to typed values."""

import csv
import io

import pandas as pd
import pytest

import pickwise
from support.results import matching, ranked

QUESTIONS = "questions: {q: {type: boolean}}\n"


def catalog(keys):
    return f"catalog: {{source: products.csv, {keys}}}\n{QUESTIONS}"


def column(cells):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([("n", "x"), *enumerate(cells)])
    return text.getvalue()


def values(advisor, name="x"):
    return [product.attributes[name] for product in advisor.recommend({}).products]


@pytest.mark.parametrize(
    ("keys", "cells", "expected"),
    [
        ("unit: GB", ["8GB", "8 GB", "8192 MB", "1TB", "16"], [8, 8, 8, 1024, 16]),
        ("unit: kg", ["1.37kg", "1370 g", "2斤"], [1.37, 1.37, 1]),
        ("unit: inch", ["15.6英寸", '13.3"', "14 inches", "１７．３英寸"], [15.6, 13.3, 14, 17.3]),
        ("unit: USD", ["$1,299.50", "$1.5k", "900 USD", "€900"], [1299.5, 1500, 900, None]),
        ("type: number", ["1.299,50", "12,5", "-3"], [1299.5, 12.5, -3]),
        ("type: number", ["5", "on request", "3-4", "N/A", ""], [5, None, None, None, None]),
        ("unit: kg, missing: [0]", ["0", "0.0 kg", "2"], [None, None, 2]),
        ("type: number, blank: 0", ["", "2", "n/a"], [0, 2, None]),
        ("missing: [ask us]", ["Ask Us", "red"], [None, "red"]),
        ("extract: 'i[357]', blank: other", ["Core i5 7200U", "Ryzen", ""], ["i5", "other", "other"]),
        (r"extract: '(\d+)GB SSD', type: number", ["1TB HDD + 256GB SSD", "1TB HDD"], [256, None]),
        ("values: {macOS: [Mac OS X]}", ["mac os x", "MACOS", "Linux"], ["macOS", "macOS", "Linux"]),
        ("type: boolean", ["Yes", "no", "1", "否", "maybe"], [True, False, True, False, None]),
        ("type: list", ["a, b", "a,A", ""], [["a", "b"], ["a"], None]),
        ("separator: '|', blank: []", ["a, b|c", ""], [["a, b", "c"], []]),
        ("type: list, values: {wifi: [WLAN]}", ["wlan, usb"], [["wifi", "usb"]]),
        ("type: text", ["1.10", "2"], ["1.10", "2"]),
        ("", ["1", "2.5", ""], [1, 2.5, None]),
        ("", ["007", "012"], ["007", "012"]),
        ("", ["yes", "no"], [True, False]),
        ("", ["0", "1"], [0, 1]),
        ("", ["a, b", "b, c", "c, a"], [["a", "b"], ["b", "c"], ["c", "a"]]),
        ("", ["Austin, TX", "Reno, NV"], ["Austin, TX", "Reno, NV"]),
    ],
)
def test_cells_are_read_as_their_attribute_says(load, keys, cells, expected):
    products = load(catalog(f"attributes: {{x: {{{keys}}}}}"), column(cells)).recommend({}).model_dump(mode="json")
    assert [product["attributes"]["x"] for product in products["products"]] == expected


def test_an_unreadable_cell_is_reported_with_its_row(load):
    advisor = load(catalog("attributes: {x: {type: number}}"), column(["5", "on request", "", "n/a"]))
    report = advisor.knowledge_base.products.catalog.unreadable["x"]
    assert (report.rows, report.texts) == ([3], ["on request"])


def test_an_ambiguous_decimal_mark_is_asked_about_and_not_guessed(load, problems):
    table = column(["1,299", "2,499"])
    [problem] = problems(catalog("attributes: {x: {type: number}}"), table)
    assert "row 2" in problem.message
    assert "read.decimal" in problem.message
    assert values(load(catalog("read: {decimal: ','}, attributes: {x: {}}"), table)) == [1.299, 2.499]


def test_a_column_is_found_in_any_letter_case_or_by_its_given_name(load):
    advisor = load(catalog("attributes: {ram: {}, x: {column: Price (EUR)}}"), "RAM,Price (EUR)\n8,500")
    assert advisor.recommend({}).products[0].attributes == {"ram": 8, "x": 500}


def test_formulas_may_build_on_each_other(load):
    keys = "attributes: {y: {formula: product.z + 1}, z: {formula: 10 / product.x}, x: {}}"
    assert values(load(catalog(keys), column(["5", "0", ""])), "y") == [3, None, None]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("attributes: {x: {column: xx}}", 'no column "xx"'),
        ("attributes: {x: {extract: '('}}", "pattern"),
        ("attributes: {x: {type: number, order: [a]}}", "Only text"),
        ("attributes: {y: {formula: product.z}, z: {formula: product.y}}", "circle"),
        ("attributes: {x: {private: true}}, name: '{product.x}'", "private"),
        ("attributes: {x: {}}, available: q", "Only attributes"),
        ("id: x", "rows 2 and 4"),
    ],
)
def test_a_faulty_catalog_is_refused(problems, keys, words):
    [problem] = problems(catalog(keys), column(["7", "8", "7 "]))
    assert words in problem.message


def test_ids_are_text_and_a_row_without_one_is_left_out_and_reported(load):
    advisor = load(catalog("id: x"), column(["007", "", "7", "1.0"]))
    assert [product.id for product in advisor.recommend({}).products] == ["007", "7", "1.0"]
    assert [note.rows for note in advisor.knowledge_base.products.catalog.notes] == [[3]]


def test_without_an_id_column_products_are_numbered_from_one(load):
    result = load(catalog("attributes: {x: {}}"), column(["p", "q"])).recommend({})
    assert [(product.id, product.name) for product in result.products] == [("1", "1"), ("2", "2")]


def test_name_and_links_are_templates(load):
    keys = "name: 'The {product.x}', url: 'https://example.com/{product.id}', image: '{product.n}.png'"
    [product] = load(catalog(keys), column(["Lamp"])).recommend({}).products
    assert (product.name, product.url, product.image) == ("The Lamp", "https://example.com/1", "0.png")


def test_private_attributes_are_never_shown(load):
    assert "margin" not in load(QUESTIONS).recommend({}).model_dump_json()


def test_only_available_products_are_on_offer(load):
    assert ranked(load(catalog("available: product.x > 0"), column(["3", "0", "", "1"])).recommend({})) == "14"


def test_a_dataframe_stands_in_for_the_source(write):
    path = write("""
        catalog: {source: absent.csv, id: sku}
        questions: {price: {attribute: price}, tags: {attribute: tags}, new: {attribute: new}, kind: {attribute: kind}}
    """)
    columns = {
        "sku": [7, 8, 9],
        "price": [1.299, None, 2.499],
        "tags": [["a, b"], [], ["c"]],
        "new": pd.array([True, None, False]),
        "kind": pd.Categorical(["x", "y", None]),
    }
    advisor = pickwise.load(path, catalog=pd.DataFrame(columns).set_index("sku"))
    assert values(advisor, "price") == [1.299, None, 2.499]
    assert matching(advisor, tags=["a, b"]) == matching(advisor, new=True) == "7"
    assert matching(advisor, kind="y") == "8"


@pytest.mark.parametrize("unit", ["K", ""])
def test_a_shopper_who_types_3000k_means_kelvins(load, unit):
    kb = "catalog: {source: products.csv}\nquestions: {light: {attribute: x, match: at_most}}"
    advisor = load(kb, column([f"{kelvins}{unit}" for kelvins in (2700, 3000, 4000, 6500)]))
    assert advisor.reply(advisor.start().state, "3000K").answers == {"light": 3000}
