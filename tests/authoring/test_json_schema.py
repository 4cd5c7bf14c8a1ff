import json

import jsonschema
import pytest

import pickwise
from pickwise.examples import EXAMPLES
from support.documentation import editor_complaints, run
from support.laptops import LAPTOPS

ASKED = "questions: {budget: {attribute: price, match: at_most}}\n"


def test_it_is_a_schema_that_describes_every_key():
    def keys(node):
        if isinstance(node, dict):
            yield from node.get("properties", {}).items()
        for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
            yield from keys(child)

    schema = json.loads(run("schema").stdout)
    jsonschema.Draft202012Validator.check_schema(schema)
    assert {"catalog", "when", "value", "min", "store"} <= dict(keys(schema)).keys()
    assert [key for key, shape in keys(schema) if not shape.get("description")] == []


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_bundled_examples_meet_it(name):
    assert editor_complaints(EXAMPLES[name].read_text("utf-8")) == []


@pytest.mark.parametrize(
    "text",
    [
        ASKED
        + "format: '1'\ntitle: 2024\nnotice:\nfilters:\nutility: ~\ndialog: {order: , enough: '3', first: budget}",
        "questions: {a: {options: [no, 1.10, 010], default: no}, b: {options: {x: , 1: 2, z: {also: 5}}}}",
        "questions: {a: {type: boolean, required: 'Yes', default: true}, b: {type: number, integer: 1, max: 1k}}",
        "questions: {a: {attribute: price, suggest: [500, {min: 1, max: }, 5..9, [1, 2]], default: {max: 900}}}",
        "questions: {a: {attribute: brand, multiple: y, default: [derived, {when: true, value: [Acer]}, [Dell]]}}",
        ASKED + "utility: {a: {weight: {when: budget > 1, value: '2'}, score: {ram: {4: 0, 8 GB: '10'}, cpu: higher}}}",
        ASKED + "tests: {a: {answers: {budget: }, weights: , expect: {count: '6', first: 7, dropped: []}}}",
    ],
)
def test_what_loads_meets_it(write, text):
    kb = write(text)
    pickwise.load(kb)
    assert editor_complaints(kb.read_text()) == []


@pytest.mark.parametrize(
    "text",
    [
        ASKED + "filter: {}",
        ASKED + "dialog: {enough: many}",
        ASKED + "filters: {a: {when: budget > 1}}",
        ASKED + "utility: {a: {score: {price: lowest}}}",
        ASKED + "utility: {a: {weight: -1, score: {price: lower}}}",
        "questions: {a: {type: boolean, required: maybe}}",
        "questions: {a: {options: {x: {lable: X}}}}",
        "questions: {a: {type: number, default: [{if: true, value: 1}]}}",
        "questions: {a: {type: range, suggest: [{from: 1}]}}",
    ],
)
def test_what_does_not_load_is_marked(write, problems, text):
    assert problems(text) and editor_complaints(write(text).read_text())


@pytest.mark.parametrize("there", [None, '{"title": "pickwise knowledge base"}', '{"title": "Mine"}', "[1]", "notes"])
def test_init_links_it_and_replaces_only_a_schema(tmp_path, there):
    table, kb, schema = (tmp_path / name for name in ("t.csv", "kb.yaml", "pickwise.schema.json"))
    table.write_text(LAPTOPS)
    if there:
        schema.write_text(there)
    done = run("init", table, "-o", kb)
    assert editor_complaints(kb.read_text()) == [] and run("test", kb).exit_code == 0
    if there is None or "pickwise" in there:
        assert kb.read_text().startswith("# yaml-language-server: $schema=pickwise.schema.json\n")
        assert json.loads(schema.read_text()) == json.loads(run("schema").stdout)
    else:
        assert schema.read_text() == there and "$schema" not in kb.read_text() and "another file" in done.stdout
