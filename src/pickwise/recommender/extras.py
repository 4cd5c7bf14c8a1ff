"""What goes with a chosen product. `Extras.of` makes every such list, for turns and for one-shot requests alike."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pickwise.engine.index import ProductSet
from pickwise.engine.resolution import Resolution
from pickwise.knowledge_base.answers import plain
from pickwise.knowledge_base.constraints import bound_to_musts, judged_by_words
from pickwise.knowledge_base.model import Constraint, GoesWith, KnowledgeBase
from pickwise.knowledge_base.translating import translated
from pickwise.language.wording.phrases import capitalized
from pickwise.models import Extra, Product
from pickwise.quantities import bare_number
from pickwise.recommender.handing_over import NothingToOffer, handed_over
from pickwise.text import quoted

if TYPE_CHECKING:
    from pickwise.recommender.recommender import Recommender

NOT_MEANT = 'its "when" is not true of the product and the answers.'
_PRIVATE = "(private)"


class Extras:
    def __init__(self, main: "Recommender", twin: "Extras | None") -> None:
        """`twin` has the same entries in another language."""
        kb, twins = main.kb, twin.others if twin else {}
        others = {each: type(main)(translated(each, kb.language), twin=twins.get(each)) for each in kb.other_advisors}
        self.others: dict[KnowledgeBase, Recommender] = others
        self.offers = [
            ExtraOffer(entry, main, others[entry.advisor] if entry.advisor else main) for entry in kb.goes_with.values()
        ]

    def of(self, row: int, shoppers: Resolution, top: int) -> list[Extra]:
        return [offer.extra(row, shoppers, top) for offer in self.offers]


class ExtraOffer:
    """One entry of `goes_with`."""

    def __init__(self, entry: GoesWith, main: "Recommender", other: "Recommender") -> None:
        self.entry, self._main, self._other = entry, main, other
        self._private = {each.question for each in (*entry.answers, *entry.musts) if each.is_private}
        self._as_musts = self._filters_as_for_musts()

    def extra(self, row: int, shoppers: Resolution, top: int) -> Extra:
        try:
            products = self._best(self._resolve(row, shoppers), top)
        except NothingToOffer:
            products = []
        return Extra(
            name=self.entry.name,
            label=self.entry.label,
            products=products,
            summaries={each.id: self._summary(each) for each in products},
            notice=self._other.kb.notice if products else None,
        )

    def _resolve(self, row: int, shoppers: Resolution) -> Resolution:
        """Return the other advisor's answers with the products that meet them all, or raise NothingToOffer."""
        engine, other = self._main.engine, self._other.engine
        if row not in engine.index.available:
            raise NothingToOffer("the product is not available.")
        known = engine.matcher.complete(shoppers.in_force).answers  # also those that were dropped for the product
        if self.entry.when and row not in engine.index.rules.certain(self.entry.when.formula, known):
            raise NothingToOffer(NOT_MEANT)
        self._require_musts(shoppers)
        musts, worked_out = (
            handed_over(each, engine, row, known, other.kb.questions) for each in (self.entry.musts, self.entry.answers)
        )
        resolution = Resolution(other.matcher, musts | worked_out)
        if resolution.missing:
            names = ", ".join(map(quoted, resolution.missing))
            raise NothingToOffer(f'{other.kb.path.name} requires an answer to {names}. Give one under "answers".')
        # Where a formula and a must answer are for one question, both hold.
        fitting = self._meeting(musts | worked_out) & self._meeting(worked_out | musts)
        fitting = fitting.without(itself) if (itself := self._in_other_catalog(row)) else fitting
        if resolution.status != "matched" or not (resolution := resolution.narrowed(fitting)).count:
            given = ", ".join(
                f"{name} = {_PRIVATE if name in self._private else _written(plain(value))}"
                for name, value in dict.fromkeys((*musts.items(), *worked_out.items()))
            )
            raise NothingToOffer(f"nothing in {other.kb.path.name} fits {given or 'at all'}.")
        return resolution

    def _in_other_catalog(self, row: int) -> list[int]:
        """Return the chosen product's row there. A second advisor may read the same table, and leave rows out."""
        own, other = self._main.kb.products, self._other.kb.products
        if own is other:
            return [row]
        if own.checksum != other.checksum:
            return []
        rows: list[int] = (other.catalog.row_numbers == own.catalog.row_numbers[row]).nonzero()[0].tolist()
        return rows

    def why_nothing(self, row: int, shoppers: Resolution) -> str | None:
        """Tell the author why a product gets no extra, or return None if it gets one."""
        try:
            self._resolve(row, shoppers)
        except NothingToOffer as cause:
            return str(cause)
        return None

    def _require_musts(self, shoppers: Resolution) -> None:
        """A program may ask before the shopper has named their allergies. An open answer would exclude nothing."""
        behind = {name for each in (*self.entry.musts, *self.entry.answers) for name in each.formula.questions}
        for name in shoppers.missing:
            if name in behind and self._main.kb.questions[name].must:
                raise NothingToOffer(f"the must question {quoted(name)} is open.")

    def _meeting(self, answers: dict[str, Any]) -> ProductSet:
        """No answer is set aside by its `ask_when` here."""
        matcher = self._other.engine.matcher
        return matcher.matching(answers) & matcher.passing(self._as_musts, matcher.complete(answers).answers)

    def _filters_as_for_musts(self) -> list[Constraint]:
        """A must answer rules out every mention of a thing, even where the other advisor takes its question lightly."""
        kb, own = self._other.kb, self._main.kb.questions
        fed = [each for each in self.entry.answers if any(own[name].must for name in each.formula.questions)]
        names = {each.question for each in (*self.entry.musts, *fed) if not kb.questions[each.question].must}
        questions = kb.questions | {name: replace(kb.questions[name], must=True) for name in names}
        bound = bound_to_musts(questions, kb.compatibility) - bound_to_musts(kb.questions, kb.compatibility)
        return [
            judged_by_words(
                replace(each, question=each.question and questions[each.name]), bound, questions, kb.products
            )
            for each in kb.filters
            if not bound.isdisjoint(each.questions)
        ]

    def _best(self, resolution: Resolution, top: int) -> list[Product]:
        engine, presenter = self._other.engine, self._other.presenter
        outcome = engine.recommend(resolution, min(top, resolution.count))  # which leaves no room for near misses
        if self._private.isdisjoint(resolution.given):
            return presenter.products(outcome, outcome.rows, all_match=True)
        # Reasons and scores would spell out a private answer, so they are made without it.
        public = {name: value for name, value in resolution.given.items() if name not in self._private}
        told = engine.recommend(Resolution(engine.matcher, public, asks_required=False), 0)
        return presenter.products(told, outcome.rows)

    def _summary(self, product: Product) -> str:
        described, describer = self._other.kb.products, self._other.describer
        return " · ".join(
            f"{capitalized(described.attributes[name].label)} {describer.cell(name, value)}"
            for name in described.shown
            if (value := product.attributes.get(name)) is not None
        )


def _written(value: Any) -> str:
    return bare_number(value) if type(value) in (int, float) else quoted(value)
