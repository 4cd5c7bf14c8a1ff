"""Judges one test for all products at once. Text is judged once per distinct value, numbers by their codes."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np

from pickwise.catalog.arrow import Array, looked_up
from pickwise.catalog.columns import Column
from pickwise.knowledge_base.rules import tree
from pickwise.knowledge_base.rules.values import (
    COMPARISONS,
    NOTHING_TO_AVOID,
    Answers,
    Except,
    compare,
    place_in,
    sides_of,
    value_of,
)
from pickwise.text import fold

Columns = Mapping[str, Column]

_RULING_OUT = ("!=", "not in", "lacks", "none")
_RUN = 32_768  # rows that are calculated at a time, so that the steps between need no fresh memory


def rows_passing(test: tree.Test, answers: Answers, columns: Columns, keep_missing: bool = False) -> Array:
    """Return a mask of the rows that pass. The test must name an attribute, and its questions must have answers."""
    if test.attribute_first is None:
        return _general(test, answers, columns, keep_missing)
    name, operator, other = test.attribute_first
    column, value = columns[name], value_of(other, answers)
    if operator in ("known", "unknown"):
        return _by_code(column, column.known == (operator == "known"))
    if test.order:
        column, value = column.in_order(test.order), place_in(test.order, value)
    if value != value:
        return np.full(len(column.codes), keep_missing)
    if column.kind == "number" and operator in tree.ORDERING:
        cut = int(column.values.searchsorted(value, "right" if cuts_after(operator) else "left"))
        return rows_to_cut(column, cut, operator[0] == "<", keep_missing)
    if test.cells_with and (operator in _RULING_OUT or isinstance(value, Except)):
        values = value.unwanted if isinstance(value, Except) else value if isinstance(value, tuple) else (value,)
        things = tuple(each for each in values if fold(each) != NOTHING_TO_AVOID)
        if operator == "none" and not things:  # also where a product's contents are not known
            return np.ones(len(column.codes), bool)
        passing = _codes_passing(column, operator, things if operator == "none" else value) & ~test.cells_with(things)
    else:
        passing = _codes_passing(column, operator, value)
    return _by_code(column, passing | ~column.known if keep_missing else passing & column.known)


def rows_meeting(formula: tree.Node, columns: Columns, size: int, keep_missing: bool = False) -> Array:
    """Return a mask of the rows that meet a formula, which is in normal form and names no question."""
    if not isinstance(formula, tree.Test):
        join = np.logical_and if isinstance(formula, tree.And) else np.logical_or
        met: Array = join.reduce([rows_meeting(part, columns, size, keep_missing) for part in formula.children])
        return met
    if formula.attributes:
        return rows_passing(formula, {}, columns, keep_missing)
    return np.full(size, bool(compare(formula, *sides_of(formula, {}))))


def _by_code(column: Column, passing: Array) -> Array:
    codes = np.flatnonzero(passing)
    rows: Array = column.codes == int(codes[0]) if len(codes) == 1 else looked_up(passing, column.codes)
    return rows


def cuts_after(operator: str) -> bool:
    """Whether a value equal to the bound lies below the cut."""
    return operator in ("<=", ">")


def rows_to_cut(column: Column, cut: int, is_below: bool, keep_missing: bool) -> Array:
    """Return a mask of the rows on one side of `cut`, an index into the column's sorted distinct values."""
    rows: Array = column.codes < cut if is_below else column.codes >= cut
    if column.has_gaps and keep_missing == is_below:
        rows ^= column.codes == len(column.values) - 1
    return rows


def _codes_passing(column: Column, operator: str, value: Any) -> Array:
    if isinstance(value, Except):
        return ~_holding(column, value.unwanted)
    if operator in ("holds", "lacks") and column.kind == "text":
        found = _marked(column, [column.codes_containing(value)])
    elif operator in ("in", "not in") and isinstance(value, str):
        whole = fold(value)
        found = _marked(column, (codes for text, codes in column.holders.items() if text in whole))
    elif operator == "all" and isinstance(value, tuple):
        found = np.logical_and.reduce([_holding(column, (item,)) for item in value])
    else:
        found = _holding(column, value if isinstance(value, tuple) else (value,))
    return ~found if operator in _RULING_OUT else found


def _holding(column: Column, values: tuple[Any, ...]) -> Array:
    if column.kind == "number":
        return np.isin(column.values, values)
    if column.kind == "boolean":
        return np.array([value in values for value in column.values], bool)
    return _marked(column, map(column.codes_holding, values))


def _marked(column: Column, groups: Iterable[Array | list[int]]) -> Array:
    marks = np.zeros(len(column.values), bool)
    if found := list(groups):
        marks[np.concatenate(found)] = True
    return marks


def _general(test: tree.Test, answers: Answers, columns: Columns, keep_missing: bool) -> Array:
    """Judge a test that has a calculation on attributes, or an attribute on each side."""
    first, *others = (columns[name] for name in test.attributes)
    if first.kind == "number":
        judge = partial(_numbers_passing, test, answers, keep_missing)
        if not others:
            return _by_code(first, judge(lambda _: first.values))
        runs = (slice(start, start + _RUN) for start in range(0, len(first.codes), _RUN))
        return np.concatenate([judge(partial(_numbers, columns, run)) for run in runs])
    second = others[0] if others else first
    width = len(second.values)
    pairs, codes = np.unique(first.codes.astype(np.int64) * width + second.codes, return_inverse=True)
    cells = ((first.values[pair // width], second.values[pair % width]) for pair in pairs.tolist())
    verdicts = (None if None in both else compare(test, *both) for both in cells)
    return np.array([keep_missing if found is None else found for found in verdicts], bool)[codes]


def _numbers(columns: Columns, rows: slice, name: str) -> Array:
    return columns[name].numbers(rows)


def _numbers_passing(test: tree.Test, answers: Answers, keep_missing: bool, numbers: Callable[[str], Array]) -> Array:
    left, right = sides_of(test, answers, numbers)
    missing = np.isnan(left) | np.isnan(right).any() if isinstance(right, tuple) else np.isnan(left + right)
    if test.operator in COMPARISONS:
        passing = COMPARISONS[test.operator](left, right)
    else:
        passing = np.isin(left, right) == (test.operator == "in")
    return np.asarray(passing | missing if keep_missing else passing & ~missing)
