"""What each release wrote still opens, whole. `expected.json` is what that release itself made of it."""

import json
import shutil
from pathlib import Path

import pytest
from documentation import run

import pickwise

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
        found = result.model_dump(include={"status", "count", "ranked_by"})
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
    for _ in state["trail"]:
        turn = advisor.reply(turn.state, {"action": "back"})
    assert turn.answers == {}
