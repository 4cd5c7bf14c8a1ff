"""The roles that `init` gives to columns, judged by the draft that a shopper then meets."""

import csv
import random

import pytest

import pickwise
from pickwise.authoring.checking import check
from pickwise.authoring.drafting.plan import plan_for
from pickwise.authoring.drafting.reading import read_features
from pickwise.authoring.drafting.writing import write_text
from pickwise.catalog.sources import read_table
from pickwise.catalog.table import ReadOptions
from pickwise.errors import CatalogError, InputError
from pickwise.progress import silently


class Draft:
    def __init__(self, folder, header, rows, settled):
        with (folder / "p.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        self.table = read_table(folder / "p.csv", ReadOptions())
        plan = plan_for(self.table, None, settled, silently, lambda roles: None)
        self.path = folder / "kb.yaml"
        self.path.write_text(write_text(plan, "Shop", "p.csv", {}), "utf-8")
        self.advisor = pickwise.load(self.path)
        self.columns, self.notes = plan.roles.columns, " ".join(plan.notes)
        self.doubts = {each.role: each.candidates for each in plan.roles.doubts}
        self.asked = {each.feature.header for each in plan.questions}
        self.price = plan.roles.price

    def products(self, **answers):
        return {each.name: each for each in self.advisor.recommend(answers, top=50).products}

    def prices(self):
        return {name: each.attributes[self.price.name] for name, each in self.products().items()}

    def features(self):
        return {each.name: each for each in read_features(self.table, [])}


@pytest.fixture
def draft(tmp_path):
    return lambda header, rows, **settled: Draft(tmp_path, header, rows, settled)


def kettles():
    """Rows of an id, a brand, a model, a year, a price, a power, a colour, a page and a picture."""
    pick = random.Random(2)
    return [
        [
            *(f"K-{1000 + at}", ["Acme", "Bolt", "Core"][at % 3], f"Steam {at} Plus", pick.randint(2015, 2024)),
            *(pick.randint(15, 140) + 0.99, pick.choice([1200, 1800, 2400]), pick.choice(["red", "white"])),
            *(f"https://shop.example/steam-{at}-plus", f"https://shop.example/{at}.jpg"),
        ]
        for at in range(40)
    ]


KETTLES = ["sku", "brand", "model", "year", "price", "power", "colour", "link", "photo"]


@pytest.mark.parametrize(
    ("header", "doubted"),
    [
        (KETTLES, set()),
        (list("abcdefghi"), {"price", "private"}),
        (["kód", "márka", "név", "év", "ár", "erő", "szín", "oldal", "kép"], {"price", "private"}),
    ],
)
def test_roles_are_found_under_any_header_and_a_bare_guess_is_said(draft, header, doubted):
    made = draft(header, kettles())
    places = {"id": [0], "name": [1, 2], "price": [4], "link": [7], "image": [8]}
    assert made.columns == {role: tuple(header[at] for at in found) for role, found in places.items()}
    assert made.doubts.keys() == doubted
    assert not doubted or next(iter(made.doubts["price"].items())) == (header[4], made.price.samples())
    assert made.asked.isdisjoint(header[at] for at in (0, 2, 7, 8))


@pytest.mark.parametrize("header", [["price", "special_price"], ["Regular price", "Sale price"], ["原价", "促销价"]])
def test_the_sale_price_counts_where_there_is_one(draft, header):
    rows = [["Oak", 35, 28], ["Elm", 40, ""], ["Fir", 25, 0], ["Ash", 60, 45], ["Yew", 31, "-"]]
    assert draft(["name", *header], rows).prices() == {"Oak": 28, "Elm": 40, "Fir": 25, "Ash": 45, "Yew": 31}


def test_a_former_price_is_not_what_is_paid(draft):
    made = draft(["name", "price", "compare at price"], [["Oak", 28, 35], ["Elm", 40, ""], ["Fir", 25, ""]])
    assert made.prices() == {"Oak": 28, "Elm": 40, "Fir": 25}


def test_the_rent_is_the_price_and_storeys_are_no_year(draft):
    rows = [[f"Flat {at}", 2 + at % 5, f"${500 + 35 * at}", f"${300 + at * 170 % 900}"] for at in range(14)]
    made = draft(["name", "built_floors", "rent_fee", "key money"], rows)
    assert made.columns["price"] == ("rent_fee",)
    assert made.features()["built_floors"].concept.key != "year"


@pytest.mark.parametrize(
    ("cell", "unit"), [("€{}\n  today", "EUR"), ("from {} EUR incl. tax", "EUR"), ("{}元起", "CNY")]
)
def test_a_price_is_read_among_words(draft, cell, unit):
    made = draft(["name", "price"], [[f"TV {at}", cell.format(100 * at + 99)] for at in range(1, 9)])
    assert (made.prices()["TV 2"], made.price.spec.unit) == (299, unit)


def test_a_unit_price_is_known_by_its_arithmetic(draft):
    pick = random.Random(3)
    bottles = [(pick.choice([0.33, 0.5, 0.75, 1.5]), pick.randint(5, 60) + 0.99) for _ in range(40)]
    rows = [[f"Red {at}", f"{size} l", f"€{price / size:.2f}", f"€{price}"] for at, (size, price) in enumerate(bottles)]
    made = draft(list("abcd"), rows)
    assert made.columns["price"] == ("d",) and "c" not in made.asked


def test_a_lower_price_under_an_unknown_header_is_hidden_and_asked_about(draft):
    made = draft(list("abc"), [[row[2], f"€{row[4] * 0.6:.2f}", f"€{row[4]}"] for row in kettles()])
    assert list(made.doubts["price"]) == ["c", "b"]
    assert "b" not in made.products()["Steam 0 Plus"].attributes


def test_cost_supplier_and_stock_are_private(draft):
    rows = [[f"Pan {at}", 20 + 3 * at, 9 + at, "AB"[at % 2] + " Ltd", at % 4] for at in range(12)]
    made = draft(["name", "price", "cost", "supplier", "stock"], rows)
    assert made.asked == {"price"} and len(made.products()) == 9
    assert set(made.products()["Pan 1"].attributes) == {"name", "price"}


def test_a_table_may_have_no_price(draft):
    rows = [[f"Game {at}", 2000 + at, 15 * (1 + at % 6), 5 + at % 4] for at in range(20)]
    made = draft(["name", "year", "duration", "rating"], rows)
    assert made.price is None and not made.doubts


def test_the_currency_comes_from_a_column_or_the_author_or_is_left_out(draft):
    rows = [[f"Pan {at}", 20 + 3 * at, "CHF"] for at in range(6)]
    assert draft(["name", "price", "x"], rows).price.spec.unit == "CHF"
    bare = [row[:2] for row in rows]
    assert draft(["name", "price"], bare, currency=("eur",)).price.spec.unit == "EUR"
    made = draft(["name", "price"], bare)
    assert made.price.spec.unit is None and "Nothing shows the currency" in made.notes


@pytest.mark.parametrize(
    ("header", "gone", "there"),
    [("discontinued", "true", "false"), ("in stock", 0, 1), ("x", "Sold out", "In stock"), ("状态", "已下架", "在售")],
)
def test_what_is_withdrawn_is_neither_offered_nor_asked_about(draft, header, gone, there):
    rows = [["Gone", 10, gone], ["Blank", 11, ""], *([f"Pan {at}", 20 + 3 * at, there] for at in range(6))]
    made = draft(["name", "price", header], rows)
    assert made.products().keys() == {row[0] for row in rows[1:]} and header not in made.asked
    assert [each.message for each in check(made.path) if each.severity != "info"] == []


def test_the_link_is_the_products_own_page(draft):
    site = "https://shop.example"
    rows = [[f"Pan {at}", 20 + 3 * at, f"{site}/pans", f"{site}/{at}.pdf", f"{site}/p/{at}"] for at in range(8)]
    assert draft(["name", "price", "url", "file url", "x"], rows).products()["Pan 1"].url == f"{site}/p/1"
    assert "link" not in draft(["name", "price", "url", "file url"], [row[:4] for row in rows]).columns


def test_kinds_of_product_are_a_category_and_a_trait_is_not(draft):
    bikes = [[f"Bike {at}", "bike", 400 + 90 * at, "SML"[at % 3], ["road", "city"][at % 2]] for at in range(10)]
    locks = [[f"Lock {at}", "lock", 15 + 4 * at, "", ""] for at in range(10)]
    made = draft(["name", "type", "price", "frame", "use"], bikes + locks)
    assert made.columns["category"] == ("type",) and "category: type" in made.path.read_text()
    assert "category" not in draft(["name", "x", "price", "frame", "type"], bikes).columns


def test_the_brand_is_the_products_and_not_a_parts(draft):
    rows = [[["Zen", "Ion"][at // 6], row[1], f"{row[1]} {row[2]}", row[4]] for at, row in enumerate(kettles()[:12])]
    made = draft(["processor_brand", "brand_name", "model", "price"], rows)
    questions = made.advisor.knowledge_base.questions
    assert [name for name, each in questions.items() if each.ask == "Any brands you prefer?"] == ["brand_name"]


def test_a_header_that_is_no_known_noun_stands_before_its_question(draft):
    rows = [[row[2], row[4], row[6], ["yes", "no"][at % 2], row[5]] for at, row in enumerate(kettles())]
    made = draft(["model", "selling price", "kleur", "foldable", "power"], rows)
    asked = {each.ask for each in made.advisor.knowledge_base.questions.values()}
    assert {"Kleur: which would you like?", "Foldable: is that a must?", "What is the minimum power you need?"} <= asked
    assert made.price.label == "price"


@pytest.mark.parametrize(("written", "code"), [("Rp {}", "IDR"), ("{} TL", "TRY"), ("PKR {}", "PKR"), ("₱{}", "PHP")])
def test_currencies_are_known_by_their_code_or_local_sign(draft, written, code):
    made = draft(["model", "price"], [[f"Steam {at}", written.format(500 + 70 * at)] for at in range(8)])
    assert made.price.spec.unit == code and made.prices()["Steam 1"] == 570


def test_a_figure_in_a_name_keeps_the_unit_that_its_trade_uses(draft):
    made = draft(["name", "price"], [[f"Rider {125 * (1 + at % 4)}cc Mk{at}", 900 + 70 * at] for at in range(12)])
    assert made.features()["engine_size"].spec.unit == "cc"


def stocked_kettles():
    return [[row[2], row[4], row[6], f"Works {at % 4}", at % 9] for at, row in enumerate(kettles())]


@pytest.mark.parametrize(
    "header",
    ["Naam,Prijs,Kleur,Leverancier,Voorraad", "Название,Цена,Цвет,Поставщик,Остаток", "商品名,価格,色,仕入先,在庫"],
)
def test_supplier_and_stock_are_private_in_languages_without_a_folder(draft, header):
    made = draft(header.split(","), stocked_kettles())
    assert made.asked == set(header.split(",")[1:3]) and len(made.products()) == 35 and not made.doubts
    assert "language: en" in made.path.read_text("utf-8")


def test_under_unknown_headers_the_author_is_asked_for_the_stock_and_for_secrets(draft):
    made = draft(["név", "ár", "szín", "szállító", "készlet"], stocked_kettles())
    assert list(made.doubts["available"]) == ["készlet"] and {"szállító", "készlet"} <= made.doubts["private"].keys()


def test_a_second_price_is_a_doubt_even_if_it_goes_with_the_first(draft):
    rows = [[row[2], row[4], row[4] * 1.1, row[4] * 1.3, row[6]] for row in kettles()]
    made = draft(["model", "price 2019", "adjusted", "price 2024", "colour"], rows)
    assert {"price 2019", "price 2024"} <= made.doubts["price"].keys()


def test_repeated_rows_are_told_and_do_not_turn_a_code_into_a_question(draft):
    rows = [[row[2], 40_000_000 + at * 7919 % 5000, row[4], row[6]] for at, row in enumerate(kettles())]
    made = draft(["model", "x", "price", "colour"], rows + rows[:25])
    assert "in every cell: 25, from row 42 on" in made.notes and "x" not in made.asked
    assert "in every cell" not in draft(["model", "x", "price", "colour"], rows).notes


def test_names_that_stand_only_in_a_products_first_row_are_a_doubt(draft):
    rows = [[row[2] if at % 2 == 0 else "", row[0], row[4]] for at, row in enumerate(kettles())]
    assert "name" in draft(["name", "sku", "price"], rows).doubts["name"]


def test_prices_that_all_have_three_digits_after_a_point_are_not_guessed_at(draft):
    with pytest.raises(CatalogError, match=r'"\$ 30.990" in column "precio" is ambiguous.*read.decimal'):
        draft(["moto", "precio"], [[f"Rider Mk{at}", f"$ {30 + at}.990"] for at in range(12)])


def test_figures_are_pulled_out_of_text(draft):
    rows = [
        [
            *(f"Slate {at}", 300 + 50 * at, f"{4000 + 500 * (at % 3)} mAh battery with {33 * (1 + at % 2)}W charging"),
            ["256GB SSD + 1TB HDD", "512GB SSD", "2TB HDD"][at % 3],
            f"Intel Core i{3 + at % 2 * 2} 2.{at % 4}GHz",
        ]
        for at in range(12)
    ]
    features = draft(["name", "price", "battery", "disks", "cpu"], rows).features().values()
    assert {each.label: (each.spec.unit, each.cells[:3]) for each in features if each.sources} == {
        "battery": ("mAh", [4000, 4500, 5000]),
        "charging power": ("W", [33, 66, 33]),
        "SSD": ("GB", [256, 512, 0]),
        "HDD": ("GB", [1024, 0, 2048]),
        "CPU speed": ("GHz", [2, 2.1, 2.2]),
    }


def test_shifted_rows_spoil_no_column(draft):
    rows = [
        [f"Car {at}", 9000 * at + 5, ["manual", "automatic"][at % 2], 2000 + at % 20, 5000 + 70 * at]
        for at in range(40)
    ]
    rows += [[f"Odd {at}", "manual", 2010 + at, "diesel", 7000 + at] for at in range(7)]
    features = draft(["name", "x", "gears", "y", "price"], rows).features()
    assert (features["x"].kind, features["y"].concept.key) == ("number", "year")
    assert features["gears"].counts.keys() == {"manual", "automatic"}


def test_only_a_zero_far_from_the_other_values_is_not_known(draft):
    rows = [[f"Cam {at}", 100 + 9 * at, 180 + 7 * at if at % 10 else 0, at % 5] for at in range(30)]
    features = draft(["name", "price", "x", "y"], rows).features()
    assert (features["x"].cells[0], features["y"].cells[0]) == (None, 0)


def test_what_the_author_settles_holds_and_is_not_doubted(draft):
    made = draft(list("abcdefghi"), kettles(), price=("F",), name=("c", "g"), id=(), link=(), category=("b",))
    assert made.columns == {"name": ("c", "g"), "price": ("f",), "image": ("i",), "category": ("b",)}
    assert made.doubts.keys() == {"private"}
    assert draft(KETTLES, kettles(), price=()).price is None


@pytest.mark.parametrize(
    ("settled", "mend"),
    [
        ({"price": ("prise",)}, 'Did you mean "price"'),
        ({"price": ("colour",)}, "Name a column of amounts of money"),
        ({"id": ("brand",)}, "a value of its own in each row"),
        ({"link": ("model",)}, "Name a column of web addresses"),
        ({"available": ("colour",)}, "Name a column of yes and no"),
        ({"category": ("link",)}, "names each product's kind"),
        ({"currency": ("doubloons",)}, "such as EUR"),
        ({"image": ("photo", "link")}, "Name at most 1"),
    ],
)
def test_an_unknown_or_unsuitable_column_is_refused_with_the_mend(draft, settled, mend):
    with pytest.raises(InputError, match=mend):
        draft(KETTLES, kettles(), **settled)


def test_a_column_that_could_be_money_is_offered_when_no_price_is_taken(draft):
    rows = [[f"Game {at}", 1 + at % 7, 1 + at % 5, round(30 + at * 0.37, 2)] for at in range(30)]
    made = draft(["title", "duration", "rating", "tot"], rows)
    assert made.price is None and list(made.doubts["price"]) == ["tot"]
    assert draft(["title", "duration", "rating", "tot"], rows, price=("tot",)).price.label == "price"


def test_an_unknown_word_after_a_price_is_its_currency(draft):
    rows = [[f"Phone {at}", f"{10 + at} 490 тенге"] for at in range(12)]
    made = draft(["name", "price"], rows)
    assert made.prices()["Phone 1"] == 11490 and not made.doubts and "Nothing shows" not in made.notes
    assert draft(["name", "price"], rows, currency=("EUR",)).prices()["Phone 1"] == 11490


def test_the_prices_of_two_shops_are_not_merged(draft):
    rows = [[f"Tea {at}", 2.95 + at if at else "", 2.95 + at + at % 3 * 0.02 if at != 5 else ""] for at in range(12)]
    made = draft(["name", "north price", "south price"], rows)
    assert len(made.columns["price"]) == 1 and made.doubts["price"].keys() == {"north price", "south price"}


def test_a_name_is_made_of_specifications_and_not_of_the_row_number(draft):
    rows = [[at + 1, 90_000 + 7000 * at, 2 + at % 4, 1000 + at * 370 % 900, ["oil", "gas"][at % 2]] for at in range(18)]
    made = draft(["rownames", "price", "bedrooms", "living area (sq ft)", "heating"], rows)
    assert "3-bedroom, 1,370 sq ft living area" in made.products() and made.doubts == {"name": {}}


@pytest.mark.parametrize(
    ("header", "cells", "concept"),
    [
        ("rooms", [2, 3, 5], "count"),
        ("leg room", [41.5, 40, 43.5], ""),
        ("bed length", ["190 cm", "200 cm", "210 cm"], "extent"),
        ("mileage(kmpl)", [35, 42, 60], "economy"),
        ("luggage room", [11, 14, 15], ""),
        ("stock photo", ["yes", "no", "yes"], ""),
        ("low stock", ["yes", "no", "yes"], "stock"),
        ("stock", ["2.5 kg", "0.5 kg", "7 kg"], "stock"),
        ("quantity", ["250 g", "500 g", "750 g"], ""),
    ],
)
def test_a_header_counts_only_where_the_values_agree(draft, header, cells, concept):
    made = draft(["name", "price", header], [[f"Item {at}", 20 + 3 * at, cells[at % 3]] for at in range(9)])
    assert next(each for each in made.features().values() if each.header == header).concept.key == concept


def test_no_data_is_no_value(draft):
    rows = [[f"Flat {at}", 20 + 3 * at, ["gas", "oil", "No Data"][at % 3]] for at in range(9)]
    assert draft(["name", "price", "heating"], rows).products()["Flat 2"].attributes["heating"] is None


def test_the_name_that_tells_versions_of_a_model_apart_is_taken(draft):
    versions = [(model, size) for model in ("Nova", "Orbit", "Pulse") for size in ("Mini", "Plus", "Max", "Ultra")]
    rows = [[f"Acme {model} {size}", "Acme", model, 99 + 30 * at] for at, (model, size) in enumerate(versions)]
    assert draft(["telefon", "brand", "model", "price"], rows).prices()["Acme Orbit Max"] == 279


@pytest.mark.parametrize("saving", [lambda was, now: was - now, lambda was, now: round(100 - 100 * now / was)])
def test_a_saving_is_no_specification(draft, saving):
    prices = [(200 + 40 * at, 200 + 40 * at - 10 - at * 37 % 90) for at in range(15)]
    rows = [[f"Chair {at}", was, now, saving(was, now), 30 + at * 7 % 11] for at, (was, now) in enumerate(prices)]
    made = draft(["name", "list price", "price", "ersparnis", "tiefe"], rows)
    assert made.asked == {"price", "tiefe"} and '"ersparnis" goes with the price' in made.notes


def test_stars_are_known_by_their_values(draft):
    stars = [4.4, 3.9, 4.1, 4.8, 2.5, 4.2, 4.6, 3.7, 4.0, 4.3, 4.5, 3.2]
    made = draft(["name", "puan"], [[f"Hotel {at}", each] for at, each in enumerate(stars)])
    assert list(made.products())[:2] == ["Hotel 3", "Hotel 6"]


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["USB - HDMI", "HDMI", "USB - Bluetooth - HDMI", "Bluetooth - USB"], ["USB", "HDMI"]),
        (["Home - Garden", "Home - Kitchen", "Sport - Running", "Sport - Tennis"], "Home - Garden"),
    ],
)
def test_dashes_separate_items_but_not_the_steps_of_a_path(draft, cells, first):
    made = draft(["name", "price", "extra"], [[f"Item {at}", 20 + 3 * at, cells[at % 4]] for at in range(12)])
    assert made.products()["Item 0"].attributes["extra"] == first


def test_the_headings_of_a_price_list_are_no_products(draft):
    rows = [
        ["red" if at < 6 else "white", f"Old Vine {at}", 9 + 2 * at, "no" if at == 2 else "yes"] for at in range(12)
    ]
    rows = [["REDS", "", "", ""], *rows[:6], ["WHITES", "", "", ""], *rows[6:], ["white", "Rare Vine", "", ""]]
    made = draft(["colour", "name", "price", "in stock"], rows)
    assert set(made.products()) == {"Rare Vine", *(f"Old Vine {at}" for at in range(12) if at != 2)}


@pytest.mark.parametrize(("ending", "taken"), [(99, "web price"), (37, "label price")])
def test_a_lower_price_is_paid_if_it_ends_as_prices_do(draft, ending, taken):
    rows = [[f"Headset {at}", 1000 + 300 * at, 100 * (5 + 2 * at - at % 3) + ending] for at in range(12)]
    made = draft(["name", "label price", "web price"], rows)
    assert made.columns["price"] == (taken,) and set(made.doubts["price"]) == {"label price", "web price"}


def test_prices_that_may_be_in_thousands_are_said(draft):
    made = draft(["name", "price"], [[f"Estate {at}", round(12.9 + 1.7 * at, 1)] for at in range(12)])
    assert "runs from 12.9 to 31.6. If those are thousands" in made.notes


def test_a_product_without_a_name_is_no_heading(draft):
    rows = [[f"Quest {at}" if at else "", 1990 + at, 2 + at % 4, ["cards", "dice"][at % 2]] for at in range(12)]
    assert len(draft(["name", "year", "players", "kind"], rows).products()) == 12
