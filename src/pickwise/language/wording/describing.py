"""Values, answers, questions and rules in a shopper's words."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from pickwise.engine.critiques import Wish
from pickwise.knowledge_base.answers import values_in
from pickwise.knowledge_base.model import Constraint, KnowledgeBase, Question
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.rules.values import NOTHING_TO_AVOID, Answers, Except, Range, folded, value_of
from pickwise.knowledge_base.templates import Slot
from pickwise.language.wording.phrases import Phrases, capitalized
from pickwise.quantities import format_number, format_quantity, is_currency, readings
from pickwise.text import spoken

_RELATIONS = {
    "==": "equal", "!=": "unequal", "<": "below", "<=": "at_most", ">": "above", ">=": "at_least", "in": "equal",
    "not in": "unequal", "holds": "includes", "lacks": "lacks", "known": "known", "unknown": "unknown",
    "any": "includes", "none": "lacks",
}  # fmt: skip
_QUALIFIERS = {"at_most": "at_most", "at_least": "at_least", "near": "about", "none": "without"}
_LONGEST_LIST = 8


class Describer:
    def __init__(self, kb: KnowledgeBase) -> None:
        self.kb = kb
        self.phrases = Phrases(kb.language, kb.phrases)
        self.say = self.phrases.say
        self._wish = cache(self._word_wish)
        self._ruling_out = [(each, each.mentions) for each in kb.questions.values() if each.mentions]

    def value(self, value: Any, unit: str | None = None) -> str:
        if isinstance(value, str):
            return value
        if value is None or value != value:
            return self.say("not_known")
        if isinstance(value, bool):
            return self.say("yes" if value else "no")
        if isinstance(value, tuple | list):
            return self.phrases.comma.join([self.value(item, unit) for item in value]) or self.say("nothing")
        return format_quantity(value, unit)

    def in_template(self, value: Any, style: str) -> str:
        """The author writes the unit."""
        if isinstance(value, bool) or not isinstance(value, int | float):
            return self.value(value)
        return format(value, style) if style else format_number(value).replace(",", "")

    def bare_answer(self, question: Question, value: Any) -> str:
        if value is not None and question.type == "number":
            return format_quantity(value, question.unit)
        if value is None:
            return self.say("any")
        if isinstance(value, Range):
            return self._range(value, question.unit)
        if isinstance(value, Except):
            return self.say("anything_but", value=self._options(question, value.unwanted, "and"))
        if not isinstance(value, tuple):
            return question.label_of(value) if question.type == "choice" else self.value(value, question.unit)
        left_out = len(question.options) - len(value)
        if question.match in ("equals", "any", "prefer") and 0 < left_out < len(value) / 2 and len(value) > 3:
            return self.bare_answer(question, Except(tuple(each for each in question.domain if each not in value)))
        return self._options(question, value, "and" if question.match in ("all", None) else "or")

    def answer(self, question: Question, value: Any) -> str:
        qualifier = _QUALIFIERS.get(question.match or "")
        text = self.bare_answer(question, value)
        return self.say(qualifier, value=text) if qualifier and value not in (None, (NOTHING_TO_AVOID,)) else text

    def answers(self, answers: Answers, names: Iterable[str] | None = None) -> str:
        questions = [self.kb.questions[name] for name in (answers if names is None else names)]
        return self.phrases.listed([self.named_answer(each, answers[each.name]) for each in questions])

    def option(self, question: Question, value: Any) -> str:
        if question.type == "choice":
            return question.label_of(value)
        return capitalized(self.answer(question, value))

    def wishes(self, wishes: Iterable[Wish]) -> str:
        return self.phrases.listed(list(map(self._wish, wishes)))

    def _word_wish(self, wish: Wish) -> str:
        attribute = self.kb.products.attributes[wish.attribute]
        own, kind = getattr(attribute, wish.direction), "grade" if attribute.order else "amount"
        if is_currency(attribute.unit) or (attribute.unit and readings(attribute.unit)[0].dimension == "length"):
            kind = "price" if is_currency(attribute.unit) else "size"
        return str(own[0]) if own else self.say(f"{wish.direction}_{kind}", attribute=attribute.label)

    def named_answer(self, question: Question, value: Any) -> str:
        return self.say("answer", question=question.label, value=self.answer(question, value))

    def set_aside(self, names: Iterable[str], given: Answers) -> str:
        """Says of each answer that it does not count, and which earlier answers are the cause."""
        sentences = []
        for name in names:
            question = self.kb.questions[name]
            assert question.ask_when
            causes = [other for other in question.ask_when.tree.questions if given.get(other) is not None]
            wording = {"answer": self.named_answer(question, given[name]), "answers": self.answers(given, causes)}
            sentences.append(self.say("set_aside", **wording))
        return self.phrases.sentences(*sentences)

    def doubts_on_ruling_out(self, answers: Answers) -> str:
        """Where the shop may call a ruled-out thing something else, the shopper is the one who can tell."""
        unmentioned, sentences = [], []
        for question, mentions in self._ruling_out:
            things = [each for each in values_in(answers.get(question.name) or ()) if each != NOTHING_TO_AVOID]
            for thing in things[:_LONGEST_LIST]:
                if words := [word for word in mentions.compounds(thing) if word not in folded(tuple(things))]:
                    listed = self.phrases.listed([f"“{word}”" for word in words[:_LONGEST_LIST]], "or")
                    sentences.append(self.say("compounds", value=f"“{thing}”", values=listed))
                elif thing not in question.by_value and not mentions.is_in_stock(thing):
                    unmentioned.append(f"“{thing}”")
        if unmentioned:
            sentences.append(self.say("unmentioned", values=self.phrases.listed(unmentioned, "or")))
        return self.phrases.sentences(*sentences)

    def labels(self, names: Iterable[str]) -> str:
        return self.phrases.listed([self.kb.questions[name].label for name in names])

    def question(self, question: Question) -> str:
        form = question.match if question.match in ("at_most", "at_least", "near") else question.type
        return question.ask or capitalized(self.say(f"ask_{form}", question=question.label))

    def answer_slot(self, slot: Slot, answers: Answers) -> str:
        question, value = self.kb.questions[slot.node.name], value_of(slot.node, answers)
        is_number = question.type != "choice" and isinstance(value, int | float)
        return self.in_template(value, slot.style) if is_number else self.bare_answer(question, value)

    def clash(self, rules: Iterable[Constraint], answers: Answers) -> str:
        """The author's reasons for compatibility rules."""
        reasons = [
            rule.because.fill(lambda slot: self.answer_slot(slot, answers))
            if rule.because
            else self.say("clash_rule", name=spoken(rule.name))
            for rule in rules
        ]
        return self.phrases.sentences(*list(dict.fromkeys(reasons))[:3])

    def rule(self, node: tree.Node, answers: Answers, nested: bool = False) -> str:
        """A formula in normal form, with the answers filled in."""
        if isinstance(node, tree.Test):
            return self._test(node, answers)
        parts = [self.rule(part, answers, True) for part in node.children[:_LONGEST_LIST]]
        parts += ["..."] * (len(node.children) > _LONGEST_LIST)
        text = self.phrases.listed(parts, "or" if isinstance(node, tree.Or) else "and")
        return f"({text})" if nested and len(parts) > 1 else text

    def _test(self, test: tree.Test, answers: Answers) -> str:
        left, operator, right = test.left, test.operator, test.right
        unit = None
        if test.attribute_first:
            name, operator, right = test.attribute_first
            left, unit = tree.Attribute(name), self.kb.products.attributes[name].unit
        elif operator in ("in", "not in") and not isinstance(right, tree.ListOf):
            left, operator, right = right, "holds" if operator == "in" else "lacks", left
        subject = self._operand(left, answers if left.attributes else {}, None)
        return self.say(f"rule_{_RELATIONS[operator]}", left=subject, right=self._operand(right, answers, unit))

    def _operand(self, node: tree.Node, answers: Answers, unit: str | None) -> str:
        value = None if node.attributes else value_of(node, answers)
        if isinstance(node, tree.Answer):
            question = self.kb.questions[node.name]
            return question.label if value is None else self.bare_answer(question, value)
        if isinstance(value, tuple):
            return self.phrases.listed([self.value(item, unit) for item in value], "or")
        if value is not None:
            return self.value(value, unit)
        if isinstance(node, tree.Attribute):
            return self.kb.products.attributes[node.name].label
        assert isinstance(node, tree.Calculation)
        parts = [self._operand(part, answers, None) for part in node.parts]
        if node.operator.isalpha():
            return f"{node.operator}({', '.join(parts)})"
        parts = [f"({text})" if part.children else text for part, text in zip(node.parts, parts, strict=True)]
        return f" {node.operator.replace('*', '×')} ".join(parts)

    def _range(self, value: Range, unit: str | None) -> str:
        if value.min is None or value.max is None:
            bound = value.max if value.min is None else value.min
            return self.say("at_most" if value.min is None else "at_least", value=self.value(bound, unit))
        high = format_quantity(value.max, unit)
        low = format_number(value.min) if high[0].isdigit() else format_quantity(value.min, unit)
        return high if value.min == value.max else self.say("between", low=low, high=high)

    def _options(self, question: Question, values: tuple[Any, ...], conjunction: str) -> str:
        labels = [question.label_of(value) for value in values[:_LONGEST_LIST]]
        if len(values) > _LONGEST_LIST:
            return self.say("and_more", values=self.phrases.comma.join(labels), count=len(values) - len(labels))
        return self.phrases.listed(labels, conjunction)
