"""Magento's and PrestaShop's files, and Shopify's products.json."""

import json

import pytest

from support.exports import MAGENTO, PRESTASHOP, STOREFRONT

PRODUCTS_JSON = json.dumps({"products": [STOREFRONT]})


def cells(table, column):
    return [text.replace("\x1f", "|") for text in table.column(column).texts()]


def noted(table, words):
    return [row for note in table.notes if words in note.message for row in note.rows]


def test_magento_children_take_their_parents_fields(read_text):
    table = read_text(MAGENTO)
    assert cells(table, "sku") == ["T-S", "T-M", "T-L", "MUG", "OFF", "PART"]
    assert cells(table, table.shop.group)[:4] == ["T", "T", "T", "MUG"]
    assert cells(table, table.shop.name)[:4] == ["Tee", "Tee", "Tee", "Big Mug"]
    assert cells(table, "size")[:3] == ["S", "M", "L"]
    assert cells(table, "fit")[:2] == ["Slim", "Loose, long"]
    assert cells(table, "climate")[0] == "Cool|Warm|"
    assert cells(table, "Category")[0] == "Men|Tops, Tees|In/Out|"
    assert cells(table, "Link")[2:4] == ["/tee.html", "/big-mug.html"]
    assert cells(table, "Image")[:2] == ["/media/catalog/product/t/t.jpg", "/media/catalog/product/t/m.jpg"]
    assert cells(table, table.shop.price)[:2] == ["15", "22.0000"]
    assert cells(table, "Available") == ["yes", "yes", "no", "yes", "no", "no"]
    assert noted(table, "store view") == [6]
    assert "has_options" not in table.shop.facets


def test_a_disabled_magento_parent_takes_its_children_off_sale(read_text):
    assert cells(read_text(MAGENTO.replace(",Tee,1,", ",Tee,2,")), "Available")[:3] == ["no"] * 3


def test_magento_children_are_found_by_sku_where_nothing_lists_them(read_text):
    hidden = "Not Visible Individually"
    table = read_text(
        f"sku,product_type,name,visibility,price\nA-1-S,simple,x,{hidden},1\nA-S,simple,y,{hidden},1\n"
        "A,configurable,A,Catalog,1\nA-1,configurable,B,Catalog,1\n"
    )
    assert cells(table, table.shop.name) == ["B", "A"]
    assert noted(table, "start of the SKU") == [2, 3]


def test_magento_values_may_be_enclosed(read_text):
    table = read_text(
        "sku,product_type,name,price,special_price,additional_attributes\n"
        'A,bundle,A,200,75,"note=""a,b=c"",use=""Gym""|""Yoga"",screen=15"",maker=A&amp;B,x=1"\n'
    )
    assert [cells(table, name)[0] for name in ("note", "use", "screen", "maker")] == [
        "a,b=c",
        "Gym|Yoga|",
        '15"',
        "A&B",
    ]
    assert cells(table, table.shop.price) == ["150"]


@pytest.mark.parametrize(("end", "doubted"), [("31/12/2099", []), ("1.2.99", []), ("1/2/99, 12:00 AM", [2])])
def test_magento_dates_follow_a_locale(read_text, end, doubted):
    table = read_text(
        f'sku,product_type,name,url_key,price,special_price,special_price_to_date\nA,simple,A,a,9,5,"{end}"\n'
    )
    assert cells(table, table.shop.price) == ["5"]
    assert noted(table, "month first") == doubted


def test_prestashop_prices_features_and_availability(read_text):
    table = read_text(PRESTASHOP)
    assert cells(table, table.shop.price)[:3] == ["90", "60", "500"]
    assert cells(table, "Available") == ["yes"] * 3 + ["no"] * 3
    assert cells(table, "Finish")[:3] == ["Matt|", "Gloss|Matt|", "Gloss|"]
    assert cells(table, "Depth of bowl")[0] == "12,5 cm"
    assert cells(table, "Category")[:2] == ["Basins", "Taps"]
    assert cells(table, table.shop.image)[0] == "a.jpg"


def test_prestashop_says_what_it_guesses(read_text):
    table = read_text(
        "Name *;Price tax excluded;Discount amount;Discount percent;Quantity\nA;100;12.1;10;0\nB;50;;;0\n"
    )
    assert cells(table, "Price") == ["90", "50"]
    assert noted(table, "without tax") == noted(table, "taken as in stock") == [2, 3]


def test_prestashops_product_list(read_text):
    table = read_text(
        "Product ID;Image;Name;Reference;Category;Price (tax excl.);Price (tax incl.);Quantity;Status\n"
        "7;a.jpg;Mug;m;Cups;10.000000;12.1;4;1\n8;;Pot;p;Cups;20.000000;24.2;4;0\n"
    )
    assert (cells(table, "Price"), cells(table, "Available")) == (["12.1", "24.2"], ["yes", "no"])


@pytest.mark.parametrize(
    "text",
    [
        "sku,product_type,name,price,visibility\nA,Chair,A,1,high\n",
        "ID,Name,Price tax included\n1,A,5\n",
        '[{"title": "A", "variants": [{"price": 1}]}]',
    ],
)
def test_a_table_that_only_shares_some_names_is_no_export(read_text, text):
    assert read_text(text).shop is None


@pytest.mark.parametrize("document", [{"products": [STOREFRONT]}, [STOREFRONT], {"product": STOREFRONT}])
def test_a_storefronts_products(read_text, document):
    table = read_text(json.dumps(document))
    assert cells(table, table.shop.id) == ["11", "12", "13"]
    assert cells(table, "Size") == ["S", "M", "L"]
    assert cells(table, "Available") == ["yes", "yes", "no"]
    assert cells(table, "Image")[:2] == ["https://cdn.example/tee.jpg", "m.jpg"]
    assert cells(table, "tags")[0] == "soft|new|"


def test_the_admin_api_gives_status_and_stock(read_text):
    stock = [("shopify", 0, "deny"), ("shopify", 0, "continue"), (None, 0, "deny"), ("shopify", 2, "deny")]
    keys = ("inventory_management", "inventory_quantity", "inventory_policy")
    variants = [{"price": "1.00", "title": "Default Title", **dict(zip(keys, each, strict=True))} for each in stock]
    product = {"title": "A", "handle": "a", "status": "active", "tags": "x, y", "variants": variants}
    table = read_text(json.dumps([product, product | {"status": "draft"}, product | {"published_at": None}]))
    assert cells(table, "Available") == ["no", "yes", "yes", "yes"] + ["no"] * 8
    assert table.shop.facets == ("tags",)


def test_overlapping_pages_and_the_shops_address(read_text):
    table = read_text(PRODUCTS_JSON * 2, address="https://me:secret@shop.example/products.json?page=2")
    assert cells(table, "Link") == [f"https://shop.example/products/tee?variant={each}" for each in (11, 12, 13)]


@pytest.mark.parametrize(
    ("text", "budget", "names"),
    [(MAGENTO, 16, {"Tee", "Big Mug"}), (PRESTASHOP, 95, {"Basin", "Tap"}), (PRODUCTS_JSON, 13, {"Tee"})],
    ids=["magento", "prestashop", "shopify"],
)
def test_exports_need_no_configuration_and_keep_their_secrets(load_text, text, budget, names):
    result = load_text(text).recommend({"budget": budget})
    assert sorted(product.name for product in result.products) == sorted(names)
    assert "3.21" not in result.model_dump_json()
    assert "771" not in json.dumps([product.attributes for product in result.products])


def test_packed_costs_are_private_even_when_declared(load_text):
    advisor = load_text(MAGENTO, "attributes: {price: {}, cost: {}, qty: {}, additional_attributes: {}}")
    assert "3.21" not in advisor.recommend({}).model_dump_json()


@pytest.mark.parametrize(
    ("text", "keys", "rows"),
    [
        (PRODUCTS_JSON, "id: id, attributes: {vendor: {}, prices: {column: variants.price}}", 1),
        (MAGENTO, "show: [qty]", 8),
    ],
    ids=["shopify", "magento"],
)
def test_a_knowledge_base_for_the_plain_table_still_opens(load_text, caplog, text, keys, rows):
    questions = "questions: {q: {type: boolean}}"
    assert len(load_text(text, keys, questions).knowledge_base.products.catalog) == rows
    assert "read as a plain table" in caplog.text
    caplog.clear()
    assert len(load_text(text, keys + ", read: {shop: false}", questions).knowledge_base.products.catalog) == rows
    assert not caplog.text


@pytest.mark.parametrize("end", ["2099/01/01", "2099/1/1 0:00", "2099.1.1", "1-Jan-99", "1 January 2099 0:00"])
def test_a_sale_date_may_be_as_spreadsheets_write_it(read_text, end):
    table = read_text(PRESTASHOP.replace("2099-01-01", end))
    assert cells(table, table.shop.price)[1] == "60"


@pytest.mark.parametrize(
    ("end", "paid"), [("12/31/2099 23:59", "8"), ("Dec 31, 2099", "8"), ("31-Dec-01", "10"), ("Dec 31 10:00", "10")]
)
def test_so_may_woocommerces(read_text, end, paid):
    header = "ID,Type,Name,In stock?,Regular price,Sale price,Date sale price ends"
    table = read_text(f'{header}\n1,simple,Mug,1,10,8,"{end}"\n')
    assert cells(table, table.shop.price) == [paid]
    assert bool(noted(table, "sale price not used")) == (end == "Dec 31 10:00")


def test_an_export_without_names_keeps_the_shops_rules(read_text):
    table = read_text(MAGENTO.replace(",name,", ",remark,"))
    assert cells(table, table.shop.name)[:4] == ["T", "T", "T", "MUG"]
    assert cells(table, "Available") == cells(read_text(MAGENTO), "Available")
    table = read_text(json.dumps({"products": [{key: each for key, each in STOREFRONT.items() if key != "title"}]}))
    assert set(cells(table, table.shop.name)) == {"tee"}
    assert cells(table, "Available") == cells(read_text(PRODUCTS_JSON), "Available")
