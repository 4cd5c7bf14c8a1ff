"""Results and turns, as a terminal shows them."""

from typing import Any

from pickwise.interfaces.terminal.output import echo, echo_table, echo_wrapped, one_line, table_lines
from pickwise.knowledge_base.saved_answers import still_valid
from pickwise.language.wording.describing import Describer
from pickwise.language.wording.phrases import capitalized, percent
from pickwise.models import Product, Result, Turn

_LINES = 3  # of reasons, under each product
_COLUMNS = 6


def show_result(describer: Describer, result: Result, answers: dict[str, Any], first_number: int = 1) -> None:
    if products := [*result.products, *result.alternatives]:
        header, *body = _table(describer, result, products, first_number, with_badges=True)
        # Where a badge would be torn apart, the badges stand under the names.
        is_tight = any(each.badge and len(lines) > 1 for each, lines in zip(products, body, strict=False))
        if is_tight:
            header, *body = _table(describer, result, products, first_number, with_badges=False)
        echo("\n" + "\n".join(header), bold=True)
        indent, shared = len(str(first_number + len(products) - 1)) + 2, result.shared_reasons
        told, given = set(shared), still_valid(describer.kb, answers)[0]
        for at, (product, lines) in enumerate(zip(products, body, strict=False)):
            if at == len(result.products):
                echo("\n" + describer.say("alternatives"), bold=True)
            echo("\n".join(lines))
            if is_tight and product.badge:
                echo_wrapped(one_line(f"[{product.badge}]"), indent)
            if product.variant:
                echo_wrapped(one_line(capitalized(product.variant.text)), indent)
            is_miss = at >= len(result.products)  # what all the others miss is in the message
            misses = (product.drawback or describer.misses(product.unmet, given)) if is_miss else None
            _show_reasons(product, told, misses, indent)
            if product.url:
                echo(" " * indent + one_line(product.url), dim=True)
            if shared and at == len(result.products) - 1:
                _show_shared(describer, shared)
        echo()
    if result.notice:
        echo_wrapped(result.notice, dim=True)


def _table(
    describer: Describer, result: Result, products: list[Product], first_number: int, *, with_badges: bool
) -> list[list[str]]:
    described = describer.kb.products
    cells = {name: describer.cells(name, products) for name in described.shown}
    shown = [described.attributes[name] for name in cells if cells[name]][:_COLUMNS]
    columns = ["#", describer.say("column_product"), *(capitalized(each.label) for each in shown)]
    rows = [
        [
            str(number),
            f"{product.name} [{product.badge}]" if with_badges and product.badge else product.name,
            *(cells[each.name][number - first_number] for each in shown),
        ]
        for number, product in enumerate(products, first_number)
    ]
    right = [0, *(at for at, each in enumerate(shown, 2) if each.kind == "number"), len(columns)]
    # A private dimension bears on the order but not on the score, which would then seem to contradict it.
    is_led_by_score = all(each.score <= products[0].score + 0.005 for each in result.products)
    if result.ranked_by == "utility" and products[0].scores and is_led_by_score:
        columns.append(describer.say("column_score"))
        for at, (row, product) in enumerate(zip(rows, products, strict=True)):
            row.append(percent(product.score) if at < len(result.products) else "")  # 100% would pass for a full match
    return table_lines(columns, rows, right)


def _show_reasons(product: Product, told: set[str], misses: str | None, indent: int) -> None:
    """No answer's reason is `told` twice. What a near miss does not meet is its drawback."""
    said = told | {product.drawback} if misses and product.drawback else told
    reasons = product.in_brief(_LINES - bool(misses), said)
    told.update(each for each in reasons if each not in (product.highlight, product.drawback))
    for reason in reasons:
        mark = "-" if reason == product.drawback else "+"
        echo_wrapped(f"{mark} {one_line(reason)}", indent, dim=True)
    if misses:
        echo_wrapped(f"- {misses}", indent, fg="yellow")


def _show_shared(describer: Describer, shared: list[str]) -> None:
    echo("\n" + describer.say("shared_reasons"))
    for reason in shared:
        echo_wrapped(f"+ {one_line(reason)}", 3, dim=True)


def show_turn(describer: Describer, turn: Turn) -> None:
    """Show all of a turn but its closing question, which stands with its options or offers."""
    if said := turn.statement.removesuffix(describer.say("pick_repair")).strip():
        echo_wrapped(said)
    if turn.result:
        show_result(describer, turn.result, turn.answers, turn.first_number)
    if turn.comparison:
        echo()
        echo_table(turn.comparison.columns, turn.comparison.rows)
        echo()
    if turn.chosen and turn.chosen.url:
        echo(turn.chosen.url)
    if turn.extras:
        from pickwise.interfaces.terminal.extras import show_extras

        show_extras(turn.extras)
