"""What is assumed for the questions that are still open."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from pickwise.engine.bits import Bits
from pickwise.engine.resolution import Resolution
from pickwise.knowledge_base.model import Question
from pickwise.knowledge_base.rules.values import Answers

Source = Literal["static", "conditional", "derived"]
Votes = Mapping[str, Sequence[Any]]  # for each question, the values that earlier shoppers chose, likeliest first


class Default(NamedTuple):
    value: Any
    source: Source


def assume(resolution: Resolution, votes: Votes | None) -> tuple[dict[str, Default], Bits]:
    """The assumptions, and the matching products that meet them all."""
    assumed: dict[str, Default] = {}
    answers, bits = resolution.kept, resolution.bits
    for question in resolution.matcher.defaulted:
        if question.name in resolution.given or question.name in resolution.implied:
            continue
        if resolution.is_askable(question) and (found := first_default(resolution, question, votes, answers, bits)):
            assumed[question.name], bits = found
            answers = {**answers, question.name: found[0].value}
    return assumed, bits


def first_default(
    resolution: Resolution, question: Question, votes: Votes | None, answers: dict[str, Any], bits: Bits
) -> tuple[Default, Bits] | None:
    """The first entry that leaves a product."""
    for default in _candidates(question, resolution.implied | answers, votes):
        left = resolution.matcher.adding(bits, {**answers, question.name: default.value}, question.name)
        if left.any():
            return default, left
    return None


def _candidates(question: Question, answers: Answers, votes: Votes | None) -> Iterator[Default]:
    for entry in question.defaults:
        if not entry.applies(answers):
            continue
        if entry.value is None:
            yield from (Default(value, "derived") for value in (votes or {}).get(question.name, ()))
        else:
            yield Default(entry.value, "conditional" if entry.when else "static")
