"""`start` and `reply`."""

import secrets
from functools import cached_property
from typing import TYPE_CHECKING

from pickwise.dialog.actions import read_action
from pickwise.dialog.asking import Interviewer
from pickwise.dialog.exchange import Exchange, Refusal
from pickwise.dialog.handlers import carry_out
from pickwise.dialog.state import FORMAT, State, read_state
from pickwise.dialog.turns import TurnBuilder
from pickwise.errors import InputError
from pickwise.knowledge_base.answers import read_answers
from pickwise.models import Turn
from pickwise.recommender.recommender import Recommender
from pickwise.recommender.results import plain_answers

if TYPE_CHECKING:
    from pickwise.dialog.understanding.reader import Reader

MAX_MESSAGE = 2000


class Dialog:
    def __init__(self, recommender: Recommender) -> None:
        self.recommender = recommender
        self._interviewer = Interviewer(recommender.engine)

    @cached_property
    def reader(self) -> "Reader":
        """Made for the first typed message: the first question need not wait for it."""
        from pickwise.dialog.understanding.reader import Reader

        return Reader(self.recommender, self._interviewer.bearings)

    def start(self, answers: object, user: str | None) -> Turn:
        given = plain_answers(read_answers(self.recommender.kb.questions, answers))
        exchange = Exchange(self.recommender, State(format=FORMAT, id=secrets.token_hex(12), answers=given), user)
        exchange.next, exchange.earlier_answers = "due", {}
        return TurnBuilder(self._interviewer, exchange).build([], [])

    def reply(self, state: object, message: object, user: str | None) -> Turn:
        exchange = Exchange(self.recommender, read_state(state), user)
        if not isinstance(message, str):
            understood = [action] if carry_out(exchange, action := read_action(message)) else []
            exchange.close()
            return TurnBuilder(self._interviewer, exchange).build(understood, [])
        if len(message) > MAX_MESSAGE:
            raise InputError(f"The message is past the limit of {MAX_MESSAGE:,} characters. Shorten it.")
        reading = self.reader.read(message, exchange)
        understood = []
        for action in reading.actions:
            try:
                if carry_out(exchange, action):
                    understood.append(action)
            except Refusal as refusal:
                exchange.said.append(str(refusal))
            except InputError:  # an offer that an edit of the knowledge base has outdated
                exchange.tell("outdated")
        exchange.said += reading.remarks
        exchange.close()
        return TurnBuilder(self._interviewer, exchange).build(understood, reading.offers)
