"""All of a conversation, as the small dict that the caller keeps."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError
from pydantic_core import PydanticSerializationError, to_json

from pickwise.errors import InputError
from pickwise.knowledge_base.answers import read_answer
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.text import quoted

FORMAT: Literal[1] = 1
MAX_STEPS = 30  # that `back` can undo; the state must stay small
MAX_SHOWN = 200
MAX_CRITIQUES = 100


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


class State(Preferences):
    format: Literal[1]
    id: str = Field(pattern=r"^[0-9A-Za-z_-]{1,64}$")  # with Unicode's \w, compiling this takes 15 ms
    answers: dict[str, Any] = Field(default_factory=dict)
    asking: str | None = None
    options: list[str | bool] = Field(default_factory=list)  # as numbered for the shopper
    shown: list[str] = Field(default_factory=list, max_length=MAX_SHOWN)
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


def still_valid(kb: KnowledgeBase, answers: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The saved answers that the knowledge base still takes, and the names of the rest."""
    given, stale = {}, []
    for name, value in answers.items():
        try:
            given[name] = read_answer(kb.questions[name], value)
        except (KeyError, InputError):
            stale.append(name)
    return given, stale
