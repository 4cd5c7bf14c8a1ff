"""What a shopper can say in German and in Italian. The messages and their meanings are model-written."""

import pytest

import pickwise

GERMAN_PRODUCTS = """\
id,marke,modell,preis,gewicht,farbe,rahmen,licht
a,Trek,Verve,600,14.5,rot,Stahl,ja
b,Cube,Nuroad,1200,10.2,grün,Aluminium,nein
c,Giant,Escape,800,12.8,weiß,Aluminium,ja
d,Trek,Domane,3200,8.4,schwarz,Carbon,nein
e,Cube,Kathmandu,1900,16.0,schwarz,Stahl,ja
f,Giant,Defy,2500,9.1,rot,Carbon,nein
"""
GERMAN_KNOWLEDGE = """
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
ITALIAN_PRODUCTS = """\
id,marca,modello,prezzo,peso,colore,telaio,luci
a,Trek,Verve,600,14.5,rosso,acciaio,sì
b,Cube,Nuroad,1200,10.2,verde,alluminio,no
c,Giant,Escape,800,12.8,bianco,alluminio,sì
d,Trek,Domane,3200,8.4,nero,carbonio,no
e,Cube,Kathmandu,1900,16.0,nero,acciaio,sì
f,Giant,Defy,2500,9.1,rosso,carbonio,no
"""
ITALIAN_KNOWLEDGE = """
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
SHOPS = {"de": (GERMAN_PRODUCTS, GERMAN_KNOWLEDGE), "it": (ITALIAN_PRODUCTS, ITALIAN_KNOWLEDGE)}
BRAND = {"de": "marke", "it": "marca"}


@pytest.fixture(scope="module")
def advisors(tmp_path_factory):
    def load(products, knowledge):
        folder = tmp_path_factory.mktemp("bicycles")
        (folder / "products.csv").write_text(products, "utf-8")
        (folder / "advisor.yaml").write_text(knowledge, "utf-8")
        return pickwise.load(folder / "advisor.yaml")

    return {language: load(*files) for language, files in SHOPS.items()}


@pytest.fixture
def advisor(advisors, language):
    return advisors[language]


def cases(*names, **by_language):
    rows = [(language, *(case if len(names) > 1 else [case])) for language, own in by_language.items() for case in own]
    return pytest.mark.parametrize(("language", *names), rows)


def asked(advisor, question):
    return advisor.reply(advisor.start().state, {"action": "ask", "question": question})


def listed(advisor):
    return advisor.reply(advisor.start().state, {"action": "results"})


@cases(
    "message",
    "answers",
    de=[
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
    it=[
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


@cases(
    "message",
    "left",
    de=[
        ("kein Trek", {"Cube", "Giant"}),
        ("alles außer Cube", {"Trek", "Giant"}),
        ("Giant mag ich nicht", {"Trek", "Cube"}),
        ("Trek kommt nicht in Frage", {"Cube", "Giant"}),
        ("ich möchte auf keinen Fall ein Trek", {"Cube", "Giant"}),
        ("weder Trek noch Cube", {"Giant"}),
    ],
    it=[
        ("né Trek né Cube", {"Giant"}),
        ("niente Trek", {"Cube", "Giant"}),
        ("tutto tranne Cube", {"Trek", "Giant"}),
        ("Giant non mi piace", {"Trek", "Cube"}),
        ("vorrei evitare Trek", {"Cube", "Giant"}),
        ("non voglio una Trek", {"Cube", "Giant"}),
    ],
)
def test_a_rejected_brand_is_ruled_out(advisor, language, message, left):
    assert set(advisor.reply(advisor.start().state, message).answers[BRAND[language]]) == left


@cases(
    "question",
    "message",
    "answer",
    de=[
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
    it=[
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


@cases(
    "message",
    "action",
    de=[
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
    it=[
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


@cases(
    "message",
    "place",
    de=[("ich nehme das zweite", 2), ("ich wähle Nummer 3", 3), ("den ersten kaufe ich", 1)],
    it=[("prendo il secondo", 2), ("scelgo 3", 3), ("compro la prima", 1)],
)
def test_a_product_is_chosen_by_its_place(advisor, message, place):
    page = listed(advisor)
    assert advisor.reply(page.state, message).chosen.id == page.result.products[place - 1].id


@cases(
    "message",
    de=[
        "mein altes Rad war ein Trek",
        "ich weiß nicht",
        "weiß ich noch nicht",
        "ich weiß, dass das schwierig wird",
        "einen Moment bitte",
        "bei Cube bin ich mir nicht sicher",
        "nein, das ist alles",
    ],
    it=[
        "la mia vecchia bici era una Trek",
        "non lo so",
        "sei molto gentile",
        "un secondo",
        "su Cube non sono sicuro",
        "no, è tutto",
    ],
)
def test_what_is_no_wish_changes_no_answer(advisor, language, message):
    assert advisor.reply(asked(advisor, BRAND[language]).state, message).answers == {}


def test_zu_before_a_verb_is_no_complaint(advisors):
    advisor = advisors["de"]
    turn = advisor.reply(advisor.start().state, "ich versuche ein Trek zu bekommen")
    assert turn.answers == {"marke": ["Trek"]}


@pytest.mark.parametrize(("message", "answer"), [("rossa", "rosso"), ("rossa scura", "rossa scura")])
def test_a_word_of_a_longer_option_may_be_a_form_of_a_shorter_one(load, message, answer):
    knowledge = "language: it\ncatalog: {source: products.csv}\nquestions: {colore: {attribute: colore}}"
    shop = load(knowledge, "colore\nrosso\nrossa scura\n")
    assert shop.reply(shop.start().state, message).answers == {"colore": answer}
