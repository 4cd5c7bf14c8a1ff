"""Taking up an edited knowledge base or catalog."""

import pytest
from results import matching

import pickwise

SHOP = """
    catalog: {source: products.csv, id: sku}
    questions: {budget: {attribute: price, match: at_most}}
"""
TABLE = "sku,price\na,100\nb,200\n"


@pytest.fixture
def advisor(load):
    advisor = load(SHOP, TABLE)
    assert matching(advisor, budget=150) == "a"
    return advisor


def test_an_edited_rule_counts_from_the_reload_on(advisor, write):
    write(SHOP.replace("at_most", "at_least"), TABLE)
    assert matching(advisor, budget=150) == "a"
    advisor.reload()
    assert matching(advisor, budget=150) == "b"


def test_an_edited_catalog_is_taken_up(advisor, write):
    write(SHOP, TABLE + "c,50\n")
    advisor.reload()
    assert matching(advisor, budget=150) == "ac"


@pytest.mark.parametrize("files", [(SHOP.replace("price", "prise"), TABLE), (SHOP, TABLE + "a,50\n")])
def test_after_a_faulty_edit_the_old_one_stays(advisor, write, files):
    write(*files)
    with pytest.raises(pickwise.PickwiseError):
        advisor.reload()
    assert matching(advisor, budget=150) == "a"
