"""All of a conversation, as the small dict that the caller keeps."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, JsonValue, NonNegativeInt, ValidationError
from pydantic_core import PydanticSerializationError, to_json

from pickwise.errors import InputError
from pickwise.knowledge_base.answers import plain_answers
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


class Screen(NamedTuple):
    """What the shopper is looking at."""

    asking: str | None = None
    page_from: int | None = None  # the place of the first product in view, from 0
    chosen: str | None = None


class _OnScreen(Preferences):
    asking: str | None = None
    page_from: Annotated[int, Field(ge=0, le=MAX_SHOWN)] | None = None
    chosen: str | None = None

    @property
    def screen(self) -> Screen:
        """Without a question or a choice, it is the results that are in view."""
        is_at_results = self.asking is None and self.chosen is None
        return Screen(self.asking, self.page_from or 0 if is_at_results else self.page_from, self.chosen)


class Step(_OnScreen):
    """What one message changed, as it was before. A preference that is not set did not change."""

    answers: dict[str, JsonValue] = Field(default_factory=dict)
    opened: list[str] = Field(default_factory=list)  # the questions that had no answer
    # Where a list only grew, its earlier length stands for it.
    lengths: dict[Literal["unsure", "accepted", "critiques"], NonNegativeInt] = Field(default_factory=dict)


class State(_OnScreen):
    format: Literal[1]
    id: str = Field(pattern=r"^[0-9A-Za-z_-]{1,64}$")  # with Unicode's \w, compiling this takes 15 ms
    answers: dict[str, Any] = Field(default_factory=dict)  # in JSON form while saved, and checked during a turn
    options: list[str | bool] = Field(default_factory=list)  # as numbered for the shopper
    shown: list[str] = Field(default_factory=list, max_length=MAX_SHOWN)
    shown_earlier: list[str] = Field(default_factory=list, max_length=MAX_EARLIER)  # on the lists before that
    shown_checksum: int | None = None  # where ids are row numbers, it tells whether they still mean the same products
    offers: list[tuple[str, dict[str, JsonValue]]] = Field(default_factory=list, max_length=26)  # label and action
    trail: list[Step] = Field(default_factory=list, max_length=MAX_STEPS)

    def but(self, **changes: Any) -> "State":
        return self.model_copy(update=changes)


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
    """Return the state as JSON data. Where it would be too large to come back, its oldest steps give way."""
    saved = state.model_dump(mode="json", exclude_unset=True, exclude={"answers"})
    saved["answers"] = plain_answers(state.answers)
    for key in ("trail", "shown_earlier"):
        while saved.get(key) and is_too_large(saved):
            del saved[key][: len(saved[key]) // 4 + 1]
    return saved


def is_too_large(saved: Mapping[str, Any]) -> bool:
    # A caller's JSON may have escapes and spaces, which can triple the size. The quick measure settles most states.
    return len(to_json(saved)) * 3 > MAX_BYTES and len(json.dumps(saved)) > MAX_BYTES
