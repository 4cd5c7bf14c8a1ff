"""The actions that move through the conversation, or say what matters most."""

from collections.abc import Callable

from pickwise.dialog import actions
from pickwise.dialog.handlers.browsing import chosen_again
from pickwise.dialog.offers import kind_of
from pickwise.dialog.pages import with_list
from pickwise.dialog.reply import Next, Reply
from pickwise.dialog.resuming import resumed
from pickwise.dialog.state import PREFERENCES, State
from pickwise.dialog.trail import undone
from pickwise.dialog.visit import Visit
from pickwise.language.wording.phrases import percent


def back(visit: Visit, action: actions.Move) -> Reply:
    """Restore the state before the latest step, and what was on the screen then."""
    if not visit.state.trail:
        return Reply(visit.state, said=(visit.say("no_way_back"),))
    state, screen = undone(visit.state)
    reply = resumed(visit.recommender, state._replace(asking=screen.asking))
    reply = reply.then(Reply(reply.state, said=(visit.say("went_back"),)))
    if chosen := chosen_again(visit.at(reply.state), screen.chosen):
        return reply.then(chosen)
    is_intact = reply.show is Next.SAME and not screen.chosen
    return reply._replace(show=screen if is_intact else Next.DUE)


def restart(visit: Visit, action: actions.Move) -> Reply:
    return Reply(
        with_list(visit, [])._replace(answers={}, **{key: State._field_defaults[key] for key in PREFERENCES}),
        Next.DUE,
        (visit.say("restarted"),),
    )


def showing(show: Next) -> Callable[[Visit, actions.Move], Reply]:
    return lambda visit, action: Reply(visit.state, show)


def repeat(visit: Visit, action: actions.Move) -> Reply:
    if chosen := chosen_again(visit, visit.state.chosen):
        return chosen
    has_list = visit.state.page_from is not None and visit.state.choosing is None  # there may be a question beside it
    return Reply(visit.state, Next.AGAIN if has_list or _is_at_results(visit.state) else Next.SAME)


def prioritize(visit: Visit, action: actions.Prioritize) -> Reply:
    priorities = list(visit.recommender.read_priorities(action.questions))
    said = visit.say("prioritized", questions=visit.describer.labels(priorities)) if priorities else ""
    return _reordered(visit, visit.state._replace(priorities=priorities), said)


def weigh(visit: Visit, action: actions.Weigh) -> Reply:
    weights = visit.recommender.read_weights(action.weights) or {}
    utility, answers = visit.kb.utility, visit.resolution.effective
    counting = {name: weight for name, weight in weights.items() if weight and utility[name].counts(answers)}
    shares = [
        f"{utility[name].label} {percent(weight / sum(counting.values()))}"
        for name, weight in sorted(counting.items(), key=lambda item: -item[1])
    ]
    said = visit.say("weighed", weights=visit.describer.phrases.listed(shares)) if shares else ""
    return _reordered(visit, visit.state._replace(weights=weights, sort=None, likes=[], leanings=[]), said)


def _reordered(visit: Visit, state: State, said: str) -> Reply:
    """End the critiques. They order by likeness to one product, which would hide the new order."""
    ended = visit.say("critiques_ended") if state.critiques else ""
    return Reply(state._replace(critiques=[]), Next.RESULTS if _is_at_results(state) else Next.SAME, (said, ended))


def _is_at_results(state: State) -> bool:
    return (state.asking is None and state.choosing is None) or kind_of(state.offers) in ("critique", "ask")
