"""How the report reads conversations that are split, late, old or private."""

import json
import shutil
import time
from pathlib import Path

import pickwise
from pickwise.cf_fallback.store.records import Conversation, Event, WaitingTurn
from support.commands import exported, report, run
from support.dialogs import act, answer, listed, talk

SHOP = "questions: {brand: {attribute: brand}, budget: {attribute: price, match: at_most}}\nhistory: {}\n"
CLINIC = """
questions: {allergic: {type: boolean, priority: must}, brand: {attribute: brand}}
filters: {no_dell: {when: allergic, require: product.brand != "Dell"}}
history: {}
"""


def figures(kb):
    return report(run("report", kb, "--json"))


def test_a_choice_keeps_its_list_and_answers_through_a_restart(shop):
    advisor = pickwise.load(shop)
    turn = talk(advisor, answer("usage", "gaming"), act("results"))
    second = listed(turn)[1]
    for message in (act("choose", product=second), act("restart"), answer("brand", "Acer"), act("results")):
        advisor.memory.flush()  # so that the store joins them
        turn = advisor.reply(turn.state, message)
    [stored] = exported(shop)["conversations"]
    assert stored["journey"]["choices"] == {second: {"answers": {"usage": "gaming"}, "dropped": [], "place": 2}}
    choices = figures(shop)["choices"]
    assert [(each["id"], each["chosen"], each["shown"]) for each in choices["most_chosen"]] == [(second, 1, 1)]
    assert [each["place"] for each in choices["places"] if each["chosen"]] == [2]


def test_a_turn_that_another_server_writes_late_still_counts(shop):
    advisor = pickwise.load(shop)
    talk(advisor, answer("budget", 1), act("results"))
    advisor.memory.flush()
    [dead_end] = advisor.memory.store.conversations()
    advisor.start()
    advisor.memory.flush()
    fresh = advisor.memory.store.conversations()[-1]
    advisor.memory.store.save_turns([WaitingTurn(Conversation(**vars(dead_end) | {"id": fresh.id}), time.time() - 60)])
    found = figures(shop)
    assert found["leaving"]["funnel"]["saw_products"] == 2
    assert [(each["count"], each["out_of"]) for each in found["dropped"]] == [(1, 2)]


def test_a_visitor_whose_address_changes_has_one_conversation(write):
    advisor = pickwise.load(kb := write(SHOP))
    turn = advisor.dialog.start(None, None)
    for at, message in enumerate([answer("brand", "Dell"), act("choose", product="c"), "thanks", act("repeat")]):
        turn = advisor.dialog.reply(turn.state, message, None)
        advisor.memory.note(turn, None, None, client=f"192.0.2.{at}")
        advisor.memory.flush()
    advisor.record("c", conversation=turn.conversation)
    assert len(exported(kb)["conversations"]) == 3
    found = figures(kb)
    assert set(found["leaving"]["funnel"].values()) == {1}
    assert (found["totals"]["conversations"], found["totals"]["events"]["choose"]) == (1, 1)


def test_the_lines_of_an_order_share_its_conversation(write):
    advisor = pickwise.load(kb := write(SHOP))
    turn = talk(advisor, answer("brand", "Dell"), act("results"))
    advisor.record("c", conversation=turn.conversation, basket="order")
    advisor.record("d", basket="order")
    assert {each["id"] for each in figures(kb)["choices"]["most_chosen"]} == {"c", "d"}


def test_a_repeat_brings_back_no_pruned_conversation(write):
    advisor = pickwise.load(kb := write(SHOP))
    turn = talk(advisor, act("results"), act("choose", product="c"))
    assert run("history", "prune", kb, "--anonymous").exit_code == 0
    advisor.reply(turn.state, act("repeat"))
    assert exported(kb) == {"conversations": [], "events": []}


def test_a_must_answer_counts_as_an_answer_and_leaves_no_trace(write):
    advisor = pickwise.load(kb := write(CLINIC))
    turn = talk(advisor, answer("allergic", True), act("results"), act("choose", product="a"))
    [journey] = (each["journey"] for each in exported(kb)["conversations"])
    assert journey["seen"] and "allergic" not in json.dumps(journey)
    advisor.record("a", user="ann", conversation=turn.conversation)
    advisor.reply(turn.state, act("results"))
    assert [each["journey"] for each in exported(kb)["conversations"]] == [None]
    assert set(figures(kb)["leaving"]["funnel"].values()) == {1}


def test_rows_without_a_journey_count_by_their_latest_turn(write):
    common = {"dead_end": {"budget": 1}, "dropped": ["budget"], "shown": ["a"], "knowledge_base": "x"}
    rows = [
        Conversation("stuck", answers={"budget": 1}, **common),
        Conversation("repaired", answers={"budget": 900}, **common),
    ]
    pickwise.load(kb := write(SHOP)).memory.store.add(rows, [Event("c", "choose", conversation="repaired")])
    found = figures(kb)
    assert [(each["count"], each["out_of"]) for each in found["dropped"]] == [(1, 2)]
    assert [(each["chosen"], each["shown"]) for each in found["choices"]["most_chosen"]] == [(1, 1)]
    assert (found["choices"]["chosen_elsewhere"], found["demand"]["unmet"]) == (1, 2)


def test_a_released_store_gives_a_report(tmp_path):
    folder = Path(shutil.copytree(Path(__file__).parents[1] / "released/0.1.0", tmp_path / "copy"))
    found = figures(folder / "advisor.yaml")
    assert found["totals"]["conversations"] == json.loads((folder / "expected.json").read_text())["conversations"]
    assert found["leaving"]["funnel"]["answered"]
    assert all(each["shown"] >= each["chosen"] for each in found["choices"]["most_chosen"])
