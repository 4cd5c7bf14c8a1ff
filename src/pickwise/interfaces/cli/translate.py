"""`pickwise translate`: the texts of a knowledge base, for a translator."""

from pathlib import Path

import click

from pickwise.authoring.translation.writing import Written, write_translation
from pickwise.examples import EXAMPLES
from pickwise.interfaces.cli import options
from pickwise.interfaces.terminal.output import echo, echo_result
from pickwise.knowledge_base.locating import locate


@click.command()
@options.knowledge_base
@click.argument("language", type=options.LANGUAGE, metavar="LANGUAGE")
@click.option(
    "-o", "--output", type=options.FILE, help="The file to write or update; by default the one that KB names."
)
@options.as_json
def translate(kb: str, language: str, output: Path | None, as_json: bool) -> None:
    """Write every text to be translated into LANGUAGE, and keep those that are done."""
    path = locate(kb)
    if output is None and path == EXAMPLES.get(kb):  # a bundled example's own folder is not the user's to write in
        output = Path(f"{kb}.{language}.yaml")
    echo_result(write_translation(path, language, output), as_json, _show)


def _show(written: Written) -> None:
    echo(f"Wrote {written.file}. Texts: {written.texts:,}. Blank: {written.missing:,}. Outdated: {written.outdated:,}.")
    if not written.is_named:
        echo(f'To use it, name it in the knowledge base, under "translations:" and "{written.language}:".')
