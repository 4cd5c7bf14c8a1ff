"""The `pickwise` command. A command's module is imported only when it is run, so that the chat starts quickly."""

import gc
import importlib
import os
from typing import Any

import click

from pickwise.errors import PickwiseError
from pickwise.interfaces.terminal.output import echo, set_up_streams
from pickwise.text import printable

_COMMANDS = {  # each with its module, and its line in `pickwise --help`
    "chat": ("shopping", "Talk to an advisor."),
    "recommend": ("shopping", "Print one result for the given answers."),
    "goes-with": ("goes_with", "Print what is offered with a product."),
    "catalog": ("catalog", "Show the catalog as it was read."),
    "init": ("init", "Write a first knowledge base for a table of products."),
    "example": ("example", "Copy a bundled example, to edit it."),
    "history": ("history", "Import, export, audit, prune and forget what shoppers did."),
    "rules": ("rules", "Find association rules in the history."),
    "check": ("workbench", "Report errors and likely mistakes in a knowledge base."),
    "test": ("workbench", "Run the knowledge base's tests."),
    "diff": ("workbench", "Show whose results change from knowledge base OLD to NEW."),
    "simulate": ("workbench", "Play simulated shoppers through the conversation."),
    "translate": ("translate", "Write the texts to be translated into another language."),
    "schema": ("workbench", "Print the JSON Schema of a knowledge base, for editors."),
    "report": ("report", "Write a page with charts of what shoppers did."),
    "train": ("train", "Learn from the history, backtest it, and decide the hand-off."),
    "serve": ("serving", "Serve the HTTP API, the web page, and MCP at /mcp."),
    "mcp": ("serving", "Serve tools for a language model, over MCP."),
}
_YOUNG_OBJECTS = 250_000  # at Python's 700, the collector keeps searching what imports make, none of which is garbage


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, _ = _COMMANDS[cmd_name]
        command: click.Command = getattr(importlib.import_module(f"{__package__}.{module}"), cmd_name.replace("-", "_"))
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        gc.set_threshold(_YOUNG_OBJECTS)
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # looking for them reads every installed package
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle ones spin; no product here is large enough for them
        set_up_streams()
        try:
            return super().invoke(ctx)
        except PickwiseError as error:
            echo(str(error), err=True)
            ctx.exit(1)
        except MemoryError:
            echo("The memory ran out. Use a table with fewer rows or columns, or allow more memory.", err=True)
            ctx.exit(1)
        except click.UsageError as error:  # click repeats stray arguments as they came
            if (message := error.format_message()) != printable(message):
                raise click.UsageError(printable(message), error.ctx) from None
            raise


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pickwise")
def main() -> None:
    """A knowledge-based conversational recommender.

    KB is the path of a knowledge base, or a bundled example: diamonds, cars, funds or laptops_zh.
    """
