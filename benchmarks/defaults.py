"""Derived defaults on Renault's sales, over ten folds, with the questions in random order."""

import json
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

import pickwise
from benchmarks.support.harness import Figure, Settings, interleaved, listed
from pickwise.cf_fallback.serving.voting import Voter
from pickwise.cf_fallback.store.records import Conversation

Sale = dict[str, str]
_FOLDS = 10


def run(settings: Settings) -> Iterator[Figure]:
    table = pd.read_csv(settings.file("renault_small_sales.csv"), dtype=str)
    table = table.loc[table.index.repeat(table.pop("vfreq").astype(int))].sample(frac=1, random_state=0)
    sales, folds, wrong = table.to_dict("records"), 1 if settings.quick else _FOLDS, Counter[str]()
    for fold in range(folds):
        past = [sale for at, sale in enumerate(sales) if at % _FOLDS != fold]
        advisor = _advisor(settings.scratch / f"fold{fold}.yaml", table, "derived")
        advisor.memory.store.add([Conversation(str(at), at, answers=sale) for at, sale in enumerate(past)], [])
        advisor.reload()
        commonest = pd.DataFrame(past).mode().iloc[0].to_dict()
        wrong.update(_errors(advisor, past, commonest, sales[fold::_FOLDS]))
    for method, total in wrong.items():
        is_judged = method == "derived" and not settings.quick  # one fold is off by a few tenths either way
        yield Figure(f"wrong: {method}", 100 * total / folds, "%", at_most=8.5 if is_judged else None)
    yield _turns(
        {"derived": advisor, "static": _advisor(settings.scratch / "static.yaml", table, commonest)}, sales[9:60:10]
    )


def _errors(advisor: pickwise.Advisor, past: list[Sale], commonest: Sale, held: list[Sale]) -> Counter[str]:
    """In a random order any open question may come next, so each sale is stopped once and all are judged."""
    chance, wrong, neighbour = random.Random(0), Counter[str](), Voter(voters=1)
    for at, sale in enumerate(past):
        neighbour.note(str(at), sale)
    for at, sale in enumerate(held):
        given = dict(chance.sample(list(sale.items()), at % len(sale)))
        unasked = [name for name in sale if name not in given]
        guesses = {
            "derived": {name: each.value for name, each in advisor.recommend(given).assumed.items()},
            "the nearest neighbour": {name: values[0] for name, values in neighbour.votes(given, unasked).items()},
            "the most frequent value": commonest,
        }
        for method, guess in guesses.items():
            wrong[method] += sum(guess.get(name) != sale[name] for name in unasked) / len(unasked) / len(held)
    return wrong


def _advisor(path: Path, table: pd.DataFrame, default: str | dict[str, str]) -> pickwise.Advisor:
    """With one product, which every answer fits: the sales say what was chosen, not what could be."""
    questions = {
        name: {"options": sorted(set(table[name])), "default": default if isinstance(default, str) else default[name]}
        for name in table
    }
    dialog, history = {"first": list(table)}, {"store": f"{path.stem}.db"}
    path.write_text(json.dumps({"catalog": {"id": "id"}, "questions": questions, "dialog": dialog, "history": history}))
    return pickwise.load(path, catalog=pd.DataFrame({"id": ["car"]}))


def _turns(advisors: dict[str, pickwise.Advisor], sales: list[dict[str, str]]) -> Figure:
    states = {}

    def turn(kind: str, name: str, value: str) -> object:
        state = advisors[kind].start().state if name == next(iter(sales[0])) else states[kind]
        turn = advisors[kind].reply(state, {"action": "answer", "question": name, "value": value})
        states[kind] = turn.state
        return turn.question

    def verify(_: object, questions: dict) -> None:
        assert all(question is None or question.default is not None for question in questions.values())

    contenders = {kind: lambda answer, kind=kind: turn(kind, *answer) for kind in advisors}
    medians = interleaved(contenders, [answer for sale in sales for answer in sale.items()], verify)
    for advisor in advisors.values():
        advisor.memory.flush()
    return Figure(
        "a turn, derived over static defaults", medians["derived"] / medians["static"], "x", note=listed(medians)
    )
