"""Writing to a terminal or a pipe. All text passes through here, so none of it can act as an escape or as markup."""

import io
import json
import os
import re
import shutil
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

import click
from pydantic_core import to_jsonable_python

from pickwise.progress import T
from pickwise.text import printable

_WIDE = "\u2e80-\ud7af\uf900-\ufaff\uff00-\uffef"
_UNBROKEN = re.compile(rf"[（“《]*(?:[^\s{_WIDE}]+|.)[，。、；：？！）”》]*\s*")
_WORD_LIMITS = (16, 12, 1)  # in a table, the longest words that stay whole, as room gets shorter
_SHORT_CELL = 10  # such as "256 GB", which counts as one word
_PATIENCE = 2.0  # seconds


def set_up_streams() -> None:
    """Files and programs get UTF-8, since the system's encoding would lose characters. A terminal keeps its own."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")
    for stream, errors in ((sys.stdout, "replace"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors=errors)


def width() -> int:
    return min(shutil.get_terminal_size().columns, 120)


def echo(text: str = "", *, err: bool = False, **style: Any) -> None:
    text = printable(text)
    click.echo(click.style(text, **style) if style and not os.environ.get("NO_COLOR") else text, err=err)


def echo_json(value: Any) -> None:
    is_terminal = sys.stdout.isatty()
    needs_escapes = is_terminal and not sys.stdout.encoding.lower().startswith("utf")
    text = json.dumps(to_jsonable_python(value), ensure_ascii=needs_escapes, indent=2 if is_terminal else None)
    click.echo(printable(text, lambda control: f"\\u{ord(control[0]):04x}"))


def echo_result(value: T, as_json: bool, show: Callable[[T], None]) -> None:
    (echo_json if as_json else show)(value)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def wrapped(line: str, room: int) -> list[str]:
    """Breaks between words or Chinese characters, and keeps punctuation with what it belongs to."""
    if len(line) * (1 if line.isascii() else 2) <= room:
        return [line]
    from rich.cells import cell_len, chop_cells

    lines = [""]
    for piece in (part for word in _UNBROKEN.findall(line) for part in chop_cells(word, room)):
        if lines[-1] and cell_len(lines[-1] + piece.rstrip()) > room:
            lines.append("")
        lines[-1] += piece
    return [each.rstrip() for each in lines]


def echo_wrapped(text: str, indent: int = 0, **style: Any) -> None:
    """Wrap the text for a terminal. A pipe gets its lines whole."""
    for line in printable(text).split("\n"):
        hanging = 2 * line.startswith(("- ", "+ "))
        parts = wrapped(line, max(width() - indent - hanging, 10)) if sys.stdout.isatty() else [line]
        for at, part in enumerate(parts):
            echo(" " * (indent + hanging * bool(at)) + part, **style)


def _column_widths(columns: Sequence[Sequence[str]]) -> list[int]:
    """Where room is short, headings wrap first, then the cells that lose least by it, and words break last."""
    from rich.cells import cell_len

    def widest(texts: Iterable[str]) -> int:
        return max([1, *map(cell_len, texts)])

    def words_of(cell: str) -> list[str]:
        return cell.split() if cell_len(cell) > _SHORT_CELL else [cell]

    room = width() - 2 * (len(columns) - 1)
    widths = [widest(column) for column in columns]
    if sum(widths) <= room:
        return widths
    wanted = [widest([*header.split(), *cells]) for header, *cells in columns]
    words = [widest([*header.split(), *chain.from_iterable(map(words_of, cells))]) for header, *cells in columns]
    widths = [min(each, max(room, 1)) for each in wanted]
    for longest_word in _WORD_LIMITS:
        floors = [min(each, longest_word) for each in words]
        while sum(widths) > room and (spare := [at for at, floor in enumerate(floors) if widths[at] > floor]):
            # A long text needs a wider column, or its rows grow tall.
            widths[max(spare, key=lambda at: widths[at] / wanted[at] ** 0.5)] -= 1
    return widths


def table_lines(columns: Sequence[str], rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[list[str]]:
    """The header's lines, then each row's, fitted to the terminal's width."""
    from rich import box
    from rich.console import Console, JustifyMethod
    from rich.table import Table
    from rich.text import Text

    headers, *cells = [[Text(one_line(text)) for text in row] for row in (columns, *rows)]
    widths = _column_widths([[text.plain for text in column] for column in zip(headers, *cells, strict=True)])
    table = Table(box=box.HORIZONTALS, show_edge=False, pad_edge=False, show_lines=True, padding=(0, 1, 0, 0))
    for at, header in enumerate(headers):
        justify: JustifyMethod = "right" if at in right else "left"
        table.add_column(header, justify=justify, overflow="fold", max_width=widths[at])
    for row in cells:
        table.add_row(*row)
    console = Console(width=width(), color_system=None, legacy_windows=False)
    options = console.options
    options.encoding = "utf-8"  # so that the rules between rows are the ones looked for below
    blocks: list[list[str]] = [[]]
    for segments in console.render_lines(table, options, pad=False):
        line = "".join(segment.text for segment in segments).rstrip()
        if len(line) > 2 and not line.strip("─"):
            blocks.append([])
        else:
            blocks[-1].append(line)
    return blocks


def echo_table(columns: Sequence[str], rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> None:
    header, *body = table_lines(columns, rows, right)
    echo("\n".join(header), bold=True)
    for lines in body:
        echo("\n".join(lines))


def with_bar(steps: Sequence[T], label: str, /) -> Iterable[T]:
    """Show progress on standard error: a bar on a terminal, and in a log a line for each stage that takes a while."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import track

        yield from track(steps, escape(label), console=Console(stderr=True), transient=True)
        return
    done, has_ended = 0, threading.Event()

    def tell() -> None:  # from a thread, since a single step may take minutes
        wait = _PATIENCE
        while not has_ended.wait(wait):
            echo(f"{label}: {done:,} of {len(steps):,}" if len(steps) > 1 else label, err=True)
            wait = 5 * _PATIENCE

    threading.Thread(target=tell, daemon=True).start()
    try:
        for step in steps:
            yield step
            done += 1
    finally:
        has_ended.set()
