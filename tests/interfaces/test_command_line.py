import json
import os
import stat
import subprocess
import sys

import pytest
from rich.cells import cell_len

import pickwise
from support.commands import run
from support.dialogs import SHOP
from support.laptops import LAPTOPS


@pytest.fixture
def kb(write):
    return write(SHOP)


def test_recommend_prints_the_librarys_result_as_json(kb):
    done = run(*f"recommend {kb} -a usage= -a brand=Acer -a brand=Dell,Asus -w power=2 --top 2 --json".split())
    answers = {"usage": None, "brand": ["Acer", "Dell", "Asus"]}
    expected = pickwise.load(kb).recommend(answers, top=2, weights={"power": 2})
    assert (done.exit_code, json.loads(done.stdout)) == (0, expected.model_dump(mode="json"))


def test_recommend_explains_a_drop_and_lists_the_repairs(kb):
    done = run("recommend", kb, "-a", "usage=gaming", "-a", "budget=500", "-p", "usage")
    assert "Leaving out budget" in done.stdout and "- Raise budget to €900: 1 product" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "status", "complaint"),
    [
        ("recommend KB -a usage=gamin", 1, 'Did you mean "gaming"'),
        ("recommend KB -w power=lots", 1, "must be finite"),
        ("recommend KB --top -1", 1, "whole number"),
        ("catalog diamond", 1, 'Did you mean "diamonds"'),
        ("chat KB --resume KB", 1, "cannot be resumed"),
        ("chat KB --resume absent.json", 1, "cannot be resumed"),
        ("chat KB --save KB", 1, "is no saved conversation"),
        ("chat KB --save absent/talk.json", 1, "cannot be written"),
        ("recommend KB -a usage", 2, "NAME=VALUE"),
        ("recommend", 2, "Missing argument"),
        ("recomend KB", 2, "No such command"),
    ],
)
def test_a_fault_has_its_exit_status_and_a_message_on_standard_error(kb, arguments, status, complaint):
    done = run(*(kb if word == "KB" else word for word in arguments.split()))
    assert done.exit_code == status and complaint in done.stderr and complaint not in done.stdout


def test_catalog_shows_what_was_read_and_what_was_not(write):
    read = "{brand: {}, gpu: {}, ram: {unit: GB}, weight: {unit: kg}, price: {type: number}, margin: {private: true}}"
    catalog = f"catalog: {{source: products.csv, id: sku, attributes: {read}}}"
    kb = write(SHOP + catalog, LAPTOPS.replace("700", "ask"))
    done = run("catalog", kb, "--json")
    products = json.loads(done.stdout)
    assert [product["id"] for product in products] == list("abcdef") and '"ask"' in done.stderr
    assert products[1]["attributes"] == {"brand": "Acer", "gpu": "Intel HD", "ram": 8, "weight": 1.4, "price": None}
    summary = run("catalog", kb).stdout
    assert "400 to 2000" in summary and '"ask"' in summary and "10 to 90" not in summary


def test_a_piped_conversation_runs_to_a_choice(kb):
    done = run("chat", kb, typed="\ufeff2\nno\n\nresults\nchoose 1\nback\n")
    assert done.exit_code == 0 and "  2. Gaming  (2)" in done.stdout
    assert "Noted: budget (up to €1,000)." in done.stdout and done.stdout.endswith("You chose c.\n")


def test_a_refused_line_or_broken_bytes_do_not_end_the_conversation(kb):
    done = run("chat", kb, typed=b"x" * 3000 + b"\n\xff\xfe\ngaming\nquit\noffice\n")
    assert done.exit_code == 0 and "2,000 characters" in done.stderr
    assert "usage (Gaming)" in done.stdout and "usage (Office work)" not in done.stdout


def test_a_saved_conversation_resumes_where_it_stopped(kb, tmp_path):
    saved = tmp_path / "talk.json"
    run("chat", kb, "--save", saved, typed="gaming\n")
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert "Do you stream?" in run("chat", kb, "--resume", saved, "--save", saved, typed="no\nresults\n").stdout
    assert "2 products fit." in run("chat", kb, "--resume", saved).stdout
    assert json.loads(saved.read_text())["answers"] == {"usage": "gaming", "streaming": False}


def test_chinese_tables_fit_80_columns_and_line_up():
    lines = run("chat", "laptops_zh", typed="看结果\n比较1和2和3和4和5\n").stdout.splitlines()
    rows = [line for line in lines if line.endswith("%")]
    assert len(rows) > 5 and max(map(cell_len, rows)) <= 80
    assert len({cell_len(row) for row in rows[:5]}) == 1


@pytest.mark.parametrize("command", ["chat", "recommend", "recommend --json", "catalog", "catalog --json"])
def test_control_characters_and_markup_in_cells_stay_text(write, command):
    kb = write(
        """
        catalog: {source: products.csv, name: "{product.brand}", attributes: {brand: {}, price: {}}}
        questions: {brand: {attribute: brand}}
        """,
        'brand,price\n"\x1b]0;x\x07[red]A",1\n"B\x9b2J\u202e\rC",2\n',
    )
    done = run(*command.split(), kb, typed="results\ncompare 1 and 2\nwhy 2\n1\nchoose 1\n")
    assert done.exit_code == 0 and "[red]A" in done.stdout
    assert not set(done.output) & set("\x1b\x07\x9b\u202e\r")


@pytest.mark.parametrize(
    ("command", "typed", "expected"),
    [
        ("recommend --json -a 品牌=联想", b"", '"品牌": "联想"'),
        ("catalog --json", b"", "联想"),
        ("catalog", b"", "联想"),
        ("recommend -a 品牌=苹果", b"", '"苹果"'),
        ("chat", "联想\n".encode(), "> 联想"),
        ("chat", "Café\n".encode("cp1252"), "> Café"),
    ],
)
def test_redirected_output_is_utf_8_whatever_the_systems_encoding(write, command, typed, expected):
    rules = "catalog: {source: products.csv, attributes: {品牌: {}}}\nquestions: {品牌: {attribute: 品牌}}"
    arguments = [sys.executable, "-m", "pickwise", *command.split(), write(rules, "品牌,价格\n联想,1\nCafé,2\n")]
    done = subprocess.run(arguments, input=typed, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert expected in (done.stdout + done.stderr).decode()
