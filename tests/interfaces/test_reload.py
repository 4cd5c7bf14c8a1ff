"""Taking up an edited knowledge base or catalog."""

import os
import time

import pandas as pd
import pytest
from fastapi.testclient import TestClient

import pickwise
from support.results import matching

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


SNACKS = """
    catalog:
      source: products.csv
      id: sku
      available: product.stock > 0
      attributes: {price: {}, stock: {private: true}, allergens: {type: list, separator: ;}}
    questions: {avoid: {attribute: allergens, match: none, priority: must}}
"""


def snacks(count, price=10, stock=12):
    return "sku,price,stock,allergens\n" + "".join(f"p{at},{price},{stock},milk;peanuts\n" for at in range(count))


def count_of(advisor):
    return advisor.recommend({"avoid": ["none"]}).count


def reloaded(advisor, table):
    advisor.knowledge_base.products.file.write_text(table)
    advisor.reload()
    return count_of(advisor)


def save_again(advisor):
    time.sleep(0.02)  # a tick of the file system's clock
    os.utime(advisor.knowledge_base.path)


def test_a_loss_of_over_half_is_held_back_until_the_knowledge_base_is_saved(load):
    advisor = load(SNACKS, snacks(20))
    for _ in range(2):
        with pytest.raises(pickwise.CatalogError, match=r"has 9 products and had 20.*save kb.yaml again"):
            reloaded(advisor, snacks(9))
    assert count_of(advisor) == 20
    save_again(advisor)
    advisor.reload()
    assert count_of(advisor) == 9
    assert reloaded(advisor, snacks(5)) == 5


def test_a_loss_in_steps_adds_up(load):
    advisor = load(SNACKS, snacks(10))
    assert [reloaded(advisor, snacks(count)) for count in (20, 14, 10)] == [20, 14, 10]
    with pytest.raises(pickwise.CatalogError, match="had 20"):
        reloaded(advisor, snacks(9))
    assert reloaded(advisor, snacks(19)) == 19


def test_a_save_from_before_the_loss_does_not_confirm_it(load):
    save_again(advisor := load(SNACKS, snacks(20)))
    time.sleep(0.02)
    with pytest.raises(pickwise.CatalogError, match="held back"):
        reloaded(advisor, snacks(3))


@pytest.mark.parametrize("ending", ["\n", ""])
@pytest.mark.parametrize("rows", [20, 15])
@pytest.mark.parametrize("lost", ["nuts", ";peanuts", "milk;peanuts", "2,milk;peanuts"])
def test_a_cut_last_row_is_held_back(load, ending, rows, lost):
    advisor = load(SNACKS, snacks(20).rstrip() + ending)
    with pytest.raises(pickwise.CatalogError, match=f"middle of row {rows + 1}"):
        reloaded(advisor, snacks(rows, price=11).removesuffix(lost + "\n"))
    assert advisor.recommend({"avoid": ["peanuts"]}).products == []


@pytest.mark.parametrize(
    ("before", "after", "count"),
    [
        (snacks(20), snacks(20, price=11).rstrip(), 20),
        (snacks(20), snacks(15).rstrip(), 15),
        (snacks(20).rstrip(), snacks(25, price=11).rstrip(), 25),
        (snacks(20).rstrip(), snacks(20, stock=1).rstrip(), 20),
        (snacks(20), snacks(20, stock=0), 0),
    ],
    ids=["new prices", "rows removed", "rows added", "a shorter number", "sold out"],
)
def test_a_whole_catalog_is_taken_up(load, before, after, count):
    assert reloaded(load(SNACKS, before), after) == count


def test_health_tells_versions_apart_and_says_when_one_was_refused(load):
    advisor = load(SNACKS, snacks(20))
    client = TestClient(pickwise.create_app(advisor))
    first = client.get("/healthz").json()
    reloaded(advisor, snacks(20))
    assert client.get("/healthz").json() == first and first["status"] == "ok"
    for table, cause in ((snacks(2), "cut short"), (snacks(20) + "hush,1,1,\n" * 2, "has an error")):
        with pytest.raises(pickwise.AuthorError):
            reloaded(advisor, table)
        health = client.get("/healthz").raise_for_status()
        assert (health.json()["status"], health.json()["knowledge_base"]) == ("stale", first["knowledge_base"])
        assert cause in health.json()["detail"] and "hush" not in health.text
    reloaded(advisor, snacks(20, price=11))
    health = client.get("/healthz").json()
    assert health["status"] == "ok" and health["knowledge_base"] != first["knowledge_base"]


def test_a_data_frame_has_a_fingerprint_and_is_held_back_too(write):
    frame = pd.DataFrame({"sku": list("abcde"), "price": range(5)})
    advisor = pickwise.load(write(SHOP), frame)
    client = TestClient(pickwise.create_app(advisor))
    first = client.get("/healthz").json()
    frame.loc[0, "price"] = 9
    advisor.reload()
    assert client.get("/healthz").json()["knowledge_base"] != first["knowledge_base"]
    frame.loc[:2, "sku"] = None
    with pytest.raises(pickwise.CatalogError, match="held back"):
        advisor.reload()
