"""Why this one, why not that one, and how they compare."""

from typing import Any

from pickwise.engine.engine import Outcome
from pickwise.language.wording.describing import Describer
from pickwise.language.wording.phrases import capitalized
from pickwise.models import Table
from pickwise.recommender.recommender import Recommender

_MAX_COMPARED_ATTRIBUTES = 25


def why(recommender: Recommender, outcome: Outcome, row: int) -> str:
    presenter, resolution = recommender.presenter, outcome.resolution
    say, name = presenter.describer.say, presenter.cards.of(row).name
    against = [f"- {each.text}" for each in presenter.exclusions(resolution, row)]
    if not resolution.bits[row] or resolution.status == "incomplete":
        return "\n".join([say("why_not", product=name), *against]) if against else presenter.message(outcome)
    (product,) = presenter.products(outcome, [row])
    lines = [say("why" if product.scores else "why_unscored", product=name, score=percent(product.score))]
    for dimension, score in product.scores.items():
        if share := outcome.utility.public_shares[dimension]:
            label = capitalized(recommender.kb.utility[dimension].label)
            lines.append("- " + say("why_dimension", dimension=label, score=percent(score), share=percent(share)))
    lines += [f"- {reason}" for reason in product.reasons]
    return "\n".join([*lines, *([say("why_but"), *against] if against else [])])


def compare(recommender: Recommender, outcome: Outcome, rows: list[int]) -> Table:
    """The attributes that are always shown, those that differ, and the scores."""
    presenter, kb = recommender.presenter, recommender.kb
    products, cards = presenter.products(outcome, rows), [presenter.cards.of(row) for row in rows]
    lines = []
    for name in dict.fromkeys(
        [*kb.products.show, *(name for name in cards[0].attributes if name not in kb.products.addresses)]
    ):
        texts = [cell_text(presenter.describer, name, card.attributes[name]) for card in cards]
        if name in kb.products.show or (len(set(texts)) > 1 and max(map(len, texts)) <= 80):
            lines.append([capitalized(kb.products.attributes[name].label), *texts])
    del lines[_MAX_COMPARED_ATTRIBUTES:]
    say = presenter.describer.say
    for name in filter(outcome.utility.shares.get, products[0].scores):
        label = say("dimension_score", dimension=capitalized(kb.utility[name].label))
        lines.append([label, *(percent(each.scores[name]) for each in products)])
    if products[0].scores:
        lines.append([say("column_score"), *(percent(each.score) for each in products)])
    return Table(columns=["", *(card.name for card in cards)], rows=lines)


def cell_text(describer: Describer, attribute: str, value: Any) -> str:
    """For a table, where the many decimals of a computed number would be noise."""
    if isinstance(value, float) and value != round(value, 3):
        value = round(value) if abs(value) >= 100 else float(f"{value:.3g}")
    return describer.value(value, describer.kb.products.attributes[attribute].unit)


def percent(share: float) -> str:
    return f"{share:.0%}"
