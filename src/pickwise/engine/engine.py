"""The engine's parts, put together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from pickwise.catalog.arrow import Array
from pickwise.engine.alternatives import Miss, find_alternatives
from pickwise.engine.counting import Counter
from pickwise.engine.critiques import Critic, Critique
from pickwise.engine.defaults import Default, Votes, assume
from pickwise.engine.filtering import Filter, Filterer
from pickwise.engine.index import Index, Membership, Order, ProductSet, mean
from pickwise.engine.learned import Learned, best_learned
from pickwise.engine.matching import Matcher
from pickwise.engine.nearness import Nearness
from pickwise.engine.repairs import Fix, find_conflict, find_repairs
from pickwise.engine.resolution import Resolution
from pickwise.engine.tastes import Lessons, Tastes
from pickwise.engine.utility import Utility
from pickwise.knowledge_base.model import KnowledgeBase, Wish
from pickwise.knowledge_base.rules.values import Answers


@dataclass(slots=True)
class Outcome:
    """A result before it is put in words."""

    resolution: Resolution
    utility: Utility
    assumed: dict[str, Default] = field(default_factory=dict)
    count: int = 0
    rows: list[int] = field(default_factory=list)
    alternatives: list[Miss] = field(default_factory=list)
    conflict: list[str] = field(default_factory=list)
    repairs: list[Fix] = field(default_factory=list)
    is_learned: bool = False
    notes: dict[int, tuple[str, int | None]] = field(default_factory=dict)  # by row: why history put it there
    order: Order | None = None  # of the rows, unless it is learned
    preferred: ProductSet | None = None  # the matches that meet all assumptions
    tastes: Tastes | None = None  # where lessons have moved the weights
    badges: dict[int, str] = field(default_factory=dict)  # by row


class Engine:
    def __init__(self, kb: KnowledgeBase, twin: "Engine | None" = None) -> None:
        """A `twin` has the same knowledge base in another language. They share the parts that hold no words."""
        self.kb = kb
        self.index: Index = twin.index if twin else Index(kb)
        self.matcher = Matcher(kb, self.index)
        if kb.products.categories:
            from pickwise.engine.categories import CategoryMatcher

            self.matcher.categories = CategoryMatcher(self.matcher, kb.products.categories)
        self.counter: Counter = Counter(self.matcher, twin.counter if twin else None)
        self.critic = Critic(kb, self.index)
        self.filterer = Filterer(kb, self.index)
        self.narrow = lru_cache(4)(self._narrow)
        self.nearness = Nearness(self.matcher)
        self._latest = Resolution(self.matcher, {})

    def resolve(self, given: Answers, priorities: Sequence[str] = ()) -> Resolution:
        """A page asks for results and then for counts, so the latest resolution is kept."""
        latest = self._latest
        if latest.given != given or latest.priorities != priorities:
            latest = self._latest = Resolution(self.matcher, given, priorities)
        return latest

    def passing(self, wanted: Filter | Critique) -> ProductSet:
        if isinstance(wanted, Filter):
            return self.filterer.passing(wanted)
        return self.critic.narrow(self.index.available, [wanted])

    def peers(self, resolution: Resolution, held: Sequence[Filter | Critique], row: int) -> ProductSet:
        """Return what a product may be traded for: its own category, unless answers or filters ask for categories."""
        categories = self.matcher.categories
        if categories is None or categories.asking(resolution.kept) or any(map(self._is_on_category, held)):
            return self.index.available
        return categories.like(row)

    def _is_on_category(self, wanted: Filter | Critique) -> bool:
        categories = self.matcher.categories
        return categories is not None and isinstance(wanted, Filter) and wanted.attribute == categories.attribute

    def _narrow(
        self, resolution: Resolution, wished: tuple[Filter | Critique, ...]
    ) -> tuple[Resolution, list[Filter | Critique]]:
        """Keep each filter or critique that leaves a product, the last first. Return the result and those kept.

        A filter on the category goes before all others.
        """
        within = resolution.within
        kept: list[Filter | Critique] = []
        for each in sorted(wished, key=self._is_on_category)[::-1]:
            fewer = within & self.passing(each)
            if isinstance(each, Critique):
                fewer &= self.peers(resolution, kept, each.row)
            if resolution.products & fewer:
                within = fewer
                kept.append(each)
        return resolution.narrowed(within), [each for each in wished if each in kept]

    def recommend(
        self,
        resolution: Resolution,
        top: int,
        weights: Mapping[str, float] | None = None,
        votes: Votes | None = None,
        learned: Learned | None = None,
        lessons: Lessons | None = None,
    ) -> Outcome:
        if resolution.status in ("incomplete", "none"):
            conflict = find_conflict(resolution) if resolution.status == "none" else []
            return Outcome(resolution, self._utility({}, weights), conflict=conflict)
        products, (assumed, meeting) = resolution.products, assume(resolution, votes)
        answers = resolution.effective
        if assumed:
            answers = answers | {name: default.value for name, default in assumed.items()}
        utility, nearness, tastes = self._utility(answers, weights), None, None
        if lessons:
            tastes = Tastes(self.kb, self.index, utility, lessons)
            utility = self._utility(answers, tastes.weights())
        outcome = Outcome(resolution, utility, assumed, resolution.count, is_learned=learned is not None)
        outcome.preferred, outcome.tastes = meeting, tastes
        if resolution.dropped:
            nearness = self.nearness.to_answers(resolution.dropped, resolution.kept, resolution.in_force)
            outcome.conflict, outcome.repairs = find_conflict(resolution), find_repairs(resolution)
        if learned is None:
            outcome.order = Order(utility.score, None if meeting is products else Membership(meeting), nearness)
            outcome.rows = self.index.best(products, outcome.order, top)
        elif top:
            outcome.rows = best_learned(self.index, products, learned, utility.score, nearness, top)
        if resolution.count < top:
            outcome.alternatives = find_alternatives(resolution, self.nearness, utility.score, top - resolution.count)
        return outcome

    def critiqued(self, outcome: Outcome, critiques: Sequence[Critique], top: int) -> Outcome:
        """Return the products that are most like the last critique's first."""
        products, anchor = outcome.resolution.products, critiques[-1].row
        likeness = self.nearness.to_product(anchor, {wish.attribute for row, wish in critiques if row == anchor})
        order = Order(outcome.utility.score, nearness=self.nearness.own_category_first(anchor, likeness))
        rows = self.index.best(products, order, top)
        return replace(outcome, rows=rows, alternatives=[], is_learned=False, notes={})

    def alike(self, outcome: Outcome, row: int, top: int) -> Outcome:
        """Return the products that are most like one."""
        likeness = self.nearness.own_category_first(row, self.nearness.to_product(row))
        order = Order(outcome.utility.score, nearness=likeness)
        return replace(outcome, rows=self.index.best(outcome.resolution.products, order, top), order=order, notes={})

    def sorted(self, outcome: Outcome, wish: Wish, top: int) -> Outcome:
        """Return the products in the order of an attribute, with utility to break ties."""
        order = Order(outcome.utility.score, nearness=self.index.rank(wish))
        rows = self.index.best(outcome.resolution.products, order, top)
        return replace(outcome, rows=rows, alternatives=[], is_learned=False, notes={})

    def similar(self, resolution: Resolution, row: int, top: int, learned: Array | None) -> tuple[Outcome, list[float]]:
        """Return the other matching products that are most like one, and their likeness in what shoppers may see.

        With `learned` scores by row, likeness is half attributes and half co-purchase.
        """
        outcome = Outcome(resolution, self._utility(resolution.effective, None))
        unnamed = [name for name, each in self.kb.products.attributes.items() if each.is_unnamed]
        likeness = self.nearness.to_product(row)
        public = self.nearness.to_product(row, unnamed) if unnamed else likeness
        if learned is not None:
            together = self.index.by_row(learned)
            likeness, public = mean([likeness, together]), mean([public, together])
        if resolution.status in ("matched", "relaxed"):
            order = Order(outcome.utility.score, nearness=self.nearness.own_category_first(row, likeness))
            outcome.rows = self.index.best(resolution.products.without([row]), order, top)
        return outcome, self.index.scores_of(public, outcome.rows).astype(float).tolist() if outcome.rows else []

    def _utility(self, answers: Answers, weights: Mapping[str, float] | None) -> Utility:
        return Utility(self.kb, self.index, self.nearness, answers, weights)
