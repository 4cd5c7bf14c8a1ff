"""`pickwise rules`: the association rules in the history."""

import gc

import click

from pickwise.authoring.naming import plural
from pickwise.cf_fallback.store.clients import one_choice_per_client
from pickwise.cf_fallback.store.opening import store_of
from pickwise.errors import InputError
from pickwise.interfaces.cli import options
from pickwise.interfaces.terminal.output import echo, echo_json, echo_table, with_bar
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.language.wording.cards import Cards
from pickwise.language.wording.describing import Describer
from pickwise.training.association import find_rules

_SHOWN = 20


@click.command()
@options.knowledge_base
@click.option("--support", default=0.01, show_default=True, help="The least share of transactions with both sides.")
@click.option("--confidence", default=0.5, show_default=True, help="The least share of times that a rule holds.")
@click.option("--top", type=click.IntRange(min=1), help=f"Only the strongest. By default {_SHOWN}, or all in JSON.")
@options.as_json
def rules(kb: str, support: float, confidence: float, top: int | None, as_json: bool) -> None:
    """Find association rules in the history: who took these products also took those."""
    gc.freeze()  # or searching the imported modules for garbage, now and at the exit, takes longer than the mining
    shop = options.load_kb(kb)
    store = store_of(shop)
    events = one_choice_per_client(store.conversations(with_journeys=False), store.events_to_learn_from(with_bar))
    if not events:
        raise InputError("The history has no events. Record some, or load them with `pickwise history import`.")
    found = find_rules(events, support, confidence)
    if as_json:
        echo_json([rule.as_json() for rule in found[:top]])
        return
    if not found:
        echo(f"No rule reaches support {support:g} and confidence {confidence:g}. Try lower ones.")
        return
    shown = found[: top or _SHOWN]
    echo(plural(len(found), "rule") + f"; the strongest {len(shown):,}" * (shown != found) + "\n")
    cards = Cards(Describer(shop))
    rows = [
        [_names(shop, cards, left), _names(shop, cards, right), f"{100 * share:.3g}%", f"{sure:.0%}", f"{lift:.1f}"]
        for left, right, share, sure, lift in shown
    ]
    echo_table(["If", "Then", "Support", "Confidence", "Lift"], rows, right=[2, 3, 4])


def _names(kb: KnowledgeBase, cards: Cards, products: list[str]) -> str:
    """A product that has left the catalog goes by its id."""
    rows = {product: kb.products.catalog.row_of(product) for product in products}
    return " + ".join(each if row is None else cards.make(row).name for each, row in rows.items())
