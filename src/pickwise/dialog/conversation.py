"""`start` and `reply`: a message becomes actions, each action a reply, and the replies a turn."""

import secrets
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pickwise.dialog.actions import read_action
from pickwise.dialog.asking import Interviewer
from pickwise.dialog.buttons import Keyboard, is_payload
from pickwise.dialog.handlers import HANDLERS
from pickwise.dialog.reply import Next, Reply
from pickwise.dialog.resuming import outdated, resumed
from pickwise.dialog.state import FORMAT, State, read_state
from pickwise.dialog.turns import build_turn
from pickwise.dialog.visit import ListChanged, Refusal, Visit
from pickwise.errors import InputError
from pickwise.knowledge_base.answers import read_answers
from pickwise.knowledge_base.schema import Language
from pickwise.models import Turn
from pickwise.recommender.recommender import Recommender

if TYPE_CHECKING:
    from pickwise.dialog.listening import Listener

MAX_MESSAGE = 2000


class Dialog:
    def __init__(self, recommender: Recommender) -> None:
        self._recommender = recommender
        self._interviewer = Interviewer(recommender.engine)

    @cached_property
    def listener(self) -> "Listener":
        """It is made for the first typed message, so that the first question need not wait for it."""
        from pickwise.dialog.listening import Listener

        return Listener(self._recommender, self._interviewer.number_uses)

    def start(self, answers: object, user: str | None, language: Language | None = None) -> Turn:
        given = read_answers(self._recommender.kb.questions, answers)
        state = State(format=FORMAT, id=secrets.token_hex(12), language=language, answers=given)
        return build_turn(self._interviewer, Visit(self._recommender, user, state), Reply(state, Next.DUE), None)

    def reply(self, state: object, message: object, user: str | None) -> Turn:
        reply = resumed(self._recommender, saved := read_state(state))
        visit = Visit(self._recommender, user, before := reply.state)
        if not isinstance(message, str):
            action = read_action(message)
            understood: list[dict[str, Any]] = [action.model_dump(exclude_unset=True)]
            try:
                reply = reply.then(HANDLERS[action.action](visit, action))
            except ListChanged:
                reply, understood = reply.then(Reply(before, Next.RESULTS)), []
            except InputError:
                if (phrase := outdated(visit.kb, saved, understood[0])) is None:
                    raise
                reply, understood = _after_outdated(visit, reply, visit.say(phrase)), []
            return build_turn(self._interviewer, visit, reply, before, understood)
        if len(message) > MAX_MESSAGE:
            raise InputError(f"The message is past the limit of {MAX_MESSAGE:,} characters. Shorten it.")
        if is_payload(message):
            readings = before.offers if before.choosing else ()  # which stand in the variants' place
            standing = build_turn(self._interviewer, visit, reply, before, (), readings)
            return self._pressed(state, message, standing, user)
        has_lost_question = saved.asking != before.asking
        if has_lost_question and saved.options and message.strip().isdecimal():  # a place among its options
            return build_turn(self._interviewer, visit, reply, before)
        reading, understood = self.listener.read(message, visit), []
        for written in reading.actions:
            try:
                action = read_action(written)
                reply = reply.then(HANDLERS[action.action](visit.at(reply.state), action))
                understood.append(written)
            except ListChanged:
                reply = reply.then(Reply(reply.state, Next.RESULTS))
            except InputError as error:  # where it is no refusal, an edit of the knowledge base has outdated an offer
                said = str(error) if isinstance(error, Refusal) else visit.say("outdated")
                if outdated(visit.kb, saved, written) == "no_longer_available":
                    reply = _after_outdated(visit, reply, said)
                else:
                    reply = reply._replace(said=(*reply.said, said))
        if reading.remarks and (reading.actions or reading.offers or not has_lost_question):
            reply = reply._replace(said=(*reply.said, *reading.remarks))
        return build_turn(self._interviewer, visit, reply, before, understood, reading.offers)

    def _pressed(self, state: object, payload: str, standing: Turn, user: str | None) -> Turn:
        """`standing` is the turn that the state gives as it is, and so has the buttons that are not stale."""
        action = Keyboard(self._recommender, standing).meaning(payload)
        if action and action["action"] != "arrange":
            return self.reply(state, action, user)
        turn = standing if action and standing.text else self.reply(state, {"action": "repeat"}, user)
        turn.understood = [action] if action else []
        return turn


def _after_outdated(visit: Visit, reply: Reply, sentence: str) -> Reply:
    """Say once what has gone, and show afresh what was on the screen."""
    is_at_list = visit.state.screen.page_from is not None and bool(visit.state.shown)
    said = () if sentence in reply.said else (sentence,)
    return reply.then(Reply(reply.state, Next.RESULTS if is_at_list else Next.DUE, said))
