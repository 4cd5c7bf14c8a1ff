"""`pickwise report`: what shoppers did, as a page."""

from pathlib import Path

import click

from pickwise.errors import InputError
from pickwise.interfaces.cli import options
from pickwise.interfaces.terminal.output import echo, echo_json, with_bar


@click.command()
@options.knowledge_base
@click.option("-o", "--output", type=options.FILE, help="The HTML file to write.")
@click.option("--force", is_flag=True, help="Replace that file even if it is no report.")
@options.as_json
def report(kb: str, output: Path | None, force: bool, as_json: bool) -> None:
    """Write a page with charts of what shoppers did."""
    if output is None and not as_json:
        raise click.UsageError("Name the page with -o FILE.html, or ask for the figures with --json.")
    from pickwise.authoring.report.drawing import OPENING, draw
    from pickwise.authoring.report.gathering import gather

    rules = options.load_kb(kb)
    if output:
        _check_target(output, OPENING.encode(), force)
    figures = gather(rules, with_bar)
    if output:
        try:
            output.write_bytes(draw(figures).encode(errors="replace"))
        except OSError as error:
            raise _unwritable(output, error.strerror) from None
        echo(f"Wrote {output}. Open it in a browser.", err=True)
    if as_json:
        echo_json(figures)


def _check_target(path: Path, opening: bytes, force: bool) -> None:
    """Check the file before the long work, so that a slip of the finger costs neither time nor a file."""
    try:
        if not path.parent.is_dir():
            raise _unwritable(path, "its folder does not exist")
        if force or not path.exists():
            return
        if path.is_file():
            with path.open("rb") as file:
                if file.read(len(opening)) == opening:
                    return
    except OSError as error:
        raise _unwritable(path, error.strerror) from None
    raise InputError(f"{path} exists and is no pickwise report. Name another file with -o, or replace it with --force.")


def _unwritable(path: Path, reason: str | None) -> InputError:
    return InputError(f"{path} cannot be written: {reason}. Name another file with -o.")
