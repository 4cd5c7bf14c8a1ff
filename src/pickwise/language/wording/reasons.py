"""Sentences for and against a product. Each is made once for the answers, with blanks for the product's values."""

from functools import lru_cache
from typing import Any

from pickwise.knowledge_base.model import Constraint, Question
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.rules.values import Answers, Except
from pickwise.knowledge_base.templates import Slot
from pickwise.language.wording.cards import Blank, Sentence
from pickwise.language.wording.describing import Describer
from pickwise.text import spoken


class Reasons:
    def __init__(self, describer: Describer) -> None:
        self._describer, self._kb, self._phrases = describer, describer.kb, describer.phrases
        self._named = {each: _questions_named(each) for each in self._kb.filters}
        self._for_filter = lru_cache(4096)(self._make_for_filter)

    def speaking_for(self, constraint: Constraint, answers: Answers) -> Sentence | None:
        """Return None for a rule on private attributes that has no `because`."""
        return self._for_filter(constraint, *map(answers.get, self._named[constraint]))

    def meeting(self, question: Question, answer: Any) -> Sentence:
        """Return the sentence that says how a product meets the answer to a question with an attribute."""
        assert question.attribute
        key = "reason_avoids" if type(answer) is Except else question.match.reason
        if key == "reason_equals" and question.attribute.kind in ("list", "boolean"):
            key = "reason_holds"
        return self._on_answer(key, question, self._describer.bare_answer(question, answer))

    def speaking_against(self, constraint: Constraint, answers: Answers, causes: list[str]) -> Sentence:
        if question := constraint.question:
            return self._on_answer("against_answer", question, self._describer.answer(question, answers[question.name]))
        if self._kb.products.has_private(constraint.formula.attributes):
            return [self._phrases.say("against_private")]
        return self._on_rule("against_rule", constraint, answers, causes)

    def _make_for_filter(self, constraint: Constraint, *values: Any) -> Sentence | None:
        answers = dict(zip(self._named[constraint], values, strict=True))
        if constraint.because:
            return [self._piece(piece, answers) for piece in constraint.because.pieces] or None
        if constraint.question:
            return self.meeting(constraint.question, answers[constraint.question.name])
        if self._kb.products.has_private(constraint.formula.attributes):
            return None
        named = constraint.when.tree.questions if constraint.when else ()
        return self._on_rule("reason_rule", constraint, answers, [name for name in named if answers[name] is not None])

    def _piece(self, piece: str | Slot, answers: Answers) -> str | Blank:
        if isinstance(piece, str):
            return piece
        if isinstance(piece.node, tree.Attribute):
            return Blank(piece.node.name, piece.style)
        return self._describer.answer_slot(piece, answers)

    def _on_answer(self, key: str, question: Question, answer: str) -> Sentence:
        assert question.attribute
        values = {"attribute": question.attribute.label, "value": Blank(question.attribute.name), "answer": answer}
        return self._phrases.pieces(key, values)

    def _on_rule(self, key: str, constraint: Constraint, answers: Answers, causes: list[str]) -> Sentence:
        held: list[str | Blank] = []
        for name in constraint.formula.attributes:
            has = {"attribute": self._kb.products.attributes[name].label, "value": Blank(name)}
            held += [self._phrases.comma if held else "", *self._phrases.pieces("has", has)]
        values = {
            "answers": self._describer.answers(answers, causes),
            "name": spoken(constraint.name),
            "rule": self._describer.rule(constraint.require.formula, answers),
            "values": held or self._phrases.say("nothing"),
        }
        pieces = self._phrases.pieces(f"{key}_for" if causes else key, values)
        return [part for piece in pieces for part in (piece if piece is held else [piece])]


def _questions_named(constraint: Constraint) -> tuple[str, ...]:
    slots = constraint.because.slots if constraint.because else ()
    return tuple({*constraint.questions, *(name for slot in slots for name in slot.node.questions)})
