"""Stores as operators set them up: pooled, frozen, restored, in other encodings and behind other URLs."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.parse import quote

import pytest

import pickwise
from pickwise.cf_fallback.store.database import Database
from pickwise.cf_fallback.store.store import Store
from pickwise.errors import AuthorError, StoreError
from pickwise.training import train
from support.dialogs import SHOP, act
from support.postgres import PASSWORD, folder_of
from support.stores import PostgreSQL, choose, only, stored

SERVING = """
import sys, pickwise
advisor = pickwise.load(sys.argv[1])
advisor.record("a", user="ann")
turn = advisor.start(user="ann")
advisor.memory.flush()
print(advisor.recommend(user="ann").ranked_by, flush=True)
input()
for _ in range(200):
    assert advisor.reply(turn.state, {"action": "choose", "product": "a"}, "ann").done
try:
    advisor.record("b")
except pickwise.errors.StoreError as error:
    print(error)
advisor.memory.flush()
"""


@only("postgresql", "pgbouncer")
def test_a_program_serves_and_ends_while_the_server_is_frozen(write, backend):
    shop = write(f"{SHOP}history: {{store: '{backend.address}', handoff: {{mode: always}}}}\n")
    advisor = pickwise.load(shop)
    advisor.record("b", user="bob")
    train(advisor.knowledge_base)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", SERVING, shop], text=True, **pipes) as program:
        try:
            assert program.stdout.readline() == "history\n"
            with backend.frozen():
                said, logged = program.communicate("\n", timeout=60)
        finally:
            program.kill()
    assert (program.returncode, "Traceback" in logged) == (0, False), logged
    assert "has not answered" in said and "Conversations lost: 1" in logged
    assert choose(advisor).done and len(stored(advisor).events()) == 3


@only("postgresql")
def test_connections_that_died_in_the_pool_are_replaced(shop, backend, caplog):
    advisor = pickwise.load(shop)
    advisor.record("a", user="ann")
    with backend.down():
        pass
    assert advisor.record("b", user="ann")
    assert (len(advisor.memory.events_of("ann")), caplog.text) == (2, "")


@only("pgbouncer")
def test_nothing_is_left_in_a_pooled_session(shop, backend):
    advisor = pickwise.load(shop)
    for _ in range(12):
        advisor.record("a", user="ann")
        choose(advisor)
    left = "SELECT current_setting('lock_timeout'), (SELECT count(*) FROM pg_prepared_statements)"
    assert {backend.sql(left, backend.address)[0] for _ in range(10)} == {("0", 0)}
    assert len(stored(advisor).events()) == 24


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_no_store_is_made_in_a_database_that_cannot_hold_every_id(load, postgres_url, encoding):
    backend = PostgreSQL(postgres_url, encoding=encoding)
    advisor = load(f"{SHOP}history: {{store: '{backend.address}'}}\n")
    with pytest.raises(StoreError, match=f"encoding {encoding}.*ENCODING 'UTF8'"):
        advisor.record("a", user="小明")
    assert backend.is_untouched()


def test_a_store_that_is_already_in_latin1_refuses_only_what_it_cannot_hold(load, postgres_url, monkeypatch, caplog):
    monkeypatch.setattr(Database, "_require_utf8", lambda *_: None)  # as the first release did
    advisor = load(f"{SHOP}history: {{store: '{PostgreSQL(postgres_url, encoding='LATIN1').address}'}}\n")
    for user in ("Zoë", "小明", "ann"):
        advisor.start(user=user)
    with pytest.raises(StoreError, match=r"cannot hold.*UTF8"):
        advisor.record("a", user="小明")
    advisor.record("a", user="Zoë")
    assert [len(advisor.memory.events_of(user)) for user in ("小明", "Zoë")] == [0, 1]
    assert [each.user for each in stored(advisor).conversations()] == ["Zoë", "ann"]
    assert "was not stored" in caplog.text


@only("sqlite")
def test_no_error_ends_the_writer(shop, monkeypatch):
    advisor, save = pickwise.load(shop), Store.save_turns

    def faulty(store, turns):
        save(store, turns if all(turn.conversation.user != "bob" for turn in turns) else None)

    monkeypatch.setattr(Store, "save_turns", faulty)
    for user in ("ann", "bob", "cat"):
        advisor.reply(advisor.start(user=user).state, act("choose", product="a"), user)
    assert [event.user for event in stored(advisor).events()] == ["ann", "cat"]


@only("sqlite")
def test_a_restored_copy_takes_events_beside_a_reader(shop, backend):
    pickwise.load(shop).record("a")
    with backend.down():  # it comes back as a copy made by VACUUM INTO
        pass
    advisor = pickwise.load(shop)
    with closing(sqlite3.connect(backend.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        assert reader.execute("SELECT count(*) FROM pickwise_events").fetchall() == [(1,)]
        assert advisor.record("b")
    assert backend.sql("PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://{login}@{socket}/{name}",
        "postgres://{login}@{socket}:5432/{name}?application_name=shop",
        "postgresql://{login}@{socket}%2Fabsent,{socket}/{name}",
        "postgresql://{login}@{socket}:1,{socket}:5432/{name}?target_session_attrs=primary",
        "postgresql://{login}@/{name}?host={folder}/absent,{folder}&port=5432",
        "postgresql+psycopg://{login}@/{name}?host={folder}:1&host={folder}:5432",
        "postgresql:///{name}?host={folder}&user=pickwise&password={password}",
    ],
)
@only("postgresql")
def test_libpq_urls_work(load, backend, postgres_url, monkeypatch, form):
    [(name,)], folder = backend.sql("SELECT current_database()"), folder_of(postgres_url)
    parts = {"login": f"pickwise:{PASSWORD}", "password": PASSWORD, "socket": quote(folder, safe="")}
    monkeypatch.setenv("STORE", form.format(name=name, folder=folder, **parts))
    assert load(SHOP + "history: {store: '${STORE}'}\n").record("a")
    assert backend.sql("SELECT product FROM pickwise_events") == [("a",)]


@pytest.mark.parametrize("address", ["postgresql://me:hunter2/shop", "postgresql://a:1,b:hunter2/shop"])
def test_a_malformed_url_is_refused_with_the_right_form(load, address):
    with pytest.raises(AuthorError, match="such as postgresql://user") as refusal:
        load(f"{SHOP}history: {{store: '{address}'}}\n")
    assert "hunter2" not in str(refusal.value)
