"""The commands that offer an advisor to other programs."""

from ipaddress import ip_network

import click

from pickwise.advisor import load
from pickwise.errors import needing_extra
from pickwise.interfaces.cli import options
from pickwise.interfaces.watching import SERVERS_PATIENCE, Watch
from pickwise.knowledge_base.locating import locate


def _proxies(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...]:
    """uvicorn takes any text for an address, so a slip would go unnoticed there."""
    try:
        networks = [ip_network(each, strict=False) for each in given if each != "none"]
    except ValueError as error:
        raise click.BadParameter(f"{error}. Write it as 10.0.0.5, 10.0.0.0/8 or none.") from None
    if any(network.prefixlen == 0 for network in networks):
        raise click.BadParameter("that would let every caller choose its address. Name the proxy's own network.")
    return tuple(map(str, networks))


@click.command()
@options.knowledge_base
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one.")
@click.option("--workers", type=click.IntRange(1, 256), default=1, show_default=True, help="How many processes serve.")
@click.option("--allow-origin", "origins", multiple=True, metavar="URL",
              help="A site whose pages may call the server, as the widget does.")  # fmt: skip
@click.option("--access-log", is_flag=True, help="Log every request, and not only refusals.")
@click.option("--trust-proxy", "proxies", multiple=True, default=["127.0.0.1", "::1"], show_default=True,
              callback=_proxies, metavar="ADDRESS",
              help="A proxy whose X-Forwarded-For is believed: an address, a network, or none.")  # fmt: skip
@options.language
def serve(
    kb: str,
    host: str,
    port: int,
    workers: int,
    origins: tuple[str, ...],
    access_log: bool,
    proxies: tuple[str, ...],
    language: str | None,
) -> None:
    """Serve the HTTP API, the web page, and MCP at /mcp."""
    with needing_extra("pickwise serve", "server"):
        from pickwise.interfaces.server.running import Settings, run
    run(Settings(kb, origins, access_log, proxies, language), host, port, workers)


@click.command()
@options.knowledge_base
@options.user
@options.language
def mcp(kb: str, user: str | None, language: str | None) -> None:
    """Serve tools for a language model, over MCP on standard input and output."""
    with needing_extra("pickwise mcp", "mcp"):
        from pickwise.interfaces.mcp.server import run
    watch = Watch(locate(kb), SERVERS_PATIENCE)
    run(load(kb, language=language), user, watch)
