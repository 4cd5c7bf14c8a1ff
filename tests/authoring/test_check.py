import ast
import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

import pickwise
from pickwise.authoring.checking import check
from pickwise.interfaces.cli.workbench import check as command

ROOT = Path(__file__).parents[2]
PACKAGE = Path(pickwise.__file__).parent
USE = "questions:\n  use: {options: [work, play]}\n"
TWO = USE + "  light: {type: boolean}\n"
PLAY = 'filters:\n  power: {when: use == "play", require: product.ram >= 16}\n'


def filtered(when, require):
    return USE + f"filters:\n  power:\n    when: {when}\n    require: {require}\n"


def ruled(*rules):
    return TWO + "compatibility:\n" + "".join(f"  r{at}: {{{rule}}}\n" for at, rule in enumerate(rules))


def asking(question):
    return USE + f"  other: {{{question}}}\n" + PLAY


# The code, a file with a slot, what is wrong there and what is nearly so, the line, and words of the message.
FINDINGS = [
    ("contradiction", ruled("require: light", 'require: use == "work"', "require: @"), "not light",
     'light or use == "play"', 7, ['"r0" (line 5) and "r2" (line 7) contradict', "remove one"]),
    ("dead-option", ruled('when: use == "play", require: light', "require: @"), "not light", "light",
     2, ['use = "play" can never be chosen', '"r0"', "Remove the option"]),
    ("dead-option", USE + PLAY + '  cheap: {when: use == "play", require: product.price <= @}', "1000", "1500",
     2, ['use = "play" leaves no product', '"cheap"', "loosen"]),
    ("never-fires", filtered('use == "play" @ use == "work"', "product.touch"), "and", "or",
     5, ["never true", "Correct the condition"]),
    ("never-fires", ruled("require: light", 'when: @, require: use == "work"'), "not light", "light",
     6, ['goes against "r0"', "Correct"]),
    ("never-fires", USE + '  live: {type: boolean, ask_when: use == "play"}\nfilters:\n'
     '  f: {when: use == "@" and live, require: product.touch}', "work", "play", 5, ["never true"]),
    ("excludes-nothing", filtered('use == "play"', "product.price @ 400"), ">=", ">",
     6, ["400", "€2,000", "Tighten"]),
    ("excludes-nothing", ruled("require: light or @"), "not light", 'use == "work"', 5, ["always true", "remove"]),
    ("excludes-everything", filtered('use == "play"', "product.price @ 400"), "<", "<=",
     6, ['use = "play"', "Check its comparisons"]),
    ("excludes-everything", USE + "filters:\n  a: {require: product.price < 700}\n  b: {require: product.price > @}",
     "600", "500", 5, ['"a" (line 4) and "b" (line 5)', "Loosen"]),
    ("redundant", USE + PLAY + '  more: {when: use == "play", require: product.@}', "ram >= 8", "weight <= 2",
     5, ['"power" (line 4)', "Remove"]),
    ("redundant", ruled("require: light", 'when: use == "play", require: @'), "light", "not light",
     6, ['follows from "r0"', "Remove"]),
    ("unknown-text", filtered('use == "play"', 'product.brand in ["Acer", "@"]'), "Del", "DELL",
     6, ['"Del"', '"Dell"']),
    ("unreachable-products", USE + "filters:\n  a: {@require: product.price < 2000}", "", 'when: use == "work", ',
     4, ['1 product ("e")', "catalog.available"]),
    ("dead-end", TWO + PLAY + "  carry: {when: light, require: product.weight @}", "== 1.4", "<= 1.4",
     3, ['use = "play", light = true', "25%", "Add a product"]),
    ("no-effect", asking("@"), "type: boolean", "attribute: touch", 3, ['"other"', "Use it in a filter"]),
    ("never-asked", asking('attribute: touch, ask_when: use == "play" @ use == "work"'), "and", "or", 3, ["Correct"]),
    ("dead-default", asking("attribute: price, match: at_most, default: @"), "399", "400",
     3, ["other = 399", "Change"]),
    ("dead-default", asking("attribute: price, match: at_most, default: [@]"),
     '900, {when: use == "play", value: 2000}',
     '{when: use == "play", value: 2000}, 900', 3, ["other = 2000", "Move it up"]),
    ("dead-weight", USE + "utility:\n  a: {score: {ram: higher}, weight: [@]}", '1, {when: use == "play", value: 2}',
     '{when: use == "play", value: 2}, 1', 4, ["Move it up"]),
    ("misplaced-key", "questions:\n  use:\n    options:\n      slow: Slow\n      priority: @", "3", "Priority mail",
     5, ["indent it less"]),
    ("duplicate-option", "questions:\n  use:\n    options:\n      x: Same\n      y: @", "same", "Other",
     5, ['"x" and "y"', '"same"', "its own label"]),
    ("duplicate-option", "questions:\n  use:\n    options:\n      x: {also: [fun]}\n      y: {also: [@]}", "Fun", "y",
     5, ['"Fun"']),
    ("duplicate-option", "questions:\n  use:\n    options:\n      x: {also: [@]}\n      y: Why", "y", "z", 5, ['"y"']),
    ("duplicate-option", "questions:\n  n: {type: choice, attribute: weight, options: [1 kg, @]}", "1000 g", "2 kg",
     2, ["same value"]),
    ("duplicate-option", "questions:\n  use: {options: {no: None, NO: @}}", "None", "Norway", 2, ['"None"']),
    ("stray-punctuation", asking("attribute: touch, also: [pen@finger]"), "，", ", ", 3, ["pen，finger", "[one, two]"]),
]  # fmt: skip


@pytest.mark.parametrize(("code", "text", "wrong", "near", "line", "words"), FINDINGS, ids=[f[0] for f in FINDINGS])
def test_a_finding_and_its_near_miss(write, code, text, wrong, near, line, words):
    found = check(write(text.replace("@", wrong)))
    messages = [each.message for each in found if (each.code, each.place.line) == (code, line)]
    assert any(all(word in message for word in words) for message in messages), found
    spared = check(write(text.replace("@", near)))
    assert (code, line) not in [(each.code, each.place.line) for each in spared if '"work" can' not in each.message]
    assert not [each for each in spared if each.severity == "error"]


def test_gaps_and_unreadable_cells(write):
    text = "catalog:\n  source: products.csv\n  attributes:\n    ram: {type: number@}\n"
    text += "questions:\n  ram: {attribute: ram@}"
    table = "id,ram\n1,4\n2,8\n3,\n4,lots\n"
    unread, gaps = check(write(text.replace("@", ""), table))
    assert (unread.code, unread.place.line, '"lots"' in unread.message) == ("unreadable-cells", 4, True)
    assert (gaps.code, gaps.place.line, "2 products" in gaps.message) == ("missing-values", 6, True)
    assert check(write(text.replace("@", ", missing: [lots]", 1).replace("@", ", if_missing: keep"), table)) == []


BIKES = """\
sku,type,brand,size,grade,wheels
b1,Bike,Own,M,,2
b2,Bike,Giant,L,,2
l1,Lock,Abus,,gold,0
l2,Lock,Abus,,silver,0
"""
BRANCHES = """\
catalog: {source: products.csv, id: sku}
questions:
  category: {attribute: type, match: equals, priority: must}
  brand: {attribute: brand}
  frame: {attribute: size, ask_when: category == "Bike"}
  security: {attribute: grade, ask_when: category == "Lock"}
"""


@pytest.mark.parametrize(
    "more",
    [
        "",
        'filters: {f: {when: category == "Bike", require: product.size == "M"}}',
        'filters: {f: {when: product.type == "Bike", require: product.size == "M"}}',
    ],
)
def test_gaps_count_only_among_the_products_that_a_rule_meets(write, more):
    assert "missing-values" not in [each.code for each in check(write(BRANCHES + more, BIKES))]
    found = check(write(BRANCHES + more, BIKES + "b3,Bike,Own,,,2\nb4,Bike,Own,,,2\n"))
    assert any('"frame" silently excludes 2 products' in each.message for each in found)


def test_a_dead_end_is_one_that_a_shopper_can_be_led_into(write):
    ends = [each.message.partition(" leave")[0] for each in check(write(BRANCHES, BIKES)) if each.code == "dead-end"]
    assert "at least" not in ends[-1] and any("Giant" in each and "frame" in each for each in ends)
    assert not [each for each in ends if "frame" in each and ("security" in each or "Abus" in each)]


def test_a_question_is_judged_by_the_products_and_answers_that_lead_to_it(write):
    more = """\
  wheels: {attribute: wheels, ask_when: category == "Bike"}
  tall: {attribute: brand, ask_when: frame == "L"}
  chain: {attribute: brand, ask_when: tall == "Giant" and category == "Lock"}
"""
    found = [(each.code, each.place.line) for each in check(write(BRANCHES + more, BIKES))]
    assert ("no-effect", 7) in found and ("never-asked", 9) in found and ("never-asked", 8) not in found


def test_an_option_that_works_beside_another_is_not_dead(write):
    text = "questions:\n  use: {options: [a, b], multiple: true}\nfilters:\n  f: {require: '\"b\" in use'}"
    assert "dead-option" not in [each.code for each in check(write(text))]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("questions:\n  use:\n    options:\n      - work\n      play\n", 5, '"- "'),
        (USE + PLAY + "  power: {require: product.touch}", 5, "lines 4 and 5"),
        (filtered('use = "play"', "product.touch"), 5, "Write == in place of ="),
        (filtered('use == "play"', "product.price <="), 6, "ends too early"),
        ("questions:\n  use:\n  ask: Why?\n    type: boolean\n", 3, "2 spaces to the right"),
        ("questions:\n  use:\n     ask: Why?\n    type: boolean\n", 3, "1 space to the left"),
        ("questions:\n  use:\n    ask: Why?\n    type：boolean\n", 4, "full-width"),
    ],
)
def test_a_slip_is_an_error_at_its_line(write, text, line, words):
    first = check(write(text))[0]
    assert (first.severity, first.place.line) == ("error", line)
    assert words in first.message


def test_options_that_look_like_booleans_stay_text(write):
    text = 'questions:\n  use: {options: [yes, no]}\nfilters:\n  f: {when: use == "no", require: product.touch}'
    assert check(write(text)) == []


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)))


@pytest.mark.parametrize(
    ("text", "severity", "statuses"),
    [
        ("questions: [", "error", [1, 1]),
        (USE, "warning", [0, 1]),
        (TWO + PLAY + "  carry: {when: light, require: product.weight == 1.4}", "info", [0, 0]),
    ],
)
def test_exit_status_and_json(write, text, severity, statuses):
    path = write(text)
    assert [run(path).exit_code, run(path, "--strict").exit_code] == statuses
    first = json.loads(run(path, "--json").stdout)[0]
    assert first["severity"] == severity
    assert run(path).stdout.split()[:2] == ["{file}:{line}:{column}:".format(**first), f"{severity}:"]


@pytest.mark.parametrize("example", sorted((PACKAGE / "examples").glob("*.yaml")), ids=lambda path: path.stem)
def test_the_examples_pass_strictly(example):
    assert run(example, "--strict").exit_code == 0


def test_watch_checks_each_save(write):
    path = write(USE)
    script = "import faulthandler as f; f.dump_traceback_later(60, exit=True)\n"  # ends a wait that would never end
    script += "from pickwise.interfaces.cli import main; main()"
    arguments = [sys.executable, "-u", "-c", script, "check", "--watch", str(path)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        try:
            totals = (line for line in process.stdout if line.startswith("kb.yaml: "))
            assert "1 warning" in next(totals)
            saved = path.with_suffix(".new")
            saved.write_text(path.read_text().replace(USE, USE + PLAY))
            os.replace(saved, path)
            assert "no warnings" in next(totals)
        finally:
            process.kill()


def test_planted_mistakes_are_reported_at_their_line(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from benchmarks.mistakes import outcomes, share_found

    assert share_found(Counter(each.verdict for each in outcomes(tmp_path, 80))) >= 95


def test_every_code_is_documented():
    documented = set(re.findall(r"^\| `([a-z-]+)`", (ROOT / "docs/checking.md").read_text(), re.M))
    files = [*PACKAGE.glob("knowledge_base/**/*.py"), *PACKAGE.glob("authoring/checking/*.py")]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    position = {"report": 1, "reporting": 1, "finding": 1, "Problem": 1, "_refuse": 1, "RuleError": 2}
    codes = set()
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        if at := position.get(ast.unparse(call.func).split(".")[-1]):
            codes |= {each.value for each in call.args[at : at + 1] if isinstance(each, ast.Constant)}
    assert len(codes) > 25
    assert sorted(codes - documented) == []
