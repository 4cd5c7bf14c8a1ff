"""Markup, terminal escapes, format fields and formulas in anyone's text are shown, and never obeyed."""

import csv
import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

import pickwise
from pickwise.interfaces.cli import main

ESCAPES = "\x1b[5m\x1b]0;title\x07\x9b2J\u202e\u2066"
MARKUP = "<script>x</script>[/b][blink]{0}{product.cost}{{7*7}}%s%(a)d"
TEXT = f"=1+{MARKUP}{ESCAPES}z"
USER = f"@{MARKUP}"
IDS = [f"{TEXT}{number}" for number in range(6)]
OBEYED = re.compile("\x1b\\[5m|\x1b]|[\x07\x9b\u202e\u2066]")
COST = 987654

KB = {
    "title": TEXT,
    "catalog": {
        "source": "products.csv",
        "id": "sku",
        "name": "{product.model}",
        "show": ["price"],
        "attributes": {"model": {}, "brand": {"column": TEXT}, "price": {"type": "number"}, "cost": {"private": True}},
    },
    "questions": {"brand": {"attribute": "brand"}, "budget": {"attribute": "price", "match": "at_most"}},
    "filters": {"any": {"require": "known(product.model)", "because": "Made by {product.brand}."}},
    "tests": {TEXT: {"answers": {}, "expect": {"count": 99}}},
    "history": {"store": "history.db"},
}


def save_table(name, *rows):
    with open(name, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def save_kb(name, **changes):
    Path(name).write_text(json.dumps(KB | changes), encoding="utf-8")


def run(command, typed=""):
    """With colour on, since click would otherwise strip some escapes by itself."""
    arguments = [word.replace("TEXT", TEXT).replace("USER", USER) for word in command.split()]
    return CliRunner().invoke(main, arguments, typed, {"COLUMNS": "120"}, catch_exceptions=False, color=True)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("shop")


@pytest.fixture(autouse=True)
def shop(folder, monkeypatch):
    monkeypatch.chdir(folder)
    if Path("kb.yaml").exists():
        return
    prices = [100, 200, 300, 400, 500, TEXT]
    rows = [[sku, sku, f"{TEXT}{'ab'[at % 2]}", prices[at], COST] for at, sku in enumerate(IDS)]
    save_table("products.csv", ["sku", "model", TEXT, "price", "cost"], *rows)
    orders = [[f"{USER}{user}", sku] for user in range(25) for sku in IDS[user % 3 : user % 3 + 3]]
    save_table("orders.csv", ["user", "sku"], *orders, [USER, TEXT])
    save_table("strangers.csv", ["user", "sku"], [TEXT, IDS[0]])
    save_table("answers.csv", ["brand", "sku", TEXT], [f"{TEXT}a", IDS[0], 1], [TEXT, IDS[1], 1])
    save_kb("kb.yaml")
    save_kb("edited.yaml", filters={"dear": {"require": "product.price > 250"}})
    save_kb("broken.yaml", questions={TEXT: {TEXT: 1}, "q": {"attribute": TEXT}})
    assert run("history import kb.yaml orders.csv --user user --product sku").exit_code == 0
    assert run("history import-answers kb.yaml answers.csv --product sku").exit_code == 0


REPORTS = [
    "recommend kb.yaml --user USER0",
    "recommend kb.yaml -a budget=1",
    "catalog kb.yaml",
    "init products.csv -o first.yaml --force",
    "check kb.yaml",
    "check broken.yaml",
    "test kb.yaml",
    "diff kb.yaml edited.yaml",
    "rules kb.yaml --support 0.2 --confidence 0.5",
    "history import kb.yaml orders.csv --user user --product sku --dry-run",
    "history import-answers kb.yaml answers.csv --product sku --dry-run",
    "history export kb.yaml",
]


def assert_shown_as_text(output):
    assert not OBEYED.search(output), output
    assert "<script>" in output, output


@pytest.mark.parametrize("command", REPORTS)
def test_a_command_shows_it_as_text(command):
    assert_shown_as_text(run(command).output)


@pytest.mark.parametrize("command", REPORTS)
def test_json_escapes_it(command):
    output = run(f"{command} --json").stdout
    assert_shown_as_text(output)
    assert json.loads(output)


@pytest.mark.parametrize(
    "command",
    [
        "recommend TEXT",
        "recommend broken.yaml",
        "recommend kb.yaml -a TEXT=1",
        "recommend kb.yaml -a brand=TEXT",
        "recommend kb.yaml --user TEXT",
        "recommend kb.yaml --top TEXT",
        "recommend kb.yaml TEXT",
        "recommend kb.yaml --xTEXT",
        "TEXT",
        "init TEXT -o never.yaml",
        "chat kb.yaml --resume TEXT",
        "history import kb.yaml products.csv --product absent",
        "history import kb.yaml strangers.csv --user user --product sku",
        "history forget kb.yaml --user TEXT",
    ],
)
def test_a_refusal_shows_it_as_text(command):
    done = run(command)
    assert done.exit_code in (1, 2)
    assert not OBEYED.search(done.output), done.output


@pytest.mark.parametrize("command", ["simulate kb.yaml", "train kb.yaml", "history forget kb.yaml --user USER"])
def test_the_other_commands_are_not_upset(command):
    done = run(command)
    assert done.exit_code == 0 and not OBEYED.search(done.output), done.output


def test_the_chat_fills_in_no_field_of_a_cell_or_a_message():
    output = run("chat kb.yaml", f"{TEXT}\n1\nresults\nwhy 1\ncompare 1 and 2\nchoose 1\n").output
    assert_shown_as_text(output)
    assert f"Made by =1+{MARKUP}" in output and str(COST) not in output


def test_init_writes_it_as_one_value():
    assert run("init products.csv -o first.yaml --force").exit_code == 0
    text = Path("first.yaml").read_text("utf-8")
    assert not OBEYED.search(text)
    assert yaml.safe_load(text)["catalog"]["attributes"]["price"]["missing"] == [TEXT]
    assert pickwise.load("first.yaml").recommend({}).count == len(IDS)


def test_the_report_makes_no_element_of_it():
    assert run("report kb.yaml -o report.html").exit_code == 0
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), texts.append
    parser.feed(page := Path("report.html").read_text("utf-8"))
    assert "script" not in tags and any(MARKUP in text for text in texts)
    assert not OBEYED.search(page)


def test_an_export_has_no_formula():
    assert run("history export kb.yaml --csv out").exit_code == 0
    cells = []
    for path in Path("out").iterdir():
        cells += [cell for row in csv.reader(path.read_text("utf-8-sig").splitlines()) for cell in row]
    assert {f"'{IDS[0]}", f"'{USER}0", f"'{TEXT}a"} <= set(cells)
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []


def test_the_server_answers_with_data_and_logs_no_escape(folder):
    httpx = pytest.importorskip("httpx")
    pytest.importorskip("fastapi")
    from support.serving import AUTHORIZED, eventually, running

    save_kb("served.yaml")
    with (
        running(folder / "served.yaml", "--access-log") as server,
        httpx.Client(base_url=server.url, headers=AUTHORIZED, trust_env=False, timeout=60) as http,
    ):
        state = http.post("/v1/chat", json={}).json()["state"]
        replies = [
            http.post("/v1/recommend", json={"answers": {}, "user": USER}),
            http.post("/v1/chat", json={"state": state, "message": TEXT}),
            http.post("/v1/recommend", json={"answers": {TEXT: 1}}),
            http.post("/v1/events", json={"product": TEXT, "event": "purchase"}),
        ]
        assert [reply.status_code for reply in replies] == [200, 200, 422, 422]
        assert all(reply.headers["content-type"].endswith("json") for reply in replies)
        assert {product["id"] for product in replies[0].json()["products"]} == set(IDS)
        assert "<script>x" not in http.get("/").text
        assert "<script>" not in server.log

        save_kb("served.yaml", catalog=KB["catalog"] | {"source": TEXT})
        eventually(lambda: "last good version" in server.log)
        assert_shown_as_text(server.log)
