"""The actions on products."""

from collections.abc import Sequence
from typing import Any

from pickwise.dialog import explaining
from pickwise.dialog.exchange import Exchange, ListChanged, Refusal
from pickwise.dialog.state import MAX_CRITIQUES
from pickwise.engine.bits import Bits
from pickwise.engine.critiques import Critique, Direction, Wish
from pickwise.errors import InputError
from pickwise.text import hint, quoted


def critique(
    exchange: Exchange,
    attribute: str,
    direction: Direction,
    product: str | None = None,
    also: Sequence[dict[str, Any]] = (),
) -> None:
    critic, state = exchange.engine.critic, exchange.state
    wishes = [Wish(attribute, direction), *(Wish(**change) for change in also)]
    for name, _ in wishes:
        if name not in critic.attributes:
            raise InputError(f"{quoted(name)} has no less or more. {hint(name, critic.attributes)}")
    row = _first_shown(exchange) if product is None else _showable(exchange, product)
    wording = {"product": exchange.presenter.cards.of(row).name, "changes": exchange.describer.wishes(wishes)}
    critiques = [Critique(row, wish) for wish in wishes]
    left = critic.narrow(exchange.resolution.bits, critiques)
    if not left.any():
        exchange.tell("no_critique", **wording)
        return
    critiques = [*_still_holding(exchange, left), *critiques][-MAX_CRITIQUES:]
    state.critiques = [(exchange.engine.stock.catalog.id(row), *wish) for row, wish in critiques]
    exchange.tell("critiqued", **wording)
    state.asking, exchange.next = None, "results"


def why(exchange: Exchange, product: str) -> None:
    exchange.tell_apart(explaining.why(exchange.recommender, exchange.outcome(0), exchange.row_of(product)))


def compare(exchange: Exchange, products: list[str]) -> None:
    rows = [_showable(exchange, product) for product in products]
    exchange.comparison = explaining.compare(exchange.recommender, exchange.outcome(0), rows)
    exchange.tell("comparing", products=exchange.describer.phrases.listed(exchange.comparison.columns[1:]))


def choose(exchange: Exchange, product: str) -> None:
    row = _showable(exchange, product)
    (chosen,) = exchange.presenter.products(exchange.outcome(0), [row])
    against = exchange.presenter.exclusions(exchange.resolution, row)
    chosen.unmet = list(dict.fromkeys(name for each in against for name in each.answers))
    exchange.tell("chosen", product=chosen.name)
    exchange.chosen, exchange.next = chosen, "done"


def _showable(exchange: Exchange, product: str) -> int:
    row, resolution = exchange.row_of(product), exchange.resolution
    if resolution.status == "incomplete" or not resolution.allowed[row]:
        raise Refusal(explaining.why(exchange.recommender, exchange.outcome(0), row))
    return row


def _first_shown(exchange: Exchange) -> int:
    """Or, where the answers have changed since and rule it out, the best that fits."""
    shown, resolution = exchange.state.shown, exchange.resolution
    if exchange.has_list_changed:
        raise ListChanged
    row = exchange.available_row(shown[0]) if shown else None
    if row is not None and resolution.bits[row] and not resolution.missing:
        return row
    outcome = exchange.outcome(1)
    if not outcome.rows:
        raise Refusal(exchange.presenter.message(outcome))
    return outcome.rows[0]


def _still_holding(exchange: Exchange, left: Bits) -> list[Critique]:
    """Earlier critiques hold, the latest first, for as long as they narrow the products and leave some."""
    held: list[Critique] = []
    for earlier in reversed(exchange.critiques()):
        fewer = exchange.engine.critic.narrow(left, [earlier])
        if fewer.any() and fewer != left:
            held, left = [earlier, *held], fewer
    return held
