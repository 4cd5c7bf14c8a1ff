"""`pickwise init`: a first knowledge base for a table."""

import re
import shlex
from pathlib import Path
from typing import Any

import click

from pickwise.authoring.starter import Starter, write_starter
from pickwise.errors import CatalogError
from pickwise.interfaces import options
from pickwise.interfaces.output import echo, echo_json, echo_table, echo_wrapped, one_line


def _delimiter(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is not None and len(text) != 1 and text not in ("tab", r"\t"):
        raise click.BadParameter("Give one character, or the word tab.")
    return text


@click.command()
@click.argument("table", type=options.FILE)
@click.option("-o", "--output", type=options.FILE, default="advisor.yaml", show_default=True, help="The file to write.")
@click.option("--force", is_flag=True, help="Replace that file if it exists.")
@click.option("--encoding", help="The table's encoding, such as cp1252 or gbk.")
@click.option("--delimiter", callback=_delimiter, help="The character between cells, or tab.")
@click.option("--decimal", type=click.Choice([".", ","]), help="The mark before decimals.")
@click.option("--header-row", type=click.IntRange(1, 10_000), help="The row that holds the column names.")
@click.option("--columns", metavar="A,B,C", help="Names for the columns of a table that has none.")
@click.option("--sheet", help="The sheet of a workbook.")
@click.option("--records", help="Where a JSON file keeps its products, such as data.items.")
@options.as_json
def init(table: Path, output: Path, force: bool, as_json: bool, **given: Any) -> None:
    """Write a first knowledge base for a table of products."""
    read = {key: value for key, value in given.items() if value is not None}
    if "columns" in read:
        read["columns"] = [name.strip() for name in re.split("[,，]", read["columns"])]
    try:
        starter = write_starter(table, output, read, force=force)
    except CatalogError as error:
        keys = dict.fromkeys(key for key in re.findall(r"\bread\.(\w+)", str(error)) if key in given)
        flags = (
            f"With init, give read.{key} as --{key.replace('_', '-')}{' A,B,C' * (key == 'columns')}." for key in keys
        )
        raise CatalogError(" ".join([str(error), *flags])) from None
    report = _report(starter, output)
    if as_json:
        echo_json(report)
    else:
        _show(report)


def _report(starter: Starter, output: Path) -> dict[str, Any]:
    kb = starter.kb
    return {
        "file": str(output),
        "rows": len(kb.products.catalog),
        "language": kb.language,
        "id": starter.id,
        "name": starter.name,
        "questions": [
            {"name": each.name, "ask": each.ask, "match": each.match, "unit": each.unit}
            for each in kb.questions.values()
        ],
        "unused": starter.unused,
        "notes": starter.notes,
        "next": shlex.join(["pickwise", "chat", str(output)]),
    }


def _show(report: dict[str, Any]) -> None:
    echo(f"Wrote {report['file']} for {report['rows']:,} rows. These are guesses; change them in the file.\n")
    columns = ("name", "ask", "match", "unit")
    echo_table(
        ("Question", "Asks", "Match", "Unit"), [[each[key] or "" for key in columns] for each in report["questions"]]
    )
    echo()
    guesses = [
        report["id"] and f"Ids come from {report['id']}.",
        report["name"] and f"Names come from {' and '.join(report['name'])}.",
        *report["notes"],
        report["unused"] and f"Columns without an attribute: {len(report['unused'])}.",
    ]
    for guess in filter(None, guesses):
        echo_wrapped(f"- {one_line(guess)}")
    echo(f"\nNext: {report['next']}")
