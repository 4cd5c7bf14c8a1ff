"""Taking up a saved state under a knowledge base that may have been edited since."""

from contextlib import suppress
from typing import Any

from pickwise.dialog.reply import Next, Reply
from pickwise.dialog.state import State
from pickwise.engine.filtering import Filterer
from pickwise.errors import InputError
from pickwise.knowledge_base.saved_answers import still_valid
from pickwise.recommender.recommender import Recommender
from pickwise.text import quoted

_MAX_NAMED = 10


def resumed(recommender: Recommender, state: State) -> Reply:
    """Return the state with checked answers and filters, and a word on those that had to be forgotten."""
    kb, describer, said = recommender.kb, recommender.describer, []
    answers, stale = still_valid(kb, state.answers)
    state = state._replace(answers=answers, offers=[]) if stale else state._replace(answers=answers)
    for phrase, is_kept in (("stale", False), ("stale_part", True)) if stale else ():
        names = [name for name in stale if (name in answers) == is_kept][:_MAX_NAMED]
        if labels := [kb.questions[name].label if name in kb.questions else quoted(name) for name in names]:
            said.append(describer.say(phrase, questions=describer.phrases.listed(labels)))
    if has_lost_question := state.asking is not None and state.asking not in kb.questions:
        state = state._replace(asking=None)
    if state.weights:
        public = [name for name, dimension in kb.utility.items() if not dimension.private]
        weights = {name: weight for name, weight in state.weights.items() if name in public}
        state = state._replace(weights=weights if any(weights.values()) else {})
    if state.sort and state.sort[0] not in recommender.engine.critic.attributes:
        state = state._replace(sort=None)
    filters = _valid_filters(recommender.engine.filterer, state.filters)
    if has_lost_filter := len(filters) < len(state.filters):
        said.append(describer.say("stale_filter"))
    state = state._replace(filters=filters) if state.filters else state
    return Reply(state, Next.DUE if stale or has_lost_question or has_lost_filter else Next.SAME, tuple(said))


def _valid_filters(filterer: Filterer, saved: dict[str, Any]) -> dict[str, Any]:
    valid = {}
    for name, value in saved.items():
        with suppress(InputError):
            valid[name] = filterer.read(name, value).plain()
    return valid
