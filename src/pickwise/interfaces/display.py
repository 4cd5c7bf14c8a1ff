"""Results and turns, as a terminal shows them."""

from pickwise.interfaces.output import echo, echo_table, echo_wrapped, table_lines
from pickwise.models import Product, Result, Turn
from pickwise.wording.describing import Describer
from pickwise.wording.phrases import capitalized

_REASONS = 3
_COLUMNS = 6


def show_result(describer: Describer, result: Result, first_number: int = 1) -> None:
    products = [*result.products, *result.alternatives]
    if products:
        kb, say = describer.kb, describer.say
        shown = [kb.products.attributes[name] for name in kb.products.shown[:_COLUMNS]]
        is_scored = result.ranked_by == "utility" and any(product.scores for product in products)
        columns = [
            "#",
            say("column_product"),
            *(capitalized(each.label) for each in shown),
            *[say("column_score")] * is_scored,
        ]
        rows = [
            [str(number), product.name, *(describer.value(product.attributes[each.name], each.unit) for each in shown)]
            + [f"{product.score:.0%}"] * is_scored
            for number, product in enumerate(products, first_number)
        ]
        right = [0, *(at for at, each in enumerate(shown, 2) if each.kind == "number"), len(shown) + 2]
        header, *body = table_lines(columns, rows, right)
        echo("\n" + "\n".join(header), bold=True)
        for at, (product, lines) in enumerate(zip(products, body, strict=False)):
            if at == len(result.products):
                echo("\n" + say("alternatives"), bold=True)
            echo("\n".join(lines))
            _show_reasons(describer, product, len(rows[-1][0]) + 2, products[0] if at else None)
        echo()
    if result.notice:
        echo_wrapped(result.notice, dim=True)


def _show_reasons(describer: Describer, product: Product, indent: int, first: Product | None) -> None:
    # What was said of the first product is not said again, unless nothing else can be.
    reasons = [reason for reason in product.reasons if first is None or reason not in first.reasons] or product.reasons[
        :1
    ]
    echo_wrapped(describer.phrases.sentences(*reasons[: _REASONS if first else None]), indent, dim=True)
    if product.unmet:
        echo_wrapped(describer.say("unmet", answers=describer.labels(product.unmet)), indent, fg="yellow")
    if product.url:
        echo(" " * indent + product.url, dim=True)


def show_turn(describer: Describer, turn: Turn) -> None:
    """All but the options and offers."""
    said = turn.text.removesuffix(turn.question.text).strip() if turn.question else turn.text
    if said:
        echo_wrapped(said)
    if turn.result:
        show_result(describer, turn.result, turn.first_number)
    if turn.comparison:
        echo()
        echo_table(turn.comparison.columns, turn.comparison.rows)
        echo()
    if turn.chosen and turn.chosen.url:
        echo(turn.chosen.url)
