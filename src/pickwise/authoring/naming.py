"""Rules and answers, named as their author wrote them."""

from collections.abc import Iterable

from pickwise.knowledge_base.answers import plain
from pickwise.knowledge_base.model import Constraint
from pickwise.knowledge_base.rules.values import Answers
from pickwise.text import quoted

_NAMED = 5


def listed(texts: Iterable[str]) -> str:
    *first, last = texts
    if len(first) > _NAMED:
        first, last = first[:_NAMED], f"{len(first) + 1 - _NAMED:,} more"
    return f"{', '.join(first)} and {last}" if first else last


def rule_names(constraints: Iterable[Constraint]) -> str:
    return listed(f"{quoted(each.name)} (line {each.place.line})" for each in constraints)


def spelt(answers: Answers) -> str:
    """As an author would write them."""

    def text(value: object) -> str:
        if isinstance(value, dict):
            return "{" + ", ".join(f"{key}: {text(each)}" for key, each in value.items()) + "}"
        if isinstance(value, list):
            return f"[{', '.join(map(text, value[:_NAMED]))}{', ...' * (len(value) > _NAMED)}]"
        return quoted(value) if isinstance(value, str) else str(value).lower()

    given = [f"{name} = {text(plain(value))}" for name, value in answers.items() if value is not None]
    return ", ".join(given) if given else "no answers"
