"""`forget` beside writes that are under way, and on a disk that is nearly full."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

import pickwise
from pickwise.cf_fallback.store import erasing
from pickwise.cf_fallback.store.database import Database
from pickwise.cf_fallback.store.records import DAY, Conversation, WaitingTurn
from pickwise.cf_fallback.store.store import Store
from pickwise.errors import StoreError
from support.camping import TABLE, open_shop, purchases, teach
from support.dialogs import act, answer, talk
from support.documentation import run
from support.stores import stored


@contextmanager
def turns_held_back(monkeypatch):
    """The writer keeps losing the lock, as one in another process may."""

    def refuse(*_):
        raise StoreError("The store is locked.")

    with monkeypatch.context() as patch:
        patch.setattr(Store, "save_turns", refuse)
        yield


def forget(shop, user="ann"):
    assert run("history", "forget", shop, "--user", user).exit_code == 0


def test_waiting_turns_do_not_bring_a_person_back_and_those_of_others_are_kept(shop, monkeypatch):
    advisor = pickwise.load(shop)
    begun = advisor.start(user="ann")
    advisor.memory.flush()
    with turns_held_back(monkeypatch):
        talk(advisor, act("choose", product="a"), after=begun)  # this turn names no user
        unwritten, bought = advisor.start({"usage": "gaming"}, "ann"), advisor.start()
        advisor.record("a", user="ann", conversation=bought.conversation)
        other = advisor.reply(advisor.start(user="bob").state, act("choose", product="b"), "bob")
        forget(shop)
    advisor.memory.flush()
    for turn in (begun, unwritten):  # their states still hold the earlier answers
        advisor.reply(turn.state, answer("budget", 900), "ann")
    anew = advisor.start(user="ann")
    assert {each.id for each in stored(advisor).conversations()} == {other.conversation, anew.conversation}
    assert [event.user for event in stored(advisor).events()] == ["bob"]


def test_a_person_whose_first_turn_still_waits_is_forgotten(shop, monkeypatch):
    advisor = pickwise.load(shop)
    with turns_held_back(monkeypatch):
        advisor.start(user="ann")
        forget(shop)
    assert stored(advisor).conversations() == []


@pytest.mark.parametrize(("user", "is_stored"), [("ann", False), ("bob", True)])
def test_an_event_that_waited_for_the_erasure_is_not_written(shop, monkeypatch, user, is_stored):
    advisor, writing = pickwise.load(shop), Database.writing

    def after_an_erasure(database, **options):
        monkeypatch.undo()
        forget(shop)
        return writing(database, **options)

    monkeypatch.setattr(Database, "writing", after_an_erasure)
    assert advisor.record("a", user=user) == is_stored
    assert advisor.record("b", user=user)


def test_digests_go_after_two_days_and_older_turns_stay_out(shop, backend, monkeypatch):
    store, now = stored(pickwise.load(shop)), time.time
    forget(shop)
    backend.sql(f"UPDATE pickwise_erasures SET time = time - {2 * DAY}")
    erasing.sweep(store.database)
    assert backend.sql("SELECT digests FROM pickwise_erasures") == [(None,)]
    store.save_turns([WaitingTurn(Conversation(str(days), user="ann"), now() - days * DAY) for days in (3, 1)])
    assert [each.id for each in store.conversations()] == ["1"]


def test_forget_on_a_nearly_full_disk_says_what_it_did_and_a_second_run_finishes(tmp_path):
    pytest.importorskip("resource", reason="limits the size of files")
    # The model lists unsold products, so these make it about 400 KB: there is room to wipe it, but not for a new one.
    unsold = "".join(f"{at:0200},x,tent,10,False,1,x\n" for at in range(2000))
    advisor, shop = open_shop(tmp_path, table=TABLE + unsold), tmp_path / "kb.yaml"
    teach(advisor, purchases(users=24))
    advisor.memory.store.add([Conversation(str(at), answers={"hobby": "ski" * 300}) for at in range(2000)], [])
    advisor.memory.store.database.wipe_traces()
    program = (
        "import resource; from pickwise.interfaces.cli import main;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (700_000, 700_000)); main()"
    )
    command = ["history", "forget", shop, "--user", "u1", "--json"]
    first = subprocess.run([sys.executable, "-c", program, *command], capture_output=True, text=True, timeout=120)
    assert (first.returncode, json.loads(first.stdout)) == (1, {"conversations": 0, "events": 6, "model": "deleted"})
    assert "rows are deleted" in first.stderr and "disk has room" in first.stderr and "again to finish" in first.stderr
    models = [json.loads(run(*command).stdout)["model"] for _ in range(2)]
    assert models == ["retrained", "unchanged"]
