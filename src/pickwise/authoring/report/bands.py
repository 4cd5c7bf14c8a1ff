"""Round bands for numbers, so that budgets of 410 and 450 count as one wish."""

import math
from collections.abc import Collection
from typing import Any

import numpy as np

from pickwise.authoring.report.past import Past
from pickwise.knowledge_base.rules.values import Range
from pickwise.quantities import nice_step

_BANDS = 5  # about that many span the middle four fifths of a question's answers


class Bands:
    def __init__(self, past: Past) -> None:
        self._questions, self._describer = past.kb.questions, past.describer
        self._widths = {
            name: _width([answers[name] for answers in past.answers.values() if answers.get(name) is not None])
            for name, question in self._questions.items()
            if question.type in ("number", "range")
        }

    def key(self, name: str, value: Any) -> Any:
        """Equal for answers that count as one wish."""
        if name not in self._widths:
            return frozenset(value) if type(value) is tuple else value
        if isinstance(value, Range):
            return tuple(None if bound is None else self.key(name, bound) for bound in value)
        return math.floor(round(value / self._widths[name], 9))

    def text(self, name: str, values: Collection[Any]) -> str:
        """`values` share a key, and the most frequent comes first."""
        question, describer, first = self._questions[name], self._describer, next(iter(values))
        if name not in self._widths or len(values) == 1:
            return describer.named_answer(question, first)
        if isinstance(first, Range):
            span = describer.say("about", value=describer.bare_answer(question, first))
        else:  # what was really asked for, since the band's edge may be a wish that the catalog meets
            span = f"{describer.answer(question, min(values))} … {describer.bare_answer(question, max(values))}"
        return describer.say("answer", question=question.label, value=span)


def _width(answers: list[Any]) -> float:
    """1, 2 or 5 times a power of ten. It goes by the spread, not the size, so that years stay apart."""
    numbers = [n for each in answers for n in (each if isinstance(each, Range) else (each,)) if n is not None]
    if not numbers:
        return 1.0
    low, high = np.quantile(np.array(numbers, float), [0.1, 0.9])
    rough = max(float(high - low or max(numbers) - min(numbers) or abs(high)) / _BANDS, 1e-6)
    return nice_step(rough)
