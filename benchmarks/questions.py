"""How many questions a shopper who wants one car answers until 10 or fewer are left."""

import random
import shutil
from collections.abc import Iterator
from statistics import mean
from typing import Any

import pickwise
from benchmarks.support.harness import KNOWLEDGE_BASES, Figure, Settings
from pickwise.models import Question


def run(settings: Settings) -> Iterator[Figure]:
    shutil.copy(settings.file("cars_msrp.csv"), settings.scratch)
    text, path = (KNOWLEDGE_BASES / "cars_msrp.yaml").read_text(), settings.scratch / "cars.yaml"
    for order in ("adaptive", "written"):
        path.write_text(text.replace("order: adaptive", f"order: {order}"))
        advisor = pickwise.load(path)
        catalog = advisor.knowledge_base.products.catalog
        rows = random.Random(0).sample(range(len(catalog)), 300 if settings.quick else 3000)
        cars = {catalog.id(row): {name: column.cell(row) for name, column in catalog.columns.items()} for row in rows}
        asked, left = zip(*(_shop(advisor, *car) for car in cars.items()), strict=True)
        alike = sum(count > advisor.knowledge_base.dialog.enough for count in left)
        note = f"{len(cars):,} shoppers; for {alike} the questions ran out first"
        yield Figure(f"{order} order", mean(asked), at_most=4 if order == "adaptive" else None, note=note)


def _shop(advisor: pickwise.Advisor, car_id: str, car: dict[str, Any]) -> tuple[int, int]:
    """The number of questions asked, and of cars left."""
    turn, asked = advisor.start(), 0
    while question := turn.question:
        value = _answer(question, car[question.name])
        turn = advisor.reply(turn.state, {"action": "answer", "question": question.name, "value": value})
        asked += 1
    assert not advisor.why_not(car_id, turn.answers), car
    return asked, turn.count


def _answer(question: Question, value: Any) -> Any:
    """For a number, no more than the narrowest suggested range that holds it. Where the car has a gap, a waiver."""
    if value is None or question.type != "range":
        return value
    holding = [
        each for each in question.options if each.value.get("min", value) <= value <= each.value.get("max", value)
    ]
    return min(holding, key=lambda each: each.count).value if holding else None
