"""What a shopper can say in German. The messages and their meanings are model-written."""

import pytest

import pickwise

PRODUCTS = """\
id,marke,modell,preis,gewicht,farbe,rahmen,licht
a,Trek,Verve,600,14.5,rot,Stahl,ja
b,Cube,Nuroad,1200,10.2,grün,Aluminium,nein
c,Giant,Escape,800,12.8,weiß,Aluminium,ja
d,Trek,Domane,3200,8.4,schwarz,Carbon,nein
e,Cube,Kathmandu,1900,16.0,schwarz,Stahl,ja
f,Giant,Defy,2500,9.1,rot,Carbon,nein
"""
KNOWLEDGE = """
language: de
catalog:
  source: products.csv
  id: id
  name: "{product.marke} {product.modell}"
  attributes: {marke: {}, modell: {}, preis: {unit: EUR}, gewicht: {unit: kg}, farbe: {}, rahmen: {}, licht: {}}
questions:
  zweck: {options: [Stadt, Rennen, Gelände]}
  budget: {attribute: preis, match: at_most}
  marke: {attribute: marke, multiple: true}
  gewicht: {attribute: gewicht}
  farbe: {attribute: farbe}
  rahmen: {attribute: rahmen}
  licht: {attribute: licht, ask: "Brauchen Sie Licht?"}
  personen: {type: number, integer: true, min: 1, max: 9}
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
        ("höchstens 1.500 Euro", {"budget": 1500}),
        ("bis 999,50 €", {"budget": 999.5}),
        ("nicht mehr als zweitausend Euro", {"budget": 2000}),
        ("nicht teurer als 900", {"budget": 900}),
        ("maximal zwölfhundert Euro", {"budget": 1200}),
        ("Mehr als 1000 Euro möchte ich nicht ausgeben", {"budget": 1000}),
        ("es darf nicht über 1.200 Euro kosten", {"budget": 1200}),
        ("unter 12,5 kg", {"gewicht": {"max": 12.5}}),
        ("zwischen neun und zwölf Kilo", {"gewicht": {"min": 9, "max": 12}}),
        ("von 10 bis 13 kg", {"gewicht": {"min": 10, "max": 13}}),
        ("ab 10 Kilo", {"gewicht": {"min": 10}}),
        ("Ich hätte gern ein rotes", {"farbe": "rot"}),
        ("einen weissen bitte", {"farbe": "weiß"}),
        ("in gruen", {"farbe": "grün"}),
        ("mit Stahlrahmen", {"rahmen": "Stahl"}),
        ("lieber Cube als Trek", {"marke": ["Cube"]}),
        ("ich suche ein Stadtrad", {"zweck": "Stadt"}),
        ("Haben Sie ein schwarzes von Cube?", {"farbe": "schwarz", "marke": ["Cube"]}),
        ("fürs Gelände, mit Licht, bis 2000 Euro", {"zweck": "Gelände", "licht": True, "budget": 2000}),
        ("kein Trek, sondern Giant", {"marke": ["Giant"]}),
        ("Cube statt Trek", {"marke": ["Cube"]}),
        ("Licht brauche ich nicht", {"licht": False}),
        ("die Farbe ist mir egal", {"farbe": None}),
        ("der Preis spielt keine Rolle", {"budget": None}),
        ("mir ist egal, welche Farbe es hat", {"farbe": None}),
        ("für zwei Erwachsene und ein Kind", {"personen": 3}),
        ("wir sind zu viert", {"personen": 4}),
    ],
)
def test_a_wish_is_read(advisor, message, answers):
    assert advisor.reply(advisor.start().state, message).answers == answers


@pytest.mark.parametrize(
    ("message", "left"),
    [
        ("kein Trek", {"Cube", "Giant"}),
        ("alles außer Cube", {"Trek", "Giant"}),
        ("Giant mag ich nicht", {"Trek", "Cube"}),
        ("Trek kommt nicht in Frage", {"Cube", "Giant"}),
        ("ich möchte auf keinen Fall ein Trek", {"Cube", "Giant"}),
        ("weder Trek noch Cube", {"Giant"}),
    ],
)
def test_a_rejected_brand_is_ruled_out(advisor, message, left):
    assert set(advisor.reply(advisor.start().state, message).answers["marke"]) == left


@pytest.mark.parametrize(
    ("question", "message", "answer"),
    [
        ("licht", "ja, gerne", True),
        ("licht", "nein danke", False),
        ("licht", "brauche ich nicht", False),
        ("budget", "tausendfünfhundert", 1500),
        ("budget", "so um die 1.000", 1000),
        ("farbe", "egal", None),
        ("farbe", "das ist mir nicht so wichtig", None),
        ("personen", "zu zweit", 2),
        ("personen", "eine Person", 1),
        ("zweck", "das zweite", "Rennen"),
    ],
)
def test_a_short_reply_answers_the_open_question(advisor, question, message, answer):
    assert advisor.reply(asked(advisor, question).state, message).answers == {question: answer}


@pytest.mark.parametrize(
    ("message", "action"),
    [
        ("die günstigste", {"action": "sort", "attribute": "preis", "direction": "less"}),
        ("welches ist am leichtesten?", {"action": "sort", "attribute": "gewicht", "direction": "less"}),
        ("geht es auch billiger?", {"action": "critique", "attribute": "preis", "direction": "less"}),
        ("das ist mir zu schwer", {"action": "critique", "attribute": "gewicht", "direction": "less"}),
        ("wie 2 aber leichter", {"action": "critique", "attribute": "gewicht", "direction": "less"}),
        ("Hat das zweite Licht?", {"action": "about", "attribute": "licht"}),
        ("was kostet das erste", {"action": "about", "attribute": "preis"}),
        ("ist das dritte aus Carbon?", {"action": "about", "attribute": "rahmen"}),
        ("was bedeutet Carbon?", {"action": "define"}),
        ("Haben Sie noch andere?", {"action": "more"}),
        ("vergleiche 1 und 2", {"action": "compare"}),
        ("warum 1", {"action": "why"}),
        ("zurück", {"action": "back"}),
        ("nochmal von vorn", {"action": "restart"}),
        ("vielen Dank!", {"action": "chat", "kind": "thanks"}),
        ("liefern Sie in die Schweiz?", {"action": "chat", "kind": "other"}),
    ],
)
def test_a_message_at_a_list_is_its_action(advisor, message, action):
    turn = advisor.reply(listed(advisor).state, message)
    assert [{key: each.get(key) for key in action} for each in turn.understood] == [action]
    assert turn.answers == {}


@pytest.mark.parametrize(
    ("message", "place"), [("ich nehme das zweite", 2), ("ich wähle Nummer 3", 3), ("den ersten kaufe ich", 1)]
)
def test_a_product_is_chosen_by_its_place(advisor, message, place):
    page = listed(advisor)
    assert advisor.reply(page.state, message).chosen.id == page.result.products[place - 1].id


@pytest.mark.parametrize(
    "message",
    [
        "mein altes Rad war ein Trek",
        "ich weiß nicht",
        "weiß ich noch nicht",
        "ich weiß, dass das schwierig wird",
        "einen Moment bitte",
        "bei Cube bin ich mir nicht sicher",
        "nein, das ist alles",
    ],
)
def test_what_is_no_wish_changes_no_answer(advisor, message):
    assert advisor.reply(asked(advisor, "marke").state, message).answers == {}


def test_zu_before_a_verb_is_no_complaint(advisor):
    turn = advisor.reply(advisor.start().state, "ich versuche ein Trek zu bekommen")
    assert turn.answers == {"marke": ["Trek"]}
