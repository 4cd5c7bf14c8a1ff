"""Sentences for and against a product. Each is made once for the answers, with blanks for the product's values."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, TypeAlias

from pickwise.knowledge_base.answers import values_in
from pickwise.knowledge_base.model import Constraint, Question
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.rules.values import Answers, Except, folded, value_of
from pickwise.knowledge_base.templates import Slot, Template
from pickwise.language.wording.cards import Blank, Cards, Filler, Sentence
from pickwise.language.wording.describing import Describer
from pickwise.language.wording.rules import RuleWording

_SHORT_LIST = 4  # items

Speaker: TypeAlias = Callable[[Answers, list[int]], list[str]]  # gives a reason for each of the rows


class Reasons:
    def __init__(self, describer: Describer, cards: Cards) -> None:
        self._fill, self._on_answer = cards.fill, cache(self._make_on_answer)
        self._describer, self._kb, self._phrases = describer, describer.kb, describer.phrases
        self._rules = RuleWording(describer, cards)
        self._filler, self.speaker_on = cards.filler, cache(self._make_speaker_on)
        self._for_filter = lru_cache(4096)(self._make_for_filter)

    def speaker_for(self, constraint: Constraint) -> Speaker:
        """It gives no reasons for a rule without `because` that is private or names no answer."""
        if constraint.question and not constraint.because:
            return self.speaker_on(constraint.question)
        named = _questions_named(constraint)

        def speak(answers: Answers, rows: list[int]) -> list[str]:
            fill = self._for_filter(constraint, *map(answers.get, named))
            return fill("", rows) if fill else []

        return speak

    def _make_speaker_on(self, question: Question) -> Speaker:
        """It says how each product meets the answer to a question with an attribute."""
        name, in_words = question.name, self._describer.bare_answer
        meets, avoids = (self._on_answer(key, question) for key in (question.match.reason, "reason_avoids"))

        def speak(answers: Answers, rows: list[int]) -> list[str]:
            answer = answers[name]
            return (avoids if type(answer) is Except else meets)(in_words(question, answer), rows)

        def speak_of_items(answers: Answers, rows: list[int]) -> list[str]:
            texts = speak(answers, rows)
            return [
                self._cut_short(question, answers[name], row) or text for row, text in zip(rows, texts, strict=True)
            ]

        assert question.attribute
        return (
            speak_of_items if question.attribute.kind == "list" and question.match.reason == "reason_equals" else speak
        )

    def _cut_short(self, question: Question, answer: Any, row: int) -> str | None:
        """Of a long list, such as a shop's tags, name only the items that were asked for."""
        assert question.attribute
        attribute, items = question.attribute, self._kb.products.catalog.columns[question.attribute.name].cell(row)
        if not isinstance(items, tuple) or len(items) <= _SHORT_LIST or type(answer) is Except:
            return None
        wanted = set(map(folded, values_in(answer)))
        asked = tuple(item for item in items if folded(item) in wanted)
        text = self._describer.cell(attribute.name, asked)
        values = {"attribute": attribute.label, "value": text, "answer": self._describer.bare_answer(question, answer)}
        return self._phrases.say("reason_holds", **values) if asked else None

    def as_written(self, because: Template, answers: Answers, rows: list[int]) -> list[str]:
        """Return an author's reason for each product."""
        return self._fill(Sentence.of(self._piece(piece, answers) for piece in because.pieces), "", rows)

    def speaking_against(
        self, constraint: Constraint, answers: Answers, causes: list[str], row: int, failed: list[tree.Node]
    ) -> str:
        """`failed` are the parts of the rule that the product does not meet."""
        if question := constraint.question:
            answer = self._describer.answer(question, answers[question.name])
            return self._on_answer("against_answer", question)(answer, [row])[0]
        if self._is_secret(constraint):
            return self._phrases.say("against_private")
        if constraint.table:
            sentence = self._on_table("against_table", constraint.table, answers)
            return self._fill(sentence, "", [row])[0] if sentence else self._phrases.say("against_private")
        return self._rules.against(constraint, answers, causes, row, failed)

    def _make_for_filter(self, constraint: Constraint, *values: Any) -> Filler | None:
        sentence = self._suiting(constraint, dict(zip(_questions_named(constraint), values, strict=True)))
        return sentence and self._filler(sentence)

    def _suiting(self, constraint: Constraint, answers: Answers) -> Sentence | None:
        if constraint.because:
            return Sentence.of(self._piece(piece, answers) for piece in constraint.because.pieces)
        if self._is_secret(constraint) or not constraint.questions:
            return None
        if constraint.table:
            return self._on_table("reason_table", constraint.table, answers) if constraint.table.attributes else None
        return self._rules.suiting(constraint, answers)

    def _is_secret(self, constraint: Constraint) -> bool:
        """Whether the rule in words would tell a private value or an option's points. A table's never do."""
        inputs = () if constraint.table else constraint.require.tree.inputs
        return self._kb.products.has_private(constraint.formula.attributes) or any(
            isinstance(each, tree.Points) or (isinstance(each, tree.Computed) and self._kb.computed[each.name].private)
            for each in inputs
        )

    def _piece(self, piece: str | Slot, answers: Answers) -> str | Blank:
        if isinstance(piece, str):
            return piece
        if isinstance(piece.node, tree.Attribute):
            return Blank(piece.node.name, piece.style)
        return self._describer.answer_slot(piece, answers)

    def _make_on_answer(self, key: str, question: Question) -> Filler:
        assert question.attribute
        if key == "reason_equals" and question.attribute.kind in ("list", "boolean"):
            key = "reason_holds"
        values = {"attribute": question.attribute.label, "value": Blank(question.attribute.name), "answer": None}
        return self._filler(self._sentence(key, values))

    def _on_table(self, key: str, table: tree.Table, answers: Answers) -> Sentence | None:
        """Set the product's values beside the answers, and name no row. Return None if there is nothing to tell."""
        named = {node.name: node for node in table.inputs}.values()
        told = self._phrases.listed([text for node in named if (text := self._told(node, answers))])
        if not table.attributes:
            return self._sentence("against_table_answers", {"answers": told}) if told else None
        if not told or len(table.attributes) > 1:
            first, last = self._held(table.attributes[:-1]), self._held(table.attributes[-1:])
            held = self._phrases.pieces("and", {"first": first, "second": last}) if first else last
            values = {"answers": told, "values": held}
            return self._sentence(f"{key}_values" if told else f"{key}_alone", values)
        attribute = self._kb.products.attributes[table.attributes[0]]
        return self._sentence(key, {"attribute": attribute.label, "value": Blank(attribute.name), "answers": told})

    def _told(self, node: tree.Input, answers: Answers) -> str | None:
        """Return a column's answer with its name, as in "height 170 cm", unless it is open or private."""
        if isinstance(node, tree.Computed):
            described, value = self._kb.computed[node.name], value_of(node, answers)
            if described.private or value is None:
                return None
            label, text = described.label, self._describer.computed(node.name, value)
        else:
            question, value = self._kb.questions[node.name], answers.get(node.name)
            if value is None:
                return None
            label, text = question.label, self._describer.bare_answer(question, value)
        if isinstance(value, bool | tuple):
            return self._phrases.say("answer", question=label, value=text)
        return self._phrases.say("table_answer", question=label, value=text)

    def _held(self, attributes: tuple[str, ...]) -> list[str | Blank]:
        held: list[str | Blank] = []
        for name in attributes:
            has = {"attribute": self._kb.products.attributes[name].label, "value": Blank(name)}
            held += [self._phrases.comma if held else "", *self._phrases.pieces("has", has)]
        return held

    def _sentence(self, key: str, values: dict[str, Any]) -> Sentence:
        return Sentence.of(self._phrases.pieces(key, values))


def _questions_named(constraint: Constraint) -> tuple[str, ...]:
    slots = constraint.because.slots if constraint.because else ()
    return tuple({*constraint.questions, *(name for slot in slots for name in slot.node.questions)})
