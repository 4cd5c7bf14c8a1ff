import gc
import multiprocessing
import os
import subprocess
import sys
import threading

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import pickwise
from pickwise.cf_fallback.serving import polling
from pickwise.cf_fallback.store import opening, tables
from pickwise.cf_fallback.store.records import Conversation, Event, WaitingTurn
from pickwise.cf_fallback.store.schema import VERSION_TABLE, revision_of
from pickwise.cf_fallback.store.store import Store, Versions
from pickwise.errors import AuthorError, PickwiseError, StoreError
from support.dialogs import SHOP, act, answer, talk
from support.postgres import PASSWORD
from support.stores import choose, forking, run_forked, stored

pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")

CLINIC = """
questions:
  allergic: {type: boolean, priority: must}
  severe: {type: boolean, ask_when: allergic}
  brand: {attribute: brand, default: Dell}
  budget: {attribute: price, match: at_most, priority: 9}
filters:
  no_touching: {when: severe, require: not product.touch}
dialog: {enough: 0}
"""


def test_training_reads_every_event_oldest_first(shop):
    store = stored(pickwise.load(shop))
    assert store.events_to_learn_from() == []
    times = [None if at % 7 == 0 else float(at % 50) for at in range(10_050)]  # more than are read at once
    store.add_events([Event("a", "rating", time, f"u{at}", "b", "c", 4.0, str(at)) for at, time in enumerate(times)])
    assert store.events_to_learn_from() == [event._replace(key=None) for event in store.events()]


def test_a_conversation_and_its_choice_are_stored_as_they_happen(shop):
    advisor = pickwise.load(shop)
    turn = talk(advisor, answer("usage", "gaming"), after=advisor.start(user="ann"))
    [first] = stored(advisor).conversations()
    assert (first.id, first.answers, first.asking) == (turn.conversation, {"usage": "gaming"}, "streaming")
    turn = talk(advisor, act("waive", question="brand"), act("results"), after=turn)
    for _ in range(2):
        talk(advisor, act("choose", product="c"), after=turn)
    [last], [event] = stored(advisor).conversations(), stored(advisor).events()
    assert (last.user, last.time, last.answers) == ("ann", first.time, {"usage": "gaming", "brand": None})
    assert (last.shown, last.ranker) == (turn.state["shown"], "utility")
    assert (event.product, event.event, event.conversation) == ("c", "choose", turn.conversation)


def test_must_answers_and_accepted_defaults_leave_no_mark(write, backend):
    advisor = pickwise.load(write(f"{CLINIC}history: {{store: '{backend.address}'}}\n"))
    turn = talk(advisor, answer("allergic", True))
    [conversation] = stored(advisor).conversations()
    assert (turn.question.name, conversation.asking, conversation.answers) == ("severe", None, {})
    turn = talk(advisor, act("accept_default", question="brand"), answer("budget", 500), after=turn)
    [conversation] = stored(advisor).conversations()
    assert (list(turn.dropped), conversation.dropped, conversation.answers) == (["brand"], [], {"budget": 500})


def test_a_late_write_of_an_earlier_turn_changes_nothing(shop):
    store = stored(pickwise.load(shop))
    for turn in (2, 1):
        store.save_turns([WaitingTurn(Conversation("c", answers={"budget": turn}), turn)])
    assert store.conversations()[0].answers == {"budget": 2}


def test_a_key_makes_record_idempotent(shop):
    advisor, user = pickwise.load(shop), "Zoë'; DROP TABLE %s --"
    assert [advisor.record("a", user=user, key=key) for key in ("k", "k", None, None)] == [True, False, True, True]
    assert len(advisor.memory.events_of(user)) == 3


def test_a_batch_is_stored_whole_or_not_at_all(shop):
    store = stored(pickwise.load(shop))
    with pytest.raises(StoreError):
        store.add([Conversation("c")], [Event("a", "view"), Event(None, "view")])
    assert (store.conversations(), store.events()) == ([], [])


@pytest.mark.parametrize("fault", ["locked", "read_only", "damaged", "down"])
def test_a_failing_store_stops_only_record_and_loses_no_turn(shop, backend, fault, monkeypatch, caplog):
    for timeout in ("LONG_TIMEOUT", "_REQUEST_TIMEOUT", "_WRITER_TIMEOUT"):
        monkeypatch.setattr(opening, timeout, 0.05)
    pickwise.load(shop).record("a", user="ann")
    with getattr(backend, fault)():
        advisor = pickwise.load(shop)
        assert advisor.recommend({"usage": "gaming"}, user="ann").count == 2
        assert all(choose(advisor).done for _ in range(5))
        with pytest.raises(StoreError, match="cannot be used") as refusal:
            advisor.record("b")
        advisor.memory.flush()
    assert 1 <= len(caplog.records) <= 2
    assert PASSWORD not in caplog.text + str(refusal.value)
    assert [event.event for event in stored(advisor).events()] == ["purchase", *["choose"] * 5]


def test_requests_leave_a_store_alone_once_it_has_failed(shop, backend, monkeypatch):
    pickwise.load(shop)
    with backend.down():
        advisor, users = pickwise.load(shop), set()
        monkeypatch.setattr(Store, "versions", lambda _: users.add(threading.current_thread()) or Versions(None, None))
        now = polling.time.monotonic
        monkeypatch.setattr(polling.time, "monotonic", lambda: now() + 60)
        advisor.recommend({}, user="ann")
        for thread in threading.enumerate():
            if thread.name.endswith("probe"):
                thread.join()
    assert users and threading.current_thread() not in users


def test_a_damaged_model_leaves_the_order_to_utility(shop, backend, caplog):
    pickwise.load(shop)
    backend.sql("INSERT INTO pickwise_models (description, arrays) VALUES ('{}', 'junk')")
    assert pickwise.load(shop).recommend({}).ranked_by == "utility"
    assert "train again" in caplog.text


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://me:hunter2@/shop?host={folder}",
        "postgresql://me@/shop?host={folder}&password=hunter2",
        "postgresql://me:a@hunter2@/shop?host={folder}",
        "postgresql:/me:hunter2@/shop",
        "mysql://me:hunter2@/shop",
        "dbname=shop password=hunter2",
    ],
)
def test_no_message_or_file_name_holds_a_password(load, tmp_path, monkeypatch, caplog, address):
    monkeypatch.setenv("STORE", address.format(folder=tmp_path))
    with pytest.raises(PickwiseError) as refusal:
        load(SHOP + "history: {store: '${STORE}'}\n").record("a")
    assert "hunter2" not in f"{refusal.value} {caplog.text} {os.listdir(tmp_path)}"


def test_the_migrations_make_todays_tables(shop):
    with stored(pickwise.load(shop)).database.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert (compare_metadata(context, tables.metadata), revision_of(connection)) == ([], tables.REVISION)


def test_a_later_schema_is_refused(shop, backend):
    pickwise.load(shop)
    backend.sql(f"UPDATE {VERSION_TABLE} SET version_num = 'later'")
    advisor = pickwise.load(shop)
    assert advisor.recommend({}).count == 6
    with pytest.raises(StoreError, match="later pickwise"):
        advisor.record("a")


@forking
def test_eight_processes_open_a_new_store_at_once(shop, backend):
    together = multiprocessing.get_context("fork").Barrier(8)

    def open_and_record():
        together.wait()
        pickwise.load(shop).record("a")

    run_forked(open_and_record, 8)
    assert backend.sql("SELECT count(*) FROM pickwise_events") == [(8,)]


@forking
def test_forked_workers_and_their_parent_all_store_their_turns(shop):
    advisor = pickwise.load(shop)
    choose(advisor)
    advisor.start()
    run_forked(lambda: (choose(advisor), advisor.start()), 3)
    choose(advisor)
    assert (len(stored(advisor).conversations()), len(stored(advisor).events())) == (9, 5)


def test_a_program_stores_its_last_turn_before_it_ends(shop, backend):
    program = "import sys, pickwise; a = pickwise.load(sys.argv[1]); a.reply(a.start().state, 'gaming')"
    subprocess.run([sys.executable, "-c", program, shop], check=True, timeout=60)
    assert "gaming" in str(backend.sql("SELECT answers FROM pickwise_conversations"))


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="counts open files")
def test_reloading_leaks_neither_threads_nor_connections(shop):
    advisor, in_use = pickwise.load(shop), []
    gc.disable()
    try:
        for _ in range(12):
            advisor.reload()
            choose(advisor)
            advisor.record("a")
            in_use.append(len(os.listdir("/dev/fd")) + threading.active_count())
    finally:
        gc.enable()
    assert in_use[-1] <= in_use[0] + 4


def test_nothing_is_written_without_history(load, tmp_path):
    advisor = load(SHOP)
    choose(advisor)
    with pytest.raises(AuthorError, match="keeps no history"):
        advisor.record("a")
    assert sorted(os.listdir(tmp_path)) == ["kb.yaml", "products.csv"]


def test_an_event_is_not_written_into_a_file_that_was_deleted(write, tmp_path):
    advisor = pickwise.load(write("questions: {brand: {attribute: brand}}\nhistory: {store: history.db}\n"))
    advisor.record("a")
    for file in tmp_path.glob("history.db*"):
        file.unlink()
    advisor.record("b")
    assert [event.product for event in pickwise.load(tmp_path / "kb.yaml").memory.store.events()] == ["b"]
