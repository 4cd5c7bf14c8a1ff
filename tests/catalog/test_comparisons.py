"""Sheets with a column for each product."""

import pytest
from click.testing import CliRunner

from pickwise.catalog.formats.grid import table_from_rows
from pickwise.catalog.table import ReadOptions
from pickwise.errors import KnowledgeBaseError
from pickwise.interfaces.cli.init import init
from support.exports import COMPARISON

NUMBERS = "Feature,A,B,C\nPrice,8700,9300,9900\nBeds,400,600,250\nFloors,3,4,5\n"


@pytest.fixture
def source():
    return "sheet.csv"


def test_a_clear_comparison_is_turned_and_says_so(load_text):
    advisor = load_text(COMPARISON)
    assert {product.name for product in advisor.recommend({"budget": 1000}).products} == {"Alto", "Canto"}
    [note] = advisor.knowledge_base.products.catalog.notes
    assert (note.rows, "columns B to E" in note.message) == ([2, 3, 4, 5], True)


def test_titles_sections_units_and_remarks(read_text):
    table = read_text(
        "Our range,,,,\n,,,,\nFeature,Unit,A,B,C\nDisplay,,,,\nSize,in,13,14,15\nTouch,,yes,no,no\n"
        "Battery,,,,\nSize,Wh,50,60,70\nCells,,NiMH,LiPo,LiPo\n,,Prices may change,,\n"
    )
    assert table.names == ["name", "Display Size", "Touch", "Battery Size", "Cells"]
    assert table.column("name").texts() == ["A", "B", "C"]
    assert table.column("Battery Size").unit == "Wh"


def test_a_merged_cell_counts_for_each_product():
    rows = [["", "A", "B", "C"], ["Price", 5, 6, 7], ["Wifi", "yes", "", "no"], ["Colour", "Red", "Tan", "Red"]]
    table = table_from_rows(rows, ReadOptions(), "x", typed=True, merges=[((2, 1), (2, 2))])
    assert table.column("Wifi").texts() == ["yes", "yes", "no"]


@pytest.mark.parametrize(
    "text",
    [
        "name,price,colour,wifi\nA,5,red,yes\nB,6,blue,no\nC,7,red,no\n",
        "name,S,M,L\nA,10,12,14\nB,on request,on request,on request\nC,900,950,990\nD,ask,ask,ask\n",
        "name,min,max\nMilk,1 l,2 l\nRice,1 kg,5 kg\nOil,2 l,3 l\n",
        "name,price,weight\nUnit,$,kg\nA,5,6\nB,7,8\n",
        "name,price,weight\nA,5,6\nname,price,weight\nB,7,8\n",
        "name,price,weight\nstring,float,int\nA,5,6\nB,7,8\n",
        "name,from,to,price\nShirt,S,XL,20\nShoe,38,46,60\nHat,S,L,15\nBoot,36,44,90\n",
    ],
)
def test_an_ordinary_table_is_never_turned(read_text, text):
    assert not read_text(text).turned


def test_an_unclear_sheet_names_the_cause(read_text, load_text):
    assert "read.products_in" in read_text(NUMBERS).notes[0].message
    with pytest.raises(KnowledgeBaseError, match=r"a column for each product\. Set read\.products_in"):
        load_text(NUMBERS)
    assert not read_text(NUMBERS, products_in="rows").notes


@pytest.mark.parametrize("keys", ["read: {products_in: columns}", "attributes: {price: {}, beds: {}}"])
def test_the_knowledge_base_settles_an_unclear_sheet(load_text, keys):
    assert [product.name for product in load_text(NUMBERS, keys).recommend({"budget": 9000}).products] == ["A"]


def test_init_takes_the_flag(tmp_path):
    (tmp_path / "sheet.csv").write_text(NUMBERS)
    arguments = [str(tmp_path / "sheet.csv"), "-o", str(tmp_path / "kb.yaml"), "--products-in", "columns"]
    assert CliRunner().invoke(init, arguments).exit_code == 0
    assert "products_in: columns" in (tmp_path / "kb.yaml").read_text()


@pytest.mark.parametrize("keys", ["attributes: {alto: {}, basso: {}}", "show: [Alto]", "read: {products_in: rows}"])
def test_a_knowledge_base_for_the_unturned_table_keeps_it(load_text, keys):
    advisor = load_text(COMPARISON, keys, "questions: {q: {type: boolean}}")
    assert advisor.knowledge_base.products.catalog.row_numbers.tolist() == [2, 3, 4, 5]
    assert "name" not in advisor.knowledge_base.products.attributes


def test_messages_name_the_real_cell(load_text):
    catalog = load_text(COMPARISON.replace("$700", "soon")).knowledge_base.products.catalog
    assert catalog.unreadable["Price"].cells == ["cell D2"]
    with pytest.raises(KnowledgeBaseError, match="in cells C4 and E4"):
        load_text(COMPARISON, "id: colour")
    with pytest.raises(KnowledgeBaseError, match="cell B6"):
        load_text(
            COMPARISON + 'Depth,"1,250",2.125,3,4\n', "attributes: {depth: {type: number}, colour: {}, price: {}}"
        )
