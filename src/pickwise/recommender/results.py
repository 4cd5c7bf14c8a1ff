"""An engine's outcome as the public models."""

from functools import lru_cache
from typing import Any

import numpy as np

from pickwise.engine.engine import Engine, Outcome
from pickwise.engine.reasons import grounds, objections
from pickwise.engine.resolution import Resolution
from pickwise.engine.terms import Term
from pickwise.knowledge_base.answers import plain
from pickwise.knowledge_base.rules.values import Answers
from pickwise.language.wording.cards import Cards
from pickwise.language.wording.describing import Describer
from pickwise.language.wording.reasons import Reasons
from pickwise.models import Assumption, Exclusion, Product, Repair, Result, builder
from pickwise.text import spoken

_STRONG = 0.7  # the score from which a dimension is named as a reason
_CLOSE = 0.5
_product, _result = builder(Product), builder(Result)


def plain_answers(answers: Answers) -> dict[str, Any]:
    return {name: plain(value) if isinstance(value, tuple) else value for name, value in answers.items()}


class Presenter:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._kb = engine, engine.kb
        self.describer = Describer(engine.kb)
        self.cards = Cards(self.describer, engine.stock)
        self._say = self.describer.say
        self._reasons = Reasons(self.describer, self.cards)
        self._note = lru_cache(4096)(self._make_note)
        self._has_private_dimension = any(dimension.private for dimension in self._kb.utility.values())
        self._wishes = [dimension.question for dimension in self._kb.utility.values() if dimension.question]
        self._strengths = {
            name: self._say("reason_strength", dimension=dimension.label)
            for name, dimension in self._kb.utility.items()
            if not dimension.private and not dimension.question
        }

    def result(self, outcome: Outcome) -> Result:
        resolution = outcome.resolution
        products, alternatives = self.products(outcome, outcome.rows, all_match=True), []
        if outcome.alternatives:
            alternatives = self.products(outcome, [miss.row for miss in outcome.alternatives])
            for product, miss in zip(alternatives, outcome.alternatives, strict=True):
                product.unmet = miss.unmet
        assumed = {
            name: Assumption(value=plain(value), source=source) for name, (value, source) in outcome.assumed.items()
        }
        return _result({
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
            "assumed": assumed,
            "conflict": outcome.conflict,
            "repairs": [Repair(changes=plain_answers(fix.changes), count=fix.size) for fix in outcome.repairs],
            "message": self.message(outcome),
            "notice": self._kb.notice,
        })  # fmt: skip

    def similar(self, outcome: Outcome, row: int, likeness: Term) -> list[Product]:
        products = self.products(outcome, outcome.rows, all_match=True)
        for product, score in zip(products, likeness.at(np.array(outcome.rows, int)).tolist(), strict=True):
            product.score = float(score)
            if score >= _CLOSE and self._engine.stock.available[row]:
                others = [reason for reason in product.reasons if reason != self._say("reason_none")]
                product.reasons = [self._say("reason_similar", product=self.cards.of(row).name), *others]
        return products

    def exclusions(self, resolution: Resolution, row: int) -> list[Exclusion]:
        if not self._engine.stock.available[row]:  # what else speaks against it would tell its price and more
            return [Exclusion(rule="available", answers={}, text=self._say("against_unavailable"))]
        found = []
        for objection in objections(resolution, row):
            answers = {name: plain(resolution.in_force[name]) for name in objection.causes}
            text = self._reasons.speaking_against(objection) % self.cards.of(row)
            found.append(Exclusion(rule=objection.constraint.name, answers=answers, text=text))
        return found

    def message(self, outcome: Outcome) -> str:
        """The status in words, after any word on answers that have no effect."""
        resolution, describer = outcome.resolution, self.describer
        set_aside = describer.set_aside(names, resolution.given) if (names := resolution.set_aside) else None
        doubts = describer.doubts_on_ruling_out(resolution.given)
        return describer.phrases.sentences(set_aside, doubts, self._status(outcome))

    def _status(self, outcome: Outcome) -> str:
        resolution, describer = outcome.resolution, self.describer
        if resolution.status == "matched":
            return self._say("matched", count=outcome.count)
        if resolution.status == "incomplete":
            return self._say("incomplete", questions=describer.labels(resolution.missing))
        return self.trouble(outcome)

    def trouble(self, outcome: Outcome) -> str:
        """Why the answers cannot all be kept."""
        resolution, describer = outcome.resolution, self.describer
        if not outcome.conflict:
            return self._say("none_at_all")
        answers = {name: resolution.in_force[name] for name in outcome.conflict}
        conflict, dropped = describer.answers(answers), describer.labels(resolution.dropped)
        if rules := self._engine.matcher.clashing_rules(answers):
            clash = self._say("incompatible", conflict=conflict, reason=describer.clash(rules, answers))
            return describer.phrases.sentences(
                clash, dropped and self._say("leaving_out", dropped=dropped, count=outcome.count)
            )
        if resolution.status == "none":
            return describer.phrases.sentences(self._say("none", answers=conflict), *self._why_none(answers))
        conflict = self._say("together", answers=conflict) if len(answers) > 1 else conflict
        return self._say("relaxed", conflict=conflict, dropped=dropped, count=outcome.count)

    def _make_note(self, kind: str, cause: int | None) -> str:
        return self._say(f"reason_{kind}", product="" if cause is None else self.cards.of(cause).name)

    def _why_none(self, answers: Answers) -> list[str]:
        matcher, reasons = self._engine.matcher, []
        for each in self._kb.filters:
            if (
                each.question
                or answers.keys().isdisjoint(each.formula.questions)
                or matcher.sets.passing(each, answers) is True
            ):
                continue
            if each.because and not any(slot.node.attributes for slot in each.because.slots):
                reasons.append(self.describer.clash([each], answers))
            else:
                reasons.append(self._say("none_rule", name=spoken(each.name)))
        return reasons[:3]

    def products(self, outcome: Outcome, rows: list[int], all_match: bool = False) -> list[Product]:
        if not rows:
            return []
        kept, unmet, shares = outcome.resolution.effective, outcome.resolution.dropped, outcome.utility.shares
        sentences = [
            (bits, sentence)
            for constraint, bits in grounds(self._engine.matcher, kept, all_match)
            if (sentence := self._reasons.speaking_for(constraint, kept))
        ]
        wishes = [(q.name, self._reasons.on_answer(q, kept[q.name])) for q in self._wishes if q.name in kept]
        strengths = sorted(filter(shares.get, self._strengths), key=shares.__getitem__, reverse=True)
        products, notes = [], outcome.notes
        for row, card, score, scores in zip(
            rows, map(self.cards.of, rows), *outcome.utility.scores(rows), strict=False
        ):
            reasons = [self._note(*notes[row])] if row in notes else []
            for bits, sentence in sentences:
                if bits is None or bits[row]:
                    reasons.append(sentence % card)
            for name, sentence in wishes:
                if scores[name] >= _CLOSE:
                    reasons.append(sentence % card)
            for name in strengths:
                if scores[name] >= _STRONG:
                    reasons.append(self._strengths[name])
                    break
            if self._has_private_dimension:
                scores = {name: scores[name] for name in outcome.utility.public_shares}
                score = sum(scores[name] * share for name, share in outcome.utility.public_shares.items()) + 0.0
            attributes = card.attributes.copy()
            for name in self.cards.lists:
                attributes[name] = None if attributes[name] is None else list(attributes[name])
            products.append(_product({
                "id": card.id, "name": card.name, "url": card.url, "image": card.image,
                "score": score if score < 1 else 1.0, "scores": scores, "attributes": attributes,
                "reasons": reasons or ([self._say("reason_none")] if all_match and not unmet else []),
                "unmet": [*unmet],
            }))  # fmt: skip
        return products
