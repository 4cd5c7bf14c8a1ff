"""A page of results, with the offers beside it."""

from dataclasses import replace
from typing import NamedTuple

from pickwise.dialog import offers
from pickwise.dialog.exchange import Exchange
from pickwise.dialog.state import MAX_SHOWN
from pickwise.engine.engine import Outcome
from pickwise.models import Result

_SHORTEST, _LONGEST = 5, 10  # a page holds `enough` products, within these bounds


class Page(NamedTuple):
    result: Result | None = None
    first_number: int = 1


def show_page(exchange: Exchange, has_question: bool) -> Page:
    state = exchange.state
    size = min(max(exchange.kb.dialog.enough, _SHORTEST), _LONGEST)
    if exchange.has_list_changed:
        exchange.tell("list_changed")
    seen = state.shown if exchange.next == "more" and not exchange.has_list_changed else []
    outcome, shown = _best(exchange, min(len(seen) + size, MAX_SHOWN))
    if shown[: len(seen)] != seen:  # the list has changed, so going on would skip its best
        seen, (outcome, shown) = [], _best(exchange, size)
    exchange.note_shown(shown)
    if seen and shown == seen:
        page = Page()
        exchange.tell("no_more")
    else:
        page = Page(exchange.presenter.result(_without_first(outcome, len(seen))), len(seen) + 1)
        _introduce(exchange, outcome, page)
    if (outcome.resolution.dropped or outcome.resolution.status == "none") and not state.critiques:
        state.offers = [] if has_question else offers.repairs(exchange, outcome)
        if state.offers:
            exchange.tell_apart(exchange.say("pick_repair"))
    elif outcome.rows:
        state.offers = offers.trade_offs(exchange, outcome)
    return page


def _best(exchange: Exchange, top: int) -> tuple[Outcome, list[str]]:
    outcome, card_of = exchange.outcome(top), exchange.presenter.cards.of
    return outcome, [card_of(row).id for row in (*outcome.rows, *(miss.row for miss in outcome.alternatives))]


def _without_first(outcome: Outcome, count: int) -> Outcome:
    if not count:
        return outcome
    alternatives = outcome.alternatives[max(0, count - len(outcome.rows)) :]
    return replace(outcome, rows=outcome.rows[count:], alternatives=alternatives)


def _introduce(exchange: Exchange, outcome: Outcome, page: Page) -> None:
    assert page.result
    exchange.said.append(page.result.message)
    if outcome.assumed and page.first_number == 1 and not exchange.state.critiques:
        assumed = {name: default.value for name, default in outcome.assumed.items()}
        exchange.tell_apart(exchange.say("assumed", answers=exchange.describer.answers(assumed)))
