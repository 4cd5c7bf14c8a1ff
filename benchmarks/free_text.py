"""What a typed message costs, in `recommend` calls with the same answers."""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

import pickwise
from benchmarks.support import workload
from benchmarks.support.harness import Figure, Settings, interleaved, listed

_OPTIONS = 10_000
_SKIPPED = ("depth", "table", "white_metal")  # so that the state is one from the middle of a conversation


class Message(NamedTuple):
    text: str
    answers: dict[str, Any]  # with slightly other numbers, so that neither side finds the other's sets cached


def run(settings: Settings) -> Iterator[Figure]:
    count = 105 if settings.quick else 405
    for rows in workload.sizes(settings):
        table = workload.diamonds(rows)
        advisor = _load(settings, table)
        yield _figure(f"{rows:,} rows, a question follows", advisor, _messages(table, count))
        yield _figure(f"{rows:,} rows, results and a question", advisor, _messages(table, count, 1), ", show results")
    table = workload.diamonds(53_940)
    names = workload.made_up_names(_OPTIONS)
    table["dealer"] = [names[row % _OPTIONS] for row in range(len(table))]
    advisor = _load(settings, table)
    yield _figure(f"{_OPTIONS:,} options, one is named", advisor, _messages(table, count, names_dealer=True))
    yield _figure(f"{_OPTIONS:,} options, all are counted", advisor, _messages(table, count, 1))


def _load(settings: Settings, table: pd.DataFrame) -> pickwise.Advisor:
    path = workload.write(table, settings.scratch)
    text = path.read_text() + "\ndialog: {order: adaptive}\n"
    if "dealer" in table:
        text = text.replace("  attributes:\n", "  attributes:\n    dealer: {}\n")
        text = text.replace("\nquestions:\n", "\nquestions:\n  dealer: {attribute: dealer}\n")
    path.write_text(text)
    return pickwise.load(path)


def _messages(table: pd.DataFrame, count: int, seed: int = 0, names_dealer: bool = False) -> list[Message]:
    chance, messages = random.Random(seed), []
    for _ in range(count):
        stone = table.iloc[chance.randrange(len(table))]
        budget = round(float(stone["price"]) * chance.uniform(1.1, 3))
        size = round(float(stone["carat"]) * chance.uniform(0.4, 0.95), 4)
        answers = {"budget": budget + 0.5, "size": size + 1e-5}
        text = f"under {budget} dollars, size at least {size}"
        if names_dealer:
            text, answers = f"from {stone['dealer']}, {text}", answers | {"dealer": stone["dealer"]}
        messages.append(Message(text, answers))
    return messages


def _figure(name: str, advisor: pickwise.Advisor, messages: list[Message], ending: str = "") -> Figure:
    def verify(message: Message, got: dict[str, Any]) -> None:
        turn = got["turn"]
        assert turn.answers.keys() == {*message.answers, *_SKIPPED} and got["recommend"].status == "matched", message
        assert turn.result if ending else turn.result or turn.question, message

    state = advisor.start().state
    for question in _SKIPPED:
        state = advisor.reply(state, {"action": "waive", "question": question}).state
    contenders = {
        "turn": lambda message: advisor.reply(state, message.text + ending),
        "recommend": lambda message: advisor.recommend(message.answers),
    }
    medians = interleaved(contenders, messages, verify)
    return Figure(name, medians["turn"] / medians["recommend"], "x", at_most=3, note=listed(medians))
