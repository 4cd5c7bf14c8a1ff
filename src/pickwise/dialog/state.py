"""All of a conversation, as the small dict that the caller keeps."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, NonNegativeInt, ValidationError
from pydantic_core import PydanticSerializationError, to_json

from pickwise.errors import InputError
from pickwise.knowledge_base.answers import read_answer
from pickwise.knowledge_base.model import KnowledgeBase, Question
from pickwise.text import quoted

FORMAT: Literal[1] = 1
MAX_STEPS = 30  # that `back` can undo; the state must stay small
MAX_SHOWN = 200
MAX_CRITIQUES = 100
MAX_EARLIER = 50
MAX_BYTES = 39_000  # with the longest message, in the most wasteful JSON, it still fits an HTTP body of 64 KB


class _Saved(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Preferences(_Saved):
    """What the shopper has said besides answers."""

    unsure: list[str] = Field(default_factory=list)
    accepted: list[str] = Field(default_factory=list)  # answers that are defaults, and so must not vote for defaults
    priorities: list[str] = Field(default_factory=list)
    weights: dict[str, Annotated[float, Field(ge=0, le=1e300)]] = Field(default_factory=dict)
    critiques: list[tuple[str, str, Literal["less", "more"]]] = Field(default_factory=list, max_length=MAX_CRITIQUES)


class Step(Preferences):
    """What one message changed, as it was before. A preference that is not set did not change."""

    asking: str | None = None
    answers: dict[str, JsonValue] = Field(default_factory=dict)
    opened: list[str] = Field(default_factory=list)
    # Where a list only grew, its earlier length stands for it.
    lengths: dict[Literal["unsure", "accepted", "critiques"], NonNegativeInt] = Field(default_factory=dict)


class State(Preferences):
    format: Literal[1]
    id: str = Field(pattern=r"^[0-9A-Za-z_-]{1,64}$")  # with Unicode's \w, compiling this takes 15 ms
    answers: dict[str, Any] = Field(default_factory=dict)
    asking: str | None = None
    options: list[str | bool] = Field(default_factory=list)  # as numbered for the shopper
    shown: list[str] = Field(default_factory=list, max_length=MAX_SHOWN)
    shown_earlier: list[str] = Field(default_factory=list, max_length=MAX_EARLIER)  # on the lists before that
    shown_checksum: int | None = None  # where ids are row numbers, it tells whether they still mean the same products
    offers: list[tuple[str, dict[str, JsonValue]]] = Field(default_factory=list, max_length=26)  # label and action
    trail: list[Step] = Field(default_factory=list, max_length=MAX_STEPS)


def read_state(saved: object) -> State:
    if isinstance(saved, dict) and isinstance(saved.get("format"), int) and saved["format"] > FORMAT:
        raise InputError("This conversation was saved by a later pickwise. Upgrade, or start again.")
    try:
        state = State.model_validate(saved)
        to_json(saved)  # parts of it go back out as they came
        return state
    except PydanticSerializationError:
        raise InputError("The state is not JSON data. Pass turn.state unchanged, or start again.") from None
    except ValidationError as invalid:
        error = invalid.errors()[0]
        place = quoted(".".join(map(str, error["loc"]))) if error["loc"] else "it"
        advice = "Pass turn.state unchanged, or start again."
        raise InputError(f"The state is not one that a turn gave ({place}: {error['msg']}). {advice}") from None


def written_state(state: State) -> dict[str, Any]:
    """The state as JSON data. Where it would be too large to come back, the oldest steps of `back` give way."""
    saved = state.model_dump(mode="json", exclude_unset=True)
    for key in ("trail", "shown_earlier"):
        while saved.get(key) and is_too_large(saved):
            del saved[key][: len(saved[key]) // 4 + 1]
    return saved


def is_too_large(saved: Mapping[str, Any]) -> bool:
    # A caller's JSON may have escapes and spaces, which can triple the size. The quick measure settles most states.
    return len(to_json(saved)) * 3 > MAX_BYTES and len(json.dumps(saved)) > MAX_BYTES


def still_valid(kb: KnowledgeBase, answers: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """As much of the saved answers as the knowledge base still takes, and the names of those not taken whole."""
    given, stale = {}, []
    for name, value in answers.items():
        question = kb.questions.get(name)
        if question is None:
            stale.append(name)
            continue
        # A fact about the shopper stays true, whatever leaves the catalog.
        keep_unknown = question.must and (question.follows_catalog or question.match == "none")
        try:
            given[name] = read_answer(question, value, keep_unknown=keep_unknown)
        except InputError:
            stale.append(name)
            if (rest := _still_offered(question, value)) is not None:
                given[name] = rest
    return given, stale


def _still_offered(question: Question, value: Any) -> Any:
    """What is left of a list of options. None for a required question, which is better asked again."""
    is_exception = isinstance(value, dict) and question.takes_exceptions
    values = value.get("not") if is_exception else value
    if question.required or not isinstance(values, list) or not (is_exception or question.multiple):
        return None
    left = [each for each in values if isinstance(each, str | int | float) and each in question.by_value]
    return read_answer(question, {"not": left} if is_exception else left)
