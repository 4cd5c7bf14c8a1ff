"""Arguments that several commands share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from pickwise.cf_fallback.store import without_history
from pickwise.errors import CatalogError
from pickwise.knowledge_base.loading import load_knowledge_base
from pickwise.knowledge_base.locating import locate
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.language import LANGUAGES
from pickwise.language.wording.phrases import BUILT_IN

knowledge_base = click.argument("kb")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
user = click.option("--user", help="The customer's id, for a knowledge base with history.")
LANGUAGE = click.Choice(LANGUAGES)
language = click.option(
    "--language", type=LANGUAGE, help="The shopper's language; by default the knowledge base's own."
)
FILE = click.Path(dir_okay=False, path_type=Path)


def load_kb(kb: str) -> KnowledgeBase:
    """Load the knowledge base alone, with no advisor that could write to its history."""
    return load_knowledge_base(locate(kb), BUILT_IN)


def load_with_history(name: str) -> KnowledgeBase:
    if not (kb := load_kb(name)).history:
        raise without_history(kb)
    return kb


def _delimiter(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is not None and len(text) != 1 and text not in ("tab", r"\t"):
        raise click.BadParameter("Give one character, or the word tab.")
    return text


def _names(_context: click.Context, _option: click.Parameter, text: str | None) -> list[str] | None:
    return None if text is None else [name.strip() for name in re.split("[,，]", text)]


READ_FLAGS = (
    click.Option(["--encoding"], help="The table's encoding, such as cp1252 or gbk."),
    click.Option(["--delimiter"], callback=_delimiter, help="The character between cells, or tab."),
    click.Option(["--decimal"], type=click.Choice([".", ","]), help="The mark before decimals."),
    click.Option(["--header-row"], type=click.IntRange(1, 10_000), help="The row that holds the column names."),
    click.Option(["--columns"], callback=_names, metavar="A,B,C", help="Names for the columns of a table with none."),
    click.Option(["--sheet"], help="The sheet of a workbook."),
    click.Option(["--records"], help="Where a JSON file keeps its records, such as data.items."),
)
PRODUCTS_IN = click.Option(
    ["--products-in"], type=click.Choice(["rows", "columns"]), help="Where the products stand in the table."
)
_BY_KEY = {str(flag.name): flag for flag in (*READ_FLAGS, PRODUCTS_IN)}


@contextmanager
def read_keys(given: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yield the given keys of `catalog.read`. An error in the block that names such a key also names its flag."""
    try:
        yield {key: given[key] for key in _BY_KEY if given.get(key) is not None}
    except CatalogError as error:
        named = {key: _BY_KEY[key] for key in re.findall(r"\bread\.(\w+)", str(error)) if key in _BY_KEY}
        flags = (f"read.{key} as {flag.opts[0]} {flag.metavar or ''}".strip() for key, flag in named.items())
        advice = [f"Here, give {' and '.join(flags)}."] if named else []
        raise CatalogError(" ".join([str(error), *advice])) from None
