"""What the shopper gets back once the actions are carried out: a question, results, or both."""

from dataclasses import replace
from string import ascii_lowercase
from typing import Any

import numpy as np

from pickwise.dialog.asking import Interviewer, Menu, Round
from pickwise.dialog.exchange import Exchange
from pickwise.dialog.state import MAX_SHOWN
from pickwise.engine.counting import as_answer
from pickwise.engine.engine import Outcome
from pickwise.engine.repairs import find_conflict
from pickwise.knowledge_base.answers import plain
from pickwise.models import Result, Turn

_PAGE = range(5, 11)  # a page holds `enough` products, within these bounds

Offered = tuple[str, dict[str, Any]]


def offer_keys(offers: list[Offered]) -> list[str]:
    """Repairs take the place of a question's options, so they are numbered. Other offers stand beside numbers."""
    if offers and offers[0][1].get("action") == "repair":
        return [str(number) for number in range(1, len(offers) + 1)]
    return list(ascii_lowercase[: len(offers)])


class TurnBuilder:
    def __init__(self, interviewer: Interviewer, exchange: Exchange) -> None:
        self._exchange, self._state, self._kb = exchange, exchange.state, exchange.kb
        self._presenter, self._describer, self._say = exchange.recommender.presenter, exchange.describer, exchange.say
        self._resolution = exchange.resolution
        self._round = Round(interviewer, self._resolution, self._state.unsure)
        self._said = exchange.said
        self._result: Result | None = None
        self._first_number = 1

    def build(self, understood: list[dict[str, Any]], readings: list[Offered]) -> Turn:
        """`readings` are the ways in which an ambiguous message could be meant."""
        exchange, state = self._exchange, self._state
        if exchange.noted:
            self._said.insert(0, self._say("noted", answers=self._describer.phrases.listed(exchange.noted)))
        if exchange.next != "same":
            state.offers = []
        menu = None if exchange.next == "done" else self._go_on()
        question = self._question(menu) if menu else None
        state.asking = question and question["name"]  # type: ignore[assignment]
        state.options = [option["value"] for option in question["options"]] if question and question["numbered"] else []
        state.offers = readings or state.offers
        keys = offer_keys(state.offers)
        return Turn.model_validate({
            "conversation": state.id,
            "text": self._text(question["text"] if question else ""),
            "question": question,
            "understood": understood,
            "answers": state.answers,
            "count": self._resolution.count,
            "questions_left": len(self._round.askable),
            "result": self._result,
            "first_number": self._first_number,
            "offers": [{"key": key, "label": label, "action": act} for key, (label, act) in zip(keys, state.offers, strict=True)],
            "comparison": exchange.comparison,
            "chosen": exchange.chosen,
            "done": exchange.next == "done",
            "state": state.model_dump(mode="json", exclude_unset=True),
        })  # fmt: skip

    def _text(self, question: str) -> str:
        text = self._describer.phrases.sentences(*self._said).replace("\n ", "\n").replace(" \n", "\n").strip()
        return f"{text}\n{question}".strip()

    def _go_on(self) -> Menu | None:
        exchange, resolution, asking = self._exchange, self._resolution, self._state.asking
        if exchange.wanted:
            return self._round.menu(exchange.wanted)
        if exchange.next == "same":
            return self._round.menu(self._kb.questions[asking]) if asking else None
        wants_results = exchange.next in ("results", "more")
        if resolution.status == "incomplete" and resolution.count:
            if wants_results:
                self._show()
            elif resolution.dropped and exchange.noted:
                stuck = replace(exchange.outcome(0), conflict=find_conflict(resolution), count=resolution.count)
                self._said.append(self._presenter.trouble(stuck))
            return self._round.pinned()
        menu = None
        if resolution.count and (exchange.next == "question" or not resolution.dropped):
            menu = self._due(insist=exchange.next == "question") if asking or not wants_results else None
        if menu is None or wants_results:
            self._show(has_question=menu is not None)
        return menu

    def _due(self, insist: bool) -> Menu | None:
        has_begun = bool(self._exchange.given or self._state.unsure)
        if menu := self._round.pinned() or self._round.gate_to_required():
            return menu
        if not insist and self._exchange.recommender.knows(self._exchange.user, self._state.id):
            return None
        is_enough = has_begun and self._resolution.count <= self._kb.dialog.enough
        return None if is_enough and not insist else self._round.best()

    def _show(self, has_question: bool = False) -> None:
        exchange, state = self._exchange, self._state
        skipped = len(state.shown) if exchange.next == "more" else 0
        page = min(max(self._kb.dialog.enough, _PAGE[0]), _PAGE[-1])
        outcome = exchange.outcome(min(skipped + page, MAX_SHOWN))
        rows = [*outcome.rows, *(miss.row for miss in outcome.alternatives)]
        if skipped and len(rows) <= skipped:
            self._said.append(self._say("no_more"))
            return
        state.shown = [self._presenter.cards.of(row).id for row in rows]
        alternatives = outcome.alternatives[max(0, skipped - len(outcome.rows)) :]
        self._result = self._presenter.result(replace(outcome, rows=outcome.rows[skipped:], alternatives=alternatives))
        self._first_number = skipped + 1
        self._said.append(self._result.message)
        if outcome.assumed and not skipped:
            assumed = {name: default.value for name, default in outcome.assumed.items()}
            self._said.append(self._say("assumed", answers=self._describer.answers(assumed)))
        if outcome.resolution.dropped and not state.critiques:
            state.offers = self._repairs(outcome) if not has_question else []
            self._said.append(self._say("pick_repair") if state.offers else "")
        elif outcome.rows:
            state.offers = self._trade_offs(outcome)

    def _repairs(self, outcome: Outcome) -> list[Offered]:
        conflict = {name: outcome.resolution.in_force[name] for name in outcome.conflict}
        is_clash = bool(outcome.resolution.matcher.clashing_rules(conflict))
        offers: list[Offered] = []
        for index, fix in enumerate(outcome.repairs):
            label = self._describer.changes(fix.changes)
            if is_clash and (kept := [name for name in conflict if name not in fix.changes]):
                label = self._say(
                    "repair_keep", answers=self._describer.answers(conflict, kept), change=label[:1].lower() + label[1:]
                )
            offers.append((self._counted(label, fix.size), {"action": "repair", "index": index}))
        changeable = (self._kb.questions[name] for name in conflict if not self._kb.questions[name].must)
        return (
            offers
            or [
                (self._say("repair_ask", question=each.label), {"action": "ask", "question": each.name})
                for each in changeable
            ][:9]
        )

    def _trade_offs(self, outcome: Outcome) -> list[Offered]:
        critic, anchor = self._exchange.engine.critic, outcome.rows[0]
        offers: list[Offered] = []
        for gains, loss, size in critic.trade_offs(
            critic.narrow(outcome.resolution.bits, self._exchange.critiques()), anchor
        ):
            label = self._describer.wishes(gains)
            if loss:
                label = self._say("trade_off", gains=label, loss=self._describer.wishes([loss]))
            first, *others = (wish._asdict() for wish in (*gains, *filter(None, [loss])))
            action = {"action": "critique", "product": self._state.shown[0], **first, "also": others}
            offers.append((self._counted(label[:1].upper() + label[1:], size), action))
        return offers

    def _counted(self, label: str, count: int) -> str:
        return self._say("counted", label=label, products=self._say("products", count=count))

    def _question(self, menu: Menu) -> dict[str, Any]:
        question, values, counts = menu
        places, live = self._shown_options(menu)
        options = [
            {"value": plain(values[at] if question.type != "range" else as_answer(question, values[at])),
             "label": self._describer.option(question, values[at]), "count": int(counts[at])}
            for at in places
        ]  # fmt: skip
        return {
            "name": question.name,
            "text": self._describer.question(question),
            "type": question.type,
            "options": options,
            "numbered": question.type == "boolean" or (question.kind == "text" and not question.has_numerals),
            "more_options": live - len(options),
            "default": plain(self._exchange.default(question)),
            "multiple": question.multiple,
            "required": question.required,
            "unit": question.unit,
            "min": question.min,
            "max": question.max,
            "help": question.help,
        }

    def _shown_options(self, menu: Menu) -> tuple[list[int], int]:
        """The places of the fullest options, and how many there are to choose from."""
        question, _, counts = menu
        most = self._kb.dialog.max_options
        if isinstance(counts, list):
            places = [at for at, count in enumerate(counts) if count]
            live = len(places)
        else:
            live = int(np.count_nonzero(counts))
            keys = np.arange(len(counts)) - counts * len(counts)
            places = sorted((keys.argpartition(most)[:most] if live > most else counts.nonzero()[0]).tolist())
        if question.must or not live:  # a fact must be sayable, whatever it leaves
            places, live = list(range(len(counts))), len(counts)
        fullest = sorted(places, key=lambda at: -counts[at])[:most]
        has_own_order = (
            question.own_options or question.kind != "text" or (question.attribute and question.attribute.order)
        )
        return sorted(fullest) if has_own_order else fullest, live
