"""The recipes that need another library, with that library. The code is that of docs/recipes.md."""

import io
import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

import pickwise
from support.bot_api import TOKEN, bot_api, buttons_of
from support.documentation import ROOT

# Names that look like markup, ids past a button's 64 bytes, and a page past a message's 4,096 characters.
TABLE = "sku,model,colour\n" + "".join(
    f"{'货' * 30}{number},<b>*{number}_{'x' * 990},{colour}\n"
    for number, colour in enumerate(["red", "blue", "tan"] * 4)
)
RULES = """
catalog: {source: products.csv, id: sku, name: "{product.model}"}
questions: {colour: {attribute: colour, multiple: true}}
dialog: {enough: 0}
"""


def code_of(title):
    return re.search(rf"(?ms)^## {title}$.*?^```python\n(.*?)^```$", (ROOT / "docs/recipes.md").read_text("utf-8"))[1]


@contextmanager
def telegram_bot(api, folder):
    environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    environment |= {"TELEGRAM_TOKEN": TOKEN, "TELEGRAM_API": api.url}
    command = [sys.executable, "-c", code_of("A Telegram bot").replace('"diamonds"', '"kb.yaml"')]
    with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True) as bot:
        try:
            yield
        finally:
            bot.terminate()
            assert bot.communicate(timeout=30)[1] == ""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_the_telegram_bot_leads_to_a_choice_across_a_restart(write):
    folder = write(RULES, TABLE).parent
    with bot_api() as api:
        with telegram_bot(api, folder):
            opening = api.type("/start")
            api.press(opening, "red")
            question = api.press(api.press(opening, "red"), "tan")
            assert len(api.messages) == 1
            assert sorted(label for label in buttons_of(question) if "☑" in label) == ["☑ red", "☑ tan"]
            page = api.press(question, "Use these")
            assert len(api.messages) == 3 and "8 products" in api.messages[1]["text"]
            assert all(f"#{number} <b>*" in api.messages[1]["text"] + page["text"] for number in range(1, 6))
            assert buttons_of(api.press(question, "Use these")) == buttons_of(page)
            assert "2,000" in api.type("x" * 4096)["text"]
        with telegram_bot(api, folder):
            chosen = api.press(api.press(page, "Show more"), "Choose #6")
            assert "<b>*" in chosen["text"] and not buttons_of(chosen)
            assert api.press(page, "Choose #1")["text"] == opening["text"]
    assert (api.refusals, api.unanswered) == (["message is not modified"], set())
    assert {message["parse_mode"] for message in api.messages} == {None}


def test_the_agent_mends_its_mistakes_and_cannot_name_a_customer(monkeypatch, capsys):
    monkeypatch.setattr("pydantic_ai.models.ALLOW_MODEL_REQUESTS", False)
    exec(code_of("A pydantic-ai agent"), names := {"__name__": "recipe"})
    advisor, answers, heard, users = names["advisor"], {"piece": "pendant", "budget": 1500}, [], set()
    best = pickwise.load("diamonds").recommend(answers, top=1).products[0]
    script = [
        ToolCallPart("recommend", {"answers": {"piece": "pendnat"}}),
        ToolCallPart("recommend", {"answers": answers, "user": "bob"}),
        ToolCallPart("recommend", {"answers": answers, "top": 1}),
        lambda result: result["products"][0]["name"],
        ToolCallPart("why_not", {"product": best.id, "answers": {"budget": 400}}),
        lambda result: result["exclusions"][0]["rule"],
    ]

    def model(messages, offered):
        schemas = [(tool.name, tool.parameters_json_schema, tool.strict) for tool in offered.function_tools]
        assert schemas == [(tool["name"], tool["parameters"], False) for tool in advisor.tool_schema()]
        assert "necklace" in messages[0].parts[0].content
        step, last = script.pop(0), messages[-1].parts[-1]
        heard.append(last.content)
        return ModelResponse([TextPart(step(last.content)) if callable(step) else step])

    def noting_users(name, arguments, user, call=advisor.call_tool):
        users.add(user)
        return call(name, arguments, user)

    monkeypatch.setattr(advisor, "call_tool", noting_users)
    monkeypatch.setattr("sys.stdin", io.StringIO("For a necklace, up to $1,500\nAnd for $400?\n"))
    names["chat"](FunctionModel(model), "ann")
    assert capsys.readouterr().out.splitlines()[-2:] == [best.name, "budget"]
    assert 'Did you mean "pendant"?' in heard[1] and 'no argument "user"' in heard[2]
    assert users == {"ann"}
