"""A turn as the buttons of a chat, and what a pressed one means.

A chat platform leaves a few bytes for a button, too few for an action. So a payload holds a hash of its action and of
where the conversation stood, and a press is looked up among the buttons that the state gives. A stale one is not found.
Ticks and the page of buttons ride in the payload, so the state knows nothing of them.
"""

import hashlib
import json
import re
from typing import Any, NamedTuple

from pickwise.dialog.offers import Offered
from pickwise.knowledge_base.saved_answers import still_valid
from pickwise.models import Button, Question, Turn
from pickwise.recommender.recommender import Recommender

_TICKABLE = 160  # options; a bit for each must fit a payload of 64 bytes
_PAGE = 18  # with those that steer, at most 25 buttons, which is all that Discord takes
_PAYLOAD = r"pw:[0-9a-f]{12}:[0-9]{1,6}:[0-9a-f]{1,40}"
_STANDING = ("id", "answers", "trail", "asking", "page_from", "chosen", "choosing", "shown")


class Layout(NamedTuple):
    page: int
    ticks: int  # a bit for each option


def is_payload(message: str) -> bool:
    return message.startswith("pw:") and re.fullmatch(_PAYLOAD, message) is not None


class Keyboard:
    def __init__(self, recommender: Recommender, turn: Turn) -> None:
        self._recommender, self._turn, self._say = recommender, turn, recommender.describer.say
        # All numbers as floats, since another language's JSON may turn a state's 1500.0 into 1500.
        self._standing = _hash(json.loads(json.dumps([turn.state.get(key) for key in _STANDING]), parse_int=float))
        self._options = self._options_of(turn.question) if turn.question else []
        self._layout_code = self._code([value for _, value in self._options])

    def buttons(self) -> list[Button]:
        if self._turn.done:
            return []
        page, ticks = self._layout()
        picks = [*self._tick_buttons(Layout(page, ticks)), *self._as_buttons(self._picks(), 0)]
        pages = [picks[start : start + _PAGE] for start in range(0, len(picks), _PAGE)] or [[]]
        shown, following = pages[page % len(pages)], (page + 1) % len(pages)
        if len(pages) > 1:
            label = self._say("page_further", count=len(pages[following]))
            shown.append(_button(label, self._layout_code, Layout(following, ticks)))
        return shown + self._as_buttons(self._steering(ticks), ticks)

    def meaning(self, payload: str) -> dict[str, Any] | None:
        """Return the payload's action, which is "arrange" if only the buttons change. None if it is stale."""
        code, page, bits = payload.split(":")[1:]
        ticks = int(bits, 16)
        if self._turn.done:
            return None
        if code == self._layout_code:
            return {"action": "arrange", "page": int(page), "ticked": [value for _, value in self._ticked(ticks)]}
        actions = (action for _, action in (*self._picks(), *self._steering(ticks)))
        return next((action for action in actions if self._code(action) == code), None)

    def _code(self, meaning: object) -> str:
        return _hash([self._standing, meaning])

    def _as_buttons(self, offered: list[Offered], ticks: int) -> list[Button]:
        return [_button(label, self._code(action), Layout(0, ticks)) for label, action in offered if label]

    def _options_of(self, question: Question) -> list[tuple[str, Any]]:
        options = [
            (f"{each.label} ({each.count})" if question.shows_counts else each.label, each.value)
            for each in (*question.options, *question.further_options)
        ]
        if not question.multiple:
            return options
        listed = [value for _, value in options]
        # An earlier answer may hold what is not listed, which confirming must not lose.
        typed = [(self._in_words(question, [each]), each) for each in self._given(question) if each not in listed]
        return [*typed, *options][:_TICKABLE]

    def _given(self, question: Question) -> list[Any]:
        return given if isinstance(given := self._turn.answers.get(question.name), list) else []

    def _in_words(self, question: Question, answer: Any) -> str:
        """Return "" for an answer that a reload has made invalid since the turn."""
        kb = self._recommender.kb
        value = still_valid(kb, {question.name: answer})[0].get(question.name)
        return "" if value is None else self._recommender.describer.answer(kb.questions[question.name], value)

    def _layout(self) -> Layout:
        turn, page, ticked = self._turn, 0, []
        if turn.changes_only_buttons:
            page, ticked = turn.understood[0]["page"], turn.understood[0]["ticked"]
        elif turn.question:
            ticked = self._given(turn.question)
        return Layout(page, sum(1 << at for at, (_, value) in enumerate(self._tickable()) if value in ticked))

    def _tickable(self) -> list[tuple[str, Any]]:
        return self._options if self._turn.question and self._turn.question.multiple else []

    def _ticked(self, ticks: int) -> list[tuple[str, Any]]:
        return [option for at, option in enumerate(self._tickable()) if ticks >> at & 1]

    def _tick_buttons(self, now: Layout) -> list[Button]:
        """Each carries the ticks that it leads to, so pressing it twice is the same as once."""
        buttons = []
        for at, (label, _) in enumerate(self._tickable()):
            mark = "☑" if now.ticks >> at & 1 else "☐"
            buttons.append(_button(f"{mark} {label}", self._layout_code, Layout(now.page, now.ticks ^ 1 << at)))
        return buttons

    def _picks(self) -> list[Offered]:
        turn, question = self._turn, self._turn.question
        options = []
        if question and not question.multiple:
            options = [(label, _on(question, "answer") | {"value": value}) for label, value in self._options]
        offers = [(each.label, each.action) for each in turn.offers]
        removals = [(self._say("page_remove", filter=each.label), each.action) for each in turn.filters]
        return [*options, *offers, *self._choices(), *removals]

    def _choices(self) -> list[Offered]:
        """The page in view, which is still so after a turn without a result, such as the reply to "why 1"."""
        choices, choose = [], self._say("page_choose")
        for number, product in self._in_view():
            row = self._recommender.kb.products.available_row(product)
            # One that has gone gets no button. A press on its old one is told so.
            label = "" if row is None else f"{choose} #{number} {self._recommender.cards.of(row).name}"
            choices.append((label, {"action": "choose", "product": product}))
        return choices

    def _in_view(self) -> list[tuple[int, str]]:
        state = self._turn.state
        if state["page_from"] is None or state["choosing"]:
            return []
        return list(enumerate(state["shown"], 1))[state["page_from"] :]

    def _steering(self, ticks: int) -> list[Offered]:
        turn, question, say, has_list = self._turn, self._turn.question, self._say, bool(self._in_view())
        buttons: list[Offered] = []
        if question:
            if ticked := [value for _, value in self._ticked(ticks)]:
                buttons.append((say("page_confirm"), _on(question, "answer") | {"value": ticked}))
            if question.default is not None and (default := self._in_words(question, question.default)):
                buttons.append((say("page_suggested", value=default), _on(question, "accept_default")))
            if not question.required:
                buttons += [(say(f"page_{name}"), _on(question, name)) for name in ("waive", "unsure")]
        is_due = {
            "results": not (has_list or turn.state["choosing"] or (question and question.required)) and turn.count,
            "more": has_list and len(turn.state["shown"]) < turn.count,
            "continue": has_list and not question and turn.questions_left,
            "back": turn.state["trail"],
        }
        return buttons + [(say(f"page_{name}"), {"action": name}) for name, due in is_due.items() if due]


def _hash(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:12]


def _on(question: Question, action: str) -> dict[str, Any]:
    return {"action": action, "question": question.name}


def _button(label: str, code: str, layout: Layout) -> Button:
    return Button(" ".join(label.split()), f"pw:{code}:{layout.page}:{layout.ticks:x}")
