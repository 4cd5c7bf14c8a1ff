"""What each action does to an exchange."""

from collections.abc import Callable
from typing import Any

from pickwise.dialog.exchange import Exchange, ListChanged
from pickwise.dialog.handlers import answering, browsing, steering

_HANDLERS: dict[str, Callable[..., None]] = {
    "answer": answering.answer,
    "waive": answering.waive,
    "unsure": answering.unsure,
    "accept_default": answering.accept_default,
    "repair": answering.repair,
    "ask": answering.ask,
    "help": answering.give_help,
    "answers": answering.list_answers,
    "back": steering.back,
    "restart": steering.restart,
    "results": steering.results,
    "more": steering.more,
    "continue": steering.go_on,
    "repeat": steering.repeat,
    "prioritize": steering.prioritize,
    "weigh": steering.weigh,
    "critique": browsing.critique,
    "why": browsing.why,
    "compare": browsing.compare,
    "choose": browsing.choose,
}


def carry_out(exchange: Exchange, action: dict[str, Any]) -> bool:
    """False where the shopper has to see the list again first."""
    arguments = dict(action)
    try:
        _HANDLERS[arguments.pop("action")](exchange, **arguments)
    except ListChanged:
        exchange.next = "results"
        return False
    return True
