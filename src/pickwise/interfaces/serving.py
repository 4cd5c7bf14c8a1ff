"""The commands that offer an advisor to other programs."""

import click

from pickwise.advisor import load
from pickwise.errors import needing_extra
from pickwise.interfaces import options


@click.command()
@options.knowledge_base
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one.")
@click.option("--workers", type=click.IntRange(1, 256), default=1, show_default=True, help="How many processes serve.")
@click.option("--allow-origin", "origins", multiple=True, metavar="URL",
              help="A site whose pages may call the server, as the widget does.")  # fmt: skip
@click.option("--access-log", is_flag=True, help="Log every request, and not only refusals.")
def serve(kb: str, host: str, port: int, workers: int, origins: tuple[str, ...], access_log: bool) -> None:
    """Serve the HTTP API and the web page."""
    with needing_extra("pickwise serve", "server"):
        from pickwise.interfaces.server.running import Settings, run
    run(Settings(kb, origins, access_log), host, port, workers)


@click.command()
@options.knowledge_base
@options.user
def mcp(kb: str, user: str | None) -> None:
    """Serve tools for a language model, over MCP on standard input and output."""
    with needing_extra("pickwise mcp", "mcp"):
        from pickwise.interfaces.mcp_server import run
    run(load(kb), user)
