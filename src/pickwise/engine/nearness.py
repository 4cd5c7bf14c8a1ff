"""How close products come to an answer that they do not meet, to a wished value, or to another product."""

import math
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.engine.matching import Matcher, implied_by
from pickwise.engine.terms import Best, Closeness, Level, Listed, Term, mean, members, weighted_mean
from pickwise.knowledge_base.model import Attribute, Question
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.rules.values import Answers, Except, folded, is_decidable, place_in, value_of


class Nearness:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._stock = matcher.stock
        self._holders = cache(self._find_holders)
        self._holding = {
            name: tree.Test("any", tree.Attribute(name), tree.Answer("")) for name in matcher.kb.products.attributes
        }

    def to_answers(self, names: Sequence[str], kept: Answers, in_force: Answers) -> Term | None:
        """`names` come most important first, and weigh 1, 1/2, 1/3 and so on."""
        terms = (self._to_answer(name, {**kept, name: in_force[name]}) for name in names)
        parts = [(1 / rank, term) for rank, term in enumerate(terms, 1) if term is not None]
        return weighted_mean(parts) if parts else None

    def to_wish(self, question: Question, value: Any) -> Term:
        """For `near` and `prefer`."""
        assert question.attribute
        if question.match == "near":
            number = place_in(question.attribute.order, value) if question.attribute.order else value
            return Closeness(self._stock.scale(question.attribute.name), number, number)
        return self._share_held(question.attribute.name, value)

    def to_product(self, row: int, leaving_out: Collection[str] = ()) -> Term:
        attributes = [each for each in self._matcher.kb.products.attributes.values() if not each.is_secret]
        terms = (self._likeness(each, row) for each in attributes if each.name not in leaving_out)
        return mean([term for term in terms if term is not None])

    def _likeness(self, attribute: Attribute, row: int) -> Term | None:
        column = self._stock.columns[attribute.name]
        value = column.numeric.cell(row) if attribute.is_ordered else column.cell(row)
        if value is None or value == ():
            return None
        if attribute.is_ordered:
            return Closeness(self._stock.scale(attribute.name), value, value)  # type: ignore[arg-type]
        if not isinstance(value, tuple):
            return self._share_held(attribute.name, value)
        holders = [self._holders(attribute.name, item) for item in folded(value)]
        shared = np.bincount(np.concatenate(holders), minlength=len(column.values))
        return Listed((shared / (column.lengths + len(value) - shared)).take(column.codes))  # Jaccard

    def _find_holders(self, attribute: str, item: str) -> Array:
        return np.array(self._stock.columns[attribute].holders[item], np.int32)

    def _share_held(self, attribute: str, value: Any) -> Term:
        items = value if isinstance(value, tuple) and not isinstance(value, Except) else (value,)
        return mean([members(self._matcher.sets.certain(self._holding[attribute], {"": item})) for item in items])

    def _to_answer(self, name: str, answers: dict[str, Any]) -> Term | None:
        cluster = self._matcher.cluster_of.get(name)
        if cluster is None:
            return None
        implied = implied_by(cluster.narrow(answers))
        before = implied_by(cluster.narrow({**answers, name: None})) if implied else {}
        touched = [name, *(other for other in implied if other not in before)]
        filters = dict.fromkeys(each for other in touched for each in cluster.naming.get(other, ()))
        softened = self._joined([self._soften(each.formula, answers | implied) for each in filters], is_either=False)
        return None if isinstance(softened, bool) else softened

    def _soften(self, node: tree.Node, answers: Answers) -> Term | bool:
        """The formula with degrees of truth: a bound that is nearly met counts nearly in full."""
        if not isinstance(node, tree.Test):
            return self._joined([self._soften(part, answers) for part in node.children], isinstance(node, tree.Or))
        if not is_decidable(node, answers):
            return True
        if node.attribute_first and (term := self._graded(node, *node.attribute_first, answers)):
            return term
        selection = self._matcher.sets.certain(node, answers)
        return selection if isinstance(selection, bool) else members(selection)

    @staticmethod
    def _joined(parts: list[Term | bool], is_either: bool) -> Term | bool:
        if is_either and any(part is True for part in parts):
            return True
        terms = [part for part in parts if not isinstance(part, bool)]
        if not terms:
            return not is_either and all(parts)
        if is_either:
            return Best(terms) if len(terms) > 1 else terms[0]
        return mean([*terms, *(Level(0.0) for part in parts if part is False)])

    def _graded(self, test: tree.Test, name: str, operator: str, other: tree.Node, answers: Answers) -> Term | None:
        attribute, value = self._matcher.kb.products.attributes[name], value_of(other, answers)
        if isinstance(value, Except) or (test.order and test.order != attribute.order):
            return None
        if operator == "all":
            return self._share_held(name, value)
        if not attribute.is_ordered or operator not in ("==", "any", "in", *tree.ORDERING):
            return None
        values = value if isinstance(value, tuple) else (value,)
        numbers = [place_in(attribute.order, each) for each in values] if attribute.order else values
        if not numbers or any(map(math.isnan, numbers)):
            return None
        bounds = [(-math.inf if operator[0] == "<" else n, math.inf if operator[0] == ">" else n) for n in numbers]
        terms = [Closeness(self._stock.scale(name), low, high) for low, high in bounds]
        return Best(terms) if len(terms) > 1 else terms[0]
