"""The actions that narrow or order the products by an attribute."""

from pickwise.dialog import actions, filters
from pickwise.dialog.reply import Next, Reply
from pickwise.dialog.state import MAX_FILTERS, State
from pickwise.dialog.visit import Refusal, Visit
from pickwise.engine.filtering import NoSuchValue


def sort(visit: Visit, action: actions.Sort) -> Reply:
    wish = visit.recommender.engine.critic.read(action.attribute, action.direction)
    return Reply(visit.state._replace(sort=(wish.attribute, wish.direction)), Next.RESULTS)


def filter_by(visit: Visit, action: actions.Filter) -> Reply:
    """Set the filter on an attribute, in place of any earlier filter or trade-off on it."""
    filterer, state = visit.recommender.engine.filterer, visit.state
    attribute = filterer.attribute(action.attribute)
    others = _without(state, attribute.name)
    show = Next.DUE if state.screen.page_from is None else Next.RESULTS
    if action.value is None:
        if not (ended := [each for each in visit.wished() if each.attribute == attribute.name]):
            return Reply(state, said=(visit.say("no_filter", attribute=attribute.label),))
        show = Next.SAME if state.asking and show is Next.DUE else show  # the open question is as good as before
        return Reply(others, show, (visit.say("filter_ended", filters=filters.in_words(visit, ended)),))
    try:
        wanted = filterer.read(attribute.name, action.value)
    except NoSuchValue as error:
        raise Refusal(visit.say("no_such_value", attribute=attribute.label, value=error.value)) from None
    if len(others.filters) == MAX_FILTERS:
        raise Refusal(visit.say("too_many_filters"))
    narrowed = others._replace(filters=others.filters | {attribute.name: wanted.plain()})
    in_words = filters.in_words(visit, [wanted])
    if wanted not in visit.at(narrowed).in_force():
        return Reply(state, said=(visit.say("filter_given_up", filters=in_words),))
    return Reply(narrowed, show, noted=(in_words,))


def _without(state: State, attribute: str) -> State:
    return state._replace(
        filters={name: value for name, value in state.filters.items() if name != attribute},
        critiques=[each for each in state.critiques if each[1] != attribute],
    )
