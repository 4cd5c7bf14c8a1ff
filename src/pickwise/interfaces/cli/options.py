"""Arguments that several commands share."""

from pathlib import Path

import click

from pickwise.advisor import locate
from pickwise.knowledge_base.loading import load_knowledge_base
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.language.wording.phrases import BUILT_IN

knowledge_base = click.argument("kb")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
user = click.option("--user", help="The customer's id, for a knowledge base with history.")
FILE = click.Path(dir_okay=False, path_type=Path)


def read_rules(kb: str) -> KnowledgeBase:
    """The knowledge base alone, with no advisor that could write to its history."""
    return load_knowledge_base(locate(kb), BUILT_IN)
