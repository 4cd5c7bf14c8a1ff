"""The workbench's results, for reading."""

from collections.abc import Mapping, Sequence

from pickwise.authoring.diffing import TOP, Difference, Example, Side
from pickwise.authoring.naming import spelt
from pickwise.authoring.simulating import Simulation
from pickwise.authoring.testing import CaseResult
from pickwise.interfaces.output import echo, echo_table, echo_wrapped

_CHANGES = {
    "dead_end": "New dead ends",
    "way_out": "No longer dead ends",
    "first": "Another product comes first",
    "list": f"The top {TOP} changes further down",
    "count": "Only the number of matches changes",
}
_SHOWN = 3


def show_tests(results: Sequence[CaseResult]) -> None:
    for result in results:
        if result.passed:
            echo(f"ok    {result.name}")
        else:
            echo(f"FAIL  {result.name} ({result.file}:{result.line})", fg="red")
        for failure in result.failures:
            echo_wrapped(failure, 6)
    failed = sum(not result.passed for result in results)
    summary = f"{len(results) - failed} passed, {failed} failed."
    echo(summary if results else 'There are no tests. Add some under "tests:".', bold=True)


def show_simulation(simulation: Simulation) -> None:
    def shares(counts: Mapping[str, int]) -> str:
        return (
            ", ".join(f"{name} {count / simulation.shoppers:.0%}" for name, count in list(counts.items())[:10])
            or "none"
        )

    echo(f"{simulation.shoppers:,} simulated shoppers (seed {simulation.seed})", bold=True)
    echo(f"Questions asked:    {simulation.mean_questions:.1f} on average, {simulation.most_questions} at most")
    echo(f"Had to relax:       {simulation.relaxed:.0%}")
    echo(f"Got no product:     {simulation.without_products:.0%}")
    echo(f"Catalog coverage:   {simulation.coverage:.1%} of {simulation.products:,} products were shown to someone")
    echo_wrapped(f"Most often asked:   {shares(simulation.asked)}")
    echo_wrapped(f"Most often dropped: {shares(simulation.dropped)}")


def show_difference(difference: Difference) -> None:
    sources = ", ".join(f"{count:,} {source}" for source, count in difference.shoppers.items())
    total = sum(difference.shoppers.values())
    echo(f"The results change for {difference.changed or 'none'} of {total:,} shoppers ({sources}).", bold=True)
    if difference.products_added or difference.products_removed:
        echo(f"On offer: {difference.products_added:,} products added, {difference.products_removed:,} removed.")
    for title, names in (
        ("Tests that now fail", difference.tests_broken),
        ("Tests that now pass", difference.tests_mended),
    ):
        if names:
            echo_wrapped(f"{title}: {', '.join(names)}", fg="red" if names is difference.tests_broken else None)
    for change, title in _CHANGES.items():
        if change in difference.changes:
            echo(f"\n{title}: {difference.changes[change]:,}", bold=True)
            for example in [each for each in difference.examples if each.change == change][:_SHOWN]:
                _show_example(example)
    for title, movements in (("Gains", difference.gained), ("Loses", difference.lost)):
        if movements:
            echo()
            rows = [[each.name, each.id, f"{each.old:,}", f"{each.new:,}"] for each in movements[:10]]
            echo_table([title, "Id", f"In a top {TOP} before", "Now"], rows, right=[2, 3])


def _show_example(example: Example) -> None:
    pairs = enumerate(zip(example.old.products, example.new.products, strict=False))
    place = next((at for at, (old, new) in pairs if old != new), 0)
    echo_wrapped(f"- {spelt(example.answers)}" + (f" (test {example.name})" if example.name else ""))
    echo_wrapped(f"before: {_side(example.old, place)}", 4)
    echo_wrapped(f"now:    {_side(example.new, place)}", 4)


def _side(side: Side, place: int) -> str:
    parts = [f"{side.count:,} matched" if side.status == "matched" else side.status]
    parts += [f"dropping {', '.join(side.dropped)} leaves {side.count:,}"] * bool(side.dropped)
    parts += [f"{', '.join(side.refused)} not taken"] * bool(side.refused)
    return "; ".join([*parts, *(f"no. {place + 1} is {name}" for name in side.products[place : place + 1])])
