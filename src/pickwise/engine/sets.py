"""From a rule and some answers to the set of products that it lets through."""

from functools import lru_cache
from typing import Any

from pickwise.engine.bits import Selection, both, cache_size, either, pack
from pickwise.engine.stock import Stock
from pickwise.knowledge_base.model import Constraint
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.rules.rows import rows_passing
from pickwise.knowledge_base.rules.values import Answers, compare, is_decidable, value_of


class ProductSets:
    def __init__(self, stock: Stock) -> None:
        self._columns = stock.columns
        self._on_products = lru_cache(cache_size(len(stock)))(self._test)
        self._on_answers = lru_cache(16_384)(self._test)  # apart, so that these small ones push no set out

    def passing(self, constraint: Constraint, answers: Answers) -> Selection:
        """Where a filter is not false."""
        return self._select(constraint.formula, answers, True, constraint.keep_missing)

    def certain(self, formula: tree.Node, answers: Answers) -> Selection:
        """Where a formula is true."""
        return self._select(formula, answers, False, False)

    def _select(self, node: tree.Node, answers: Answers, undecided: bool, keep_missing: bool) -> Selection:
        if isinstance(node, tree.Test):
            cached = self._on_products if node.attributes else self._on_answers
            found = cached(node, keep_missing, *map(answers.get, node.questions))
            return undecided if found is None else found
        deciding = isinstance(node, tree.Or)
        join = either if deciding else both
        selection: Selection = not deciding
        for part in node.children:
            selection = join(selection, self._select(part, answers, undecided, keep_missing))
            if selection is deciding:
                break
        return selection

    def _test(self, test: tree.Test, keep_missing: bool, *values: Any) -> Selection | None:
        answers = dict(zip(test.questions, values, strict=True))
        if not is_decidable(test, answers):
            return None
        if test.attributes:
            return pack(rows_passing(test, answers, self._columns, keep_missing))
        found = compare(test, value_of(test.left, answers), value_of(test.right, answers))
        return keep_missing if found is None else found
