"""Typed names, ids and texts are found in a catalog that is too large to visit row by row."""

import pytest

import pickwise

ROWS = 66_000
KNOWLEDGE_BASE = """
catalog:
  source: products.csv
  id: sku
  name: "{product.title} {product.year} edition"
  available: product.price > 0
  attributes: {title: {type: text}, year: {type: number}, price: {type: number}}
questions:
  budget: {attribute: price, match: at_most}
  wireless: {type: boolean}
filters:
  no_cable: {when: wireless, require: '"FUNK" in product.title'}
utility:
  economy: {score: {price: lower}}
"""
LAST = [
    ("Zorvex Quill Grande", 1999, 900),
    ("Zorvex Quill", 2001, 950),
    ("Café Müller-Lüdenscheidt (QX7) Ｆｕｎｋ", 2001, 900),
    ("赤霄轻薄本KV88", 2001, 900),
    ("Brimble Tarn 14 512TB", 2001, 900),
    ("Brimble Wend funk", 2001, 700),
    ("Brimble Yarrow", 2001, 0),
    ("ZORVEX QUILL ", 2002, 5000),
    ("", 2001, 900),
]
FIRST, EXACT, ACCENTED, CHINESE, SPACED, CHEAPEST, SOLD_OUT, SHOUTED, BLANK = (f"L{at}" for at in range(len(LAST)))


@pytest.fixture(scope="module")
def advisor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("names")
    rows = [f"P{at},Widget W{at},2000,{100 + at % 50}" for at in range(ROWS)]
    rows += [f"L{at},{title},{year},{price}" for at, (title, year, price) in enumerate(LAST)]
    (folder / "products.csv").write_text("\n".join(["sku,title,year,price", *rows]), encoding="utf-8")
    (folder / "kb.yaml").write_text(KNOWLEDGE_BASE)
    return pickwise.load(folder / "kb.yaml")


def reply(advisor, message, **answers):
    return advisor.reply(advisor.reply(advisor.start(answers).state, {"action": "results"}).state, message)


@pytest.mark.parametrize(
    ("name", "product"),
    [
        ("W65990", "P65990"),
        ("widget w777 edition", "P777"),
        ("grande zorvex", FIRST),
        ("zorvex 1999", FIRST),
        ("Zorvex Quill 2001 edition", EXACT),
        ("cafe muller", ACCENTED),
        ("qx7", ACCENTED),
        ("kv88", CHINESE),
        ("tarn 14", SPACED),
        ("P4321", "P4321"),
        ("yarrow", None),
        ("zorvex tarn", None),
    ],
)
def test_a_name_is_found_by_any_of_its_words(advisor, name, product):
    understood = reply(advisor, f"why not {name}?").understood
    assert [each.get("product") for each in understood if each["action"] == "why"] == ([product] if product else [])


def test_a_chinese_name_is_found_by_its_characters(advisor):
    assert reply(advisor, "为什么没有赤霄").understood == [{"action": "why", "product": CHINESE}]


def test_of_several_with_a_name_one_that_fits_is_meant(advisor):
    assert reply(advisor, "why not brimble?", budget=800).understood == [{"action": "why", "product": CHEAPEST}]


def test_ids_are_found_however_many_are_asked_for(advisor):
    assert not any(advisor.why_not(f"P{at}") for at in range(0, ROWS, 1500))
    with pytest.raises(pickwise.InputError, match="no product"):
        advisor.why_not("p0")


def test_a_text_is_matched_in_any_spelling_whole_or_in_part(advisor):
    filtered = reply(advisor, {"action": "filter", "attribute": "title", "value": "zorvex quill"})
    assert {each.id for each in filtered.result.products} == {EXACT, SHOUTED}
    assert {each.id for each in advisor.recommend({"wireless": True}).products} == {ACCENTED, CHEAPEST}


def test_warming_changes_no_reply(load):
    cold, warm = (load("questions: {budget: {attribute: price, match: at_most}}\n") for _ in range(2))
    warm.warm()
    warm.reload()
    for message in ("under 1200", "compare 1 and 2", "一千五以内"):
        assert reply(warm, message).text == reply(cold, message).text
