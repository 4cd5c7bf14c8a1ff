"""How often a need in a shopper's own words finds its answer in the bundled advisors, with and without a model."""

import dataclasses
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pickwise
from benchmarks.support.harness import Figure, Settings, Skipped, timed
from pickwise.errors import PickwiseError
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.language.reading.needs import Needs, load_model

_MODEL = "Xenova/all-MiniLM-L6-v2"
_NO_NEED = "-"


class Sentence(NamedTuple):
    advisor: str
    question: str
    value: str
    text: str


def run(settings: Settings) -> Iterator[Figure]:
    english = {name: pickwise.load(name).knowledge_base for name in ("cars", "diamonds")}
    yield from _figures("English", english)
    yield from _figures("Chinese", {"laptops_zh": pickwise.load("laptops_zh").knowledge_base})
    yield from _figures("English with the model", {name: _with_model(kb) for name, kb in english.items()})


def _with_model(kb: KnowledgeBase) -> KnowledgeBase:
    kb = dataclasses.replace(kb, dialog=kb.dialog.model_copy(update={"model": _MODEL}))
    try:
        load_model(kb)
    except PickwiseError as error:
        raise Skipped(str(error)) from None
    return kb


def _sentences() -> Iterator[Sentence]:
    header: list[str] = []
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            header = line.strip("[]").split()
        elif line and not line.startswith("#"):
            yield Sentence(*header, line)


def _figures(name: str, advisors: dict[str, KnowledgeBase]) -> Iterator[Figure]:
    matchers = {advisor: Needs(kb) for advisor, kb in advisors.items()}
    first, among, stray, wrongly_sure, times = [], [], [], [], []
    for advisor, question, value, text in (each for each in _sentences() if each.advisor in advisors):
        needs, milliseconds = timed(matchers[advisor].match, text, advisors[advisor].questions[question])
        right = [(need.question.name, str(need.value)) == (question, value) for need in needs]
        if value == _NO_NEED:
            stray.append(bool(needs))
        else:
            first.append(any(right[:1]))
            among.append(any(right))
        wrongly_sure.append(any(need.is_sure and not is_right for need, is_right in zip(needs, right, strict=True)))
        times.append(milliseconds)
    yield _share(f"{name}, right answer first", first, at_least=60)
    yield _share(f"{name}, right answer among those offered", among)
    yield _share(f"{name}, wrongly sure", wrongly_sure, at_most=1)
    yield _share(f"{name}, other text gets an offer", stray)
    yield Figure(f"{name}, one clause", statistics.median(times), "ms")


def _share(name: str, outcomes: list[bool], **target: float) -> Figure:
    return Figure(name, 100 * statistics.mean(outcomes), "%", note=f"{len(outcomes)} sentences", **target)
