"""From a rule and some answers to the set of products that it lets through.

Each rule is compiled once into nested functions: `and` intersects, `or` unites, and each test's sets are cached.
Rules are in normal form, without `not`, so the three-valued logic needs only two sets. Taking every undecided test as
true gives the products for which the rule is not false, and taking it as false those for which the rule is true.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from bitarray import bitarray

from pickwise.catalog.arrow import Array
from pickwise.catalog.columns import Column
from pickwise.engine.index.bits import WORD, by_word, from_words, pack
from pickwise.engine.index.product_set import ProductSet
from pickwise.knowledge_base.model import Constraint
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.rules.rows import cuts_after, rows_passing, rows_to_cut
from pickwise.knowledge_base.rules.values import Answers, compare, is_decidable, sides_of, value_of, values_named

if TYPE_CHECKING:
    from pickwise.engine.index.table_sets import TableSets

Selector: TypeAlias = Callable[[Answers], ProductSet]

_CACHE_BYTES = 16_000_000
_TABLE_BYTES = 2_000_000  # up to here, a number's every bound gets its set beforehand
_BY_WORDS = 200_000  # rows from which it pays to compare whole words with a bound


class RuleSets:
    def __init__(self, columns: Mapping[str, Column], available: ProductSet, nothing: ProductSet) -> None:
        self._columns, self._available = columns, available
        self._settled, self._size = {True: available, False: nothing}, len(available.layout)
        self.cache_size = max(64, min(8192, _CACHE_BYTES * 8 // self._size))  # how many sets a cache may hold
        self._on_products = lru_cache(self.cache_size)(self._test)
        self._on_answers = lru_cache(16_384)(self._test)  # apart, so that these small ones push no set out
        self._cut = lru_cache(self.cache_size // 2)(self._make_cut)
        self._cuts, self._codes_by_word = cache(self._make_cuts), cache(self._make_codes_by_word)
        self._compiled = cache(self._compile)
        self.table = cache(self._make_table)

    def selector(self, constraint: Constraint) -> Selector:
        return self._compiled(constraint.formula, True, constraint.keep_missing)

    def passing(self, constraint: Constraint, answers: Answers) -> ProductSet:
        """Return the products for which a filter is not false."""
        return self.selector(constraint)(answers)

    def passing_each(
        self, constraint: Constraint, answers: Answers, name: str, values: tuple[Any, ...]
    ) -> list[ProductSet]:
        """Return what `passing` gives with each of several answers to one question. A table finds them all at once."""
        when = constraint.when
        if constraint.table and not (when and name in when.tree.questions):
            table = self.table(constraint.table, constraint.keep_missing)
            if column := table.lookup.column_of(name):
                sets = table.passing_each(answers, column, values)
                if when is None:
                    return sets
                exempt = self._compiled(constraint.formula.children[0], True, constraint.keep_missing)(answers)
                return [exempt | each for each in sets]
        return [self.passing(constraint, {**answers, name: value}) for value in values]

    def certain(self, formula: tree.Node, answers: Answers) -> ProductSet:
        """Return the products for which a formula is true."""
        return self._compiled(formula, False, False)(answers)

    def _compile(self, node: tree.Node, undecided: bool, keep_missing: bool) -> Selector:
        if isinstance(node, tree.Test):
            otherwise = self._settled[undecided]
            return self._bound(node, otherwise, keep_missing) or self._cached_test(node, otherwise, keep_missing)
        if isinstance(node, tree.Table):
            return self.table(node, keep_missing).selector(undecided)
        parts = [self._compiled(part, undecided, keep_missing) for part in node.children]
        is_or = isinstance(node, tree.Or)
        start, join = self._settled[not is_or], ProductSet.__or__ if is_or else ProductSet.__and__

        def select(answers: Answers) -> ProductSet:
            products = start
            for part in parts:
                products = join(products, part(answers))
                if products.verdict is is_or:
                    break
            return products

        return select

    def _make_table(self, table: tree.Table, keep_missing: bool) -> "TableSets":
        from pickwise.engine.index.table_sets import TableSets  # only a table pays for importing it

        return TableSets(table, keep_missing, self._columns, self._settled, self.cache_size)

    def _cached_test(self, test: tree.Test, undecided: ProductSet, keep_missing: bool) -> Selector:
        cached, names = self._on_products if test.attributes else self._on_answers, test.names
        has_computed = bool(test.computed)

        def select(answers: Answers) -> ProductSet:
            found = cached(
                test, keep_missing, *values_named(test, answers) if has_computed else map(answers.get, names)
            )
            return undecided if found is None else found

        return select

    def _test(self, test: tree.Test, keep_missing: bool, *values: Any) -> ProductSet | None:
        answers = dict(zip(test.names, values, strict=True))
        if not is_decidable(test, answers):
            return None
        if test.attributes:
            return self._set_of(pack(rows_passing(test, answers, self._columns, keep_missing)))
        found = compare(test, *sides_of(test, answers))
        return self._settled[keep_missing if found is None else found]

    def _bound(self, test: tree.Test, undecided: ProductSet, keep_missing: bool) -> Selector | None:
        """Budgets that fall between the same two prices match the same products, so they share a cache entry."""
        attribute, operator, answer = test.attribute_first or ("", "", None)
        if operator not in tree.ORDERING or test.order or not isinstance(answer, tree.Answer | tree.Computed):
            return None
        numbers, name = self._columns[attribute].values[:-1].data, answer.name
        search = bisect_right if cuts_after(operator) else bisect_left
        at_cut = self._cuts(attribute, operator[0] == "<", keep_missing)

        def by_answer(answers: Answers) -> ProductSet:
            value = answers.get(name)
            return undecided if value is None else at_cut(search(numbers, value))

        def by_value(answers: Answers) -> ProductSet:
            if (value := value_of(answer, answers)) is None:
                return undecided
            return self._settled[keep_missing] if value != value else at_cut(search(numbers, value))

        return by_answer if isinstance(answer, tree.Answer) and not answer.part else by_value

    def _make_cuts(self, attribute: str, is_below: bool, keep_missing: bool) -> Callable[[int], ProductSet]:
        cuts = range(len(self._columns[attribute].values))
        if len(cuts) * max(self._size // 8, 500) > _TABLE_BYTES:
            return partial(self._cut, attribute, is_below, keep_missing)
        return [self._make_cut(attribute, is_below, keep_missing, cut) for cut in cuts].__getitem__

    def _make_cut(self, attribute: str, is_below: bool, keep_missing: bool, cut: int) -> ProductSet:
        """Return the products on one side of a cut among a column's distinct numbers."""
        column = self._columns[attribute]
        if self._size >= _BY_WORDS and not column.has_gaps:
            # In a column that the layout follows, few words have values on both sides, and only those need be read.
            lowest, highest = self._codes_by_word(attribute)
            any_below, any_above = lowest < cut, highest >= cut
            if len(mixed := (any_below & any_above).nonzero()[0]) * 4 <= len(any_below):
                words = np.negative(any_below if is_below else any_above, dtype=np.int64)
                codes = column.codes.reshape(-1, WORD).take(mixed, 0)
                words[mixed] = np.packbits(codes < cut if is_below else codes >= cut, bitorder="little").view(np.int64)
                return self._set_of(from_words(words))
        return self._set_of(pack(rows_to_cut(column, cut, is_below, keep_missing)))

    def _make_codes_by_word(self, attribute: str) -> tuple[Array, Array]:
        codes = self._columns[attribute].codes
        return by_word(np.minimum, codes), by_word(np.maximum, codes)

    def _set_of(self, bits: bitarray) -> ProductSet:
        """It takes the bits over."""
        bits &= self._available.bits
        return ProductSet(bits, self._available.layout)
