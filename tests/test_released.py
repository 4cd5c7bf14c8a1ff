"""What each release wrote still opens, whole. `expected.json` is what that release itself made of it."""

import json
import shutil
from pathlib import Path

import pytest
import yaml
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, NullPool, create_engine, func, select

import pickwise
from pickwise.cf_fallback.store.schema import VERSION_TABLE, revision_of
from support.documentation import run
from support.stores import only

RELEASES = sorted((Path(__file__).parent / "released").iterdir())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path):
    return Path(shutil.copytree(request.param, tmp_path / "copy"))


def read(folder, name):
    return json.loads((folder / name).read_text("utf-8"))


def test_its_knowledge_base_and_trained_model_give_the_same_results(release):
    advisor = pickwise.load(release / "advisor.yaml")
    for expected in read(release, "expected.json")["results"]:
        result = advisor.recommend(**expected.pop("request"))
        found = result.model_dump(include=set(expected))
        assert found | {"products": [product.id for product in result.products]} == expected
    assert run("test", release / "advisor.yaml").exit_code == 0


def test_its_history_is_all_there_and_takes_more(release):
    expected, advisor = read(release, "expected.json"), pickwise.load(release / "advisor.yaml")
    assert advisor.recommend({"age": 30}).assumed["budget"].model_dump() == expected["assumed_budget"]
    assert not advisor.record("00M", user="u0", key="0.0")
    assert advisor.record("00M", user="u0", key="later")
    exported = json.loads(run("history", "export", release / "advisor.yaml").stdout)
    assert len(exported["conversations"]) == expected["conversations"]
    assert len(exported["events"]) == expected["events"] + 1


def test_its_saved_conversation_goes_on_and_back(release):
    expected, advisor = read(release, "expected.json"), pickwise.load(release / "advisor.yaml")
    state = read(release, "conversation.json")
    turn = advisor.reply(state, {"action": "results"})
    assert (turn.answers, [product.id for product in turn.result.products]) == (expected["answers"], expected["shown"])
    if "filters" in expected:  # their labels are in the conversation's language
        assert [each.label for each in turn.filters] == expected["filters"]
    for _ in turn.state["trail"]:
        turn = advisor.reply(turn.state, {"action": "back"})
    assert turn.answers == {} and not turn.filters


def test_its_journeys_and_audit_records_read_as_they_did(release):
    expected, kb = read(release, "expected.json"), release / "advisor.yaml"
    conversations = json.loads(run("history", "export", kb).stdout)["conversations"]
    assert [each["journey"] for each in conversations if each["journey"]] == expected.get("journeys", [])
    records = [
        {"version": each["version"], "products": [product["id"] for product in each["products"]]}
        for each in json.loads(run("history", "audit", kb, "--json").stdout)
    ]
    assert records == expected.get("audit", [])


@only("postgresql", "pgbouncer")
def test_its_history_is_migrated_whole_on_postgresql(release, backend):
    """The release's rows go into its own version of the tables, and must come out as they do from SQLite."""
    source = create_engine(f"sqlite:///{release / 'history.sqlite'}", poolclass=NullPool)
    target = create_engine(backend.direct.replace("postgresql:", "postgresql+psycopg:"), poolclass=NullPool)
    with source.connect() as old, target.begin() as new:
        config = Config(attributes={"connection": new})
        config.set_main_option("script_location", "pickwise.cf_fallback.store:migrations")
        command.upgrade(config, revision_of(old))
        (tables := MetaData()).reflect(old, only=lambda name, _: name != VERSION_TABLE)
        for table in tables.tables.values():
            if rows := old.execute(table.select()).mappings().all():
                new.execute(table.insert(), rows)
                if (serial := table.autoincrement_column) is not None:  # copied ids do not advance their sequence
                    sequence = func.pg_get_serial_sequence(table.name, serial.name)
                    new.execute(select(func.setval(sequence, func.max(serial))))
    (moved := release / "moved.yaml").write_text(
        (release / "advisor.yaml").read_text("utf-8").replace("history.sqlite", f"'{backend.address}'"), "utf-8"
    )
    found, expected = (json.loads(run("history", "export", kb).stdout) for kb in (moved, release / "advisor.yaml"))
    assert found == expected and found["events"]
    assert pickwise.load(moved).recommend({"age": 30}).ranked_by == "history"
    assert_takes_audit_records(moved)


def test_its_store_takes_audit_records_and_loses_nothing(release):
    assert_takes_audit_records(release / "advisor.yaml")
    exported, expected = (
        json.loads(run("history", "export", release / "advisor.yaml").stdout),
        read(release, "expected.json"),
    )
    assert all(len(exported[kind]) == expected[kind] for kind in ("conversations", "events"))


def assert_takes_audit_records(kb):
    rules = yaml.safe_load(kb.read_text("utf-8"))
    rules["history"]["audit"] = True
    kb.write_text(yaml.safe_dump(rules, sort_keys=False), "utf-8")
    result = pickwise.load(kb).recommend({"age": 30}, user="new")
    (record,) = json.loads(run("history", "audit", kb, "--user", "new", "--json").stdout)
    assert result.ranked_by == "history" and record["products"][0]["id"] == result.products[0].id


def test_phrases_that_a_release_could_replace_still_open_and_check_names_those_no_longer_said(write):
    path = write("""
        questions: {light: {type: boolean}}
        filters: {portable: {when: light, require: product.weight <= 1.5}}
        phrases:
          matched: "{count} produits conviennent."
          rule_at_most: "{left} est au plus {right}"
          rule_known: "{left} est connu"
          against_rule_for: "Pour {answers}, la règle {name} exige que {rule} ; il a {values}."
    """)
    advisor = pickwise.load(path)
    assert advisor.recommend({"light": True}).message == "2 produits conviennent."
    assert "2.2 kg" in advisor.why_not("a", {"light": True})[0].text
    assert run("check", path).stdout.count("is not said") == 3
