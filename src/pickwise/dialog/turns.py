"""What the shopper gets back once the actions are carried out: a question, results, or both."""

import re
from dataclasses import replace
from string import ascii_lowercase
from typing import Any

from pickwise.dialog.asking import Interviewer, Round
from pickwise.dialog.exchange import Exchange
from pickwise.dialog.menus import Menu, posed
from pickwise.dialog.offers import Offered, kind_of
from pickwise.dialog.pages import Page, show_page
from pickwise.dialog.state import written_state
from pickwise.engine.repairs import find_conflict
from pickwise.engine.resolution import in_force
from pickwise.models import Turn

_BREAK = re.compile(r" ?\n[ \n]*")


def offer_keys(offers: list[Offered]) -> list[str]:
    """Repairs take the place of a question's options, so they are numbered. Other offers stand beside numbers."""
    if kind_of(offers) == "repair":
        return [str(number) for number in range(1, len(offers) + 1)]
    return list(ascii_lowercase[: len(offers)])


class TurnBuilder:
    def __init__(self, interviewer: Interviewer, exchange: Exchange) -> None:
        self._exchange, self._state = exchange, exchange.state
        self._resolution = exchange.resolution
        self._round = Round(interviewer, self._resolution, self._state.unsure)
        self._wants_results = exchange.next in ("results", "more")

    def build(self, understood: list[dict[str, Any]], readings: list[Offered]) -> Turn:
        """`readings` are the ways in which an ambiguous message could be meant."""
        exchange, state = self._exchange, self._state
        if exchange.next != "same" and state.offers:
            state.offers = []
        menu, page = self._go_on()
        if page.result is None:  # a result's message says the same
            self._tell_of_idle_answers()
        question = posed(menu, exchange.describer, exchange.default(menu.question)) if menu else None
        state.asking = question["name"] if question else None
        state.options = [option["value"] for option in question["options"]] if question and question["numbered"] else []
        if readings:
            state.offers = readings
        offers = zip(offer_keys(state.offers), state.offers, strict=True)
        return Turn.model_validate({
            "conversation": state.id,
            "text": self._text(question["text"] if question else ""),
            "question": question,
            "understood": understood,
            "answers": state.answers,
            "count": self._resolution.count,
            "questions_left": len(self._round.askable),
            "dropped": self._resolution.dropped,
            "set_aside": self._resolution.set_aside,
            "result": page.result,
            "first_number": page.first_number,
            "offers": [{"key": key, "label": label, "action": action} for key, (label, action) in offers],
            "comparison": exchange.comparison,
            "chosen": exchange.chosen,
            "done": exchange.next == "done",
            "state": written_state(state),
        })  # fmt: skip

    def _tell_of_idle_answers(self) -> None:
        """Once, in the turn in which an answer loses its effect or is given without any."""
        exchange = self._exchange
        given, earlier = exchange.given, exchange.earlier_answers
        if set_aside := self._resolution.set_aside:
            counted = in_force(exchange.kb, earlier)
            news = [name for name in set_aside if name in counted or earlier.get(name) != given[name]]
            exchange.said.append(exchange.describer.set_aside(news, given))
        if given != earlier:
            changed = {name: value for name, value in given.items() if earlier.get(name) != value}
            exchange.said.append(exchange.describer.doubts_on_ruling_out(changed))

    def _text(self, question: str) -> str:
        exchange, phrases = self._exchange, self._exchange.describer.phrases
        noted = exchange.say("noted", answers=phrases.listed(exchange.noted)) if exchange.noted else None
        said = phrases.sentences(noted, *exchange.said)
        said = _BREAK.sub("\n", said).strip() if "\n" in said else said
        return f"{said}\n{question}".strip()

    def _go_on(self) -> tuple[Menu | None, Page]:
        exchange, asking = self._exchange, self._state.asking
        if exchange.next == "done":
            return None, Page()
        if exchange.wanted:
            return self._round.menu(exchange.wanted), Page()
        if exchange.next == "same":
            return self._round.menu(exchange.kb.questions[asking]) if asking else None, Page()
        if self._resolution.missing:
            return self._ask_required()
        menu = self._due() if self._may_ask() else None
        if menu is None and exchange.next == "question":
            exchange.tell("no_more_questions")
        if menu and not self._wants_results:
            return menu, Page()
        return menu, show_page(exchange, has_question=menu is not None)

    def _ask_required(self) -> tuple[Menu | None, Page]:
        exchange, resolution = self._exchange, self._resolution
        is_known = exchange.recommender.knows(exchange.user, self._state.id)
        first_missing = exchange.kb.questions[resolution.missing[0]]
        menu = self._round.leading_to(first_missing) if is_known else self._round.pinned()
        if self._wants_results:
            return menu, show_page(exchange, has_question=True)
        if resolution.dropped and exchange.noted:
            stuck = replace(exchange.outcome(0), conflict=find_conflict(resolution), count=resolution.count)
            exchange.said.append(exchange.presenter.trouble(stuck))
        return menu, Page()

    def _may_ask(self) -> bool:
        if not self._resolution.count:
            return False
        if self._exchange.next == "question":
            return True
        has_left_the_questions = self._wants_results and self._state.asking is None
        return not (self._resolution.dropped or has_left_the_questions)

    def _due(self) -> Menu | None:
        exchange = self._exchange
        if exchange.next == "question":
            return self._round.pinned() or self._round.gate_to_required() or self._round.best()
        if exchange.recommender.knows(exchange.user, self._state.id):  # history says more than further answers would
            return self._round.gate_to_required()
        menu = self._round.pinned() or self._round.gate_to_required()
        return menu or (None if self._knows_enough() else self._round.best())

    def _knows_enough(self) -> bool:
        exchange = self._exchange
        has_begun = bool(exchange.given or self._state.unsure)
        return has_begun and self._resolution.count <= exchange.kb.dialog.enough
