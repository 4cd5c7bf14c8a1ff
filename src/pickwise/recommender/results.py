"""An engine's outcome as the public models."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from pickwise.engine.alternatives import missed_answers
from pickwise.engine.engine import Engine, Outcome
from pickwise.engine.reasons import failed_parts, objections
from pickwise.engine.repairs import Fix
from pickwise.engine.resolution import Resolution
from pickwise.engine.utility import Utility
from pickwise.knowledge_base.answers import plain, plain_answers, public_values
from pickwise.language.wording.cards import Cards
from pickwise.language.wording.describing import Describer
from pickwise.language.wording.reasons import Reasons
from pickwise.models import Assumption, Exclusion, Product, Repair, Result, assembled
from pickwise.recommender.accounts import CLOSE, Accounts
from pickwise.recommender.trouble import trouble, with_count

if TYPE_CHECKING:
    from pickwise.recommender.contrasts import Contrasts
    from pickwise.recommender.variants import Variants


class Presenter:
    def __init__(self, engine: Engine, describer: Describer, cards: Cards) -> None:
        self._matcher, self._kb, self._describer, self._cards = engine.matcher, engine.kb, describer, cards
        self._say, self._reasons = describer.say, Reasons(describer, cards)
        self._matched = lru_cache(4096)(lambda count: with_count(describer, "matched", count))
        dimensions, attributes = self._kb.utility.values(), self._kb.products.attributes.values()
        self._may_hide_dimensions = any(dimension.private or dimension.when for dimension in dimensions)
        self._lists = [each.name for each in attributes if each.kind == "list" and not each.private]
        self._misses = lru_cache(256)(self._word_misses)  # a long list misses the same few answers
        self._accounts = Accounts(engine.matcher, describer, cards, self._reasons)
        self.variants: Variants | None = None
        if self._kb.products.catalog.groups is not None:
            from pickwise.recommender import variants  # most advisors start without it

            self.variants = variants.Variants(engine, describer)

    def result(self, outcome: Outcome, first_number: int | None = None) -> Result:
        """With the number of its first product the result is a page, whose products are compared with each other."""
        resolution, rows, misses = outcome.resolution, outcome.rows, outcome.alternatives
        products, strengths = self._products(outcome, rows, all_match=True, is_list=True)
        alternatives: list[Product] = []
        if misses:
            alternatives, theirs = self._products(outcome, missing := [miss.row for miss in misses], is_list=True)
            rows, strengths = rows + missing, strengths + theirs
            for product, miss in zip(alternatives, misses):
                product.unmet = list(miss.unmet)
                if first_number is not None:
                    product.drawback = self._misses(*missed_answers(resolution, miss).items())
        if first_number is not None:
            self._compare(outcome, rows, products + alternatives, strengths, first_number)
        fields = {
            "status": resolution.status,
            "count": outcome.count,
            "ranked_by": "history" if outcome.is_learned else "utility",
            "products": products,
            "alternatives": alternatives,
            "missing": [*resolution.missing],
            "kept": plain_answers(resolution.kept),
            "dropped": [*resolution.dropped],
            "set_aside": resolution.set_aside,
            "implied": {**resolution.implied},
            "computed": public_values(self._kb, resolution.effective) if self._kb.computed else {},
            "assumed": _assumptions(outcome) if outcome.assumed else {},
            "conflict": [*outcome.conflict],
            "repairs": list(map(_repair, outcome.repairs)),
            "message": self.message(outcome),
            "notice": self._kb.notice,
            "version": self._kb.version,
        }
        return assembled(Result, [fields])[0]

    def products(self, outcome: Outcome, rows: list[int], all_match: bool = False) -> list[Product]:
        """Return products with their full account, which leaves out nothing that they share."""
        return self._products(outcome, rows, all_match)[0]

    def on_page(self, outcome: Outcome, row: int, page: list[int]) -> Product:
        """Return one product with its full account, and how it stands among all of a page, in whatever order."""
        products, strengths = self._products(outcome, rows := sorted(page))
        self._compare(outcome, rows, products, strengths, None)
        return products[rows.index(row)]

    def similar(self, outcome: Outcome, row: int, likeness: list[float]) -> list[Product]:
        products = self._products(outcome, outcome.rows, all_match=True, is_list=True)[0]
        for product, score in zip(products, likeness, strict=True):
            product.score = score
            if score >= CLOSE and self._kb.products.available[row]:
                others = [reason for reason in product.reasons if reason != self._say("reason_none")]
                product.reasons = [self._say("reason_similar", product=self._cards.of(row).name), *others]
        return products

    def exclusions(self, resolution: Resolution, row: int) -> list[Exclusion]:
        if not self._kb.products.available[row]:  # what else speaks against it would tell its price and more
            return [Exclusion(rule="available", answers={}, text=self._say("against_unavailable"))]
        found = []
        for objection in objections(resolution, row):
            answers = {name: plain(resolution.in_force[name]) for name in objection.causes}
            text = self._reasons.speaking_against(*objection, row, failed_parts(self._matcher, objection, row))
            found.append(Exclusion(rule=objection.constraint.name, answers=answers, text=text))
        return found

    def message(self, outcome: Outcome) -> str:
        """Return the status in words, after any word on answers that do less than the shopper may think."""
        resolution, describer = outcome.resolution, self._describer
        if resolution.status == "matched":
            status = self._matched(outcome.count)
        elif resolution.status == "incomplete":
            status = self._say("incomplete", questions=describer.labels(resolution.missing))
        else:
            status = trouble(describer, resolution, outcome.conflict, outcome.count)
        caveats = describer.caveats(resolution.given, resolution.set_aside)
        return describer.phrases.sentences(*caveats, status) if caveats else status

    def _products(
        self, outcome: Outcome, rows: list[int], all_match: bool = False, is_list: bool = False
    ) -> tuple[list[Product], list[str | None]]:
        """Return the products, and for each the reason that is its strength."""
        if not rows:
            return [], []
        utility, unmet = outcome.utility, outcome.resolution.dropped
        totals, scores = utility.scores(rows)
        cards = list(map(self._cards.of, rows))
        accounts, strengths = self._accounts.of(outcome, rows, cards, scores, all_match, is_list)
        if self._may_hide_dimensions:
            totals, scores = _as_shown(utility, scores)
        all_fields: list[dict[str, Any]] = [
            {
                "id": product_id, "name": name, "url": url, "image": image,
                "score": total if total < 1 else 1.0, "scores": own.copy(),
                "attributes": self._with_lists(attributes) if self._lists else attributes.copy(), "badge": badge,
                "reasons": reasons or ([self._say("reason_none")] if all_match and not unmet else []),
                "highlight": None, "drawback": None, "unmet": [*unmet], "variant": None,
            }
            for (product_id, name, url, image, attributes), total, own, badge, reasons
            in zip(cards, totals, scores, map(outcome.badges.get, rows), accounts)
        ]  # fmt: skip
        if self.variants:
            for fields, variant in zip(all_fields, self.variants.of(outcome.resolution, rows)):
                fields["variant"] = variant
        return assembled(Product, all_fields), strengths

    def _compare(
        self, outcome: Outcome, rows: list[int], products: list[Product], strengths: list[str | None], first: int | None
    ) -> None:
        """Close each product's reasons with what sets it apart, in place of its strength, and with its drawback."""
        scores, nothing = [each.scores for each in products], self._say("reason_none")
        contrasts = self._contrasts.of(outcome.utility, rows, scores, first)
        for product, strength, (highlights, drawback) in zip(products, strengths, contrasts):
            if highlights:
                kept = [each for each in product.reasons if each not in (strength, nothing)]
                product.reasons, product.highlight = kept + highlights, highlights[0]
            if drawback := product.drawback or drawback:
                product.reasons.append(drawback)
                product.drawback = drawback

    def _word_misses(self, *missed: tuple[str, Any]) -> str:
        return self._describer.misses([name for name, _ in missed], dict(missed))

    @cached_property
    def _contrasts(self) -> "Contrasts":
        from pickwise.recommender.contrasts import Contrasts  # the first question comes without it

        return Contrasts(self._describer, self._cards)

    def _with_lists(self, attributes: dict[str, Any]) -> dict[str, Any]:
        return attributes | {name: list(attributes[name]) for name in self._lists if attributes[name] is not None}


def _assumptions(outcome: Outcome) -> dict[str, Assumption]:
    return {name: Assumption(value=plain(value), source=source) for name, (value, source) in outcome.assumed.items()}


def _repair(fix: Fix) -> Repair:
    return Repair(changes=plain_answers(fix.changes), count=fix.size)


def _as_shown(utility: Utility, scores: list[dict[str, float]]) -> tuple[list[float], list[dict[str, float]]]:
    """Return the utilities and scores without private dimensions. If no other has weight, there is no score to show."""
    shares = utility.public_shares if any(utility.public_shares.values()) else {}
    shown = [{name: each[name] for name in shares} for each in scores]
    return [sum((each[name] * share for name, share in shares.items()), 0.0) for each in shown], shown
