import csv
import json
import random

import pytest

import pickwise
from support.commands import exported, report, run, take_in
from support.dialogs import SHOP, answer, talk

ORDERS = """\
Order,SKU,Quantity,Date,Customer
1,a,1,2024-01-05 10:00,17850.0
1,a,1,2024-01-05 10:00,17850.0
1,gone,1,2024-01-05 10:00,17850.0
C2,a,-1,2024-01-06 10:00,17850.0
3,B,2,2024-01-07 10:00,
"""
COLUMNS = "--user customer --product sku --time date --basket order"


@pytest.fixture
def kb(write):
    return write(SHOP + "history: {}\n")


def test_import_reports_what_it_left_out(shop):
    found = report(take_in(shop, ORDERS, f"{COLUMNS} --json"))
    assert found["unknown_products"] == {"count": 1, "rows": 1, "commonest": {"gone": 1}}
    notes = {note["message"]: note["rows"] for note in found["notes"]}
    assert notes == {"left out: Quantity is zero or less": [5], "kept without a user": [6]}
    events = [(each["product"], each["event"], each["user"], each["basket"]) for each in exported(shop)["events"]]
    assert events == [("a", "purchase", "17850", "1")] * 2 + [("b", "purchase", None, "3")]


def test_a_second_or_overlapping_file_adds_only_what_is_new(shop):
    later = ORDERS.replace(".0", "").replace("2024-01-05", "5 Jan 2024") + "4,c,1,2024-02-01,9\n"
    added = [report(take_in(shop, each, f"{COLUMNS} --json"))["events"]["added"] for each in (ORDERS, ORDERS, later)]
    assert added == [3, 0, 1]


def test_a_return_may_be_written_as_accountants_do(kb):
    take_in(kb, "p,qty\na,(2)\nb,2-\nc,2\n", "--product p")
    assert [each["product"] for each in exported(kb)["events"]] == ["c"]


def test_cancelled_rows_are_named_by_a_pattern(kb):
    done = take_in(kb, ORDERS, f"{COLUMNS} --quantity= --cancelled order=c* --event view")
    assert "1 row (5): left out: order is c*" in done.stdout
    assert [each["event"] for each in exported(kb)["events"]] == ["view"] * 3


def test_ratings_follow_the_files_decimal_mark(kb):
    take_in(kb, "u;p;r\n1;a;4,5\n1;b;\n2;a;3\n", "--user u --product p --rating r")
    assert [(each["event"], each["rating"]) for each in exported(kb)["events"]] == [("rating", 4.5), ("rating", 3)]


@pytest.mark.parametrize(
    ("cells", "flags", "first"),
    [
        (["2024-02-01T14:30:00+01:00"], "", "T13:30"),
        (["1706797800"], "", "T14:30"),
        (["1706797800000.0"], "", "T14:30"),
        (["45323.5"], "", "T12:00"),
        (["20240201"], "", "T00:00"),
        (["2/1/2024 2:30 PM", "2/13/2024 12:05 AM"], "", "T14:30"),
        (["01/02/2024 9:05", "13/02/2024"], "", "T09:05"),
        (["01/02/24", "31/12/24"], "", "T00:00"),
        (["01/02/2024"], "--date-order dmy", "T00:00"),
        (["01.02.2024 14:30"], "", "T14:30"),
        (["Thu, 01 Feb 2024 14:30:00 -0500", "March 3rd, 2024", "4-Mar-24"], "", "T19:30"),
        (["2024年2月1日 下午2:30", "2024/2/2"], "", "T14:30"),
    ],
)
def test_usual_spellings_of_a_time(kb, cells, flags, first):
    done = take_in(kb, "p,t\n" + "".join(f'a,"{cell}"\n' for cell in cells), f"--product p --time t {flags}")
    assert done.exit_code == 0, done.output
    assert exported(kb)["events"][0]["time"] == f"2024-02-01{first}:00+00:00"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,01/02/2024,1,1\nb,03/04/2024,1,1", 'row 2: "01/02/2024" in column "t" is ambiguous'),
        ("a,13/02/2024,1,1\nb,02/14/2024,1,1", 'row 3: "02/14/2024" in column "t" has day and month in another'),
        ("a,2024-02-01,1,1\nb,2024-02-30,1,1", 'row 3: "2024-02-30" in column "t" is no time'),
        ("a,1706797800,1,1\nb,1706797801,1,1\nb,1706797800000,1,1", "row 4"),
        ("a,2024-02-01,1,1\nb,2024-02-01,1,good", 'row 3: "good" in column "r" is no rating'),
        ("a,2024-02-01,1.23457E+11,1", "rounded"),
        ("x,2024-02-01,1,1", 'No product in column "p" is in the catalog'),
    ],
)
def test_a_bad_cell_refuses_the_whole_file(kb, rows, message):
    done = take_in(kb, f"p,t,u,r\n{rows}\n", "--product p --time t --user u --rating r")
    assert (done.exit_code, message in done.stderr) == (1, True), done.output
    assert not kb.with_name("history.db").exists()


def test_import_answers_links_choices_and_keeps_must_columns_out(write, backend):
    text = SHOP.replace("questions:\n", "questions:\n  allergy: {options: [peanuts, milk], priority: must}\n")
    kb = write(f"{text}history: {{store: '{backend.address}'}}\n")
    table = """\
What is it for?,Budget,brand,light,Allergy,bought,remark
Office work,"1,200 EUR",Acer; Dell,1.0,peanuts,b,x
juggling,500,any,,milk,,y
"""
    found = report(take_in(kb, table, "--product bought --json", "import-answers"))
    assert (found["private_columns"], found["unused_columns"]) == (["Allergy"], ["remark"])
    assert [(note["rows"], "juggling" in note["message"]) for note in found["notes"]] == [([3], True)]
    assert "Added 0 events" in take_in(kb, table, "--product bought", "import-answers").stdout
    data = exported(kb)
    answers = {each["id"]: each["answers"] for each in data["conversations"]}
    [choice] = data["events"]
    full = {"usage": "office", "budget": 1200, "brand": ["Acer", "Dell"], "light": True}
    assert (choice["event"], answers.pop(choice["conversation"])) == ("choose", full)
    assert list(answers.values()) == [{"budget": 500, "brand": None}]


def test_csv_keeps_formulas_as_text_and_replaces_no_file(kb, tmp_path):
    pickwise.load(kb).record("a", "rating", user="=1+1", rating=-1)
    assert [run("history", "export", kb, "--csv", tmp_path / "out").exit_code for _ in range(2)] == [0, 1]
    [row] = csv.DictReader((tmp_path / "out/events.csv").read_text("utf-8-sig").splitlines())
    assert (row["user"], row["rating"]) == ("'=1+1", "-1.0")


def test_forget_deletes_what_export_shows_of_a_person(shop):
    advisor = pickwise.load(shop)
    named, anonymous, other = advisor.start(user="ann"), advisor.start(), advisor.start(user="bob")
    advisor.record("a", conversation=named.conversation)
    advisor.record("b", user="ann", conversation=anonymous.conversation)
    advisor.record("c", "view", conversation=anonymous.conversation)
    advisor.record("d", user="bob")
    assert [len(part) for part in exported(shop, "--user", "ann").values()] == [2, 3]
    found = report(run("history", "forget", shop, "--user", "ann", "--json"))
    assert found == {"conversations": 2, "events": 3, "model": "none"}
    left = exported(shop)
    assert [each["id"] for each in left["conversations"]] == [other.conversation]
    assert [each["product"] for each in left["events"]] == ["d"]


def test_forget_trains_again_and_leaves_no_trace(shop, tmp_path):
    chance, name = random.Random(0), "forget-me-please"
    rows = (f"{chance.choice([name, *range(15)])},{chance.choice('abcdef')},{10**9 + at}\n" for at in range(600))
    take_in(shop, "u,p,t\n" + "".join(rows), "--user u --product p --time t")
    assert run("train", shop).exit_code == 0
    store = pickwise.load(shop).memory.store  # its open connections keep SQLite's log in place
    before = store.versions().model
    assert report(run("history", "forget", shop, "--user", name, "--json"))["model"] == "retrained"
    model = store.model()
    assert store.versions().model != before
    contents = [json.dumps(model.description).encode(), *(array.tobytes() for array in model.arrays.values())]
    contents += [path.read_bytes() for path in tmp_path.glob("history.db*") if not path.name.endswith("shm")]
    assert not any(name.encode(encoding) in each for each in contents for encoding in ("utf-8", "utf-32-le"))


def test_reading_commands_make_no_store(shop, backend):
    few = ("--shoppers", 3)
    commands = [("check", shop), ("test", shop), ("simulate", shop, *few), ("diff", shop, shop, *few)]
    commands += [("history", "export", shop), ("history", "forget", shop, "--user", "ann")]
    assert [run(*command).exit_code for command in commands] == [0] * 6
    assert take_in(shop, ORDERS, f"{COLUMNS} --dry-run").stdout.startswith("Found 3 events in 5 rows.")
    assert backend.is_untouched()


def test_diff_replays_stored_conversations_and_goes_on_without_them(shop, backend):
    talk(pickwise.load(shop), answer("usage", "gaming"))
    before, command = exported(shop), ("diff", shop, shop, "--shoppers", 3, "--json")
    assert report(run(*command))["shoppers"]["stored"] == 1
    assert exported(shop) == before
    with backend.down():
        done = run(*command)
    assert "stored" not in report(done)["shoppers"] and "not replayed" in done.stderr
