"""The commands for the expert who edits the rules."""

import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from pickwise.authoring import checking, diffing, simulating, testing
from pickwise.authoring.json_schema import json_schema
from pickwise.errors import PickwiseError
from pickwise.interfaces.cli import options
from pickwise.interfaces.cli import workbench_output as reports
from pickwise.interfaces.terminal.output import echo, echo_json, echo_result, echo_wrapped, with_bar
from pickwise.interfaces.watching import Watch
from pickwise.knowledge_base.locating import locate
from pickwise.knowledge_base.model import KnowledgeBase

_COLOURS = {"error": "red", "warning": "yellow", "info": None}
_POLL = 0.3  # seconds

shoppers = click.option(
    "--shoppers", type=click.IntRange(1, 1_000_000), default=500, show_default=True, help="How many to simulate."
)
seed = click.option("--seed", default=0, show_default=True, help="The same seed gives the same shoppers.")


@click.command()
@options.knowledge_base
@click.option("--strict", is_flag=True, help="Exit with 1 on warnings too.")
@click.option("--watch", is_flag=True, help="Check again on each save, until Ctrl-C.")
@options.as_json
def check(kb: str, strict: bool, watch: bool, as_json: bool) -> None:
    """Report errors, then rules, options and products that are unlikely to be as meant."""
    path = locate(kb)
    watched = Watch(path)
    severities = _check_once(path, as_json)
    with suppress(KeyboardInterrupt):
        while watch:
            time.sleep(_POLL)
            if watched.has_changed():
                echo(f"\nSaved at {time.strftime('%H:%M:%S')}.", err=True)
                severities = _check_once(path, as_json)
    if severities["error"] or (strict and severities["warning"]):
        raise SystemExit(1)


def _check_once(path: Path, as_json: bool) -> Counter[str]:
    problems = checking.check(path, with_bar)
    severities = Counter[str](each.severity for each in problems)
    if as_json:
        echo_json([
            {"severity": each.severity, "code": each.code, "file": each.place.file, "line": each.place.line,
             "column": each.place.column, "message": each.message}
            for each in problems
        ])  # fmt: skip
        return severities
    for each in problems:
        echo_wrapped(f"{each.place}: {each.severity}: {each.message} [{each.code}]", fg=_COLOURS[each.severity])
    totals = [f"{severities[kind] or 'no'} {kind}{'s' * (severities[kind] != 1)}" for kind in ("error", "warning")]
    echo(f"{path.name}: {', '.join(totals)}.", bold=True)
    return severities


@click.command()
@options.knowledge_base
@click.option("--cross-check", is_flag=True, help="Solve each test again with python-constraint, and compare.")
@options.as_json
def test(kb: str, cross_check: bool, as_json: bool) -> None:
    """Run the knowledge base's tests."""
    results = testing.run_tests(options.load_kb(kb), cross_check, with_bar)
    echo_result(results, as_json, reports.show_tests)
    if not all(result.passed for result in results):
        raise SystemExit(1)


@click.command()
@click.argument("old")
@click.argument("new")
@shoppers
@seed
@click.option(
    "--stored",
    type=click.IntRange(0, 10**9),
    default=2000,
    show_default=True,
    help="How many of the latest stored conversations to replay.",
)
@options.as_json
def diff(old: str, new: str, shoppers: int, seed: int, stored: int, as_json: bool) -> None:
    """Show whose results change from knowledge base OLD to NEW."""
    before, after = options.load_kb(old), options.load_kb(new)
    answers = _stored_answers(before, stored) or _stored_answers(after, stored)
    difference = diffing.compare(before, after, answers, shoppers, seed, with_bar)
    echo_result(difference, as_json, reports.show_difference)


def _stored_answers(kb: KnowledgeBase, latest: int) -> list[dict[str, Any]]:
    if not (kb.history and latest):
        return []
    from pickwise.cf_fallback.store.opening import existing_store

    try:
        store = existing_store(kb, may_migrate=False)
        return [each.answers for each in store.conversations(latest=latest) if each.answers] if store else []
    except PickwiseError as error:
        echo(f"{error} The conversations of {kb.path.name} are not replayed.", err=True)
        return []


@click.command()
@options.knowledge_base
@shoppers
@seed
@options.as_json
def simulate(kb: str, shoppers: int, seed: int, as_json: bool) -> None:
    """Play simulated shoppers through the conversation."""
    simulation = simulating.simulate(options.load_kb(kb), shoppers, seed, with_bar)
    echo_result(simulation, as_json, reports.show_simulation)


@click.command()
@click.option("--json", "as_json", is_flag=True, hidden=True)
@click.option("--translation", is_flag=True, help="Print that of a translation file.")
def schema(translation: bool, as_json: bool) -> None:
    """Print the JSON Schema by which editors complete and check a knowledge base."""
    echo_json(json_schema(translation))
