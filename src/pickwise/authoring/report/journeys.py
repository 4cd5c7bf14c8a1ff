"""Counts of what happened in conversations: how far they got, what was dropped, shown and chosen."""

from collections import Counter
from collections.abc import Iterable

from pickwise.authoring.report.figures import Choices, Funnel, Leaving, Place, ProductTally, Tally
from pickwise.authoring.report.past import Past
from pickwise.cf_fallback.store.records import Conversation

_PRODUCTS, _PLACES = 10, 10


def leaving(past: Past) -> Leaving:
    stages = Counter(_stage(past, each) for each in past.live)
    reached = {
        name: sum(count for stage, count in stages.items() if stage >= at)
        for at, name in enumerate(Funnel.model_fields)
    }
    left = [each for each in past.detailed if each.id not in past.taken]
    met = (
        name
        for each in past.detailed
        for name in {*each.answers, None if each.id in past.taken else each.asking}
        if name
    )
    unasked = Counter(bool(each.shown) for each in left if not each.asking)
    return Leaving(
        funnel=Funnel(**reached),
        questions=_tallies(past, (each.asking for each in left if each.asking), met),
        at_products=unasked[True],
        elsewhere=unasked[False],
    )


def dropped(past: Past) -> list[Tally]:
    # An accepted default is not stored among the answers, but may be dropped.
    answered = (
        name
        for each in past.detailed
        for name in {*each.dropped, *(name for name, value in each.answers.items() if value is not None)}
    )
    return _tallies(past, (name for each in past.detailed for name in each.dropped), answered)


def choices(past: Past) -> Choices:
    shown, chosen, lengths, places = Counter[str](), Counter[str](), Counter[int](), Counter[int]()
    for each in past.live:
        shown.update(each.shown)
        lengths[len(each.shown)] += 1
        for product in sorted(past.taken.get(each.id, ())):
            chosen[product] += 1
            if each.details != "removed":
                places[each.shown.index(product) + 1 if product in each.shown else 0] += 1

    def tallies(counts: Counter[str]) -> list[ProductTally]:
        return [
            ProductTally(id=product, name=name, shown=shown[product], chosen=chosen[product])
            for product, name in past.names(product for product, _ in counts.most_common(_PRODUCTS)).items()
        ]

    return Choices(
        most_chosen=tallies(chosen),
        passed_over=tallies(Counter({product: count for product, count in shown.items() if product not in chosen})),
        places=[
            Place(place=place, shown=sum(n for length, n in lengths.items() if length >= place), chosen=places[place])
            for place in range(1, min(max(lengths, default=0), _PLACES) + 1)
        ],
        chosen_elsewhere=places[0],
        products_shown=len(shown),
    )


def _stage(past: Past, conversation: Conversation) -> int:
    """The furthest of the funnel's fields. A known customer may see products without answering anything."""
    if conversation.id in past.taken:
        return 4 if conversation.id in past.bought else 3
    return 2 if conversation.shown or conversation.ranker else int(bool(conversation.answers))


def _tallies(past: Past, counted: Iterable[str], among: Iterable[str]) -> list[Tally]:
    questions = past.kb.questions
    counts, totals = (Counter(name if name in questions else None for name in names) for names in (counted, among))
    return [
        Tally(
            question=name,
            label=questions[name].label if name else "Questions since removed",
            count=count,
            out_of=None if name and questions[name].must else totals[name],
        )
        for name, count in counts.most_common()
    ]
