"""Which question comes next, and what it offers."""

from collections.abc import Collection, Sequence
from functools import cached_property
from math import log2
from typing import Any, NamedTuple

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.dialog.suggestions import bearing_of, round_suggestions, sample_of
from pickwise.engine.bits import within
from pickwise.engine.engine import Engine
from pickwise.engine.resolution import Resolution
from pickwise.knowledge_base.model import Question

_ORDER_ONLY = 0.3  # in bits: what a question is worth that only changes the order, or opens another


class Menu(NamedTuple):
    question: Question
    values: Sequence[Any]
    counts: list[int] | Array


class Interviewer:
    """What is known of the questions before any answer."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self.kb = engine, engine.kb
        questions = self.kb.questions.values()
        self.bearings = {each.name: bearing_of(self.kb, each) for each in questions if each.kind in ("number", "range")}
        self.pinned = [self.kb.questions[name] for name in dict.fromkeys(self.kb.dialog.first)]
        self.pinned += [each for each in questions if each.required and each not in self.pinned]
        weights = [entry.when for dimension in self.kb.utility.values() for entry in dimension.weights]
        rules = [*weights, *(dimension.rule for dimension in self.kb.utility.values())]
        rules += [entry.when for each in questions for entry in each.defaults]
        self.ordering = {name for rule in rules if rule for name in rule.tree.questions}
        self.gates: dict[str, list[Question]] = {}
        for each in questions:
            for name in each.ask_when.tree.questions if each.ask_when else ():
                self.gates.setdefault(name, []).append(each)


class Round:
    """The open questions under one set of answers."""

    def __init__(self, interviewer: Interviewer, resolution: Resolution, unsure: Collection[str]) -> None:
        self._interviewer, self._engine = interviewer, interviewer.engine
        self._resolution = resolution
        self._base = self._engine.counter.base(resolution)
        closed = {*resolution.given, *resolution.implied, *unsure}.difference(resolution.missing)
        self._open = {name: each for name, each in interviewer.kb.questions.items() if name not in closed}
        self.askable = [each for each in self._open.values() if each.ask_when is None or resolution.is_askable(each)]

    def pinned(self) -> Menu | None:
        question = next((each for each in self._interviewer.pinned if each in self.askable), None)
        return self.menu(question) if question else None

    def gate_to_required(self) -> Menu | None:
        """A safety question is not lost because the dialog stopped before the one that leads to it."""
        gates = self._interviewer.gates
        question = next(
            (each for each in self.askable if any(self._is_owed(other) for other in gates.get(each.name, ()))), None
        )
        return self.menu(question) if question else None

    def best(self) -> Menu | None:
        best, most = None, 0.0
        for question in self.askable:
            menu = self.menu(question)
            worth = self._worth(menu)
            if worth and self._interviewer.kb.dialog.order == "written":
                return menu
            if worth > most + 1e-9:
                best, most = menu, worth
        return best

    def menu(self, question: Question) -> Menu:
        base = self._base
        if question.name in base.given:
            base = self._engine.counter.base(
                Resolution(base.matcher, {n: v for n, v in base.given.items() if n != question.name})
            )
        if values := question.domain or question.suggest:
            return Menu(question, values, self._engine.counter.count(base, question))
        attribute, sense = self._interviewer.bearings.get(question.name, (None, None))
        if attribute:
            sample = self._sample if base is self._base else sample_of(base.bits, base.count)
            values = round_suggestions(question, sense, self._engine.stock.columns[attribute.name], sample)
        return Menu(question, values, self._engine.counter.count(base, question, values))

    @cached_property
    def _sample(self) -> Array:
        return sample_of(self._base.bits, self._base.count)

    def _is_owed(self, question: Question) -> bool:
        return question.required and question.name in self._open

    def _worth(self, menu: Menu) -> float:
        """Expected information in bits; 0 for a question that can change neither the set nor its order."""
        question, total = menu.question, self._base.count
        sense = self._interviewer.bearings[question.name].sense if question.kind == "number" else question.match
        if information := _information(menu.counts, total, is_nested=sense in ("at_most", "at_least", "if_yes")):
            return information
        if question.match in ("near", "prefer") and question.attribute:
            if self._varies(question.attribute.name):
                return _ORDER_ONLY
        elif self._may_exclude(question):
            return _ORDER_ONLY
        if question.name in self._interviewer.ordering and total > 1:
            return _ORDER_ONLY
        followers = (each for each in self._interviewer.gates.get(question.name, ()) if each.name in self._open)
        return _ORDER_ONLY if any(each.required or self._worth(self.menu(each)) for each in followers) else 0.0

    def _varies(self, attribute: str) -> bool:
        codes = self._engine.stock.columns[attribute].codes.take(self._sample)
        return bool(len(codes) and (codes != codes[0]).any())

    def _may_exclude(self, question: Question) -> bool:
        """In ways that counts cannot show: with a number that was not suggested, or together with another answer."""
        cluster = self._engine.matcher.cluster_of.get(question.name)
        is_number = question.type in ("number", "range")
        if cluster is None or (is_number and question.attribute and not question.named_in_rules):
            return bool(cluster and question.attribute and self._varies(question.attribute.name))
        if is_number and cluster.solvers and not self._open.keys().isdisjoint(cluster.naming):
            return True
        for each in cluster.naming.get(question.name, ()):
            if is_number or sum(name in self._open for name in each.formula.questions) > 1:
                sure = self._engine.matcher.sets.certain(each.formula, self._base.effective)
                if within(self._base.bits, sure) != self._base.bits:
                    return True
        return False


def _information(counts: list[int] | Array, total: int, is_nested: bool) -> float:
    """For a shopper who is after one of the products, each as likely, and picks the narrowest option that holds it."""
    if not isinstance(counts, list):
        live = counts[counts > 0]
        return float(live.dot(np.log2(total / live)) / max(total, live.sum())) if len(live) else 0.0
    sizes = sorted(count for count in counts if 0 < count <= total)
    shares = [size - smaller for size, smaller in zip(sizes, [0, *sizes], strict=False)] if is_nested else sizes
    return sum([share * log2(total / size) for share, size in zip(shares, sizes, strict=True)]) / max(
        total, sum(shares), 1
    )
