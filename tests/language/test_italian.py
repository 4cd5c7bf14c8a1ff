"""What a shopper can say in Italian. The messages and their meanings are model-written."""

import pytest

import pickwise

PRODUCTS = """\
id,marca,modello,prezzo,peso,colore,telaio,luci
a,Trek,Verve,600,14.5,rosso,acciaio,sì
b,Cube,Nuroad,1200,10.2,verde,alluminio,no
c,Giant,Escape,800,12.8,bianco,alluminio,sì
d,Trek,Domane,3200,8.4,nero,carbonio,no
e,Cube,Kathmandu,1900,16.0,nero,acciaio,sì
f,Giant,Defy,2500,9.1,rosso,carbonio,no
"""
KNOWLEDGE = """
language: it
catalog:
  source: products.csv
  id: id
  name: "{product.marca} {product.modello}"
  attributes: {marca: {}, modello: {}, prezzo: {unit: EUR}, peso: {unit: kg}, colore: {}, telaio: {}, luci: {}}
questions:
  impiego: {options: [città, corsa, sterrato]}
  budget: {attribute: prezzo, match: at_most}
  marca: {attribute: marca, multiple: true}
  peso: {attribute: peso}
  colore: {attribute: colore}
  telaio: {attribute: telaio}
  luci: {attribute: luci, ask: "Ti servono le luci?"}
  persone: {type: number, integer: true, min: 1, max: 9}
"""


@pytest.fixture(scope="module")
def advisor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bicycles")
    (folder / "products.csv").write_text(PRODUCTS, "utf-8")
    (folder / "advisor.yaml").write_text(KNOWLEDGE, "utf-8")
    return pickwise.load(folder / "advisor.yaml")


def asked(advisor, question):
    return advisor.reply(advisor.start().state, {"action": "ask", "question": question})


def listed(advisor):
    return advisor.reply(advisor.start().state, {"action": "results"})


@pytest.mark.parametrize(
    ("message", "answers"),
    [
        ("al massimo 1.500 euro", {"budget": 1500}),
        ("fino a 999,50 €", {"budget": 999.5}),
        ("non più di duemila", {"budget": 2000}),
        ("non voglio spendere più di milleduecento euro", {"budget": 1200}),
        ("entro i 2 mila euro", {"budget": 2000}),
        ("sotto i mille euro", {"budget": 1000}),
        ("meno di 12,5 kg", {"peso": {"max": 12.5}}),
        ("tra i nove e i dodici chili", {"peso": {"min": 9, "max": 12}}),
        ("dai 10 ai 13 kg", {"peso": {"min": 10, "max": 13}}),
        ("da 10 kg in su", {"peso": {"min": 10}}),
        ("la vorrei rossa", {"colore": "rosso"}),
        ("ne avete di bianche?", {"colore": "bianco"}),
        ("cerco una bici nera", {"colore": "nero"}),
        ("con il telaio d'acciaio", {"telaio": "acciaio"}),
        ("preferisco l’alluminio", {"telaio": "alluminio"}),
        ("per la citta", {"impiego": "città"}),
        ("che ne dici di una Cube?", {"marca": ["Cube"]}),
        ("per lo sterrato, con le luci, massimo 2000 euro", {"impiego": "sterrato", "luci": True, "budget": 2000}),
        ("non Trek ma Giant", {"marca": ["Giant"]}),
        ("Cube invece di Trek", {"marca": ["Cube"]}),
        ("preferisco Cube a Trek", {"marca": ["Cube"]}),
        ("le luci non mi servono", {"luci": False}),
        ("il colore è indifferente", {"colore": None}),
        ("il prezzo non è un problema", {"budget": None}),
        ("per due adulti e un bambino", {"persone": 3}),
        ("siamo in quattro", {"persone": 4}),
    ],
)
def test_a_wish_is_read(advisor, message, answers):
    assert advisor.reply(advisor.start().state, message).answers == answers


@pytest.mark.parametrize(
    ("message", "left"),
    [
        ("né Trek né Cube", {"Giant"}),
        ("niente Trek", {"Cube", "Giant"}),
        ("tutto tranne Cube", {"Trek", "Giant"}),
        ("Giant non mi piace", {"Trek", "Cube"}),
        ("vorrei evitare Trek", {"Cube", "Giant"}),
        ("non voglio una Trek", {"Cube", "Giant"}),
    ],
)
def test_a_rejected_brand_is_ruled_out(advisor, message, left):
    assert set(advisor.reply(advisor.start().state, message).answers["marca"]) == left


@pytest.mark.parametrize(
    ("question", "message", "answer"),
    [
        ("luci", "sì, grazie", True),
        ("luci", "si", True),
        ("luci", "no grazie", False),
        ("luci", "non mi servono", False),
        ("budget", "millecinquecento", 1500),
        ("budget", "sui 1.000", 1000),
        ("colore", "fa lo stesso", None),
        ("colore", "uno qualsiasi", None),
        ("colore", "non mi interessa", None),
        ("persone", "sei", 6),
        ("impiego", "la seconda", "corsa"),
    ],
)
def test_a_short_reply_answers_the_open_question(advisor, question, message, answer):
    assert advisor.reply(asked(advisor, question).state, message).answers == {question: answer}


@pytest.mark.parametrize(
    ("message", "action"),
    [
        ("la più economica", {"action": "sort", "attribute": "prezzo", "direction": "less"}),
        ("qual è la più leggera?", {"action": "sort", "attribute": "peso", "direction": "less"}),
        ("quale costa meno?", {"action": "sort", "attribute": "prezzo", "direction": "less"}),
        ("c'è qualcosa di meno caro?", {"action": "critique", "attribute": "prezzo", "direction": "less"}),
        ("è troppo pesante", {"action": "critique", "attribute": "peso", "direction": "less"}),
        ("come il 2 ma più leggero", {"action": "critique", "attribute": "peso", "direction": "less"}),
        ("La seconda ha le luci?", {"action": "about", "attribute": "luci"}),
        ("quanto costa la prima", {"action": "about", "attribute": "prezzo"}),
        ("la terza è in carbonio?", {"action": "about", "attribute": "telaio"}),
        ("cosa significa sterrato?", {"action": "define"}),
        ("Ne avete altre?", {"action": "more"}),
        ("confronta 1 e 2", {"action": "compare"}),
        ("perché 1", {"action": "why"}),
        ("indietro", {"action": "back"}),
        ("ricominciamo da capo", {"action": "restart"}),
        ("grazie mille!", {"action": "chat", "kind": "thanks"}),
        ("spedite in Francia?", {"action": "chat", "kind": "other"}),
    ],
)
def test_a_message_at_a_list_is_its_action(advisor, message, action):
    turn = advisor.reply(listed(advisor).state, message)
    assert [{key: each.get(key) for key in action} for each in turn.understood] == [action]
    assert turn.answers == {}


@pytest.mark.parametrize(("message", "place"), [("prendo il secondo", 2), ("scelgo 3", 3), ("compro la prima", 1)])
def test_a_product_is_chosen_by_its_place(advisor, message, place):
    page = listed(advisor)
    assert advisor.reply(page.state, message).chosen.id == page.result.products[place - 1].id


@pytest.mark.parametrize(
    "message",
    [
        "la mia vecchia bici era una Trek",
        "non lo so",
        "sei molto gentile",
        "un secondo",
        "su Cube non sono sicuro",
        "no, è tutto",
    ],
)
def test_what_is_no_wish_changes_no_answer(advisor, message):
    assert advisor.reply(asked(advisor, "marca").state, message).answers == {}


@pytest.mark.parametrize(("message", "answer"), [("rossa", "rosso"), ("rossa scura", "rossa scura")])
def test_a_word_of_a_longer_option_may_be_a_form_of_a_shorter_one(load, message, answer):
    knowledge = "language: it\ncatalog: {source: products.csv}\nquestions: {colore: {attribute: colore}}"
    shop = load(knowledge, "colore\nrosso\nrossa scura\n")
    assert shop.reply(shop.start().state, message).answers == {"colore": answer}
