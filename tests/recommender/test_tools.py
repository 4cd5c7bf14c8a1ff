import json
import re

import pytest
from jsonschema import Draft202012Validator

import pickwise
from pickwise import InputError
from pickwise.examples import EXAMPLES
from support.tool_shops import CHINESE, CHINESE_TABLE, SHOP

OFFICE = {"needs": ["office"]}


@pytest.fixture
def shop(load):
    return load(SHOP)


@pytest.fixture(params=["shop", "chinese", "no questions", *EXAMPLES])
def advisor(request, load):
    own = {"shop": [SHOP], "chinese": [CHINESE, CHINESE_TABLE], "no questions": ["questions: {}\n"]}
    return load(*own[request.param]) if request.param in own else pickwise.load(request.param)


def allowed(schema):
    """Every option and edge that a schema allows, one argument or answer at a time."""
    match schema:
        case {"anyOf": forms}:
            return [value for form in forms for value in allowed(form)]
        case {"enum": values}:
            return values
        case {"type": "object", "properties": properties}:
            return [{}] + [{key: value} for key, part in properties.items() for value in allowed(part)]
        case {"type": "array", "items": items}:
            return [[], allowed(items), *([value] for value in allowed(items))]
        case {"type": "number" | "integer"}:
            return [schema.get("minimum", -1e9), schema.get("maximum", 1e18), 0, 2.0, 2.5]
    return {"boolean": [True, False], "null": [None], "string": []}[schema["type"]]


def parts(schema):
    yield schema
    for part in [*schema.get("properties", {}).values(), *schema.get("anyOf", []), schema.get("items")]:
        yield from parts(part) if part else ()


def test_schemas_keep_to_what_function_calling_apis_take(advisor):
    for tool in json.loads(json.dumps(advisor.tool_schema())):
        schema = tool["parameters"]
        Draft202012Validator.check_schema(schema)
        assert schema["type"] == "object"
        assert "$ref" not in json.dumps(schema)
        assert len(tool["description"]) <= 1024
        assert all(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name) for name in [tool["name"], *schema["properties"]])
        for part in parts(schema):
            assert "anyOf" in part or isinstance(part["type"], str)
            assert "enum" not in part or {type(value) for value in part["enum"]} == {str}


def test_what_the_schema_allows_is_accepted(advisor):
    schema = advisor.tool_schema()[0]["parameters"]
    calls = list(filter(Draft202012Validator(schema).is_valid, allowed(schema)))
    assert {name for call in calls for name in call.get("answers", ())} == set(advisor.knowledge_base.questions)
    for call in calls:
        if list(call.get("weights", {}).values()) != [0]:
            assert advisor.call_tool("recommend", call)["status"], call


def test_numeric_options_mean_their_numbers(load):
    advisor = load(CHINESE, CHINESE_TABLE)
    options = advisor.tool_schema()[0]["parameters"]["properties"]["answers"]["properties"]["重量"]["anyOf"][0]["enum"]
    results = [advisor.call_tool("recommend", {"answers": {"预算": {"min": 0}, "重量": each}}) for each in options]
    assert [result["kept"]["重量"] for result in results] == [-2, 0.00001, 1.234, 1234.5]


@pytest.mark.parametrize(
    "arguments",
    [
        {"answers": OFFICE, "top": 2.0, "weights": None},
        {"needs": ["office"], "top": 2},
        json.dumps({"answers": OFFICE, "top": 2}),
        {"answers": json.dumps(OFFICE), "top": 2},
    ],
)
def test_the_habits_of_models_are_understood(shop, arguments):
    assert shop.call_tool("recommend", arguments) == shop.recommend(OFFICE, top=2).model_dump(mode="json")


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("recomend", {}, 'Did you mean "recommend"'),
        ("recommend", {"answer": {}}, 'Did you mean "answers"'),
        ("recommend", {"user": "u1"}, 'no argument "user"'),
        ("recommend", {"answers": {"budgt": 1}}, 'Did you mean "budget"'),
        ("recommend", {"answers": {"needs": None}}, "Give it an answer"),
        ("recommend", {"answers": {"weight": {"min": 3, "max": 1}}}, "Swap them"),
        ("recommend", {"top": 51}, "from 0 to 50"),
        ("recommend", {"top": float("nan")}, "from 0 to 50"),
        ("recommend", {"weights": {"profit": 1}}, "Use one of: economy."),
        ("recommend", '{"answers": ', "not valid JSON"),
        ("counts", [1], "an object with the keys answers"),
        ("why_not", {}, 'needs "product"'),
        ("similar", {"product": "z"}, "Take an id from a result"),
    ],
)
def test_a_wrong_call_says_what_to_mend(shop, tool, arguments, advice):
    with pytest.raises(InputError, match=re.escape(advice)):
        shop.call_tool(tool, arguments)


def test_private_attributes_and_dimensions_appear_nowhere(shop):
    answers = {"answers": OFFICE | {"touch": True}}
    refused = shop.call_tool("why_not", answers | {"product": "b"})
    assert [each["rule"] for each in refused["exclusions"]] == ["house_rule"]
    results = [shop.call_tool(tool, answers) for tool in ("recommend", "counts")]
    results.append(shop.call_tool("similar", {"answers": OFFICE, "product": "b"}))
    assert not re.search(r"margin|profit", json.dumps([shop.tool_schema(), refused, results]))


def test_a_long_list_of_options_does_not_flood_the_model(load):
    table = "maker\n" + "".join(f"Maker {number}\n" for number in [*range(5000), 4321])
    advisor = load(
        "catalog: {source: products.csv, attributes: {maker: {}}}\nquestions: {maker: {attribute: maker}}", table
    )
    assert len(json.dumps(advisor.tool_schema())) < 8000
    counts = advisor.call_tool("counts", None)["counts"]["maker"]
    assert (len(counts), counts["Maker 4321"]) == (100, 2)
    assert advisor.call_tool("recommend", {"answers": {"maker": "maker 4999"}})["count"] == 1
    with pytest.raises(InputError, match='Did you mean "Maker 4999"'):
        advisor.call_tool("recommend", {"answers": {"maker": "Makr 4999"}})
