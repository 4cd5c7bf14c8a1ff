"""Configuring a car in Renault's model by picking offered options at random."""

import json
import random
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import pickwise
from benchmarks.support.harness import Figure, Settings, timed


class Table(NamedTuple):
    columns: list[str]
    rows: list[list[str]]


class Model(NamedTuple):
    domains: dict[str, list[str]]
    tables: list[Table]


def run(settings: Settings) -> Iterator[Figure]:
    original = _read(settings.file("renault_small_constraints.xml"))
    for model in (original, _multiplied(original, 3)):
        advisor = pickwise.load(_write(model, settings.scratch))
        chance = random.Random(0)
        times: list[float] = []
        cars = [_configure(advisor, chance, times) for _ in range(5 if settings.quick else 100)]
        size = f"{len(model.domains)} variables, {len(model.tables)} tables"
        dead_ends = sum(not _buildable(model, car) for car in cars)
        yield Figure(f"{size}: dead ends", dead_ends, at_most=0, note=f"{len(cars)} cars, {len(times):,} turns")
        yield Figure(f"{size}: median turn", statistics.median(times), "ms", at_most=50)
        yield Figure(f"{size}: slowest turn", max(times), "ms", at_most=500)


def _configure(advisor: pickwise.Advisor, chance: random.Random, times: list[float]) -> dict[str, Any]:
    """The values that a conversation ends with; it ends early at a dead end."""
    turn, elapsed = timed(advisor.start)
    times.append(elapsed)
    while turn.question and turn.question.options:
        value = chance.choice(turn.question.options).value
        action = {"action": "answer", "question": turn.question.name, "value": value}
        turn, elapsed = timed(advisor.reply, turn.state, action)
        times.append(elapsed)
        if turn.result and turn.result.status != "matched":
            return {}
    return {**advisor.recommend(turn.answers).implied, **turn.answers}


def _buildable(model: Model, car: dict[str, Any]) -> bool:
    """Judged on the file's own tuples, without pickwise."""
    return all([car.get(name) for name in table.columns] in table.rows for table in model.tables)


def _read(path: Path) -> Model:
    """Reads XCSP 2.1 whose relations list the allowed tuples."""
    root = ElementTree.parse(path).getroot()
    values = {node.attrib["name"]: (node.text or "").split() for node in root.iter("domain")}
    assert all(node.attrib["semantics"] == "supports" for node in root.iter("relation"))
    tuples = {node.attrib["name"]: (node.text or "").split("|") for node in root.iter("relation")}
    tables = [
        Table(node.attrib["scope"].split(), [row.split() for row in tuples[node.attrib["reference"]] if row.strip()])
        for node in root.iter("constraint")
    ]
    return Model({node.attrib["name"]: values[node.attrib["domain"]] for node in root.iter("variable")}, tables)


def _multiplied(model: Model, copies: int) -> Model:
    """Neighbouring copies must differ in the first variable, so that the model does not fall into separate parts."""
    domains = {f"{name}_copy{n}": values for n in range(copies) for name, values in model.domains.items()}
    tables = [Table([f"{name}_copy{n}" for name in t.columns], t.rows) for n in range(copies) for t in model.tables]
    first, values = next(iter(model.domains.items()))
    different = [[a, b] for a in values for b in values if a != b]
    links = [Table([f"{first}_copy{n}", f"{first}_copy{n + 1}"], different) for n in range(copies - 1)]
    return Model(domains, tables + links)


def _write(model: Model, folder: Path) -> Path:
    (folder / "car.csv").write_text("id,name\n1,Made to order\n")
    # The model's first variable nearly settles the car; a shuffled order leaves the solver more to do.
    names = random.Random(0).sample(list(model.domains), len(model.domains))
    knowledge_base = {
        "catalog": {"source": "car.csv", "id": "id"},
        "questions": {name: {"options": model.domains[name], "required": True} for name in names},
        "compatibility": {f"table{n}": {"columns": t.columns, "allow": t.rows} for n, t in enumerate(model.tables)},
        "dialog": {"enough": 0, "max_options": max(map(len, model.domains.values()))},
    }
    path = folder / "renault.yaml"
    path.write_text(json.dumps(knowledge_base, indent=1))
    return path
