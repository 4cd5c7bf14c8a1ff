"""python -m benchmarks [NAME...] [--data DIR] [--quick]"""

import importlib
import pkgutil
import tempfile
from pathlib import Path

import click

from benchmarks.support.harness import Figure, Settings, Skipped

NAMES = [m.name for m in pkgutil.iter_modules([str(Path(__file__).parent)]) if not m.ispkg and m.name[0] != "_"]


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option("--data", type=click.Path(exists=True, file_okay=False, path_type=Path), help="The folder of real files.")
@click.option("--quick", is_flag=True, help="Fewer rounds and smaller catalogs.")
def main(names: tuple[str, ...], data: Path | None, quick: bool) -> None:
    """Runs the named benchmarks, or all. Exits with 1 if a target is missed."""
    missed = False
    for name in names or NAMES:
        module = importlib.import_module(f"benchmarks.{name}")
        click.secho(f"\n{name}: {str(module.__doc__).splitlines()[0]}", bold=True)
        with tempfile.TemporaryDirectory() as scratch:
            try:
                for figure in module.run(Settings(data, quick, Path(scratch))):
                    click.echo(_row(figure))
                    missed |= not figure.met
            except Skipped as reason:
                click.echo(f"  skipped: {reason}")
    raise SystemExit(missed)


def _row(figure: Figure) -> str:
    verdict = "" if not figure.target else "met" if figure.met else "MISSED"
    return f"  {figure.name:<44}{figure.show(figure.value):>10}  {figure.target:<16}{verdict:<8}{figure.note}".rstrip()


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
