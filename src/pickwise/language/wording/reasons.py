"""Sentences for and against a product. Each is made once for the answers, and filled in from each product's card."""

from functools import cache, lru_cache
from typing import Any

from pickwise.engine.reasons import Objection
from pickwise.knowledge_base.model import Constraint, Question
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.rules.values import Answers, Except
from pickwise.knowledge_base.templates import Slot
from pickwise.language.wording.cards import Cards, literal
from pickwise.language.wording.describing import Describer
from pickwise.text import spoken

_VALUE, _ANSWER = "\0", "\1"  # hold their places until the rest of a sentence is made literal


class Reasons:
    def __init__(self, describer: Describer, cards: Cards) -> None:
        self._field = cards.field
        self._frame = cache(self._make_frame)
        self._describer = describer
        self._kb = describer.kb
        self._say = describer.say
        self._named = {each: self._questions_named(each) for each in self._kb.filters}
        self._cached = lru_cache(4096)(self._for)

    def speaking_for(self, constraint: Constraint, answers: Answers) -> str | None:
        if constraint.question and not constraint.because:
            return self.on_answer(constraint.question, answers[constraint.question.name])
        return self._cached(constraint, *map(answers.get, self._named[constraint]))

    def on_answer(self, question: Question, value: Any, key: str | None = None) -> str:
        describe = self._describer.answer if key else self._describer.bare_answer
        frame = self._frame(question, key or ("reason_avoids" if type(value) is Except else None))
        return frame[0] if len(frame) == 1 else literal(describe(question, value)).join(frame)

    def _make_frame(self, question: Question, key: str | None) -> list[str]:
        """The sentence, cut where the answer goes."""
        assert question.attribute
        if key is None and question.match in ("equals", "if_yes", "all", "any"):
            key = "reason_holds" if question.attribute.kind in ("list", "boolean") else "reason_equals"
        key = key or ("reason_avoids" if question.match == "none" else f"reason_{question.match}")
        text = literal(self._say(key, attribute=question.attribute.label, value=_VALUE, answer=_ANSWER))
        return text.replace(_VALUE, self._field(question.attribute.name)).split(_ANSWER)

    def speaking_against(self, objection: Objection) -> str:
        constraint, answers, causes = objection
        if constraint.question:
            return self.on_answer(constraint.question, answers[constraint.question.name], "against_answer")
        if self._is_private(constraint):
            return literal(self._say("against_private"))
        return self._on_rule("against_rule", constraint, answers, causes)

    def _questions_named(self, constraint: Constraint) -> tuple[str, ...]:
        slots = constraint.because.slots if constraint.because else ()
        return tuple({*constraint.formula.questions, *(name for slot in slots for name in slot.node.questions)})

    def _is_private(self, constraint: Constraint) -> bool:
        return self._kb.products.has_private(constraint.formula.attributes)

    def _for(self, constraint: Constraint, *values: Any) -> str | None:
        answers = dict(zip(self._named[constraint], values, strict=True))
        if constraint.because:
            return "".join(self._piece(piece, answers) for piece in constraint.because.pieces)
        if self._is_private(constraint):
            return None
        causes = (
            [name for name in constraint.when.tree.questions if answers[name] is not None] if constraint.when else []
        )
        return self._on_rule("reason_rule", constraint, answers, causes)

    def _piece(self, piece: str | Slot, answers: Answers) -> str:
        if isinstance(piece, str):
            return literal(piece)
        if isinstance(piece.node, tree.Attribute):
            return self._field(piece.node.name, piece.style)
        return literal(self._describer.answer_slot(piece, answers))

    def _on_rule(self, key: str, constraint: Constraint, answers: Answers, causes: list[str]) -> str:
        attributes = [self._kb.products.attributes[name] for name in constraint.formula.attributes]
        values = [
            literal(self._say("has", attribute=each.label, value=_VALUE)).replace(_VALUE, self._field(each.name))
            for each in attributes
        ]
        text = self._say(
            f"{key}_for" if causes else key,
            answers=self._describer.answers(answers, causes),
            name=spoken(constraint.name),
            rule=self._describer.rule(constraint.require.formula, answers),
            values=_VALUE,
        )
        return literal(text).replace(_VALUE, self._describer.phrases.comma.join(values) or self._say("nothing"))
