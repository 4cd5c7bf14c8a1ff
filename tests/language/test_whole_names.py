"""A name that is typed in full stands for its product, whatever figures and options it holds."""

import pytest

import pickwise

KNOWLEDGE_BASE = """
catalog:
  source: products.csv
  id: sku
  name: "{product.title}"
  attributes: {title: {}, brand: {}, color: {}, memory: {unit: GB}, weight: {unit: kg}, price: {less: cheaper}}
questions:
  brand: {attribute: brand}
  color: {attribute: color}
  memory: {attribute: memory, match: at_least}
  weight: {attribute: weight, match: at_most}
utility:
  economy: {score: {price: lower}}
"""
LISTED, FAR, MARKED = "Acme Quill 1 8GB Blue", "Bolt Tarn Max 14 16GB Silver", "Acme Wend (2021), 32GB, Silver"


@pytest.fixture(scope="module")
def advisor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    rows = [f"Q{at},Acme Quill {at} 8GB Blue,Acme,Blue,8,{at},{100 + at}" for at in range(1, 21)]
    rows += [
        f"touch,{FAR} Touch,Bolt,Silver,16,2,950",
        f"far,{FAR},Bolt,Silver,16,2,900",
        f'marked,"{MARKED}",Acme,Silver,32,3,990',
    ]
    (folder / "products.csv").write_text("\n".join(["sku,title,brand,color,memory,weight,price", *rows]))
    (folder / "kb.yaml").write_text(KNOWLEDGE_BASE)
    return pickwise.load(folder / "kb.yaml")


def at_list(advisor, message):
    return advisor.reply(advisor.reply(advisor.start({"color": "Blue"}).state, {"action": "results"}).state, message)


@pytest.mark.parametrize(
    ("name", "product"), [(LISTED, "Q1"), (FAR, "far"), (f"{FAR} Touch", "touch"), (MARKED, "marked")]
)
@pytest.mark.parametrize(
    ("form", "action"),
    [("why not {}?", "why"), ("tell me about {}", "about"), ("is the {} any good?", "about"), ("{}怎么样", "about")],
)
def test_a_whole_name_is_its_product_and_changes_no_answer(advisor, form, action, name, product):
    turn = at_list(advisor, form.format(name))
    assert [(each["action"], each["product"]) for each in turn.understood] == [(action, product)]
    assert turn.answers == {"color": "Blue"}


def test_whole_names_are_compared(advisor):
    assert at_list(advisor, f"compare {FAR} and {MARKED}").understood == [
        {"action": "compare", "products": ["far", "marked"]}
    ]


def test_a_wish_beside_a_whole_name_counts(advisor):
    assert at_list(advisor, f"why not {FAR}? At most 5 kg").answers == {"color": "Blue", "weight": 5}


def test_turning_a_product_down_asks_for_none_of_its_values(advisor):
    assert at_list(advisor, f"I do not want {FAR}").answers == {"color": "Blue"}


def test_a_name_by_itself_answers_the_open_question_or_else_is_described(advisor):
    assert advisor.reply(advisor.start().state, FAR).answers["brand"] == "Bolt"
    state = advisor.reply(advisor.start().state, {"action": "ask", "question": "weight"}).state
    assert advisor.reply(state, FAR).understood == [{"action": "about", "product": "far"}]


@pytest.mark.parametrize("place", ["#1", "1"])
def test_asking_about_a_place_is_no_figure(advisor, place):
    turn = at_list(advisor, f"tell me about {place}")
    assert [each["product"] for each in turn.understood] == ["Q1"]


@pytest.mark.parametrize("form", ["I am allergic to {}", "no {}", "I don't like the {}"])
def test_turning_a_product_down_rules_out_what_its_words_would(tmp_path, form):
    (tmp_path / "bars.csv").write_text(
        "name,contains\nPeanut Crunch Bar 50g,peanut\nOat Bar 40g,gluten\nFig Bar 30g,fig\n"
    )
    (tmp_path / "kb.yaml").write_text(
        'catalog: {source: bars.csv, name: "{product.name}", attributes: {name: {}, contains: {type: list}}}\n'
        "questions: {avoid: {attribute: contains, match: none, multiple: true, priority: must}}"
    )
    advisor = pickwise.load(tmp_path / "kb.yaml")
    state = advisor.reply(advisor.start({"avoid": ["fig"]}).state, {"action": "results"}).state
    assert "peanut" in advisor.reply(state, form.format("Peanut Crunch Bar 50g")).answers["avoid"]
