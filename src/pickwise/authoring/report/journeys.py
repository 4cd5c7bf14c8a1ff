"""Counts of what happened in conversations: how far they got, what was dropped, shown and chosen."""

from collections import Counter
from collections.abc import Iterable

from pickwise.authoring.report.figures import Choices, Funnel, Leaving, Position, ProductCount, QuestionCount
from pickwise.authoring.report.history import StoredHistory

_PRODUCTS, _PLACES = 10, 10


def leaving(history: StoredHistory) -> Leaving:
    visits = history.live
    detailed = [each for each in visits if each.has_details]
    left = [each for each in detailed if not each.has_taken]
    open_questions = [(each, name) for each in left if (name := each.conversation.asking)]
    met = [name for each in detailed for name in each.journey["answered"]]
    met += [name for each, name in open_questions if name not in each.journey["answered"]]
    unasked = [each for each in left if not each.conversation.asking]
    at_variants = sum(each.journey["at_variants"] for each in unasked)
    at_products = sum(bool(each.conversation.shown) for each in unasked if not each.journey["at_variants"])
    return Leaving(
        funnel=Funnel(
            started=len(visits),
            answered=sum(each.has_answered for each in visits),
            saw_products=sum(each.saw_products for each in visits),
            chose=sum(each.has_taken for each in visits),
            bought=sum(bool(each.bought) for each in visits),
        ),
        questions=_question_counts(history, (name for _, name in open_questions), met),
        at_products=at_products,
        at_variants=at_variants,
        elsewhere=len(unasked) - at_products - at_variants,
    )


def dropped(history: StoredHistory) -> list[QuestionCount]:
    detailed = [each for each in history.live if each.has_details]
    lost = (name for each in detailed for name in sorted(each.lost))
    return _question_counts(history, lost, (name for each in detailed for name in each.wished_on))


def choices(history: StoredHistory) -> Choices:
    shown, chosen, reached, places = Counter[str](), Counter[str](), Counter[int](), Counter[int]()
    further_down = elsewhere = unlisted = 0
    for each in history.live:
        picked = sorted(each.picked)
        shown.update(list(dict.fromkeys([*each.places, *picked])))
        chosen.update(picked)
        own = [each.places[product] for product in picked if product in each.places]
        reached.update(range(1, min(max([each.journey["longest"], *own]), _PLACES) + 1))
        places.update(set(own))
        further_down += sum(place > _PLACES for place in own)
        elsewhere += len(picked) - len(own)
        unlisted += len(each.bought.difference(picked))

    def product_counts(counts: Counter[str]) -> list[ProductCount]:
        names = history.products.names(product for product, _ in counts.most_common(_PRODUCTS))
        return [
            ProductCount(id=product, name=name, shown=shown[product], chosen=chosen[product])
            for product, name in names.items()
        ]

    # One that has left the catalog may be a variant of a product that was chosen, and needs no more attention.
    passed_over = [product for product in shown if product not in chosen and history.products.is_in_catalog(product)]
    return Choices(
        most_chosen=product_counts(chosen),
        passed_over=product_counts(Counter({product: shown[product] for product in passed_over})),
        places=[Position(place=place, shown=reached[place], chosen=places[place]) for place in sorted(reached)],
        chosen_further_down=further_down,
        chosen_elsewhere=elsewhere,
        bought_unlisted=unlisted,
        products_shown=len(shown),
    )


def _question_counts(history: StoredHistory, counted: Iterable[str], among: Iterable[str]) -> list[QuestionCount]:
    questions = history.kb.questions
    counts, totals = (Counter(name if name in questions else None for name in names) for names in (counted, among))
    return [
        QuestionCount(
            question=name,
            label=questions[name].label if name else "Questions since removed",
            count=count,
            out_of=None if name and questions[name].must else totals[name],
        )
        for name, count in counts.most_common()
    ]
