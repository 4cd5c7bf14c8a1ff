"""Which values a catalog holds today never stops a load, and never makes a conversation mean something else."""

import json
import time

import pytest

import pickwise
from pickwise.interfaces.watching import Watch, take_up_edits
from support.dialogs import act, listed, talk
from support.documentation import run

WITHOUT_TREK = "sku,brand,gears,price\na,Giant,7,400\nb,Own,21,900"
HEAD = "catalog: {source: products.csv, id: sku}\nquestions:\n  racing: {type: boolean}\n"
BRAND = "  brand: {attribute: brand}\n"


@pytest.mark.parametrize(
    "text",
    [
        BRAND + 'filters: {fast: {when: brand == "Trek", require: product.price > 500}}',
        BRAND + 'compatibility: {fast: {when: racing, require: \'brand in ["Trek", "Own"]\'}}',
        BRAND + "compatibility: {fast: {columns: [racing, brand], forbid: [[no, Trek]]}}",
        BRAND + '  colour: {options: [red], ask_when: brand == "Trek"}',
        "  brand: {attribute: brand, default: Trek}",
        "  brand: {attribute: brand, multiple: true, match: prefer, default: [[Trek, Own]]}",
        "  gears: {attribute: gears, type: choice, default: 18}",
    ],
)
def test_a_rule_or_default_that_names_a_value_which_has_left_gets_a_finding(write, load, text):
    advisor = load(HEAD + text, WITHOUT_TREK)
    assert advisor.recommend({}).count == 2
    assert "Trek" not in json.dumps(
        [advisor.counts({}), advisor.tool_schema()[1]["parameters"]["properties"]["answers"]["properties"].get("brand")]
    )
    findings = json.loads(run("check", write(HEAD + text, WITHOUT_TREK), "--json").stdout)
    assert [each["severity"] for each in findings if "no available product has it" in each["message"]] == ["warning"]


def test_a_test_that_names_a_value_which_has_left_fails_as_a_test(write):
    tests = "tests: {t: {answers: {brand: Trek}, expect: {excludes: [a]}}}"
    result = run("test", write(HEAD + BRAND + tests, WITHOUT_TREK), "--json")
    assert result.exit_code == 1 and 'does not offer \\"Trek\\"' in result.stdout


@pytest.mark.parametrize(
    "text",
    [
        "  most: {attribute: sale, match: at_most}",
        "filters: {a: {when: racing, require: product.sale < product.price and product.vegan and product.new}}",
        "  wanted: {attribute: tags, match: all}",
    ],
)
def test_a_column_with_too_few_cells_to_show_its_type_takes_it_from_its_use(load, text):
    assert load(HEAD + text, 'sku,price,sale,vegan,new,tags\na,400,,,n,"x, y"').recommend({}).count == 1


def test_one_stray_cell_among_three_prices_is_named(write):
    kb = write(HEAD + "  most: {attribute: price, match: at_most}", "sku,price\na,400\nb,on request\nc,500")
    assert '"on request" in row 3' in run("check", kb).output


@pytest.mark.parametrize(
    "rule",
    ['product.color == "Red"', 'product.color in ["Red"]', 'not (product.color != "Red")', "product.color == color"],
)
def test_a_rule_for_a_text_still_holds_once_the_column_has_become_a_list(load, rule):
    text = HEAD + f"  color: {{attribute: color, match: prefer}}\nfilters:\n  red:\n    require: {rule}"
    for first, second in (("Red", "Red"), ("Red|Black", "Black|Red")):
        advisor = load(text, f"sku,color\na,{first}\nb,Black\nc,{second}\nd,Red")
        assert [each.id for each in advisor.recommend({"color": "Red"}).products] == ["a", "c", "d"]


def test_a_column_without_a_header_names_the_products(load):
    advisor = load("catalog: {source: products.csv}\nquestions: {}", ",price\nCity,400\nTour,900")
    assert [each.name for each in advisor.recommend({}).products] == ["City", "Tour"]


def test_a_sale_ends_while_the_advisor_is_served(write, monkeypatch):
    feed = "id\ttitle\tprice\tavailability\tsale_price\tsale_price_effective_date\timage_link\n"
    feed += "a\tBike\t100 USD\tin stock\t80 USD\t2020-01-01T00:00Z/2090-01-01T00:00Z\ta.jpg"
    path = write("catalog: {source: products.csv}\nquestions: {}\nhistory: {}", feed)
    advisor, watch = pickwise.load(path), Watch(path)
    assert take_up_edits(advisor, watch) is None and advisor.recommend().products[0].attributes["price"] == 80
    monkeypatch.setattr(time, "time", lambda: 4e9)
    assert take_up_edits(advisor, watch).is_taken and advisor.recommend().products[0].attributes["price"] == 100
    assert take_up_edits(advisor, watch) is None


def test_the_rest_of_a_list_outlives_a_value_that_has_left(load):
    text = HEAD + "  brand: {attribute: brand, multiple: true}"
    turn = load(text, WITHOUT_TREK + "\nc,Trek,18,1500").start({"brand": ["Trek", "Own"]})
    turn = talk(load(text, WITHOUT_TREK), "results", after=turn)
    assert turn.answers == {"brand": ["Own"]} and "forget a part of your answer on brand" in turn.text


NO_IDS = """
    catalog: {source: products.csv, name: "{product.name}"}
    questions: {budget: {attribute: price, match: at_most}}
    utility: {economy: {score: {price: lower}}}
"""


@pytest.mark.parametrize(
    "message",
    [
        "I'll take the first one",
        "1",
        "cheaper",
        "compare 1 and 2",
        "more",
        "choose City",
        act("choose", product="1"),
        act("why", product="1"),
    ],
)
def test_after_a_file_without_ids_is_sorted_anew_the_list_is_shown_again(load, message):
    turn = talk(load(NO_IDS, "name,price\nCity,400\nTour,450\nRace,1500"), "results", answers={"budget": 500})
    resorted = load(NO_IDS, "name,price\nRace,1500\nTour,450\nCity,400")
    turn = talk(resorted, message, after=turn)
    assert not turn.done and turn.text.startswith("The products have changed")
    assert listed(turn)[:2] == ["3", "2"]
    assert talk(resorted, "I'll take the first one", after=turn).chosen.name == "City"


def test_a_change_to_rows_that_were_not_shown_disturbs_nobody(load):
    rows = "name,price\n" + "".join(f"Bike{price},{price}\n" for price in range(1, 9))
    turn = talk(load(NO_IDS, rows), "results")
    assert talk(load(NO_IDS, rows + "New,99"), "choose 1", after=turn).chosen.name == "Bike1"
