"""What speaks for each product by itself: how it meets the answers, and its strength."""

from collections.abc import Callable
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any, NamedTuple

from pickwise.engine.engine import Outcome
from pickwise.engine.matching import Matcher
from pickwise.engine.reasons import filters_in_play, surely_meeting
from pickwise.engine.utility import STRONG
from pickwise.knowledge_base.model import Constraint, Dimension, Question
from pickwise.knowledge_base.rules.values import Answers
from pickwise.language.wording.cards import Card, Cards
from pickwise.language.wording.describing import Describer
from pickwise.language.wording.reasons import Reasons, Speaker
from pickwise.text import spoken

CLOSE = 0.5  # the score from which a wish, or likeness, is named as a reason
_MOST_FIGURES = 3

_Column = list[str]  # one ground's text for every product, which is empty where it does not hold of that product
_Scores = list[dict[str, float]]


class _Ground(NamedTuple):
    source: Constraint | Question  # a filter, or a wish that only ranks
    speak: Speaker
    is_met_by_matches: bool  # whatever the answer is


class _Plan(NamedTuple):
    """What follows from which questions are answered, whatever the answers are."""

    grounds: list[_Ground]  # by their most important answer
    strengths: list[str]  # the dimensions that have more to tell than the answers' own reasons


class Accounts:
    def __init__(self, matcher: Matcher, describer: Describer, cards: Cards, reasons: Reasons) -> None:
        self._matcher, self._kb, self._describer, self._cards = matcher, matcher.kb, describer, cards
        self._reasons, self._plan = reasons, lru_cache(1024)(self._make_plan)
        dimensions = self._kb.utility.values()
        self._wishes = [each.question for each in dimensions if each.question]
        public = [each for each in dimensions if not each.private and not each.question]
        self._written = {each.name: each.because for each in public if each.because}
        # For each dimension: from a card's attributes to its figures, and from those to its sentence.
        self._figures: dict[str, tuple[Callable[[dict[str, Any]], Any], Callable[[Any], str]]] = {
            each.name: (itemgetter(*names), lru_cache(4096)(partial(self._word_strength, each, names)))
            for each in public
            if (names := attributes_of(each)[:_MOST_FIGURES]) and not each.because
        }

    def of(
        self, outcome: Outcome, rows: list[int], cards: list[Card], scores: _Scores, all_match: bool, is_list: bool
    ) -> tuple[list[list[str]], list[str | None]]:
        """Return each product's reasons, and the strength that closes them, if any.

        A list of several leaves out what is the same for all, unless it bears on an answer or is a soft rule's reason.
        """
        resolution, shares, is_brief = outcome.resolution, outcome.utility.shares, is_list and len(rows) > 1
        plan = self._plan(tuple(resolution.effective), tuple(resolution.priorities))
        columns = self._on_answers(resolution.effective, rows, scores, all_match, is_brief, plan)
        if outcome.notes:
            columns.insert(0, [self._note(*outcome.notes[row]) if row in outcome.notes else "" for row in rows])
        dimensions = sorted(filter(shares.get, plan.strengths), key=shares.__getitem__, reverse=True)
        for name in dimensions if self._written else ():
            if because := self._written.get(name):
                texts = self._reasons.as_written(because, outcome.utility.answers, rows)
                columns.append(_where([each[name] >= STRONG for each in scores], texts))
        strengths = self._strengths(dimensions, cards, scores)
        if is_brief and strengths.count(strengths[0]) == len(rows):
            strengths = [None] * len(rows)
        accounts = [[*filter(None, texts)] for texts in zip(*columns, strengths, strict=True)]
        return [[*dict.fromkeys(each)] for each in accounts] if self._written else accounts, strengths

    def _on_answers(
        self, answers: Answers, rows: list[int], scores: _Scores, all_match: bool, is_brief: bool, plan: _Plan
    ) -> list[_Column]:
        columns = []
        for ground, speak, is_met_by_matches in plan.grounds:
            if all_match and is_met_by_matches:
                texts = speak(answers, rows)
            elif isinstance(ground, Question):
                texts = _where([each[ground.name] >= CLOSE for each in scores], speak(answers, rows))
            else:
                texts = self._on_filter(ground, speak, answers, rows, all_match)
                if is_brief and not ground.questions and len(set(texts)) == 1:
                    continue
            if texts:
                columns.append(texts)
        return columns

    def _on_filter(
        self, constraint: Constraint, speak: Speaker, answers: Answers, rows: list[int], all_match: bool
    ) -> _Column:
        products = surely_meeting(self._matcher, constraint, answers, all_match)
        if products is False or not (texts := speak(answers, rows)):
            return []
        return texts if products is True else _where(products.holds(rows).tolist(), texts)

    def _strengths(self, dimensions: list[str], cards: list[Card], scores: _Scores) -> list[str | None]:
        """Name for each product the weightiest dimension in which it scores well, unless the author has done so."""
        strengths: list[str | None] = []
        for card, own in zip(cards, scores, strict=True):
            text = None
            for name in dimensions:
                if own[name] >= STRONG:
                    if figures := self._figures.get(name):
                        text = figures[1](figures[0](card.attributes)) or None
                    break
            strengths.append(text)
        return strengths

    def _word_strength(self, dimension: Dimension, names: tuple[str, ...], figures: Any) -> str:
        describer, say = self._describer, self._describer.say
        values = zip(names, figures if len(names) > 1 else [figures], strict=True)
        known = {name: value for name, value in values if value is not None}
        if not known:
            return ""
        if len(names) == 1 and not isinstance(figures, bool):
            label = self._kb.products.attributes[names[0]].label
            return say("reason_strong_value", attribute=label, value=describer.cell(names[0], figures))
        facts = describer.phrases.listed([describer.fact(name, value) for name, value in known.items()])
        has_label = dimension.label != spoken(dimension.name)  # a bare name, such as "small", may fit no sentence
        return say("reason_strength" if has_label else "reason_strong_values", dimension=dimension.label, values=facts)

    def _make_plan(self, answered: tuple[str, ...], priorities: tuple[str, ...]) -> _Plan:
        chosen = {name: at for at, name in enumerate(priorities)}
        questions = [each for each in self._kb.questions.values() if each.name in answered]
        questions.sort(key=lambda each: (not each.must, chosen.get(each.name, len(chosen)), -each.priority))
        ranks = {each.name: at for at, each in enumerate(questions)}

        def rank(ground: _Ground) -> int:
            names = ground.source.questions if isinstance(ground.source, Constraint) else (ground.source.name,)
            return min((ranks[name] for name in names if name in ranks), default=len(ranks))

        grounds = [
            _Ground(each, self._reasons.speaker_for(each), bool(each.question and each.is_met_by_matches))
            for each in filters_in_play(self._kb, set(answered))
        ]
        grounds += [_Ground(each, self._reasons.speaker_on(each), False) for each in self._wishes if each.name in ranks]
        grounds.sort(key=rank)
        told = {each.attribute.name for each in questions if each.attribute}
        news = [name for name in self._figures if not told.issuperset(attributes_of(self._kb.utility[name]))]
        strengths = [name for name in self._kb.utility if name in news or name in self._written]
        return _Plan(grounds, strengths)

    def _note(self, kind: str, cause: int | None) -> str:
        """Say why history put a product where it is."""
        return self._describer.say(f"reason_{kind}", product="" if cause is None else self._cards.of(cause).name)


def attributes_of(dimension: Dimension) -> tuple[str, ...]:
    return dimension.rule.formula.attributes if dimension.rule else tuple(each.attribute for each in dimension.scorings)


def _where(holds: list[bool], texts: list[str]) -> _Column:
    return texts if all(holds) else [text if is_so else "" for text, is_so in zip(texts, holds, strict=True)]
