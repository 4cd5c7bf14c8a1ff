"""From the answers given to those in force, those kept, and the products that they leave."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Literal

from pickwise.engine.bits import Bits, within
from pickwise.engine.matching import Matcher, implied_by
from pickwise.knowledge_base.model import KnowledgeBase, Question
from pickwise.knowledge_base.rules.values import Answers, verdict

Status = Literal["matched", "relaxed", "none", "incomplete"]


def in_force(kb: KnowledgeBase, given: Answers) -> dict[str, Any]:
    """In written order."""
    answers: dict[str, Any] = {}
    for name, question in kb.questions.items():
        value = given.get(name)
        if value is None:
            continue
        if question.ask_when is None or question.must or verdict(question.ask_when.formula, answers) is not False:
            answers[name] = value
    return answers


def is_divisible(question: Question, value: Any) -> bool:
    return question.match in ("all", "none") and type(value) is tuple and len(value) > 1


class Resolution:
    tallied: list[int] | None = None  # the counter's, kept here for the other questions

    def __init__(self, matcher: Matcher, given: Answers, priorities: Sequence[str] = ()) -> None:
        self.matcher = matcher
        self.given = given
        self.priorities = priorities
        self.kept = self.in_force = in_force(matcher.kb, given)
        self.dropped: list[str] = []  # the most important first
        # The open must questions that need not be asked, as their `ask_when` is false.
        self._excused = [
            question
            for question in matcher.gated_musts
            if question.name not in self.in_force and self._excuse(self.in_force, question)
        ]
        self.bits = matcher.matching(self.in_force)
        self.count = matcher.stock.count(self.bits)
        if not self.count:
            self._relax()
        self.narrowed = matcher.narrowed(self.kept)
        self.implied = implied_by(self.narrowed) if self.narrowed else {}
        self.effective = self.kept | self.implied
        self._known = self.implied | self.in_force
        self.missing = [q.name for q in matcher.required if given.get(q.name) is None and self.is_askable(q)]
        self.status: Status = "matched"
        if self.missing or self.dropped or not self.count:
            self.status = "incomplete" if self.missing else "relaxed" if self.count else "none"

    def is_askable(self, question: Question) -> bool:
        """A required must question is asked in doubt, and any other only once its condition is true."""
        if question.must and question.required:
            return question not in self._excused
        return self.condition(question) is True

    def condition(self, question: Question) -> bool | None:
        return question.ask_when is None or verdict(question.ask_when.formula, self._known)

    @property
    def set_aside(self) -> list[str]:
        """The answers that do not count, as their `ask_when` is false."""
        if len(self.given) == len(self.in_force):
            return []
        return [name for name, value in self.given.items() if value is not None and name not in self.in_force]

    @cached_property
    def musts(self) -> dict[str, Any]:
        """The answers to must questions, and those that spare the shopper one.

        Without the latter the question would be due, and a product that only its answer could allow would be shown.
        """
        questions = self.matcher.kb.questions
        held = {name for name in self.in_force if questions[name].must}
        for question in self._excused:
            needed = dict(self.in_force)
            for name in reversed(self._ranked(name for name in self.in_force if name not in held)):
                if self._excuse(others := {key: value for key, value in needed.items() if key != name}, question):
                    needed = others
            held.update(needed)
        return {name: value for name, value in self.in_force.items() if name in held}

    @cached_property
    def by_importance(self) -> list[str]:
        """The answers in force that may be dropped."""
        return self._ranked(name for name in self.in_force if name not in self.musts)

    def _ranked(self, names: Iterable[str]) -> list[str]:
        questions, chosen = self.matcher.kb.questions, {name: at for at, name in enumerate(self.priorities)}
        return sorted(names, key=lambda name: (chosen.get(name, len(chosen)), -questions[name].priority))

    def _excuse(self, answers: dict[str, Any], question: Question) -> bool:
        assert question.ask_when
        return verdict(question.ask_when.formula, self.matcher.implied(answers) | answers) is False

    @cached_property
    def allowed(self) -> Bits:
        """No product outside this set is ever shown."""
        bits = self.matcher.matching(self.musts)
        for name in self.musts:
            if cluster := self.matcher.cluster_of.get(name):
                narrowed = cluster.narrow(self.in_force)
                answers = implied_by(cluster.narrow(self.musts) if narrowed is None else narrowed) | self.in_force
                bits = within(bits, self.matcher.passing(cluster.naming.get(name, ()), answers))
        return bits

    def _relax(self) -> None:
        self.bits, self.kept = self.allowed, dict(self.musts)
        if not self.bits.any():
            return
        for name in self.by_importance:
            value = self.in_force[name]
            if self._keep(name, value):
                continue
            self.dropped.append(name)
            if is_divisible(self.matcher.kb.questions[name], value):
                for item in value:
                    self._keep(name, (*self.kept.get(name, ()), item))
        self.kept = {name: self.kept[name] for name in self.in_force if name in self.kept}
        self.count = self.matcher.stock.count(self.bits)

    def _keep(self, name: str, value: Any) -> bool:
        answers = {**self.kept, name: value}
        # A longer list of values is another answer, not one more, so its set is made afresh.
        bits = (
            self.allowed & self.matcher.matching(answers)
            if name in self.kept
            else self.matcher.adding(self.bits, answers, name)
        )
        if not bits.any():
            return False
        self.bits, self.kept = bits, answers
        return True
