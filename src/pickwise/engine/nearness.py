"""How close products come to an answer that they do not meet, to a wished value, or to another product.

A rule is *softened* into degrees of truth: a bound that is nearly met counts nearly in full, `and` takes the mean of
its parts and `or` the highest. So a product that meets the rule scores 1, and the others score by how near they come.
"""

import math
from collections.abc import Collection, Sequence
from typing import Any

from pickwise.engine.index import Constant, Membership, Score, highest, mean, weighted_mean
from pickwise.engine.matching import Matcher
from pickwise.knowledge_base.model import Attribute
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.rules.values import Answers, Except, is_decidable, place_in, value_of


class Nearness:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher, self._index, self._products = matcher, matcher.index, matcher.kb.products
        self._categories = matcher.categories
        self._holding = {
            name: tree.Test("any", tree.Attribute(name), tree.Answer("")) for name in self._products.attributes
        }

    def to_answers(self, names: Sequence[str], kept: Answers, in_force: Answers) -> Score | None:
        """`names` come most important first, and weigh 1, 1/2, 1/3 and so on."""
        scores = (self._to_answer(name, {**kept, name: in_force[name]}) for name in names)
        parts = [(1 / rank, score) for rank, score in enumerate(scores, 1) if score is not None]
        return weighted_mean(parts) if parts else None

    def to_wish(self, formula: tree.Node, answers: Answers) -> Score:
        """Return the score for a question that ranks and does not filter."""
        softened = self._soften(formula, answers)
        return Constant(float(softened)) if isinstance(softened, bool) else softened

    def to_product(self, row: int, leaving_out: Collection[str] = ()) -> Score:
        """Return the mean likeness over the attributes for which the product has a value."""
        attributes = [each for each in self._products.attributes.values() if not each.is_secret]
        scores = (self._likeness(each, row) for each in attributes if each.name not in leaving_out)
        return mean([score for score in scores if score is not None])

    def own_category_first(self, row: int, likeness: Score) -> Score:
        """Return a likeness by which any product of a row's category is nearer than all the others."""
        if self._categories is None:
            return likeness
        return weighted_mean([(2.0, Membership(self._categories.like(row))), (1.0, likeness)])

    def _likeness(self, attribute: Attribute, row: int) -> Score | None:
        column = self._products.catalog.columns[attribute.name]
        value: Any = column.numeric.cell(row) if attribute.is_ordered else column.cell(row)
        if value is None or value == ():
            return None
        if attribute.is_ordered:
            spread = self._categories.spread_around(row, attribute.name) if self._categories else 0
            return self._index.closeness(attribute.name, value, value, spread)
        if not isinstance(value, tuple):
            return self._share_held(attribute.name, value)
        return self._index.overlap(attribute.name, value)

    def _share_held(self, attribute: str, value: Any) -> Score:
        items, certain = value if isinstance(value, tuple) else (value,), self._index.rules.certain
        return mean([Membership(certain(self._holding[attribute], {"": item})) for item in items])

    def _to_answer(self, name: str, answers: dict[str, Any]) -> Score | None:
        """Soften the filters that name the answer, or a question whose answer it implies."""
        cluster = self._matcher.cluster_of.get(name)
        if cluster is None:
            return None
        completion = cluster.complete(answers)
        before = cluster.complete(answers | {name: None}).implied if completion.implied else {}
        touched = [name, *(other for other in completion.implied if other not in before)]
        filters = dict.fromkeys(each for other in touched for each in cluster.filters_naming.get(other, ()))
        softened = _joined([self._soften(each.formula, completion.answers) for each in filters], is_or=False)
        return None if isinstance(softened, bool) else softened

    def _soften(self, node: tree.Node, answers: Answers) -> Score | bool:
        """Return True or False where the answers alone settle the formula."""
        if isinstance(node, tree.Table):
            from pickwise.engine.tables import softened

            return softened(self._matcher, node, answers, lambda cells: self._soften(cells, answers))
        if not isinstance(node, tree.Test):
            return _joined([self._soften(part, answers) for part in node.children], isinstance(node, tree.Or))
        if not is_decidable(node, answers):
            return True
        if node.attribute_first and (score := self._graded(node, *node.attribute_first, answers)):
            return score
        products = self._index.rules.certain(node, answers)
        return Membership(products) if products.verdict is None else products.verdict

    def _graded(self, test: tree.Test, name: str, operator: str, other: tree.Node, answers: Answers) -> Score | None:
        """Return None for a test that a product can only meet or miss."""
        attribute, value = self._products.attributes[name], value_of(other, answers)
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
        spread = self._categories.spread_asked(answers, name) if self._categories else 0
        return highest([self._index.closeness(name, low, high, spread) for low, high in bounds])


def _joined(parts: list[Score | bool], is_or: bool) -> Score | bool:
    if is_or and any(part is True for part in parts):
        return True
    scores = [part for part in parts if not isinstance(part, bool)]
    if not scores:
        return not is_or and all(parts)
    return highest(scores) if is_or else mean([*scores, *(Constant(0.0) for part in parts if part is False)])
