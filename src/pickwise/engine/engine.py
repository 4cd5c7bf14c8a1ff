"""The engine's parts, put together."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pickwise.catalog.arrow import Array
from pickwise.engine.alternatives import Miss, find_alternatives
from pickwise.engine.counting import Counter
from pickwise.engine.critiques import Critic, Critique
from pickwise.engine.defaults import Default, Votes, assume
from pickwise.engine.learned import Learned, best_learned
from pickwise.engine.matching import Matcher
from pickwise.engine.nearness import Nearness
from pickwise.engine.ranking import Order, best_rows
from pickwise.engine.repairs import Fix, find_conflict, find_repairs
from pickwise.engine.resolution import Resolution
from pickwise.engine.stock import Stock
from pickwise.engine.terms import Listed, Members, Term, mean
from pickwise.engine.utility import Utility
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.knowledge_base.rules.values import Answers


@dataclass(slots=True)
class Outcome:
    resolution: Resolution
    utility: Utility
    answers: dict[str, Any]  # that the order went by: kept, implied and assumed
    assumed: dict[str, Default]
    count: int = 0
    rows: list[int] = field(default_factory=list)
    alternatives: list[Miss] = field(default_factory=list)
    conflict: list[str] = field(default_factory=list)
    repairs: list[Fix] = field(default_factory=list)
    is_learned: bool = False
    notes: dict[int, tuple[str, int | None]] = field(default_factory=dict)  # by row: why history put it there


class Engine:
    def __init__(self, kb: KnowledgeBase) -> None:
        self.kb = kb
        self.stock = Stock(kb)
        self.matcher = Matcher(kb, self.stock)
        self.counter = Counter(self.matcher)
        self.nearness = Nearness(self.matcher)
        self.critic = Critic(self.matcher)
        self._latest = Resolution(self.matcher, {})

    def resolve(self, given: Answers, priorities: Sequence[str] = ()) -> Resolution:
        """A page asks for results and then for counts, so the latest resolution is kept."""
        latest = self._latest
        if latest.given != given or latest.priorities != priorities:
            latest = self._latest = Resolution(self.matcher, given, priorities)
        return latest

    def recommend(
        self,
        resolution: Resolution,
        top: int,
        weights: Mapping[str, float] | None = None,
        votes: Votes | None = None,
        learned: Learned | None = None,
    ) -> Outcome:
        if resolution.status in ("incomplete", "none"):
            outcome = Outcome(resolution, Utility(self.matcher, self.nearness, {}, weights), {}, {})
            outcome.conflict = find_conflict(resolution) if resolution.status == "none" else []
            return outcome
        assumed, meeting = assume(resolution, votes)
        answers = resolution.effective | {name: default.value for name, default in assumed.items()}
        utility = Utility(self.matcher, self.nearness, answers, weights)
        outcome = Outcome(resolution, utility, answers, assumed, resolution.count)
        nearness = None
        if resolution.dropped:
            nearness = self.nearness.to_answers(resolution.dropped, resolution.kept, resolution.in_force)
            outcome.conflict, outcome.repairs = find_conflict(resolution), find_repairs(resolution)
        if learned is None:
            order = Order(utility.term, None if meeting is resolution.bits else Members(meeting), nearness)
            outcome.rows = best_rows(self.stock, resolution.bits, resolution.count, order, top)
        elif top:
            outcome.rows = best_learned(
                self.stock, resolution.bits, resolution.count, learned, utility.term, nearness, top
            )
        outcome.is_learned = learned is not None
        if resolution.count < top:
            outcome.alternatives = find_alternatives(resolution, self.nearness, utility.term, top - resolution.count)
        return outcome

    def critiqued(self, outcome: Outcome, critiques: Sequence[Critique], top: int) -> Outcome:
        """The matching products that meet the critiques, the most like the last one's product first."""
        bits = self.critic.narrow(outcome.resolution.bits, critiques)
        anchor, count = critiques[-1].row, self.stock.count(bits)
        likeness = self.nearness.to_product(anchor, {wish.attribute for row, wish in critiques if row == anchor})
        rows = best_rows(self.stock, bits, count, Order(outcome.utility.term, nearness=likeness), top)
        return replace(outcome, count=count, rows=rows, alternatives=[], is_learned=False, notes={})

    def similar(
        self, resolution: Resolution, row: int, top: int, learned: Callable[[Array], Array | None] | None = None
    ) -> tuple[Outcome, Term]:
        """The other matching products that are most like one, and their likeness. `learned` counts for half."""
        utility = Utility(self.matcher, self.nearness, resolution.effective, None)
        outcome, likeness = Outcome(resolution, utility, resolution.effective, {}), self.nearness.to_product(row)
        unnamed = [name for name, each in self.kb.products.attributes.items() if each.is_unnamed]
        public_likeness = self.nearness.to_product(row, unnamed) if unnamed else likeness
        if learned and (scores := learned(self.stock.positions)) is not None:
            likeness, public_likeness = (mean([each, Listed(scores)]) for each in (likeness, public_likeness))
        if resolution.status in ("matched", "relaxed"):
            others = self.stock.apart_from(resolution.bits, [row])
            order = Order(utility.term, nearness=likeness)
            outcome.rows = best_rows(self.stock, others, resolution.count, order, top)
        return outcome, public_likeness
