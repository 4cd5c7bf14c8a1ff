"""Which option a need in the shopper's own words points to, such as "family" for "we have three kids"."""

import math
import re
from collections import Counter, defaultdict
from functools import cached_property
from typing import Any, NamedTuple

from pickwise.knowledge_base.model import KnowledgeBase, Question
from pickwise.text import fold

_TERM = re.compile(r"(?=([\u3400-\u9fff]{2}))|([^\W\d_\u3400-\u9fff]{4,5})[^\W\u3400-\u9fff]*")


class Need(NamedTuple):
    """An answer that a clause suggests. `value` is one option's value, or True for a yes-or-no question."""

    question: Question
    value: Any
    is_sure: bool


class Needs:
    """Matches clauses against the texts of one knowledge base. Its index is built at the first match."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb

    def match(self, clause: str, pending: Question | None) -> list[Need]:
        """Return the needs that the clause may state, best first. `pending` is the question being asked."""
        terms = _terms(clause)
        scores: dict[tuple[Question, Any], float] = defaultdict(float)
        for term in terms:
            answers = self._index.get(term, {})
            for answer in answers if len(answers) < 4 else ():
                scores[answer] += (1.5 if answer[0] is pending else 1) / len(answers) / math.sqrt(len(terms))
        return [Need(*answer, False) for answer, score in Counter(scores).most_common(3) if score >= 0.55]

    @cached_property
    def _index(self) -> dict[str, set[tuple[Question, Any]]]:
        index = defaultdict(set)
        for question in self._kb.questions.values():
            texts = {each.value: (each.label, *each.also, *each.examples) for each in question.options}
            if question.type == "boolean":
                texts = {True: (question.label, *question.also)}
            for value, own in texts.items():
                for term in _terms(" ".join(own)):
                    index[term].add((question, value))
        return dict(index)


def _terms(text: str) -> set[str]:
    return {pair or stem for pair, stem in _TERM.findall(fold(text))}
