"""From a rule and some answers to the set of products that it lets through. Each rule is compiled once."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any, TypeAlias

import numpy as np

from pickwise.engine.bits import WORD, Bits, Selection, both, cache_size, either, from_words, pack
from pickwise.engine.stock import Stock
from pickwise.knowledge_base.model import Constraint
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.rules.rows import cuts_after, rows_passing, rows_to_cut
from pickwise.knowledge_base.rules.values import COMPARISONS, Answers, compare, is_decidable, sides_of, value_of

Selector: TypeAlias = Callable[[Answers], Selection]

_BY_WORDS = 200_000  # rows
_TABLE_BYTES = 2_000_000  # up to here, a number's every bound gets its set beforehand


class ProductSets:
    def __init__(self, stock: Stock) -> None:
        self._stock = stock
        self._on_products = lru_cache(cache_size(len(stock)))(self._test)
        self._on_answers = lru_cache(16_384)(self._test)  # apart, so that these small ones push no set out
        self._cut = lru_cache(cache_size(len(stock)) // 2)(self._make_cut)
        self._sum = lru_cache(max(4, cache_size(len(stock)) // WORD))(self._calculate)
        self._cuts = cache(self._make_cuts)
        self._compiled = cache(self._compile)

    def selector(self, constraint: Constraint) -> Selector:
        """Selects where a filter is not false."""
        return self._compiled(constraint.formula, True, constraint.keep_missing)

    def passing(self, constraint: Constraint, answers: Answers) -> Selection:
        return self.selector(constraint)(answers)

    def certain(self, formula: tree.Node, answers: Answers) -> Selection:
        """Where a formula is true."""
        return self._compiled(formula, False, False)(answers)

    def _compile(self, node: tree.Node, undecided: bool, keep_missing: bool) -> Selector:
        if isinstance(node, tree.Test):
            return self._bound(node, undecided, keep_missing) or self._cached_test(node, undecided, keep_missing)
        parts = [self._compiled(part, undecided, keep_missing) for part in node.children]
        deciding = isinstance(node, tree.Or)
        join = either if deciding else both

        def select(answers: Answers) -> Selection:
            selection: Selection = not deciding
            for part in parts:
                selection = join(selection, part(answers))
                if selection is deciding:
                    break
            return selection

        return select

    def _cached_test(self, test: tree.Test, undecided: bool, keep_missing: bool) -> Selector:
        cached, questions = self._on_products if test.attributes else self._on_answers, test.questions

        def select(answers: Answers) -> Selection:
            found = cached(test, keep_missing, *map(answers.get, questions))
            return undecided if found is None else found

        return select

    def _test(self, test: tree.Test, keep_missing: bool, *values: Any) -> Selection | None:
        answers = dict(zip(test.questions, values, strict=True))
        if not is_decidable(test, answers):
            return None
        if _holds_a_sum_to_a_bound(test):
            left, right = (self._sum(side) if side.attributes else value_of(side, answers) for side in test.children)
            passing = COMPARISONS[test.operator](left, right)
            return pack(passing | np.isnan(left) | np.isnan(right) if keep_missing else passing)
        if test.attributes:
            return pack(rows_passing(test, answers, self._stock.columns, keep_missing))
        found = compare(test, *sides_of(test, answers))
        return keep_missing if found is None else found

    def _calculate(self, node: tree.Node) -> Any:
        return value_of(node, {}, lambda name: self._stock.columns[name].numbers())

    def _bound(self, test: tree.Test, undecided: bool, keep_missing: bool) -> Selector | None:
        """A typed number is seldom the same twice, but the place where it cuts a column often is."""
        attribute, operator, answer = test.attribute_first or ("", "", None)
        if operator not in tree.ORDERING or test.order or not isinstance(answer, tree.Answer):
            return None
        numbers, name, part = self._stock.columns[attribute].values[:-1].data, answer.name, answer.part
        search = bisect_right if cuts_after(operator) else bisect_left
        at_cut = self._cuts(attribute, operator[0] == "<", keep_missing)

        def select(answers: Answers) -> Selection:
            value = answers.get(name)
            if part and value is not None:
                value = getattr(value, part)
            return undecided if value is None else at_cut(search(numbers, value))

        return select

    def _make_cuts(self, attribute: str, is_below: bool, keep_missing: bool) -> Callable[[int], Bits]:
        cuts = range(len(self._stock.columns[attribute].values))
        if len(cuts) * max(len(self._stock) // 8, 500) > _TABLE_BYTES:
            return partial(self._cut, attribute, is_below, keep_missing)
        return [self._make_cut(attribute, is_below, keep_missing, cut) for cut in cuts].__getitem__

    def _make_cut(self, attribute: str, is_below: bool, keep_missing: bool, cut: int) -> Bits:
        column = self._stock.columns[attribute]
        if len(self._stock) < _BY_WORDS or column.has_gaps:
            return pack(rows_to_cut(column, cut, is_below, keep_missing))
        # In a column that the layout follows, few words have rows on both sides of a cut.
        scale, bound = self._stock.scale(attribute), column.values[cut - 1] if cut else -np.inf
        any_below, any_above = scale.lowest <= bound, scale.highest > bound
        mixed = (any_below & any_above).nonzero()[0]
        if len(mixed) * 4 > len(any_below):
            return pack(rows_to_cut(column, cut, is_below, keep_missing))
        words = np.negative(any_below if is_below else any_above, dtype=np.int64)
        codes = column.codes.reshape(-1, WORD).take(mixed, 0)
        words[mixed] = np.packbits(codes < cut if is_below else codes >= cut, bitorder="little").view(np.int64)
        return from_words(words)


def _holds_a_sum_to_a_bound(test: tree.Test) -> bool:
    """As in `product.rent + product.charges <= income / 3`, whose left side is the same for every shopper."""
    if test.operator not in tree.ORDERING or not test.questions:
        return False
    if all(map(_divides, test.children)):  # two quotients may be equal, and yet round apart
        return False
    sides = [side for side in test.children if side.attributes]
    return len(sides) == 1 and isinstance(sides[0], tree.Calculation) and not sides[0].questions


def _divides(node: tree.Node) -> bool:
    return any(isinstance(part, tree.Calculation) and part.operator == "/" for part in node.walk())
