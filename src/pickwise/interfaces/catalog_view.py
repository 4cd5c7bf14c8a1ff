"""`pickwise catalog`: the catalog as it was read."""

from collections.abc import Sequence

import click
import numpy as np

from pickwise.advisor import load
from pickwise.catalog.columns import Column
from pickwise.interfaces import options
from pickwise.interfaces.output import echo, echo_json, echo_table, echo_wrapped
from pickwise.quantities import format_number
from pickwise.text import quoted

_LISTED = 10


@click.command()
@options.knowledge_base
@options.as_json
def catalog(kb: str, as_json: bool) -> None:
    """Show the catalog as it was read: types, units, ranges, gaps and unreadable cells."""
    advisor = load(kb)
    products, recommender = advisor.knowledge_base.products, advisor.dialog.recommender
    read = products.catalog
    remarks = [f"{_rows(note.rows, len(note.rows))} {note.message}." for note in read.notes]
    for name, cells in read.unreadable.items():
        texts = (
            ""
            if products.attributes[name].private
            else ": " + ", ".join(map(quoted, list(dict.fromkeys(cells.texts))[:5]))
        )
        remarks.append(f"{_rows(cells.rows, cells.count)} unreadable as {name}, so missing there{texts}.")
    if as_json:
        cards = map(recommender.presenter.cards.make, recommender.engine.stock.catalog.rows_by_position.tolist())
        echo_json([{"id": card.id, "name": card.name, "attributes": card.attributes} for card in cards])
        for remark in remarks:
            echo(remark, err=True)
        return
    stock = recommender.engine.stock
    echo(f"{read.source}: {len(read):,} rows, {stock.count(stock.available):,} products available\n")
    rows = []
    for name, attribute in products.attributes.items():
        column = read.columns[name]
        gaps = int(np.count_nonzero(~column.known.take(column.codes)))
        values = "private" if attribute.private else _values(column)
        rows.append([name, attribute.kind, attribute.unit or "", f"{gaps:,}" if gaps else "", values])
    echo_table(["Attribute", "Type", "Unit", "Gaps", "Values"], rows, right=[3])
    for remark in remarks:
        echo()
        echo_wrapped(remark, fg="yellow")


def _rows(rows: Sequence[int], count: int) -> str:
    more = f" and {count - _LISTED:,} more" if count > _LISTED else ""
    return f"Row{'s' * (count > 1)} {', '.join(map(str, rows[:_LISTED]))}{more}"


def _values(column: Column) -> str:
    if column.kind == "number":
        numbers = column.values[:-1]
        return f"{format_number(numbers[0])} to {format_number(numbers[-1])}" if len(numbers) else ""
    if column.kind == "boolean":
        yes, no = (int(np.count_nonzero(column.numbers() == truth)) for truth in (1, 0))
        return f"{yes:,} yes, {no:,} no"
    texts = column.spellings()
    if column.order:
        strays = [text for text in texts if text not in column.order]
        return " < ".join(column.order) + (f"; outside the order: {', '.join(strays[:5])}" if strays else "")
    shown = ", ".join(text if len(text) <= 20 else text[:19] + "…" for text in texts[:3])
    return shown + (f", … ({len(texts):,} in all)" if len(texts) > 3 else "")
