"""The actions on questions and their answers."""

from typing import Any

from pickwise.dialog.exchange import Exchange, Refusal
from pickwise.engine.resolution import Resolution
from pickwise.knowledge_base.answers import find_question, read_answer
from pickwise.knowledge_base.model import Question


def answer(exchange: Exchange, question: str, value: Any) -> None:
    asked = _find(exchange, question)
    _set(exchange, asked, read_answer(asked, value))


def waive(exchange: Exchange, question: str | None = None) -> None:
    asked = _find(exchange, question)
    if asked.required:
        raise Refusal(exchange.say("required", question=asked.label))
    _set(exchange, asked, None)


def unsure(exchange: Exchange, question: str | None = None) -> None:
    asked = _find(exchange, question)
    if asked.required:
        exchange.said += [exchange.say("required", question=asked.label), asked.help or ""]
        return
    exchange.given.pop(asked.name, None)
    _reopen(exchange, asked)
    exchange.state.unsure = [*exchange.state.unsure, asked.name]
    if (default := exchange.default(asked)) is None:
        exchange.tell("unsure", question=asked.label)
    else:
        exchange.tell("unsure_assumed", answers=exchange.describer.named_answer(asked, default))


def accept_default(exchange: Exchange, question: str | None = None) -> None:
    asked = _find(exchange, question)
    if (value := exchange.default(asked)) is None:
        raise Refusal(exchange.say("no_default", question=asked.label))
    _set(exchange, asked, value)
    exchange.state.accepted = [*exchange.state.accepted, asked.name]


def repair(exchange: Exchange, index: int) -> None:
    repairs = exchange.outcome(0).repairs
    if not 0 <= index < len(repairs):
        raise Refusal(exchange.say("no_repair"))
    for name, value in repairs[index].changes.items():
        _set(exchange, exchange.kb.questions[name], value)


def ask(exchange: Exchange, question: str | None = None) -> None:
    exchange.wanted, exchange.next = _find(exchange, question), "question"


def give_help(exchange: Exchange, question: str | None = None) -> None:
    """Why a question is asked and, unless one is named, what can be said."""
    if question is not None or exchange.state.asking is not None:
        asked = _find(exchange, question)
        purpose = "purpose_filter" if asked.name in exchange.engine.matcher.cluster_of else "purpose_order"
        exchange.said.append(asked.help or exchange.say(purpose, question=asked.label))
    if question is None:
        exchange.tell_apart(exchange.say("help"))


def list_answers(exchange: Exchange) -> None:
    resolution = exchange.resolution
    known = resolution.implied | exchange.given
    lines = [
        "- " + _with_standing(exchange, resolution, question, known[name])
        for name, question in exchange.kb.questions.items()
        if name in known
    ]
    exchange.tell_apart("\n".join([exchange.say("answers_so_far" if lines else "no_answers"), *lines]))


def _with_standing(exchange: Exchange, resolution: Resolution, question: Question, value: Any) -> str:
    text = exchange.describer.named_answer(question, value)
    if question.name not in resolution.given:
        return exchange.say("answer_implied", answer=text)
    if question.name in resolution.dropped:
        return exchange.say("answer_dropped", answer=text)
    if value is not None and question.name not in resolution.in_force:
        return exchange.say("answer_set_aside", answer=text)
    return text


def _find(exchange: Exchange, name: str | None) -> Question:
    name = exchange.state.asking if name is None else name
    if name is None:
        raise Refusal(exchange.say("no_question"))
    return find_question(exchange.kb.questions, name)


def _set(exchange: Exchange, question: Question, value: Any) -> None:
    exchange.given[question.name] = value
    exchange.noted.append(exchange.describer.named_answer(question, value))
    _reopen(exchange, question)


def _reopen(exchange: Exchange, question: Question) -> None:
    """Forgets what hung on the question's earlier standing."""
    state = exchange.state
    if question.name in state.unsure or question.name in state.accepted:
        state.unsure = [name for name in state.unsure if name != question.name]
        state.accepted = [name for name in state.accepted if name != question.name]
    if state.critiques:
        state.critiques = []  # they were about products that may no longer fit
    if exchange.next != "results":
        exchange.next = "due"
