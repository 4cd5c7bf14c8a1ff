"""Shops' exports, each small and with one kind of quirk."""

import csv
import gzip
import io
import json
from datetime import UTC, datetime

import pandas as pd
import pytest

import pickwise
from pickwise.catalog.sources import read_table
from pickwise.catalog.table import ReadOptions
from pickwise.errors import CatalogError
from support.results import matching

OLDER = (
    "Handle,Title,Vendor,Tags,Published,Status,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant SKU,"
    "Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Price,Cost per item,Image Src,"
    "Variant Image\n"
)
CURRENT = (
    "URL handle,Title,Vendor,Tags,Published on online store,Status,Option1 name,Option1 value,Option2 name,"
    "Option2 value,SKU,Inventory tracker,Inventory quantity,Continue selling when out of stock,Price,Cost per item,"
    "Product image URL,Variant image URL\n"
)
SHIRTS = """\
tee,Tee,Acme,"soft, new",TRUE,active,Size,S,Color,Red,T,shopify,771,deny,20.00,3.21,tee.jpg,
tee,,,,,,,M,,Blue,T,shopify,0,deny,18.00,3.21,back.jpg,
tee,,,,,,,L,,Blue,,shopify,-2,CONTINUE,22.00,3.21,,blue.jpg
tee,,,,,,,,,,,,,,,,side.jpg,
cap,Cap,Bolt,new,true,Active,Color,Blue,,,,,0,deny,9.50,3.21,,
mug,Mug,Bolt,,false,active,Title,Default Title,,,,,,deny,5.00,3.21,,
pin,Pin,Bolt,,true,draft,Title,Default Title,,,,,,deny,2.00,3.21,,
"""
WOO = "ID,Type,SKU,Name,Published,Visibility in catalog,In stock?,Stock,Backorders allowed?,Regular price,Parent\n"
FEED = "id,title,link,image_link,availability,price,sale_price,sale_price_effective_date\n"
RSS = '<rss xmlns:g="http://base.google.com/ns/1.0"><channel><title>Shop</title>{}</channel></rss>'
ITEM = """<item><g:id>007</g:id><title>{}</title><link>https://shop.example/a</link>
<g:shipping><g:country>US</g:country><g:price>4.99 USD</g:price></g:shipping><g:price>75.00 USD</g:price>
<g:availability>in stock</g:availability><g:product_detail><g:attribute_value>16:9</g:attribute_value>
<g:attribute_name>Ratio</g:attribute_name></g:product_detail></item>"""
BUDGET = "questions:\n  budget: {attribute: price, match: at_most}\n"
PLAIN = "catalog: {source: products.csv}\n" + BUDGET


@pytest.fixture
def read(tmp_path):
    def read(content, name="export.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(tmp_path / name, ReadOptions())

    return read


def cells(table, column):
    return [text.replace("\x1f", "|") for text in table.column(column).texts()]


def on_offer(table):
    pairs = zip(cells(table, table.shop.id), cells(table, table.shop.available), strict=True)
    return [each for each, available in pairs if available == "yes"]


@pytest.mark.parametrize("header", [OLDER, CURRENT], ids=["older", "current"])
def test_shopify_has_a_row_for_each_variant(read, header):
    table = read(header + SHIRTS)
    assert cells(table, table.shop.id) == ["tee/S/Red", "tee/M/Blue", "tee/L/Blue", "cap/Blue", "mug", "pin"]
    assert table.row_numbers.tolist() == [2, 3, 4, 6, 7, 8]
    assert cells(table, "Vendor") == ["Acme"] * 3 + ["Bolt"] * 3
    assert cells(table, "Color") == ["Red", "Blue", "Blue", "Blue", "", ""]
    assert cells(table, table.shop.image)[:4] == ["tee.jpg", "tee.jpg", "blue.jpg", ""]
    assert table.shop.facets == ("Vendor", "Color", "Size", "Tags")
    assert on_offer(table) == ["tee/S/Red", "tee/L/Blue", "cap/Blue"]


def test_sorting_the_rows_changes_no_variant(read):
    tables = read(OLDER + SHIRTS), read(OLDER + "".join(reversed(SHIRTS.splitlines(keepends=True))))
    for column in ("Variant id", "Title", "Size", "Image", "Available"):
        assert cells(tables[0], column) == cells(tables[1], column)[::-1]


def test_a_row_that_names_no_product_is_left_out_and_reported(read):
    table = read("Handle,Title,Variant Price\na,A,5\n,,7\nb,B,6\nc,C,6\n")
    assert (on_offer(table), [note.rows for note in table.notes]) == (["a", "b", "c"], [[3]])


def test_an_option_never_takes_a_columns_name(read):
    table = read("Handle,Title,Type,Option1 Name,Option1 Value,Variant Price\na,A,Tire,Type,Slick,5\na,,,,Slick,6\n")
    assert (cells(table, "Type"), cells(table, "Type option")) == (["Tire"] * 2, ["Slick"] * 2)
    assert cells(table, table.shop.id) == ["a/Slick", "a/Slick #2"]


def test_a_variants_option_goes_before_the_metafield(read):
    header = "URL handle,Title,Option1 name,Option1 value,Price,Color (product.metafields.shopify.color-pattern)\n"
    table = read(header + "a,A,Color,red,5,red; green\na,,,green,5,\nb,B,Size,S,5,red; blue\n")
    assert cells(table, "Color") == ["red|", "green|", "red|blue|"]


def test_an_export_is_recognised_however_it_is_saved(read):
    text = OLDER + SHIRTS
    frame = pd.read_csv(io.StringIO(text))
    parquet = io.BytesIO()
    frame.to_parquet(parquet)
    for table in (
        read_table(frame, ReadOptions()),
        read(parquet.getvalue(), "export.parquet"),
        read(json.dumps(list(csv.DictReader(io.StringIO(text)))), "export.json"),
        read(gzip.compress(text.encode("utf-16"))),
    ):
        assert on_offer(table) == ["tee/S/Red", "tee/L/Blue", "cap/Blue"]


def test_a_table_with_everyday_column_names_is_no_export(read):
    assert read("id,title,link,price,availability\n1,A,a.html,5,2 weeks\n").shop is None
    assert read("Handle,Title,Price\nwood,Knife,5\n").shop is None


def test_woocommerce_variations_inherit_from_their_parent(read):
    table = read(
        "ID,Type,SKU,Name,Published,Sale price,Regular price,Categories,Images,Parent,Attribute 1 name,"
        "Attribute 1 value(s),Attribute 2 name,Attribute 2 value(s)\n"
        '2,"variation, virtual",,Tee - Red,1,15,20,,,id:1,Size,,Color,Red\n'
        '1,variable,tee,Tee,1,,,"Wear > Tees, Sale","a.jpg, b.jpg",,Color,"Red, Blue",Size,"S, 1\\,5"\n'
        "3,variation,,Tee - Blue,1,,20,,c.jpg,tee,Color,Blue,Size,S\n"
    )
    columns = (table.shop.id, table.shop.group, table.shop.name, "Price", "Image", "Color", "Size", "Category")
    assert list(zip(*(cells(table, column) for column in columns), strict=True)) == [
        ("2", "1", "Tee", "15", "a.jpg", "Red", "S|1,5|", "Wear|Tees|Sale|"),
        ("3", "1", "Tee", "20", "c.jpg", "Blue", "S|", "Wear|Tees|Sale|"),
    ]


def test_a_link_leads_to_the_variant(read):
    woocommerce = read(
        "ID,Type,SKU,Name,Published,Regular price,Parent,Attribute 1 name,Attribute 1 value(s),Attribute 1 global,"
        "Attribute 2 name,Attribute 2 value(s),Attribute 2 global\n"
        '1,variable,tee,Tee,1,,,Main color,"Crème brûlée, Red",1,Logo,"Yes & more, No",0\n'
        "2,variation,,Tee,1,20,tee,Main color,Crème brûlée,1,Logo,Yes & more,0\n"
        "3,variation,,Tee,1,25,tee,Main color,Red,1,Logo,,0\n"
    )
    assert cells(woocommerce, "Link") == [
        "/?p=1&attribute_pa_main-color=creme-brulee&attribute_logo=Yes+%26+more",
        "/?p=1&attribute_pa_main-color=red",
    ]
    shopify = read("Handle,Title,Option1 Value,Variant ID,Variant Price\ntee,Tee,S,71,5\ntee,,M,72,6\ncap,Cap,,73,4\n")
    assert cells(shopify, "Link") == ["/products/tee?variant=71", "/products/tee?variant=72", "/products/cap"]


@pytest.mark.parametrize(
    ("rows", "offered"),
    [
        ("1,simple,,A,1,search,1,,0,5,", ["1"]),
        ("1,simple,,A,'-1,visible,1,,0,5,\n2,simple,,B,0,visible,1,,0,5,\n3,simple,,C,1,hidden,1,,0,5,", []),
        ("1,simple,,A,1,visible,backorder,-3,notify,5,\n2,simple,,B,1,visible,0,,0,5,", ["1"]),
        ("1,simple,,A,1,visible,1,,0,,\n2,external,,B,1,visible,1,,0,,\n3,variable,,C,1,visible,1,,0,,", ["2"]),
        ("1,variable,a,A,1,hidden,1,,0,,\n2,variation,,A,1,visible,1,,0,5,a", []),
        ("1,variable,a,A,1,visible,1,0,0,,\n2,variation,,A,1,,1,parent,0,5,a\n3,variation,,A,1,,1,4,0,5,a", ["3"]),
        ("1.0,simple,,A,1.0,,1.0,3.0,0.0,5,\n2.0,simple,,B,-1.0,,1.0,,0.0,5,\n3,simple,,C,1,,1,(2),0,5,", ["1"]),
    ],
    ids=["untracked", "unlisted", "backorder", "no price", "hidden parent", "parent's stock", "saved again"],
)
def test_woocommerce_availability(read, rows, offered):
    table = read(WOO + rows)
    assert (on_offer(table), table.notes) == (offered, [])


def test_variations_without_their_parent_stay_together_and_are_reported(read):
    table = read(WOO + "1,variation,,A,1,,1,,0,5,gone\n2,variation,,A,1,,1,,0,5,gone\n")
    assert cells(table, table.shop.group) == ["gone", "gone"]
    assert [note.rows for note in table.notes] == [[2, 3]]


@pytest.mark.parametrize(
    ("sale", "paid"),
    [
        ("8 USD,", "8 USD"),
        ("8 USD,2001-01-01T13:00-0800/2999-01-01T13:00Z", "8 USD"),
        ("8 USD,2001-01-01 0:00:00/2002-01-01 23:59:59", "10 USD"),
        ("8 USD,2998-01-01/2999-01-01", "10 USD"),
        ("8 USD,spring", "10 USD"),
        ("12 USD,", "10 USD"),
        ("0.00 USD,", "10 USD"),
    ],
)
def test_a_sale_price_holds_while_it_runs_and_is_lower(read, sale, paid):
    table = read(f"{FEED}a,A,a.html,a.jpg,in_stock,10 USD,{sale}\n")
    assert (cells(table, table.shop.price), cells(table, "price")) == ([paid], ["10 USD"])
    assert bool(table.notes) == ("spring" in sale)


def test_a_feeds_repeats_and_unknown_words_are_reported(read):
    words = zip("abcdea", ["In Stock", "preorder", "backorder", "out_of_stock", "ask us", "in_stock"], strict=True)
    table = read(FEED.replace("image_link", "g:image link") + "".join(f"{a},A,l,i,{b},5,,\n" for a, b in words))
    assert on_offer(table) == ["a", "b", "c"]
    assert [note.rows for note in table.notes] == [[7], [6]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gbk"])
def test_rss_gives_the_products_price_and_not_the_shippings(read, encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + RSS.format(ITEM.format("<![CDATA[帽子 & 衫]]>"))
    table = read(text.encode(encoding), "feed.xml")
    found = [cells(table, column)[0] for column in ("id", "title", table.shop.price, "shipping", "Ratio")]
    assert found == ["007", "帽子 & 衫", "75.00 USD", "US:4.99 USD", "16:9"]


def test_atom(read):
    table = read(
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:p="http://base.google.com/ns/1.0"><entry><id>urn:1</id>'
        '<p:id>a</p:id><title>A</title><link rel="self" href="x"/><link href="a.html"/><summary>Warm</summary>'
        "<p:price>5 EUR</p:price><p:availability>in_stock</p:availability></entry></feed>"
    )
    assert [cells(table, name)[0] for name in (table.shop.id, table.shop.url, "description")] == ["a", "a.html", "Warm"]


def test_entities_are_refused_and_no_other_file_is_read(read, tmp_path):
    other = tmp_path / "other.dtd"
    other.write_text('<!ENTITY e "from the other file">')
    body = RSS.format(ITEM.format("&e;"))
    for entities in ('<!ENTITY a "ha"><!ENTITY e "&a;&a;&a;">', f'<!ENTITY e SYSTEM "{other.as_uri()}">'):
        with pytest.raises(CatalogError, match="defines XML entities"):
            read(f"<!DOCTYPE rss [{entities}]>{body}")
    assert cells(read(f'<!DOCTYPE rss SYSTEM "{other.as_uri()}">{body}'), "title") == ["&e;"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("\n" + RSS.format(ITEM.format("A & B")), "line 2: the XML is broken"), (RSS.format(""), "without <item>")],
)
def test_a_broken_feed_says_what_is_wrong(read, text, message):
    with pytest.raises(CatalogError, match=message):
        read(text)


@pytest.mark.parametrize("attributes", ["{}", "{price: {}, size: {}, color: {}}", "{price: {}, cost_per_item: {}}"])
def test_the_shops_own_settings_apply_and_its_secrets_stay(load, attributes):
    result = load(f"catalog: {{source: products.csv, attributes: {attributes}}}\n{BUDGET}", OLDER + SHIRTS).recommend(
        {}
    )
    tee = result.products[0]
    assert (result.count, tee.id, tee.name, tee.url, tee.image) == (2, "tee/S/Red", "Tee", "/products/tee", "tee.jpg")
    assert "3.21" not in result.model_dump_json() and "771" not in str(tee.attributes)


def test_the_author_has_the_last_word_but_cannot_offer_what_the_shop_does_not(load):
    catalog = """
catalog:
  source: products.csv
  name: "{product.vendor} {product.size}"
  url: https://shop.example/products/{product.handle}
  available: product.price > 15 and product.size != "S"
  attributes: {price: {}, vendor: {}, size: {}, handle: {}, left: {column: Variant Inventory Qty, private: false}}
"""
    (product,) = load(catalog + BUDGET, OLDER + SHIRTS).recommend({}).products
    assert (product.name, product.url, product.attributes["left"]) == (
        "Acme L",
        "https://shop.example/products/tee",
        -2,
    )


def test_price_is_what_the_shopper_pays_unless_a_column_is_named(write):
    feed = pd.read_csv(io.StringIO(FEED + "a,A,a.html,a.jpg,in_stock,10 USD,8 USD,\n"))
    declared = "catalog: {attributes: {price: {}, before: {column: price}}}\n" + BUDGET
    assert pickwise.load(write(PLAIN), catalog=feed).recommend({"budget": 9}).status == "matched"
    found = pickwise.load(write(declared), catalog=feed).recommend({}).products[0].attributes
    assert (found["price"], found["before"]) == (8, 10)


def feed(header, *rows):
    lines = (f"{at}\tA\ta.html\ta.jpg\t5 USD\t{row}\n" for at, row in enumerate(rows, 1))
    return f"id\ttitle\tlink\timage_link\tprice\t{header}\n" + "".join(lines)


def asking(attribute):
    return f"catalog: {{source: products.csv}}\nquestions: {{q: {{attribute: {attribute}}}}}"


def test_woocommerce_in_british_english(read):
    table = read(WOO.replace("catalog", "catalogue") + "1,simple,,A,1,visible,1,,0,5,\n2,simple,,B,1,hidden,1,,0,5,")
    assert on_offer(table) == ["1"]


def test_woocommerces_escapes_are_undone(read):
    header = "Type,Name,Published,Regular price,Attribute 1 name,Attribute 1 value(s)\n"
    table = read(header + "simple,'+Salt &amp; Pepper,1,5,Limit,'-5\nsimple,'Tis,1,5,Limit,0\n")
    assert (cells(table, table.shop.name), cells(table, "Limit")) == (["+Salt & Pepper", "'Tis"], ["-5", "0"])


def test_a_brand_finds_its_sub_brands_and_shared_products(load):
    brands = ["Acme > Junior", "Acme", '"Bolt, Acme"', "Bolt"]
    table = "ID,Type,Name,Published,Regular price,Brands\n"
    table += "".join(f"{at},simple,A,1,5,{brand}\n" for at, brand in enumerate(brands, 1))
    assert matching(load(asking("brands"), table), q=["Acme"]) == "123"


def test_a_value_that_one_product_hides_is_not_shown_with_the_others(load):
    table = "Type,Name,Published,Regular price,Attribute 1 name,Attribute 1 value(s),Attribute 1 visible\n"
    result = load(asking("maker"), table + "simple,A,1,5,Maker,Acme,1\nsimple,B,1,5,Maker,Secret,0\n").recommend({})
    assert [product.attributes["Maker"] for product in result.products] == ["Acme", None]
    assert "Secret" not in result.model_dump_json()


def test_shopifys_codes_lose_their_apostrophe_and_stay_text(load):
    kb = "catalog: {source: products.csv, id: Variant SKU, attributes: {price: {}, variant_barcode: {}}}\n" + BUDGET
    table = "Handle,Title,Variant SKU,Variant Barcode,Variant Price\na,A,'10001,'4006381333931,5\n"
    [product] = load(kb, table).recommend({}).products
    assert (product.id, product.attributes["variant_barcode"]) == ("10001", "4006381333931")


def test_tracked_variants_without_quantities_are_reported(read):
    table = read("Handle,Title,Variant Inventory Tracker,Variant Price\na,A,shopify,5\nb,B,,5\n")
    assert (on_offer(table), [note.rows for note in table.notes]) == (["a", "b"], [[2]])


@pytest.mark.parametrize("name", ["color", "material"])
def test_a_slash_separates_colours_and_materials(load, name):
    advisor = load(asking(f"{name}, match: equals"), feed(name, "Red", "Black / Red", "N/A", "Black/White"))
    assert [product.attributes[name] for product in advisor.recommend({"q": "Red"}).products[:2]] == [
        ["Red"],
        ["Black", "Red"],
    ]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("product_detail", 'Display:Size:13 in,Memory:Size:8 GB,General:Ports:"USB, HDMI"'),
        ("product_detail", "Display:Size:13 in, Memory:Size:8 GB, :Ports:USB, HDMI"),
        ("product_detail\tproduct_detail", 'Display:Size:13 in,Memory:Size:8 GB\tGeneral:Ports:"USB, HDMI"'),
        (
            "product_detail(attribute_name:attribute_value:section_name)",
            'Size:13 in:Display,Size:8 GB:Memory,Ports:"USB, HDMI":General',
        ),
    ],
    ids=["quoted", "unquoted", "repeated", "named parts"],
)
def test_each_section_and_name_of_a_detail_is_a_column(read, header, row):
    table = read(feed(header, row))
    assert {name: cells(table, name) for name in table.shop.facets} == {
        "Display Size": ["13 in"],
        "Memory Size": ["8 GB"],
        "Ports": ["USB, HDMI"],
    }
    assert cells(table, "Size") == ["13 in"]


def test_a_structured_title_stands_in_for_the_title(read):
    text = feed("availability", "in_stock", "out_of_stock").replace("title", "structured_title")
    table = read(text.replace("\tA\t", '\ttrained_algorithmic_media:"12"" pan: steel"\t'))
    assert (cells(table, table.shop.name)[0], on_offer(table)) == ('12" pan: steel', ["1"])
    parts = "<g:content>Pan</g:content><g:digital_source_type>default</g:digital_source_type>"
    item = ITEM.replace("<title>{}</title>", f"<g:structured_title>{parts}</g:structured_title>")
    assert cells(read(RSS.format(item)), "title") == ["Pan"]


def test_expired_paused_and_undisclosed_items_are_not_offered(read):
    rows = ["2001-01-01T00:00Z\t\t", "\tall\t", "\t\t2998-01-01", "soon\t\t", "9999-12-31\t\t2001-01-01", "\tads\t"]
    table = read(feed("expiration_date\tpause\tdisclosure_date", *rows))
    assert (on_offer(table), [note.rows for note in table.notes]) == (["5", "6"], [[5]])


@pytest.mark.parametrize(
    ("row", "year"),
    [
        ("4 USD\t2997-01-01T00:00Z/2999-01-01T00:00Z\t2998-01-01T00:00Z", 2997),
        ("4 USD\t2001-01-01T00:00Z/2999-01-01T00:00Z\t", 2999),
        ("\t2997-01-01T00:00Z/2999-01-01T00:00Z\t2998-01-01T00:00Z", 2998),
        ("4 USD\t2001-01-01/2002-01-01\t", None),
    ],
)
def test_an_export_says_when_it_next_changes(read, row, year):
    table = read(feed("sale_price\tsale_price_effective_date\texpiration_date", row))
    assert table.shop.changes_at == (year and datetime(year, 1, 1, tzinfo=UTC).timestamp())
