"""The steps that `back` undoes. A step holds only what one message changed, so that the state stays small."""

from typing import Any

from pickwise.dialog.state import MAX_STEPS, Preferences, Screen, State, Step
from pickwise.knowledge_base.answers import plain_answers

_PREFERENCES = tuple(Preferences.model_fields)
_GROWING = ("unsure", "accepted", "critiques")


def trail_after(before: State, after: State) -> list[Step]:
    """Return the trail with the step that leads back from `after`, if the state or the screen has changed."""
    changes: dict[str, Any] = {key: old for key in _PREFERENCES if (old := getattr(before, key)) != getattr(after, key)}
    grown = [key for key in _GROWING if changes.get(key) and changes[key] == getattr(after, key)[: len(changes[key])]]
    if grown:
        changes["lengths"] = {key: len(changes.pop(key)) for key in grown}
    old, new = before.answers, after.answers
    if replaced := {name: value for name, value in old.items() if name not in new or new[name] != value}:
        changes["answers"] = plain_answers(replaced)
    if opened := [name for name in new if name not in old]:
        changes["opened"] = opened
    if not changes and before.screen == after.screen:
        return after.trail
    changes |= {key: value for key, value in zip(Screen._fields, before.screen, strict=True) if value is not None}
    return [*after.trail[1 - MAX_STEPS :], Step(**changes)]


def undone(state: State) -> tuple[State, Screen]:
    """Return the state before the latest step, with its answers in JSON form, and what was then on the screen."""
    *trail, step = state.trail
    restored = {key: getattr(step, key) for key in step.model_fields_set.intersection(_PREFERENCES)}
    restored |= {key: getattr(state, key)[:length] for key, length in step.lengths.items()}
    answers = {name: value for name, value in plain_answers(state.answers).items() if name not in step.opened}
    return state.but(**restored, answers=answers | step.answers, trail=trail), step.screen


def without_critiques(state: State) -> State:
    """Forget the critiques, also those that `back` would bring back."""
    steps = [step.model_copy(update={"critiques": []}) if step.critiques else step for step in state.trail]
    return state.but(critiques=[], trail=steps)
