"""What shoppers asked for that today's catalog lacks: stored answers, replayed."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import Any, TypeAlias

from pickwise.authoring.report.figures import Demand, Gap, GapRepair
from pickwise.authoring.report.history import StoredHistory
from pickwise.authoring.report.visits import Visit
from pickwise.engine.nearest_value import nearest_value
from pickwise.engine.repairs import find_conflict
from pickwise.knowledge_base.model import Question
from pickwise.progress import Progress

Wishes: TypeAlias = tuple[tuple[str, Any], ...]
_GAPS = 12


def demand(history: StoredHistory, progress: Progress) -> Demand:
    asked: dict[Wishes, list[Visit]] = defaultdict(list)
    withdrawn: dict[str, list[Visit]] = defaultdict(list)
    replayed = stale = 0
    for name, visit in history.visits.items():
        answers, stored = history.wishes[name], visit.wishes
        replayed += any(value is not None for value in stored.values())
        stale += len(answers) < len(stored)
        if len(answers) < len(stored) and (gone := next(_withdrawn(history, visit), None)):
            withdrawn[gone].append(visit)
        elif wishes := tuple((name, value) for name, value in answers.items() if value is not None):
            asked[wishes].append(visit)
    alike: dict[Hashable, Counter[Wishes]] = defaultdict(Counter)
    chose = Counter[Hashable]()
    for wishes, visits in progress(list(asked.items()), "Replaying answers"):
        resolution = history.engine.resolve(dict(wishes))
        if resolution.dropped:
            conflict = tuple((name, resolution.in_force[name]) for name in find_conflict(resolution))
            band = tuple((name, history.bands.key(name, value)) for name, value in conflict)
            alike[band][conflict] += len(visits)
            chose[band] += _takers(visits)
    unmet = sum(forms.total() for forms in alike.values()) + sum(map(len, withdrawn.values()))
    commonest = sorted(alike, key=lambda band: -alike[band].total())[:_GAPS]
    gaps = [_gap(history, alike[band], chose[band]) for band in commonest]
    gaps += [
        Gap(wishes=[text], cause="withdrawn", conversations=len(visits), chose=_takers(visits), repair=None)
        for text, visits in withdrawn.items()
    ]
    gaps.sort(key=lambda gap: -gap.conversations)
    return Demand(replayed=replayed, unmet=unmet, stale=stale, gaps=gaps[:_GAPS])


def _takers(visits: list[Visit]) -> int:
    return sum(each.has_taken for each in visits)


def _withdrawn(history: StoredHistory, visit: Visit) -> Iterator[str]:
    """An option that came from the catalog leaves with its last product, but the wish for it was real."""
    describer = history.describer
    for name, value in visit.wishes.items():
        question = history.kb.questions.get(name)
        if not question or question.must or question.own_options or name in history.wishes[visit.conversation.id]:
            continue
        values = value if isinstance(value, list) else [value]
        is_demand = question.follows_catalog and question.match.filters and not question.match.rules_out
        if is_demand and all(isinstance(each, str) and each not in question.by_value for each in values):
            yield describer.say("answer", question=question.label, value=describer.phrases.listed(values, "or"))


def _gap(history: StoredHistory, forms: Counter[Wishes], chose: int) -> Gap:
    ranked = [dict(form) for form, _ in forms.most_common()]
    usual = ranked[0]
    is_forbidden = bool(history.engine.matcher.clashing_rules(usual))
    return Gap(
        wishes=[history.bands.text(name, dict.fromkeys(form[name] for form in ranked)) for name in usual],
        cause="rules" if is_forbidden else "catalog",
        conversations=forms.total(),
        chose=chose,
        repair=_repair(history, usual),
    )


def _repair(history: StoredHistory, conflict: dict[str, Any]) -> GapRepair:
    """The conflict is minimal, so one change is enough: a number moved if that works, or else the least wish waived.

    The engine's own repairs need the required answers, which history does not always hold.
    """
    matcher, describer = history.engine.matcher, history.describer
    questions = sorted((history.kb.questions[name] for name in reversed(conflict)), key=lambda each: each.priority)

    def without(question: Question) -> dict[str, Any]:
        return {name: value for name, value in conflict.items() if name != question.name}

    def repair(question: Question, value: Any) -> GapRepair:
        answers = without(question) | ({} if value is None else {question.name: value})
        return GapRepair(
            wishes=[describer.named_answer(history.kb.questions[name], each) for name, each in conflict.items()],
            question=question.name,
            label=question.label,
            to=None if value is None else describer.answer(question, value),
            products=matcher.matching(answers).count(),
        )

    for question in questions:
        if question.type in ("number", "range"):
            kept = without(question)
            value = nearest_value(matcher, question, conflict[question.name], kept, matcher.matching(kept))
            if value is not None:
                return repair(question, value)
    return repair(min(questions, key=lambda each: each.required), None)
