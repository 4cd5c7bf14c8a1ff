"""Arguments that several commands share."""

from pathlib import Path

import click

knowledge_base = click.argument("kb")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
user = click.option("--user", help="The customer's id, for a knowledge base with history.")
FILE = click.Path(dir_okay=False, path_type=Path)
