import dataclasses
import io
import json
import re

import pytest

from pickwise.engine.reference import solver as reference
from support.dialogs import SHOP
from support.documentation import run
from support.laptops import LAPTOPS

SHIRTS = "sku,model,size,price\ns1,Oxford,S,20\ns2,Oxford,L,25\np1,Polo,S,30\np2,Polo,L,35\n"
GROUPED = """
catalog: {source: products.csv, id: sku, group: model, name: "{product.model}"}
questions: {size: {attribute: size}}
utility: {economy: {score: {price: lower}}}
"""
GAMER, POOR_GAMER = "{usage: gaming}", "{usage: gaming, budget: 500}"


def case(answers, expect):
    return f"tests:\n  mine: {{answers: {answers}, expect: {{{expect}}}}}\n"


def report(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


@pytest.mark.parametrize(
    ("answers", "right", "wrong", "named"),
    [
        (POOR_GAMER, "status: relaxed", "status: matched", r'"graphics" \(line 16\) leaves 2'),
        ("{usage: travel, light: no}", "status: relaxed", "status: matched", r'break "travel_is_light" \(line 14\)'),
        (GAMER, "count: 2", "count: 3", r'is 2, not 3.*"graphics"'),
        (GAMER, "first: c", "first: e", r'"c" comes first, not "e".*"economy" \(line 20'),
        (GAMER, "includes: [c, e]", "includes: a", r'"graphics" \(line 16\) keeps it out'),
        (GAMER, "excludes: a", "excludes: c", r'"graphics" \(line 16\) lets it in'),
        (GAMER, "excludes: a", "excludes: zz", 'No product has the id or name "zz"'),
        (POOR_GAMER, "dropped: usage", "dropped: []", r'Dropped: usage; expected: nothing.*"graphics"'),
        (GAMER, "all: product.ram >= 8", "all: product.ram >= 16", r'"c" with ram = 8.*"encoder".*undecided'),
    ],
)
def test_each_expectation_passes_and_fails_with_the_rule_named(write, answers, right, wrong, named):
    passed = run("test", write(SHOP + case(answers, right)), "--cross-check")
    assert (passed.exit_code, passed.stdout) == (0, "ok    mine\n1 passed, 0 failed.\n")
    failed = run("test", kb := write(SHOP + case(answers, wrong)))
    assert failed.exit_code == 1 and re.search(named, failed.stdout), failed.stdout
    (result,) = report("test", kb)
    assert (result["name"], result["line"], result["passed"]) == ("mine", 24, False)
    assert result["failures"][0] in failed.stdout


def test_the_cross_check_reports_a_disagreement(write, monkeypatch):
    solve = reference.solve
    monkeypatch.setattr(reference, "solve", lambda *given: dataclasses.replace(solve(*given), rows=[0]))
    kb = write(SHOP + case(GAMER, "count: 2"))
    assert run("test", kb).exit_code == 0
    assert "disagrees on the matches" in run("test", kb, "--cross-check").stdout


@pytest.mark.parametrize(
    ("answers", "expect", "said"),
    [
        ("{size: L}", "count: 2, first: oxford, includes: [Polo, p2], excludes: p1", "1 passed"),
        ("{size: L}", "excludes: Polo", '"Polo" (id p2) should be excluded'),
        ("{size: L}", "includes: p1", 'Its variant "Polo" (id p2) does match'),
        ("{}", "first: s2", 'not its variant "Oxford" (id s2)'),
        ("{}", "first: Oxfrod", 'Did you mean "Oxford"?'),
    ],
)
def test_a_name_means_any_variant_and_an_id_one(write, answers, expect, said):
    assert said in run("test", write(GROUPED + case(answers, expect), SHIRTS)).stdout


@pytest.fixture
def pair(write, tmp_path):
    def pair(old, new):
        (tmp_path / "old").mkdir()
        write(*old)
        for name in ("kb.yaml", "products.csv"):
            (tmp_path / name).rename(tmp_path / "old" / name)
        return "diff", tmp_path / "old" / "kb.yaml", write(*new), "--shoppers", 40

    return pair


def test_a_knowledge_base_does_not_differ_from_itself(pair):
    difference = report(*pair([SHOP], [SHOP]))
    assert difference["shoppers"]["simulated"] > 20
    assert (difference["changed"], difference["gained"], difference["lost"]) == (0, [], [])


def test_a_stricter_rule_shows_dead_ends_losers_and_broken_tests(pair):
    old = SHOP + case("{usage: travel, budget: 800}", "status: matched")
    command = pair([old], [old.replace("<= 1.5", "<= 1.3")])
    difference = report(*command)
    assert difference["tests_broken"] == ["mine"] and difference["lost"][0]["id"] == "b"
    assert re.search(r'New dead ends: \d+\n- usage = "travel", budget = 800 \(test mine\)', run(*command).stdout)


def test_a_removed_question_is_named(pair):
    tested = SHOP + "tests: {mine: {answers: {brand: Acer}, priorities: brand, expect: {count: 2}}}\n"
    assert "answer to brand is not on offer" in run(*pair([tested], [re.sub("  brand:.*\n", "", SHOP)])).stdout


def test_a_new_catalog_shows_what_came_and_went(pair):
    difference = report(*pair([SHOP], [SHOP, LAPTOPS.replace("c,Dell,900", "g,Dell,450")]))
    assert (difference["products_added"], difference["products_removed"]) == (1, 1)
    assert (difference["gained"][0]["id"], difference["lost"][0]["id"]) == ("g", "c")


def test_without_ids_a_moved_row_is_no_change(pair):
    text, rows = GROUPED.replace("id: sku, group: model, ", ""), ["Oxford,S,20\n", "Polo,L,35\n"]
    difference = report(*pair(*([text, "model,size,price\n" + "".join(each)] for each in (rows, rows[::-1]))))
    assert (difference["matched_by"], difference["changed"]) == ("name", 0)


def test_a_product_outlives_the_loss_of_a_variant(pair):
    command = pair([GROUPED, SHIRTS], [GROUPED, SHIRTS.replace("s1,", "s3,")])
    difference = report(*command)
    assert [difference[key] for key in ("products_added", "products_removed", "gained", "lost")] == [0, 0, [], []]
    assert "no. 1 is Oxford (id s3)" in run(*command).stdout


def test_simulated_shoppers_name_round_numbers(pair):
    text = "catalog: {source: products.csv}\nquestions: {x: {attribute: x, match: %s}}\n"
    table = "x\n" + "".join(f"{number / 7}\n" for number in (104, 204, 304))
    examples = report(*pair([text % "near", table], [text % "at_most", table]))["examples"]
    assert examples and {each["answers"]["x"] for each in examples} <= {14.9, 29.1, 43.4, 29.2, 43.5}


def test_a_seed_settles_the_simulation(write):
    first, again, other = (report("simulate", write(SHOP), "--shoppers", 60, "--seed", seed) for seed in (1, 1, 2))
    assert first == again != other | {"seed": 1}
    assert first["asked"]["usage"] == 60 and first["mean_questions"] == sum(first["asked"].values()) / 60
    assert 0 < first["relaxed"] < 0.5 and first["dropped"]


FUNDS = "sku,risk,least,years\na,1,500,2\nb,3,1000,5\nc,6,100,9\n"
SAVER = """
catalog: {source: products.csv, id: sku}
questions:
  income: {type: number, priority: must}
  expenses: {type: number, priority: must}
filters:
  afford: {require: 'RULE'}
  gate: {require: product.risk <= 2}
"""


def difference(write, old, new):
    before = write(old, FUNDS)
    before = before.rename(before.with_name("old.yaml"))
    return report("diff", before, write(new, FUNDS), "--shoppers", 150)


@pytest.mark.parametrize(
    "rule",
    [
        "product.least <= 0.3 * (income - expenses)",
        "income >= 2500000 and expenses < 0.001",
        "income * 12 / 1000 > 7300 and expenses <= income / 4",
        "product.least * product.years / income < 0.0001 and expenses > 0",
        "abs(income - product.least * 77) < 2000 and expenses not in [123456, 7]",
        "expenses > income + 40000 and income > 300000",
    ],
)
def test_simulated_numbers_lie_on_both_sides_of_a_rule(write, rule):
    rules = SAVER.replace("RULE", rule)
    assert 0 < report("simulate", write(rules, FUNDS), "--shoppers", 150)["without_products"] < 0.5
    found = difference(write, rules, rules.replace("risk <= 2", "risk <= 3"))
    assert found["changed"] >= 0.1 * found["shoppers"]["simulated"]


@pytest.mark.parametrize(
    "rules",
    [
        "questions: {age: {type: number}}\nfilters: {f: {when: age >= @, require: product.risk < 3}}",
        "questions: {age: {type: range}}\nfilters: {f: {when: age.max >= @, require: product.risk < 3}}",
        "questions: {age: {type: number, suggest: [20]}}\nfilters: {f: {when: age >= @, require: product.risk < 3}}",
        "questions: {n: {attribute: least, match: at_most}}\nfilters: {f: {when: n > @000, require: product.risk < 3}}",
        "questions: {age: {type: number}}\nutility: {u: {score: {risk: higher}, weight: [{when: age > @, value: 0}]}}",
    ],
)
def test_a_threshold_that_moves_a_little_is_noticed(write, rules):
    rules = "catalog: {source: products.csv, id: sku}\n" + rules
    assert difference(write, rules.replace("@", "71"), rules.replace("@", "72"))["changed"]


def test_coverage_counts_products_and_not_variants(write):
    assert "100% of 2 products" in run("simulate", write(GROUPED, SHIRTS), "--shoppers", 20).stdout


def test_chat_takes_up_an_edit_and_survives_a_broken_one(write):
    steps = [(SHOP.replace("How much?", "What may it cost?"), b"office\n"), (SHOP + "filtres: {}\n", b"800\n")]

    class Author(io.BytesIO):
        """Saves the file before each message."""

        def read1(self, size=-1):
            if not steps:
                return b""
            text, message = steps.pop(0)
            write(text)
            return message

    done = run("chat", write(SHOP), "--watch", typed=Author())
    assert done.exit_code == 0 and "What may it cost?" in done.stdout and "How much?" not in done.stdout
    assert re.search(r'(?s)Took up the edited kb.yaml.*Unknown key "filtres".*last good version', done.stderr)
    assert "Will you carry it?" in done.stdout.partition("> 800")[2]


def test_chat_holds_back_a_catalog_that_was_cut(write):
    kb = write(SHOP)

    class Exporter(io.BytesIO):
        def read1(self, size=-1):
            kb.with_name("products.csv").write_text("\n".join(LAPTOPS.splitlines()[:3]))
            return super().read1(size)

    done = run("chat", kb, "--watch", typed=Exporter(b"gaming\nresults\n"))
    assert "held back" in done.stderr and "2 products fit" in done.stdout
