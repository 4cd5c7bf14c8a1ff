import json
import random
from html.parser import HTMLParser
from pathlib import Path

import pytest
from click.testing import CliRunner

import pickwise
from pickwise.cf_fallback.store.records import Conversation, Event
from pickwise.interfaces.cli import main
from support.laptops import LAPTOPS

KB = """
questions:
  brand: {attribute: brand}
  budget: {attribute: price, match: at_most, priority: 5}
  usage: {options: [office, gaming]}
  light: {type: boolean}
  floor: {type: number}
compatibility:
  heavy: {when: usage == "gaming", require: not light}
filters:
  hidden: {require: product.margin >= floor}
history: {store: history.db}
"""


@pytest.fixture
def kb(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write(KB)


def run(*arguments):
    return CliRunner().invoke(main, ["report", *map(str, arguments)], catch_exceptions=False)


def report(kb):
    """The figures and the page."""
    done = run(kb, "-o", "page.html", "--json")
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout), Path("page.html").read_text("utf-8")


def store(kb, talks=(), events=()):
    conversations = [Conversation(f"c{at}", **{"knowledge_base": "x", **talk}) for at, talk in enumerate(talks)]
    pickwise.load(kb).memory.store.add(conversations, list(events))


def test_a_missing_store_gives_a_page_and_is_not_created(kb):
    figures, page = report(kb)
    assert figures["totals"]["conversations"] == 0
    assert "Nothing has been recorded yet" in page
    assert page.count("Too little data") == 6
    assert not list(Path().glob("history.db*"))
    store(kb)
    assert report(kb) == (figures, page)


def test_real_conversations_make_the_funnel(kb):
    advisor = pickwise.load(kb)
    assert advisor.start().question.name == "brand"
    advisor.start({"brand": "Asus", "budget": 450})
    listed = advisor.reply(advisor.start({"brand": "Dell"}).state, {"action": "results"})
    second = listed.result.products[1].id
    advisor.reply(listed.state, {"action": "choose", "product": second})
    advisor.record(second, conversation=listed.conversation)
    figures, _ = report(kb)
    assert figures["leaving"]["funnel"] == {"started": 3, "answered": 2, "saw_products": 2, "chose": 1, "bought": 1}
    assert figures["leaving"]["questions"] == [{"question": "brand", "label": "brand", "count": 1, "out_of": 3}]
    assert figures["dropped"] == [{"question": "brand", "label": "brand", "count": 1, "out_of": 2}]
    assert [(each["id"], each["chosen"]) for each in figures["choices"]["most_chosen"]] == [(second, 1)]
    assert [each["place"] for each in figures["choices"]["places"] if each["chosen"]] == [2]


def test_a_must_question_has_no_rate_of_leaving(kb, write):
    write(KB.replace("light: {type: boolean}", "light: {type: boolean, priority: must}"))
    store(kb, [{"asking": "light"}, {"answers": {"usage": "gaming", "light": True}}])
    figures, _ = report(kb)
    assert [(each["count"], each["out_of"]) for each in figures["leaving"]["questions"]] == [(1, None)]
    assert figures["demand"]["gaps"] == []


def test_gaps_are_minimal_banded_and_repaired(kb):
    wishes = [{"brand": "Dell", "budget": budget, "usage": "office"} for budget in (610, 650, 650, 690)]
    wishes += [{"budget": 2000}] * 4 + [{"usage": "gaming", "light": True}]
    store(kb, [{"answers": each} for each in wishes])
    demand = report(kb)[0]["demand"]
    assert (demand["replayed"], demand["unmet"]) == (9, 5)
    lacking, forbidden = demand["gaps"]
    assert (lacking["conversations"], lacking["cause"], forbidden["cause"]) == (4, "catalog", "rules")
    assert len(lacking["wishes"]) == 2
    assert "610" in lacking["wishes"][1] and "690" in lacking["wishes"][1]
    assert "900" in lacking["repair"]["to"] and lacking["repair"]["products"] == 1


def test_stale_answers_and_vanished_products(kb):
    stale = {"brand": "Sony", "budget": "plenty", "gone": 1, "usage": {"x": []}}
    talks = [{"answers": stale, "asking": "gone", "dropped": ["gone"], "shown": ["zz"]}] * 2
    store(kb, talks, [Event("zz", "choose", 1e18, conversation="c0"), Event("zz", "purchase", conversation="lost")])
    figures, page = report(kb)
    assert figures["demand"]["stale"] == 2
    assert [(gap["cause"], gap["conversations"]) for gap in figures["demand"]["gaps"]] == [("withdrawn", 2)]
    assert "zz (no longer in the catalog)" in page and "Questions since removed" in page


@pytest.mark.parametrize(
    ("control", "treatment", "verdict", "interval"),
    [
        ((48, 80), (56, 70), "better", (0.0524, 0.3339)),  # the worked example in Newcombe (1998)
        ((56, 70), (48, 80), "worse", (-0.3339, -0.0524)),
        ((0, 40), (0, 40), "no clear difference", (-0.0876, 0.0876)),
        ((0, 5), (50, 50), "too little data", None),
    ],
)
def test_the_comparison(kb, control, treatment, verdict, interval):
    arms = {"control": control, "treatment": treatment}
    cases = [(arm, at < chose) for arm, (chose, size) in arms.items() for at in range(size)]
    events = [
        Event("a", kind, conversation=f"c{at}")
        for at, (_, chose) in enumerate(cases)
        for kind in (("choose", "purchase") if chose else ("view",))
    ]
    store(kb, [{"arm": arm} for arm, _ in cases], events)
    found = report(kb)[0]["experiment"]
    assert found["verdict"] == verdict
    assert found["interval"] == (interval and pytest.approx(interval, abs=1e-4))


def test_tastes_show_in_the_rules_and_on_the_map(kb):
    tastes = ["ab", "abe", "cd", "cdf"] * 600
    store(kb, events=[Event(p, "purchase", user=f"u{at}") for at, taste in enumerate(tastes) for p in taste])
    figures, _ = report(kb)
    rules = {frozenset(rule["given"] + rule["then"]): rule for rule in figures["associations"]}
    assert (rules[frozenset("ab")]["confidence"], rules[frozenset("ab")]["lift"]) == (1, 2)
    x = {spot["name"]: spot["x"] for spot in figures["map"]["products"]}
    assert x["a"] * x["b"] > 0 > x["a"] * x["c"]
    assert (len(figures["map"]["customers"]), figures["map"]["population"]) == (2000, 2400)


def test_noise_gives_no_rules(kb):
    chance = random.Random(0)
    store(kb, events=[Event(str(chance.randrange(40)), "purchase", user=f"u{at // 6}") for at in range(1200)])
    assert report(kb)[0]["associations"] == []


def test_text_stays_text_and_nothing_private_appears(kb, write):
    markup = "<img src=x>{{7*7}}</title></svg>"
    write(f"title: '{markup}'\n{KB}", LAPTOPS.replace("\na,Acer", f"\n{markup},{markup}").replace(",90\n", ",98765\n"))
    talks = [{"user": f"alice{at}", "answers": {"floor": 200_000}, "shown": [markup]} for at in range(30)]
    bought = [Event([markup, "b", "c"][at % 3], "purchase", 0, f"alice{at}", None, f"c{at}") for at in range(30)]
    store(kb, talks, bought)
    figures, page = report(kb)
    assert figures["map"] and figures["demand"]["gaps"][0]["repair"]["to"] is None
    assert not [word for word in ("alice", "98765", "98,765") if word in page + json.dumps(figures)]
    parser, tags, texts = HTMLParser(), [], []
    parser.handle_starttag, parser.handle_data = lambda tag, pairs: tags.extend([tag, *dict(pairs)]), texts.append
    parser.feed(page)
    assert markup in texts
    assert not {"script", "img", "link", "src", "href"} & set(tags)


def test_only_a_report_is_overwritten(kb):
    Path("notes.html").write_text("mine")
    refusal = run(kb, "-o", "notes.html")
    assert (refusal.exit_code, Path("notes.html").read_text()) == (1, "mine")
    assert "--force" in refusal.stderr
    assert run(kb, "-o", "notes.html", "--force").exit_code == 0
    assert run(kb, "-o", "notes.html").exit_code == 0


def test_refusals_name_the_mend(kb):
    assert "folder does not exist" in run(kb, "-o", "no/page.html").stderr
    assert "keeps no history" in run("cars", "--json").stderr
    assert run(kb).exit_code == 2
    Path("history.db").write_text("not a database" * 20)
    assert "Check history.store" in run(kb, "--json").stderr


def test_a_wish_still_counts_after_the_shopper_takes_a_repair(write, tmp_path):
    path = write("questions: {budget: {attribute: price, match: at_most}}\nhistory: {}\n")
    advisor = pickwise.load(path)
    turn = advisor.start({"budget": 100})
    advisor.memory.flush()
    assert advisor.reply(turn.state, {"action": "repair", "index": 0}).answers == {"budget": 400}
    figures = json.loads(
        CliRunner().invoke(main, ["report", str(path), "-o", str(tmp_path / "r.html"), "--json"]).stdout
    )
    assert "100" in figures["demand"]["gaps"][0]["wishes"][0]
