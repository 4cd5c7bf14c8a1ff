"""python -m benchmarks [NAME...] [--data DIR] [--quick]"""

import multiprocessing
import pkgutil
import tempfile
import time
from pathlib import Path

import click

from benchmarks.support.harness import Settings
from benchmarks.support.running import VERDICTS, run_one

NAMES = [m.name for m in pkgutil.iter_modules([str(Path(__file__).parent)]) if not m.ispkg and m.name[0] != "_"]


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option("--data", type=click.Path(exists=True, file_okay=False, path_type=Path), help="The folder of real files.")
@click.option("--quick", is_flag=True, help="Fewer rounds and smaller catalogs.")
def main(names: tuple[str, ...], data: Path | None, quick: bool) -> None:
    """Runs the named benchmarks, or all. Exits with 1 if one fails or misses a target."""
    by_verdict: dict[str, list[str]] = {}
    for name in names or NAMES:
        start = time.perf_counter()
        verdict = _run_apart(name, data, quick)
        click.echo(f"  {verdict}, in {time.perf_counter() - start:.1f} s")
        by_verdict.setdefault(verdict, []).append(name)
    click.echo()
    for verdict, group in by_verdict.items():
        click.echo(f"{verdict}: {', '.join(group)}")
    raise SystemExit(not by_verdict.keys() <= {"passed", "skipped"})


def _run_apart(name: str, data: Path | None, quick: bool) -> str:
    """In a fresh process, so that neither a crash nor what is left in memory reaches the next benchmark."""
    with tempfile.TemporaryDirectory() as scratch:
        settings = Settings(data, quick, Path(scratch))
        process = multiprocessing.get_context("spawn").Process(target=run_one, args=(name, settings))
        process.start()
        process.join()
    return VERDICTS.get(process.exitcode, "FAILED")


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
