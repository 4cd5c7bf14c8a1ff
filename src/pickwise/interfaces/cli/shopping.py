"""The commands that give recommendations."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from pickwise.advisor import load
from pickwise.dialog.offers import changes_in_words, counted
from pickwise.errors import InputError
from pickwise.interfaces.cli import options
from pickwise.interfaces.terminal import chat as terminal
from pickwise.interfaces.terminal.display import show_result
from pickwise.interfaces.terminal.output import echo_result, echo_wrapped
from pickwise.interfaces.terminal.saving import check_save_target, read_conversation
from pickwise.interfaces.watching import Watch
from pickwise.knowledge_base.answers import find_question, plain, read_answer, read_answers
from pickwise.knowledge_base.locating import locate
from pickwise.knowledge_base.model import Question
from pickwise.language.wording.describing import Describer
from pickwise.models import Result
from pickwise.quantities import parse_quantity
from pickwise.text import quoted


@click.command()
@options.knowledge_base
@options.user
@options.language
@click.option("--save", type=options.FILE, help="Keep the conversation in this file after each turn.")
@click.option("--resume", type=options.FILE, help="Go on with a saved conversation.")
@click.option("--watch", is_flag=True, help="Take up edits of the knowledge base in mid-conversation.")
def chat(kb: str, user: str | None, language: str | None, save: Path | None, resume: Path | None, watch: bool) -> None:
    """Talk to an advisor. Reads plain lines when input is piped."""
    if save:
        check_save_target(save)
    watched = Watch(locate(kb)) if watch else None
    advisor = load(kb, language=language)
    if resume:
        saved = advisor.snapshot.edition_of(read_conversation(resume)).recommender.kb.language
        if language not in (None, saved):
            raise InputError(
                f"{resume} is a conversation in {quoted(saved)}. Leave out --language, or start a new one."
            )
        advisor = advisor if saved == advisor.knowledge_base.language else load(kb, language=saved)
    terminal.chat(advisor, user, save, resume, watched)


def _pairs(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> list[tuple[str, str]]:
    if stray := next((pair for pair in given if "=" not in pair), None):
        raise click.BadParameter(f"write {stray!r} as NAME=VALUE.")
    return [(name.strip(), value.strip()) for name, _, value in (pair.partition("=") for pair in given)]


answer_option = click.option(
    "-a", "--answer", "pairs", multiple=True, callback=_pairs, metavar="NAME=VALUE",
    help="An answer. Write several options as a,b and a range as 500..900; no value waives.",
)  # fmt: skip


@click.command()
@options.knowledge_base
@answer_option
@click.option("-p", "--priority", "priorities", multiple=True, metavar="NAME", help="An answer to keep first.")
@click.option(
    "-w", "--weight", "weights", multiple=True, callback=_pairs, metavar="NAME=NUMBER", help="A utility weight."
)
@click.option("--top", default=10, show_default=True, help="How many products to show.")
@click.option("--variety", is_flag=True, help="Pick products that serve many tastes, each with a badge.")
@options.user
@options.language
@options.as_json
def recommend(
    kb: str,
    pairs: list[tuple[str, str]],
    priorities: tuple[str, ...],
    weights: list[tuple[str, str]],
    top: int,
    variety: bool,
    user: str | None,
    language: str | None,
    as_json: bool,
) -> None:
    """Print one result for the given answers."""
    advisor = load(kb, language=language)
    answers = answers_from(advisor.knowledge_base.questions, pairs)
    numbers: Any = {name: text if (number := parse_quantity(text, None)) is None else number for name, text in weights}
    result = advisor.recommend(answers, top, priorities, numbers, user, variety=variety)
    echo_result(result, as_json, partial(_show, advisor.describer, answers))


def answers_from(questions: dict[str, Question], pairs: list[tuple[str, str]]) -> dict[str, Any]:
    """A question that takes several options gathers them from all its pairs."""
    answers: dict[str, Any] = {}
    for name, text in pairs:
        question = find_question(questions, name)
        is_waived = text in ("", "null") and text not in question.by_value
        value = plain(read_answer(question, None if is_waived else text))
        earlier = answers.get(name)
        answers[name] = [*earlier, *value] if isinstance(earlier, list) and value else value
    return answers


def _show(describer: Describer, answers: dict[str, Any], result: Result) -> None:
    read = partial(read_answers, describer.kb.questions)
    echo_wrapped(describer.phrases.sentences(describer.worked_out(result.computed), result.message))
    assumed = {name: each.value for name, each in result.assumed.items()}
    for key, values in (("implied", result.implied), ("assumed", assumed)):
        if values:
            echo_wrapped(describer.say(key, answers=describer.answers(read(values))))
    show_result(describer, result, answers)
    for repair in result.repairs:
        label = changes_in_words(describer, read(answers), read(repair.changes))
        echo_wrapped("- " + counted(describer, label, repair.count))
