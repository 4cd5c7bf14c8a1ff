"""Nothing in the store tells what a user answered to a must question."""

import pytest

import pickwise
from support.commands import exported, report, take_in
from support.dialogs import act, answer, talk

CLINIC = """
questions:
  allergic: {type: boolean, priority: must}
  severe: {type: boolean, ask_when: allergic}
  hospital: {type: boolean, ask_when: severe}
  gloves: {type: boolean}
  size: {options: [small, large], ask_when: gloves}
  brand: {attribute: brand}
compatibility:
  protect: {when: allergic, require: gloves}
filters:
  no_dell: {when: allergic, require: product.brand != "Dell"}
  light: {when: severe, require: product.weight < 1}
dialog: {enough: 0}
"""
ALLERGIC = {"allergic": True, "severe": True, "hospital": False, "size": "small", "brand": "Dell"}


@pytest.fixture
def clinic(write, backend):
    return write(f"{CLINIC}history: {{store: '{backend.address}'}}\n")


def test_follow_ups_are_not_stored(clinic):
    advisor = pickwise.load(clinic)
    assert set(talk(advisor, act("results"), answers=ALLERGIC).dropped) == {"severe", "brand"}
    advisor.start({"allergic": False, "gloves": True, "size": "large"})
    first, second = exported(clinic)["conversations"]
    assert (first["answers"], first["dead_end"], first["dropped"]) == ({"brand": "Dell"}, {"brand": "Dell"}, ["brand"])
    assert second["answers"] == {"gloves": True, "size": "large"}


@pytest.mark.parametrize("named", ["at the start", "at the end", "by an event"])
def test_two_users_who_differ_in_a_must_answer_are_stored_alike(clinic, named):
    advisor = pickwise.load(clinic)
    for answers in (ALLERGIC, {"allergic": False, "brand": "Dell"}):
        turn = advisor.start(answers, "ann" if named == "at the start" else None)
        turn = talk(advisor, answer("brand", "Dell"), act("results"), after=turn)
        advisor.memory.flush()
        if named == "at the end":
            advisor.reply(turn.state, act("repeat"), "ann")
        elif named == "by an event":
            advisor.record("a", user="ann", conversation=turn.conversation)
    first, second = (each | {"id": None, "time": None} for each in exported(clinic, "--user", "ann")["conversations"])
    assert first == second
    assert first["answers"] == {"brand": "Dell"}


def test_follow_ups_are_not_imported(write):
    clinic = write(CLINIC + "history: {}\n")
    table = "who,allergic,severe,hospital,size,brand\nann,yes,yes,no,small,Acer\n"
    found = report(take_in(clinic, table, "--user who --json", "import-answers"))
    assert found["private_columns"] == ["allergic", "severe", "hospital"]
    assert [each["answers"] for each in exported(clinic)["conversations"]] == [{"brand": "Acer"}]
