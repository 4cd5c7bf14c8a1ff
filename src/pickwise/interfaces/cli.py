"""The `pickwise` command. A command's module is imported only when it is run, so that the chat starts quickly."""

import importlib
import io
import sys
from typing import Any

import click

from pickwise.errors import PickwiseError
from pickwise.interfaces.output import echo

_MODULES = {
    "chat": "shopping",
    "recommend": "shopping",
    "catalog": "catalog_view",
    "init": "init_command",
    "history": "history_commands",
    "rules": "rules_command",
    **dict.fromkeys(("check", "test", "diff", "simulate", "schema"), "workbench"),
    "report": "report_command",
    "train": "learning_commands",
    **dict.fromkeys(("serve", "mcp"), "serving"),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(importlib.import_module(f"{__package__}.{_MODULES[cmd_name]}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except PickwiseError as error:
            echo(str(error), err=True)
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pickwise")
def main() -> None:
    """A knowledge-based conversational recommender.

    KB is the path of a knowledge base, or a bundled example: diamonds, cars or laptops_zh.
    """
