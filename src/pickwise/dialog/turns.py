"""What the shopper gets back once the actions are carried out: a question, results, or both."""

import re
from collections.abc import Sequence
from typing import Any

from pickwise.dialog import filters, lost_category
from pickwise.dialog.asking import Interviewer, Round
from pickwise.dialog.handlers.browsing import chosen_again, extras_with
from pickwise.dialog.menus import Menu, posed
from pickwise.dialog.offers import Offered, offer_keys, ways_back
from pickwise.dialog.pages import Page, page_of
from pickwise.dialog.reply import Next, Reply
from pickwise.dialog.state import Screen, State, written_state
from pickwise.dialog.trail import trail_after
from pickwise.dialog.visit import Visit
from pickwise.engine.completion import in_force
from pickwise.engine.repairs import find_conflict
from pickwise.models import Turn
from pickwise.recommender.trouble import trouble

_BREAK = re.compile(r" ?\n[ \n]*")


def build_turn(
    interviewer: Interviewer,
    visit: Visit,
    reply: Reply,
    before: State | None,
    understood: Sequence[dict[str, Any]] = (),
    readings: Sequence[Offered] = (),
) -> Turn:
    """`before` is the state that the message met, and `readings` are the ways in which it could be meant."""
    state, given_up = filters.settled(visit.at(reply.state))
    reply = reply.then(Reply(state, said=tuple(given_up))) if given_up else reply
    which = None
    if state.choosing or (isinstance(reply.show, Screen) and reply.show.choosing):
        from pickwise.dialog.variants import with_question  # most advisors do without it

        reply, which = with_question(visit.at(state), reply, bool(readings))
        state = reply.state
    is_taken = len(state.offers) == 1 and state.offers[0][1] in understood  # or the next "yes" would take it again
    visit = visit.at(state._replace(offers=[]) if state.offers and (is_taken or reply.show is not Next.SAME) else state)
    if reply.show is Next.SAME and (standing := chosen_again(visit, state.chosen)):  # "thanks" does not undo a choice
        reply = reply._replace(show=Next.DONE, chosen=standing.chosen)
    resolution = visit.resolution
    if state.returning and reply.show is Next.DUE and not resolution.missing:
        reply = reply._replace(show=Next.RESULTS)
        if state.page_from is None:  # the question was a detour from the list, and no other follows it
            visit = visit.at(visit.state._replace(asking=None))
    round_ = Round(interviewer, resolution, visit.state.unsure, visit.without_critiques().resolution.within)
    menu, said = _question(visit, round_, reply)
    page = _page(visit, reply.show, menu is not None, is_brief=_only_likes_changed(before, state))
    state, result = (page.state, page.result) if page else (visit.state, None)
    said += page.said if page else ()
    if result is None:  # a result's message says the same
        said += _caveats(visit, before.answers if before else {})
    question = posed(menu, visit.describer, visit.default(menu.question)) if menu else None
    changes: dict[str, Any] = {"asking": menu and menu.question.name, "options": []}
    if question and question["numbered"]:
        changes["options"] = [option["value"] for option in question["options"]]
    if reply.show is not Next.SAME:
        changes |= {"page_from": state.page_from if page else None, "chosen": reply.chosen and reply.chosen.id}
        if result or not page:
            changes["assumed"] = {name: each.value for name, each in result.assumed.items()} if result else {}
        if state.returning and ((page and not resolution.missing) or reply.show in (Next.QUESTION, Next.DONE)):
            changes["returning"] = False
    state = state._replace(**changes, offers=list(readings) or state.offers)
    if before and len(state.trail) == len(before.trail):  # `back` shortens the trail, and is no step itself
        state = state._replace(trail=trail_after(before, state))
    saved, offers = written_state(state), zip(offer_keys(state.offers), state.offers, strict=True)
    listed = [{"key": key, "label": label, "action": action} for key, (label, action) in offers]
    return Turn.model_validate({
        "conversation": state.id,
        "text": _text(visit, reply, said, question["text"] if question else which.text if which else ""),
        "question": question,
        "understood": understood,
        "answers": saved["answers"],
        "filters": filters.listed(visit),
        "count": 0 if resolution.lost_category else resolution.count,
        "questions_left": len(round_.askable),
        "dropped": resolution.dropped,
        "set_aside": resolution.set_aside,
        "result": result,
        "first_number": (state.page_from or 0) + 1 if result else 1,
        "offers": which.offers if which else listed,
        "comparison": reply.comparison,
        "mentioned": [visit.kb.products.catalog.id(row) for row in reply.mentioned],
        "chosen": reply.chosen,
        "extras": extras_with(visit, reply.chosen),
        "done": reply.show is Next.DONE,
        "state": saved,
    })  # fmt: skip


def _question(visit: Visit, round_: Round, reply: Reply) -> tuple[Menu | None, list[str]]:
    """Return the question to ask, if any, and what is to be said of it."""
    show, state, resolution, questions = reply.show, visit.state, visit.resolution, visit.kb.questions
    if isinstance(show, Screen) or show in (Next.SAME, Next.DONE):
        name = show.asking if isinstance(show, Screen) else state.asking if show is Next.SAME else None
        return round_.menu(questions[name]) if name else None, []
    wants_results = show in (Next.AGAIN, Next.RESULTS, Next.MORE)
    if resolution.missing:
        is_known = visit.recommender.knows(visit.user, state.id)
        menu = round_.leading_to(questions[resolution.missing[0]]) if is_known else round_.pinned()
        if resolution.dropped and reply.noted and not wants_results:  # no list will come to say so
            if name := resolution.lost_category:
                return menu, [lost_category.apology(visit, name)]
            return menu, [trouble(visit.describer, resolution, find_conflict(resolution), resolution.count)]
        return menu, []
    if show is Next.QUESTION:
        if resolution.lost_category:
            return None, []
        menu = (round_.pinned() or round_.gate_to_required() or round_.best()) if resolution.count else None
        return menu, [] if menu else [visit.say("no_more_questions")]
    if not resolution.count or resolution.dropped:
        return None, []
    if wants_results and state.asking is None:  # the shopper has left the questions
        return round_.gate_to_required() if state.returning else None, []
    if visit.recommender.knows(visit.user, state.id):  # history says more than further answers would
        return round_.gate_to_required(), []
    knows_enough = (state.answers or state.unsure or state.filters) and resolution.count <= visit.kb.dialog.enough
    return round_.pinned() or round_.gate_to_required() or (None if knows_enough else round_.best()), []


def _only_likes_changed(before: State | None, state: State) -> bool:
    if before is None or before.page_from is None:
        return False
    return before.likes != state.likes and before.answers == state.answers


def _page(visit: Visit, show: Next | Screen, has_question: bool, is_brief: bool) -> Page | None:
    if (start := _first_place(visit, show, has_question)) is None:
        return None
    if not visit.resolution.missing and (name := visit.resolution.lost_category):
        return lost_category.page_without_products(visit, name)
    page = page_of(visit, start, has_question, must_continue=show is Next.MORE, is_brief=is_brief)
    if visit.state.unsure and visit.resolution.status == "matched":
        return page._replace(state=page.state._replace(offers=[*page.state.offers, *ways_back(visit)]))
    return page


def _first_place(visit: Visit, show: Next | Screen, has_question: bool) -> int | None:
    """Return where in the list the page starts, or None if none is due."""
    if isinstance(show, Screen):
        return show.page_from
    if show is Next.MORE:
        return len(visit.state.shown)
    if show is Next.AGAIN:
        return visit.state.page_from or 0
    is_due = show is Next.RESULTS or (show in (Next.DUE, Next.QUESTION) and not has_question)
    return 0 if is_due else None


def _caveats(visit: Visit, earlier: dict[str, Any]) -> list[str]:
    """Give each caveat once: in the turn in which its answer is given, or is set aside."""
    answers, set_aside = visit.state.answers, visit.resolution.set_aside
    changed = [name for name, value in answers.items() if earlier.get(name) != value]
    news = [name for name in set_aside if name in changed or name in in_force(visit.kb, earlier)]
    return visit.describer.caveats(answers, news, changed)


def _text(visit: Visit, reply: Reply, said: list[str], question: str) -> str:
    phrases = visit.describer.phrases
    noted = visit.say("noted", answers=phrases.listed(reply.noted)) if reply.noted else None
    text = phrases.sentences(noted, *reply.said, *said)
    text = _BREAK.sub("\n", text).strip() if "\n" in text else text
    return f"{text}\n{question}".strip()
