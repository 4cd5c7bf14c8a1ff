"""Writing to a terminal or a pipe. All text passes through here, so none of it can act as an escape or as markup."""

import json
import os
import shutil
import sys
from collections.abc import Sequence
from typing import Any

import click
from pydantic_core import to_jsonable_python

from pickwise.text import printable


def width() -> int:
    return min(shutil.get_terminal_size().columns, 120)


def echo(text: str = "", *, err: bool = False, **style: Any) -> None:
    text = printable(text)
    click.echo(click.style(text, **style) if style and not os.environ.get("NO_COLOR") else text, err=err)


def echo_json(value: Any) -> None:
    text = json.dumps(to_jsonable_python(value), ensure_ascii=False, indent=2 if sys.stdout.isatty() else None)
    click.echo(printable(text, lambda control: f"\\u{ord(control[0]):04x}"))


def echo_wrapped(text: str, indent: int = 0, **style: Any) -> None:
    """On a terminal, lines break between words; a pipe gets them whole."""
    for line in printable(text).split("\n"):
        if not sys.stdout.isatty() or (len(line) + indent) * (1 if line.isascii() else 2) <= width():
            echo(" " * indent + line, **style)
            continue
        from rich.cells import chop_cells
        from rich.console import Console
        from rich.text import Text

        hanging = 2 * line.startswith("- ")
        room = max(width() - indent - hanging, 10)
        parts = (
            [part.plain.rstrip() for part in Text(line).wrap(Console(), room)]
            if " " in line[2:]
            else chop_cells(line, room)
        )
        for at, part in enumerate(parts):
            echo(" " * (indent + hanging * bool(at)) + part, **style)


def table_lines(columns: Sequence[str], rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[list[str]]:
    """The header's lines, then each row's, fitted to the terminal's width."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def cell(text: str) -> Text:
        return Text(" ".join(printable(text).split()))

    table = Table(box=box.HORIZONTALS, show_edge=False, pad_edge=False, show_lines=True, padding=(0, 1, 0, 0))
    for at, column in enumerate(columns):
        table.add_column(cell(column), justify="right" if at in right else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(cell, row))
    console = Console(width=width(), color_system=None, legacy_windows=False)
    blocks: list[list[str]] = [[]]
    for segments in console.render_lines(table, console.options.update(), pad=False):
        line = "".join(segment.text for segment in segments).rstrip()
        if len(line) > 2 and not line.strip("─-+|"):
            blocks.append([])
        else:
            blocks[-1].append(line)
    return blocks


def echo_table(columns: Sequence[str], rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> None:
    header, *body = table_lines(columns, rows, right)
    echo("\n".join(header), bold=True)
    for lines in body:
        echo("\n".join(lines))
