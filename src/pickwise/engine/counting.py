"""How many products each option of a question would leave."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from pickwise.catalog.arrow import Array
from pickwise.catalog.spans import spans
from pickwise.engine.bits import Bits, Selection, cache_size, rows_of
from pickwise.engine.matching import Matcher
from pickwise.engine.resolution import Resolution, in_force
from pickwise.engine.tallies import Tally
from pickwise.knowledge_base.model import Question
from pickwise.knowledge_base.rules.values import Range, verdict
from pickwise.text import fold

_MANY = 48  # options from which one pass over the products beats a popcount for each


def as_answer(question: Question, offered: Any) -> Any:
    """The answer given by picking one option or suggestion."""
    if question.multiple:
        return (offered,)
    return Range(offered, offered) if question.type == "range" and not isinstance(offered, Range) else offered


class Counter:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._selections = lru_cache(max(32, cache_size(len(matcher.stock)) // 8))(self._select)
        self._holders = cache(self._find_holders)
        self._followers: dict[str, list[str]] = {}
        for question in matcher.kb.questions.values():
            for name in question.ask_when.tree.questions if question.ask_when else ():
                self._followers.setdefault(name, []).append(question.name)
        self._solver_only = {
            name
            for cluster in matcher.clusters
            for solver in cluster.solvers
            if cluster.naming.keys().isdisjoint(solver.questions)
            for name in solver.narrowable
        }

        # The options of a question that shares no rule select the same products whatever else is answered.
        self._slices: dict[str, slice] = {}
        selections: list[Selection] = []
        for name, question in matcher.kb.questions.items():
            cluster, size = matcher.cluster_of.get(name), len(question.domain or question.suggest)
            if (
                cluster
                and len(cluster.questions) == 1
                and size <= _MANY
                and not (question.ask_when or name in self._followers)
            ):
                self._slices[name] = slice(len(selections), len(selections) + size)
                selections += self._select(question, None, None)
        self._tally = Tally(matcher.stock, selections)

    def base(self, resolution: Resolution) -> Resolution:
        """The kept answers on their own, which is what options are added to."""
        if resolution.dropped or not resolution.count:
            waived = {name: None for name, value in resolution.given.items() if value is None}
            return Resolution(self._matcher, resolution.kept | waived)
        return resolution

    def count(self, base: Resolution, question: Question, offered: Sequence[Any] | None = None) -> list[int] | Array:
        """For a question without a kept answer: each of `offered`, by default its options or suggestions."""
        name, total = question.name, base.count
        if offered is None and name in self._slices:
            if base.tallied is None:
                wanted = (part for each, part in self._slices.items() if each not in base.kept)
                base.tallied = self._tally.count(base.bits, wanted)
            return base.tallied[self._slices[name]]
        values = question.domain or question.suggest if offered is None else offered
        cluster = self._matcher.cluster_of.get(name)
        if name in self._followers and any(base.given.get(other) is not None for other in self._followers[name]):
            return [self._recount(base, name, as_answer(question, value)) for value in values]
        is_set_aside = (
            question.ask_when and not question.must and verdict(question.ask_when.formula, base.kept) is False
        )
        if cluster is None or is_set_aside or not total:
            return [total] * len(values)
        if name in self._solver_only:
            left = base.narrowed.get(name, values)
            return [total * (value in left) for value in values]
        if offered is None and len(values) > _MANY and (holders := self._holders(question)):
            return self._in_one_pass(base.bits, question, *holders)
        others = map(base.kept.get, cluster.questions)
        selections = self._selections(question, offered if offered is None else tuple(offered), *others)
        return self._matcher.stock.count_each(base.bits, total, selections)

    def _recount(self, base: Resolution, name: str, value: Any) -> int:
        """From the start, since this answer may set others aside."""
        return self._matcher.stock.count(
            self._matcher.matching(in_force(self._matcher.kb, {**base.given, name: value}))
        )

    def _select(self, question: Question, offered: Sequence[Any] | None, *others: Any) -> list[Selection]:
        cluster = self._matcher.cluster_of[question.name]
        answers = dict(zip(cluster.questions, others, strict=True))
        values = question.domain or question.suggest if offered is None else offered
        return [cluster.select(answers | {question.name: as_answer(question, v)}) for v in values]

    def _find_holders(self, question: Question) -> tuple[Array, Array] | None:
        """Pairs of a code in the column and an option that it holds; None where more decides than the column."""
        cluster = self._matcher.cluster_of[question.name]
        if question.named_in_rules or question.match not in ("equals", "any", "all") or cluster.filters[0].keep_missing:
            return None
        assert question.attribute
        column = self._matcher.stock.columns[question.attribute.name]
        if column.kind == "number":
            codes = {number: [code] for code, number in enumerate(column.distinct())}
            holders = [codes.get(value, []) for value in question.domain or question.suggest]
        else:
            holders = [column.holders.get(fold(value), []) for value in question.domain]
        options = np.repeat(np.arange(len(holders)), list(map(len, holders)))
        held = np.array([code for codes in holders for code in codes], int)
        order = held.argsort()
        return held[order], options[order]

    def _in_one_pass(self, bits: Bits, question: Question, codes: Array, options: Array) -> Array:
        assert question.attribute
        column = self._matcher.stock.columns[question.attribute.name]
        rows, size, groups = rows_of(bits), len(question.domain or question.suggest), self._matcher.stock.groups
        held = column.codes.take(rows)
        if groups is None:
            return np.bincount(options, np.bincount(held, minlength=len(column.values)).take(codes), size).astype(int)
        # A product counts once for an option, however many of its variants hold it.
        firsts = codes.searchsorted(held)
        lengths = codes.searchsorted(held, "right") - firsts
        pairs = spans(firsts, lengths)
        products = np.repeat(groups.of_row.take(rows).astype(np.int64), lengths)
        return np.bincount(np.unique(products * size + options.take(pairs)) % size, minlength=size)
