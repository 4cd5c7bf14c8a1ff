"""How long `pickwise check` takes, from the start of the process."""

import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from benchmarks import renault
from benchmarks.support.harness import Figure, Settings, timed

_ATTRIBUTES = 20
_OPTIONS = 10


def run(settings: Settings) -> Iterator[Figure]:
    yield _figure("diamonds", "diamonds", 2)
    products, rules = (5000, 100) if settings.quick else (100_000, 1000)
    write_catalog(settings.scratch, products)
    for questions in (20, 200):
        for filters in (rules, rules // 2, 0):
            name = f"{filters} filters, {rules - filters} compatibility rules, {questions} questions"
            yield _figure(name, write_rules(settings.scratch, questions, filters, rules - filters), 30)
    model = renault._read(settings.file("renault_small_constraints.xml"))
    yield _figure("Renault", renault._write(model, settings.scratch), 30)


def _figure(name: str, kb: Path | str, limit: float) -> Figure:
    command = [str(Path(sys.executable).with_name("pickwise")), "check", str(kb)]
    done, elapsed = timed(lambda: subprocess.run(command, capture_output=True, text=True, check=True))
    return Figure(name, elapsed / 1000, "s", at_most=limit, note=done.stdout.splitlines()[-1])


def write_catalog(folder: Path, products: int) -> None:
    cells = np.random.default_rng(0).integers(1000, size=(products, _ATTRIBUTES))
    header = ",".join(f"a{at}" for at in range(_ATTRIBUTES))
    np.savetxt(folder / "products.csv", cells, "%d", ",", header=header, comments="")


def write_rules(folder: Path, questions: int, filters: int, compatibility: int) -> Path:
    chance = random.Random(0)

    def tests(*signs: str) -> list[str]:
        names = chance.sample(range(questions), len(signs))
        return [f'q{name} {sign} "o{chance.randrange(_OPTIONS)}"' for name, sign in zip(names, signs, strict=True)]

    def demand() -> dict[str, str]:
        bound = chance.choice([f">= {chance.randrange(1, 400)}", f"<= {chance.randrange(600, 999)}"])
        when = " and ".join(tests(*["=="] * chance.randint(1, 2)))
        return {"when": when, "require": f"product.a{chance.randrange(_ATTRIBUTES)} {bound}"}

    document: dict[str, Any] = {
        "catalog": {"source": "products.csv", "attributes": {f"a{at}": {} for at in range(_ATTRIBUTES)}},
        "questions": {f"q{at}": {"options": [f"o{n}" for n in range(_OPTIONS)]} for at in range(questions)},
        "filters": {f"f{at}": demand() for at in range(filters)},
        "compatibility": {
            f"c{at}": dict(zip(("when", "require"), tests("==", "!="), strict=True)) for at in range(compatibility)
        },
    }
    (path := folder / f"{questions}_{filters}.yaml").write_text(yaml.safe_dump(document, sort_keys=False))
    return path
