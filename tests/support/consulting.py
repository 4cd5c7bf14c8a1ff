"""A whole consultation with `tool_shops.SHOP`, for an MCP client on any transport."""

import json

import jsonschema


async def consult(client):
    tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    assert list(tools) == ["recommend", "counts", "why_not", "similar"]

    async def call(name, **arguments):
        jsonschema.validate(arguments, tools[name].input_schema)
        result = await client.call_tool(name, arguments)
        assert not result.is_error, result.content
        jsonschema.validate(result.structured_content, tools[name].output_schema)
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    opening = await call("recommend")
    assert (opening["status"], opening["missing"], opening["products"]) == ("incomplete", ["needs"], [])

    mistake = await client.call_tool("recommend", {"answers": {"needs": ["gamming"]}})
    assert mistake.is_error
    assert 'Did you mean "gaming"?' in mistake.content[0].text

    answers = {"needs": ["gaming"]}
    counts = (await call("counts", answers=answers))["counts"]
    assert counts["brand"] == {"Acer": 0, "Asus": 1, "Dell": 1}
    assert counts["touch"] == {"true": 0, "false": 2}

    answers["budget"] = 500
    relaxed = await call("recommend", answers=answers, priorities=["budget"])
    assert (relaxed["status"], relaxed["dropped"]) == ("relaxed", ["budget"])
    assert {each["id"] for each in relaxed["products"] + relaxed["alternatives"]} == {"c", "e"}

    answers |= relaxed["repairs"][0]["changes"]
    repaired = await call("recommend", answers=answers, weights={"economy": 1})
    assert (repaired["status"], [each["id"] for each in repaired["products"]]) == ("matched", ["c"])

    exclusions = (await call("why_not", product="a", answers=answers))["exclusions"]
    assert [each["rule"] for each in exclusions] == ["games"]
    similar = await call("similar", product="c", answers={"needs": ["gaming"], "brand": {"not": ["Acer"]}})
    assert [each["id"] for each in similar["products"]] == ["e"]
