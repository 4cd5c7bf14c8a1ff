"""The advisor as tools for a language model: it does the talking, and the rules choose the products."""

from collections.abc import Mapping
from typing import Any

from pydantic_core import to_jsonable_python

from pickwise.dialog.recommender import MAX_TOP, Recommender
from pickwise.errors import InputError
from pickwise.knowledge_base.model import KnowledgeBase, Question
from pickwise.text import mend, quoted
from pickwise.wording.describing import Describer

Schema = dict[str, Any]

_LISTED_OPTIONS = 100  # more would crowd the model's context; `counts` has the fullest
_TOP = 5
_ARGUMENTS = {
    "recommend": ("answers", "top", "priorities", "weights"),
    "counts": ("answers",),
    "why_not": ("product", "answers"),
    "similar": ("product", "answers", "top"),
}
_DESCRIPTIONS = {
    "recommend": (
        "The best products for the shopper's answers so far, with reasons. Recommend only products that this returns. "
        'If the status is "incomplete", ask the questions in "missing". If it is "relaxed", the products do not meet '
        'the answers in "dropped": say so, and offer the "repairs". If it is "none", offer nothing. Pass on any "notice".'
    ),
    "counts": "For each open question, how many products each option would leave. Use it to choose what to ask next.",
    "why_not": "The rules and answers that keep a product out. No exclusions means that it fits.",
    "similar": "The products most like one, among those that the answers allow.",
}


def tool_schema(describer: Describer) -> list[Schema]:
    arguments = _arguments(describer)
    return [
        {
            "name": name,
            "description": f"{describer.kb.title}. {_DESCRIPTIONS[name]}",
            "parameters": _object({key: arguments[key] for key in keys if key in arguments})
            | {"required": ["product"] if "product" in keys else []},
        }
        for name, keys in _ARGUMENTS.items()
    ]


def call_tool(recommender: Recommender, name: object, arguments: object, user: str | None) -> dict[str, Any]:
    if not isinstance(name, str) or name not in _ARGUMENTS:
        raise InputError(f"There is no tool {quoted(name)}. {mend(quoted(name)[1:-1], _ARGUMENTS)}")
    given = _read_arguments(recommender.kb, name, {} if arguments is None else arguments)
    answers, top = given.get("answers"), given.get("top", _TOP)
    result: Any
    if name == "recommend":
        result = recommender.recommend(answers, top, given.get("priorities"), given.get("weights"), user)
    elif name == "counts":
        result = {
            "counts": {question: _fullest(counts) for question, counts in recommender.counts(answers, None).items()}
        }
    elif name == "why_not":
        result = {"exclusions": recommender.why_not(given["product"], answers)}
    else:
        result = {"products": recommender.similar(given["product"], answers, top)}
    plain: dict[str, Any] = to_jsonable_python(result)
    return plain


def _read_arguments(kb: KnowledgeBase, tool: str, arguments: object) -> dict[str, Any]:
    if not isinstance(arguments, Mapping):
        raise InputError(f"The arguments of {tool} are an object with the keys {', '.join(_ARGUMENTS[tool])}.")
    given = {key: value for key, value in arguments.items() if key in _ARGUMENTS[tool] and value is not None}
    # Models often put answers beside "answers" and not inside it; what they mean is plain.
    beside = {key: value for key, value in arguments.items() if key not in _ARGUMENTS[tool]}
    if stray := [key for key in beside if key not in kb.questions]:
        advice = mend(str(stray[0]), [*_ARGUMENTS[tool], *kb.questions])
        raise InputError(f"{tool} has no argument {quoted(stray[0])}. {advice}")
    if beside and isinstance(inside := given.get("answers", {}), Mapping):
        given["answers"] = {**beside, **inside}
    if "product" in _ARGUMENTS[tool] and "product" not in given:
        raise InputError(f'{tool} needs "product": the id of a product from an earlier result.')
    return given


def _fullest(counts: dict[Any, int]) -> dict[Any, int]:
    if len(counts) <= _LISTED_OPTIONS:
        return counts
    return dict(sorted(counts.items(), key=lambda pair: -pair[1])[:_LISTED_OPTIONS])


def _object(properties: Schema, description: str | None = None) -> Schema:
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    return schema | {"description": description} if description else schema


def _arguments(describer: Describer) -> Schema:
    kb = describer.kb
    answers = {name: _question(describer, question) for name, question in kb.questions.items()}
    weights = {
        name: {"type": "number", "minimum": 0, "description": each.label}
        for name, each in kb.utility.items()
        if not each.private
    }
    arguments = {
        "answers": _object(
            answers, "All that the shopper has said so far. Leave out what is not known; null means they do not care."
        ),
        "top": {
            "type": "integer",
            "minimum": 0,
            "maximum": MAX_TOP,
            "default": _TOP,
            "description": "How many products.",
        },
        "priorities": {
            "type": "array",
            "items": {"type": "string", "enum": list(kb.questions)},
            "description": "The answers to give up last when nothing fits, the most important first.",
        },
        "product": {"type": "string", "description": "A product's id, from an earlier result."},
    }
    if weights:
        arguments["weights"] = _object(
            weights, "Only if the shopper says what matters. What is left out counts for nothing."
        )
    return arguments


def _question(describer: Describer, question: Question) -> Schema:
    notes = [describer.question(question), question.help or ""]
    schema = _value(question)
    if question.unit:
        notes.append(f"In {question.unit}.")
    if labelled := [f"{each.value}: {each.label}" for each in question.options if each.label != str(each.value)]:
        notes.append("; ".join(labelled[:_LISTED_OPTIONS]) + ".")
    if len(question.options) > _LISTED_OPTIONS:
        notes.append(f"One of {len(question.options):,} values, such as {', '.join(map(quoted, question.domain[:5]))}.")
    if question.ask_when:
        notes.append(f"Ask only if {question.ask_when.text}.")
    if question.required:
        notes.append("Required: ask the shopper, and never guess it.")
    elif "enum" in schema:
        schema["enum"].append(None)
    return schema | {
        "type": schema["type"] if question.required else [schema["type"], "null"],
        "description": " ".join(filter(None, notes)),
    }


def _value(question: Question) -> Schema:
    if question.type == "boolean":
        return {"type": "boolean"}
    if question.type == "choice":
        option: Schema = {"type": "number" if question.kind == "number" else "string"}
        if len(question.options) <= _LISTED_OPTIONS:
            option["enum"] = list(question.domain)
        return {"type": "array", "items": option} if question.multiple else option
    number: Schema = {"type": "integer" if question.integer else "number"}
    number |= {key: bound for key, bound in (("minimum", question.min), ("maximum", question.max)) if bound is not None}
    return _object({"min": number, "max": number}) if question.type == "range" else number
