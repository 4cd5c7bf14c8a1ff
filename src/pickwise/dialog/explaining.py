"""Why this one, why not that one, and how they compare."""

from pickwise.dialog import filters, pages
from pickwise.dialog.visit import Visit
from pickwise.engine.engine import Outcome
from pickwise.language.wording.phrases import capitalized, percent
from pickwise.models import Product, Table

_MAX_COMPARED_ATTRIBUTES = 25


def why(visit: Visit, row: int) -> str:
    presenter, outcome, resolution = visit.recommender.presenter, visit.outcome(0), visit.resolution
    say, name = visit.say, visit.name_of(row)
    against = [f"- {each.text}" for each in presenter.exclusions(resolution, row)]
    against += [f"- {text}" for text in filters.objections(visit, row)] if visit.may_show(row) else []
    if row not in resolution.products or resolution.status == "incomplete":
        return "\n".join([say("why_not", product=name), *against]) if against else presenter.message(outcome)
    product = _in_full(visit, outcome, row)
    lines = [say("why" if product.scores else "why_unscored", product=name, score=percent(product.score))]
    for dimension, score in product.scores.items():
        if share := outcome.utility.public_shares[dimension]:
            label = capitalized(visit.kb.utility[dimension].label)
            lines.append("- " + say("why_dimension", dimension=label, score=percent(score), share=percent(share)))
    lines += [f"- {reason}" for reason in product.reasons]
    return "\n".join([*lines, *([say("why_but"), *against] if against else [])])


def _in_full(visit: Visit, outcome: Outcome, row: int) -> Product:
    """Compare the product with the others of its page, if it is on one and they are still as the shopper saw them."""
    products, presenter = visit.kb.products, visit.recommender.presenter
    page = pages.page_with(visit, products.catalog.id(row))
    rows = [each for each in map(products.available_row, page) if each is not None and visit.may_show(each)]
    if row not in rows or len(rows) < len(page) or visit.has_list_changed():
        return presenter.products(outcome, [row])[0]
    return presenter.on_page(outcome, row, rows)


def compare(visit: Visit, rows: list[int]) -> Table:
    """Set side by side the attributes that are always shown, those that differ, and the scores."""
    kb, say, outcome = visit.kb, visit.say, visit.outcome(0)
    products = visit.recommender.presenter.products(outcome, rows)
    lines, in_names = [], kb.products.addresses | kb.products.name_parts
    for name in dict.fromkeys([*kb.products.show, *(name for name in products[0].attributes if name not in in_names)]):
        texts = visit.describer.cells(name, products)
        is_news = len(set(texts)) > 1 and max(map(len, texts)) <= 80
        if texts and texts != [each.name for each in products] and (name in kb.products.show or is_news):
            lines.append([capitalized(kb.products.attributes[name].label), *texts])
    del lines[_MAX_COMPARED_ATTRIBUTES:]
    for name in filter(outcome.utility.shares.get, products[0].scores):
        label = say("dimension_score", dimension=capitalized(kb.utility[name].label))
        lines.append([label, *(percent(each.scores[name]) for each in products)])
    if products[0].scores:
        lines.append([say("column_score"), *(percent(each.score) for each in products)])
    return Table(columns=["", *_told_apart(visit, rows, products)], rows=lines)


def _told_apart(visit: Visit, rows: list[int], products: list[Product]) -> list[str]:
    """Where two products share a name, each gets its number on the list, or else its id."""
    names, shown = list(map(visit.name_of, rows)), visit.state.shown
    if len(set(names)) == len(set(rows)):
        return names
    return [
        f"#{shown.index(each.id) + 1} {name}" if each.id in shown else f"{name} ({each.id})"
        for name, each in zip(names, products, strict=True)
    ]
