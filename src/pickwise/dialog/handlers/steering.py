"""The actions that move through the conversation, or say what matters most."""

from typing import Any

from pickwise.dialog.exchange import Exchange
from pickwise.dialog.explaining import percent
from pickwise.dialog.offers import kind_of
from pickwise.dialog.state import Preferences


def back(exchange: Exchange) -> None:
    if not exchange.state.trail:
        exchange.tell("no_way_back")
        return
    step = exchange.undo()
    exchange.tell("went_back")
    exchange.wanted = exchange.kb.questions.get(step.asking or "")
    exchange.state.asking, exchange.next = None, "due" if step.asking else "results"


def restart(exchange: Exchange) -> None:
    exchange.given, exchange.next = {}, "due"
    for key, value in Preferences():
        setattr(exchange.state, key, value)
    exchange.note_shown([])
    exchange.tell("restarted")


def results(exchange: Exchange) -> None:
    exchange.next = "results"


def more(exchange: Exchange) -> None:
    exchange.next = "more"


def go_on(exchange: Exchange) -> None:
    exchange.next = "question"


def repeat(exchange: Exchange) -> None:
    _show_again(exchange)


def prioritize(exchange: Exchange, questions: list[str]) -> None:
    exchange.state.priorities = list(exchange.recommender.read_priorities(questions))
    if questions:
        exchange.tell("prioritized", questions=exchange.describer.labels(exchange.state.priorities))
    _reorder(exchange)


def weigh(exchange: Exchange, weights: dict[str, Any]) -> None:
    exchange.state.weights = chosen = exchange.recommender.read_weights(weights) or {}
    utility, answers = exchange.kb.utility, exchange.resolution.effective
    # Nearness to an answer that was not given weighs nothing.
    idle = {name for name, each in utility.items() if each.question and each.question.name not in answers}
    counting = {name: weight for name, weight in chosen.items() if weight and name not in idle}
    shares = [
        f"{utility[name].label} {percent(weight / sum(counting.values()))}"
        for name, weight in sorted(counting.items(), key=lambda item: -item[1])
        if not utility[name].private
    ]
    if shares:
        exchange.tell("weighed", weights=exchange.describer.phrases.listed(shares))
    _reorder(exchange)


def _reorder(exchange: Exchange) -> None:
    """Critiques order by likeness to one product, which would hide the new order."""
    state = exchange.state
    if state.critiques:
        state.critiques = []
        exchange.tell("critiques_ended")
    _show_again(exchange)


def _show_again(exchange: Exchange) -> None:
    """The results, if they are what the shopper is looking at."""
    is_at_results = exchange.state.asking is None or kind_of(exchange.state.offers) == "critique"
    if is_at_results and exchange.next == "same":
        exchange.next = "results"
