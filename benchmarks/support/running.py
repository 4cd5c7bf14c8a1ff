"""Running one benchmark as a whole process, whose exit status is the verdict."""

import importlib

import click

from benchmarks.support.harness import Figure, Settings, Skipped

_PASSED, _MISSED, _SKIPPED = 0, 3, 4
VERDICTS = {_PASSED: "passed", _MISSED: "MISSED", _SKIPPED: "skipped"}


def run_one(name: str, settings: Settings) -> None:
    click.secho(f"\n{name}: ", bold=True, nl=False)
    try:
        module = importlib.import_module(f"benchmarks.{name}")
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] in ("pickwise", "benchmarks"):
            raise
        click.echo(f'needs {error.name}. Run pip install -e ".[benchmark]".')
        raise SystemExit(_SKIPPED) from None
    click.secho(str(module.__doc__).splitlines()[0], bold=True)
    status = _PASSED
    try:
        for figure in module.run(settings):
            click.echo(_row(figure))
            status = status if figure.met else _MISSED
    except Skipped as reason:
        click.echo(f"  {reason}")
        status = status or _SKIPPED
    raise SystemExit(status)


def _row(figure: Figure) -> str:
    verdict = "" if not figure.target else "met" if figure.met else "MISSED"
    return f"  {figure.name:<44}{figure.show(figure.value):>10}  {figure.target:<16}{verdict:<8}{figure.note}".rstrip()
