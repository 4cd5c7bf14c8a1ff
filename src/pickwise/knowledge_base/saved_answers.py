"""Answers that were saved under an earlier version of the knowledge base or its catalog."""

from collections.abc import Mapping
from typing import Any

from pickwise.errors import InputError
from pickwise.knowledge_base.answers import read_answer
from pickwise.knowledge_base.model import KnowledgeBase, Question


def still_valid(kb: KnowledgeBase, answers: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """Return as much of the saved answers as the knowledge base still takes, and the names of those not taken whole."""
    given, stale = {}, []
    for name, value in answers.items():
        question = kb.questions.get(name)
        if question is None:
            stale.append(name)
            continue
        # A fact about the shopper stays true, whatever leaves the catalog.
        keep_unknown = question.must and (question.follows_catalog or question.match.rules_out)
        try:
            given[name] = read_answer(question, value, keep_unknown=keep_unknown)
        except InputError:
            stale.append(name)
            if (rest := _still_offered(question, value)) is not None:
                given[name] = rest
    return given, stale


def _still_offered(question: Question, value: Any) -> Any:
    """Return what is left of a list of options. None for a required question, which is better asked again."""
    is_exception = isinstance(value, dict) and question.takes_exceptions
    values = value.get("not") if is_exception else value
    if question.required or not isinstance(values, list) or not (is_exception or question.multiple):
        return None
    left = [each for each in values if isinstance(each, str | int | float) and each in question.by_value]
    return read_answer(question, {"not": left} if is_exception else left)
