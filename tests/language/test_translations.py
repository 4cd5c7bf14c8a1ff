"""One knowledge base in several languages: translation files, `translate`, `check`, and every way to ask for one."""

import json
import textwrap

import jsonschema
import pytest
import yaml
from fastapi.testclient import TestClient

import pickwise
from pickwise.authoring.checking import check
from pickwise.authoring.json_schema import json_schema
from pickwise.errors import InputError, KnowledgeBaseError
from pickwise.interfaces.watching import Watch, take_up_edits
from support.commands import report, run

TABLE = """
    sku,colour,price,contains,keeps,margin
    a,red,1299.5,milk,3,1
    b,blue,20,nuts,30,2
    c,red,30,whole milk,5,3
"""
KB = """
    title: Sweets
    notice: Read the label.
    phrases: {chosen: "Enjoy {product}."}
    translations: {de: kb.de.yaml}
    catalog:
      source: products.csv
      id: sku
      name: "{product.colour} box"
      url: "https://example.org/{product.colour}"
      show: [colour, price]
      attributes:
        colour: {}
        price: {unit: EUR, less: cheaper}
        contains: {type: list}
        keeps: {unit: days}
        margin: {private: true}
    questions:
      use: {ask: "What is it for?", options: {gift: A gift, snack: {label: A snack, also: nibble}}}
      colour: {attribute: colour}
      budget: {attribute: price, match: at_most}
      avoid: {attribute: contains, match: none, priority: must, required: false}
      fresh: {attribute: keeps, match: at_least}
    filters:
      fine: {when: use == "gift", require: product.price > 25, because: "At {product.price:,} it is a fine gift."}
    utility:
      value: {score: {price: lower}}
    dialog: {enough: 0}
"""
GERMAN = """
    title: Süßes
    notice: Bitte Etikett lesen.
    units: {days: Tage}
    catalog:
      name: "Schachtel, {product.colour}"
      attributes:
        colour: {label: Farbe, values: {red: [rot, weinrot], blue: blau}}
        price: {label: Preis}
        contains: {values: {milk: Milch}}
    questions:
      use: {ask: "Wofür ist es?", options: {gift: Ein Geschenk, snack: {label: Zum Naschen, help: Für sich selbst.}}}
    filters:
      fine: {because: "Für {product.price:,} ein feines Geschenk."}
"""


@pytest.fixture
def shop(write, tmp_path):
    def shop(german=GERMAN, kb=KB):
        if german is not None:
            (tmp_path / "kb.de.yaml").write_text(textwrap.dedent(german).lstrip("\n"), encoding="utf-8")
        return write(kb, TABLE)

    return shop


def test_a_result_is_in_the_language_and_its_values_are_not(shop):
    advisor, answers = pickwise.load(shop()), {"use": "gift", "colour": "red", "budget": 2000, "fresh": 2}
    german, english = advisor.recommend(answers, language="de"), advisor.recommend(answers)
    assert (german.message, german.notice) == ("2 Produkte passen.", "Bitte Etikett lesen.")
    assert german.products[1].name == "Schachtel, rot"
    assert german.products[1].reasons[:4] == [
        "Für 1.299,5 ein feines Geschenk.",
        "Farbe: rot, wie gewünscht.",
        "Preis: 1.299,50\u00a0€, innerhalb Ihrer Grenze von 2.000\u00a0€.",
        "keeps: 3 Tage, das erreicht Ihr Minimum von 2 Tage.",
    ]
    assert english.products[1].reasons[0] == "At 1,299.5 it is a fine gift."
    each = {"__all__": {"name", "reasons"}}
    texts = {"message": True, "notice": True, "products": each, "alternatives": each}
    assert german.model_dump(exclude=texts) == english.model_dump(exclude=texts)


def test_the_state_remembers_the_language(shop):
    path = shop()
    turn = pickwise.load(path).start(language="de")
    assert turn.question.text == "Wofür ist es?"
    assert {each.value: each.label for each in turn.question.options}["gift"] == "Ein Geschenk"
    turn = pickwise.load(path).reply(json.loads(json.dumps(turn.state)), "Ein Geschenk")
    assert turn.answers == {"use": "gift"} and turn.text.startswith("Notiert")
    assert pickwise.load(path).reply(turn.state, {"action": "restart"}).question.text == "Wofür ist es?"


def test_a_conversation_in_the_original_stays_so_on_an_advisor_with_another_usual_language(shop):
    state, advisor = pickwise.load(shop()).start().state, pickwise.load(shop(), language="de")
    assert advisor.start().question.text == "Wofür ist es?"
    assert advisor.reply(state, {"action": "repeat"}).question.text == "What is it for?"


def test_a_language_without_a_file_gets_the_built_in_phrases_and_not_the_authors(shop):
    advisor = pickwise.load(shop())
    assert advisor.recommend(language="it").message == "Ci sono 3 prodotti adatti."
    turn = advisor.reply(advisor.start(language="it").state, {"action": "results"})
    assert advisor.reply(turn.state, {"action": "choose", "product": "b"}).text.startswith("Hai scelto blue box.")


@pytest.mark.parametrize("word", ["milk", "Milch"])
def test_a_must_answer_rules_out_the_same_products_in_every_language(shop, word):
    result = pickwise.load(shop()).recommend({"avoid": [word]}, language="de")
    assert result.kept == {"avoid": ["milk"]}
    assert [each.id for each in (*result.products, *result.alternatives)] == ["b"]


def test_translating_a_label_does_not_weaken_a_must_answer(shop):
    kb = KB.replace("avoid: {", "avoid: {options: {dairy: {label: milk}}, ")
    advisor = pickwise.load(shop("questions: {avoid: {options: {dairy: Milchprodukte}}}", kb))
    assert [each.id for each in advisor.recommend({"avoid": ["dairy"]}, language="de").products] == ["b"]


@pytest.mark.parametrize("language", ["fr", "", 3, ["de"]])
def test_an_unknown_language_is_refused(shop, language):
    advisor = pickwise.load(shop())
    with pytest.raises(InputError, match="Use one of: en, de"):
        advisor.start(language=language)
    with pytest.raises(InputError, match="language"):
        advisor.reply(advisor.start().state | {"language": language}, "help")


@pytest.mark.parametrize(
    ("german", "line", "words"),
    [
        ("title: x\nquestions:\n  use:\n    priority: 3", 4, "holds only texts"),
        ("questions:\n  use:\n    aks: Wozu?", 3, '"ask"'),
        ('filters:\n  fine:\n    because: "{product.prize}"', 3, '"price"'),
        ('filters:\n  fine:\n    because: "{product.margin}"', 3, "private"),
        ('title: x\nphrases:\n  chosen: "{produkt}"', 3, "{produkt}"),
        ("title: [a, b]", 1, "one text"),
        ("- a", 1, "pickwise translate"),
    ],
)
def test_an_error_in_a_translation_is_located(shop, german, line, words):
    with pytest.raises(KnowledgeBaseError) as refusal:
        pickwise.load(shop(german))
    (problem,) = refusal.value.problems
    assert problem.place.file.endswith("kb.de.yaml") and problem.place.line == line
    assert words in problem.message


@pytest.mark.parametrize(
    ("named", "words"),
    [("de: gone.yaml", "pickwise translate kb.yaml de"), ("en: kb.de.yaml", "itself"), ("fr: x", "fr")],
)
def test_a_wrong_entry_under_translations_is_located(shop, named, words):
    (problem,) = check(shop(kb=KB.replace("de: kb.de.yaml", named)))
    assert (problem.severity, problem.place.line) == ("error", 4) and words in problem.message


def findings(path):
    return [each for each in check(path) if each.code.endswith("-translation")]


def filled(data):
    return {
        key: filled(value) if isinstance(value, dict) else value or "{product.colour}" for key, value in data.items()
    }


def test_translate_writes_every_text_and_nothing_private(shop):
    path = shop(None)
    written = report(run("translate", path, "de", "--json"))
    text = path.with_name("kb.de.yaml").read_text("utf-8")
    assert written["missing"] == written["texts"] and written["is_named"]
    for original in (
        "Sweets",
        "Enjoy",
        "days",
        "box",
        "cheaper",
        "blue:",
        "What is it",
        "nibble",
        "fine gift",
        "value",
    ):
        assert original in text
    assert "margin" not in text
    jsonschema.validate(yaml.safe_load(text), json_schema(of_translation=True))
    assert {each.code for each in findings(path)} == {"missing-translation"}
    done = filled(yaml.safe_load(text)) | {"phrases": {"chosen": "Gut."}}
    assert findings(shop(yaml.safe_dump(done))) == []


def test_translate_keeps_what_is_done(shop):
    path = shop()
    before = pickwise.load(path).knowledge_base.translations["de"].texts.keys()
    file = path.with_name("kb.de.yaml")
    assert run("translate", path, "de", "-o", file).exit_code == 0
    once = file.read_text("utf-8")
    assert pickwise.load(path).knowledge_base.translations["de"].texts.keys() == before
    assert pickwise.load(path).start(language="de").question.text == "Wofür ist es?"
    run("translate", path, "de")
    assert file.read_text("utf-8") == once


def test_a_changed_original_is_reported_until_its_checksum_is_removed(shop):
    run("translate", shop(), "de")
    path = shop(None, KB.replace("What is it for?", "Who is it for?"))
    assert report(run("translate", path, "de", "--json"))["outdated"] == 1
    (outdated,) = [each for each in findings(path) if each.code == "outdated-translation"]
    lines = path.with_name("kb.de.yaml").read_text("utf-8").splitlines()
    assert "Wofür" in lines[outdated.place.line - 1] and "Who is it for?" in outdated.message
    path = shop("\n".join(line for line in lines if "questions.use.ask" not in line), path.read_text("utf-8"))
    assert "outdated-translation" not in {each.code for each in findings(path)}


def test_texts_for_something_that_is_gone_are_reported_and_kept(shop):
    path = shop(kb=KB.replace("snack:", "snacks:").replace("fine:", "good:"))
    messages = [each.message for each in findings(path) if each.code == "outdated-translation"]
    assert len(messages) == 2 and 'Did you mean "snacks"?' in messages[0]
    run("translate", path, "de")
    assert "Zum Naschen" in path.with_name("kb.de.yaml").read_text("utf-8")


@pytest.mark.parametrize("target", ["kb.yaml", "products.csv", "notes.txt", "gone/de.yaml"])
def test_translate_overwrites_nothing_but_a_translation(shop, target):
    path = shop()
    path.with_name("notes.txt").write_text("my notes")
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    assert run("translate", path, "de", "-o", path.parent / target).exit_code == 1
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


def test_the_commands_take_a_language(shop):
    path = shop()
    assert "Schachtel, blau" in run("recommend", path, "-a", "colour=blau", "--language", "de").stdout
    saved = path.with_name("talk.json")
    assert run("chat", path, "--language", "de", "--save", saved).stdout.startswith("Süßes")
    assert run("chat", path, "--resume", saved).stdout.startswith("Süßes")
    assert run("chat", path, "--resume", saved, "--language", "it").exit_code == 1


def test_the_routes_take_a_language(shop):
    client = TestClient(pickwise.create_app(pickwise.load(shop())))
    assert client.post("/v1/recommend", json={"language": "de"}).json()["message"] == "3 Produkte passen."
    state = client.post("/v1/chat", json={"language": "de"}).json()["state"]
    view = client.post("/v1/view", json={"state": state, "message": {"action": "results"}}).json()
    assert (view["title"], view["language"]) == ("Süßes", "de")
    assert view["products"]["b"]["facts"][0] == {"label": "Farbe", "text": "blau"}
    assert client.post("/v1/chat", json={"language": "fr"}).status_code == 422


def test_the_tools_take_a_language(shop):
    advisor = pickwise.load(shop())
    assert "de" in advisor.tool_schema()[0]["parameters"]["properties"]["language"]["enum"]
    assert advisor.call_tool("recommend", {"language": "de"})["message"] == "3 Produkte passen."
    (exclusion,) = advisor.call_tool("why_not", {"product": "b", "answers": {"colour": "rot"}, "language": "de"})[
        "exclusions"
    ]
    assert exclusion["text"] == "Farbe: blau, gewünscht war aber rot."


def test_an_edited_translation_is_taken_up_unless_it_has_an_error(shop):
    watch = Watch(path := shop())
    advisor = pickwise.load(path)
    fingerprint = advisor.snapshot.fingerprint
    path.with_name("kb.de.yaml").write_text("notice: Neu.")
    assert take_up_edits(advisor, watch).is_taken and advisor.snapshot.fingerprint != fingerprint
    path.with_name("kb.de.yaml").write_text("notiz: Falsch.")
    assert not take_up_edits(advisor, watch).is_taken
    assert advisor.recommend(language="de").notice == "Neu."


@pytest.mark.parametrize(
    ("headers", "flags", "language", "budget"),
    [
        ("Bezeichnung,Marke,Preis (EUR),Gewicht (kg)", [], "de", "Wie viel möchten Sie höchstens ausgeben?"),
        ("nome,marca,prezzo (EUR),peso (kg)", [], "it", "Quanto vuoi spendere al massimo?"),
        ("nombre,marca,precio (EUR),peso (kg)", [], "en", "What is the most you want to spend?"),
        ("name,brand,price (EUR),weight (kg)", ["--language", "it"], "it", "Quanto vuoi spendere al massimo?"),
    ],
)
def test_init_drafts_in_the_language_of_the_headers(tmp_path, headers, flags, language, budget):
    rows = [f"Model {row},{'ABC'[row % 3]}corp,{100 + 37 * row},{1 + row % 7}" for row in range(30)]
    (table := tmp_path / "table.csv").write_text("\n".join([headers, *rows]), encoding="utf-8")
    draft = report(run("init", table, "-o", tmp_path / "draft.yaml", "--json", *flags))
    assert (draft["language"], draft["questions"][0]["ask"]) == (language, budget)
    assert {each["match"] for each in draft["questions"]} == {"at_most", "equals"}
