"""The command that learns from history."""

import click

from pickwise import training
from pickwise.authoring.naming import plural
from pickwise.cf_fallback.serving import Group
from pickwise.interfaces.cli import options
from pickwise.interfaces.terminal.output import echo, echo_json, echo_table, echo_wrapped, with_bar
from pickwise.knowledge_base.schema import HistorySection
from pickwise.training.verdicts import MIN_SHOPPERS, Comparison, Training, Verdict

_TITLES: dict[Group, str] = {"known": "Known users", "anonymous": "Anonymous shoppers"}
_FIRST = ("blend", "utility", "popularity")
_BY_SHOPPER = (
    "Too few events have distinct times, so the backtest is split by shopper. That is weaker than a split by time: "
    "it lets the future inform the past."
)


@click.command()
@options.knowledge_base
@options.as_json
def train(kb: str, as_json: bool) -> None:
    """Learn from the history, backtest it, and decide the hand-off."""
    rules = options.load_kb(kb)
    found = training.train(rules, with_bar)
    if as_json:
        echo_json(found)
        return
    assert rules.history
    echo(f"Trained on {plural(found.events, 'event')} and {plural(found.conversations, 'conversation')}.")
    for remark in [_BY_SHOPPER] * (found.split == "by shopper") + found.notes:
        echo_wrapped(remark, fg="yellow")
    for group, verdict in found.groups.items():
        echo(f"\n{_TITLES[group]}: {verdict.verdict}", bold=True)
        if verdict.ndcg:
            echo_table(("Order", "nDCG@10", "Weight"), _rows(verdict), right=(1, 2))
        echo_wrapped(_evidence(verdict))
        echo_wrapped(_service(found, verdict, rules.history))
    if error := found.ratings:
        echo("\nRating prediction", bold=True)
        echo_wrapped(
            f"RMSE {error.rmse:.3f} on {error.ratings:,} held-out ratings; the mean gets {error.rmse_of_mean:.3f}."
        )


def _rows(verdict: Verdict) -> list[tuple[str, str, str]]:
    others = sorted((name for name in verdict.ndcg if name not in _FIRST), key=lambda name: -verdict.ndcg[name])
    return [
        (name, f"{verdict.ndcg[name]:.3f}", "" if name in _FIRST[:2] else f"{verdict.blend.get(name, 0):.0%}")
        for name in (*_FIRST, *others)
    ]


def _evidence(verdict: Verdict) -> str:
    if verdict.verdict == "not evaluable":
        return "No stored conversation has both answers and an outcome, so there is nothing to replay."
    shoppers = plural(verdict.shoppers, "shopper")
    if verdict.against_utility is None or verdict.against_popularity is None:
        return f"The test part has {shoppers} to replay, and a verdict takes {MIN_SHOPPERS}."
    return (
        f"Over {shoppers}, the blend {_compared(verdict.against_utility, 'utility')} "
        f"and {_compared(verdict.against_popularity, 'popularity')}."
    )


def _compared(comparison: Comparison, other: str) -> str:
    verb = "beats" if comparison.low > 0 else "trails" if comparison.high < 0 else "cannot be told from"
    return f"{verb} {other} ({comparison.difference:+.3f}, between {comparison.low:+.3f} and {comparison.high:+.3f})"


def _service(found: Training, verdict: Verdict, settings: HistorySection) -> str:
    handoff = settings.handoff
    order = "They now get the learned order" if verdict.served_by == "history" else "They get the order by utility"
    if handoff.mode != "auto":
        order += f", because handoff.mode is {handoff.mode}"
    elif verdict.verdict == "better" and found.events < handoff.min_events:
        order += f" until a training finds {handoff.min_events:,} events (handoff.min_events)"
    if verdict.served_by == "history" and settings.holdout:
        order += f"; {settings.holdout:.0%} stay on utility as a control"
    return f"{order}."
