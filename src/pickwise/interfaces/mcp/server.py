"""The advisor's tools over the Model Context Protocol, on standard input and output."""

import signal
from typing import Any

import anyio
from mcp import types
from mcp.server.lowlevel import NotificationOptions, Server
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged

from pickwise.advisor import Advisor, free_replaced
from pickwise.cf_fallback.store.arguments import read_name
from pickwise.errors import PickwiseError, StoreError
from pickwise.interfaces.mcp.tools import listed, result_of, server_with
from pickwise.interfaces.refreshing import Refresher
from pickwise.interfaces.terminal.output import echo
from pickwise.interfaces.watching import Watch, take_up_edits
from pickwise.recommender.tools import tool_schema


def make_server(advisor: Advisor, user: str | None, watch: Watch | None = None) -> Server[Any]:
    subscribers = InMemorySubscriptionBus()
    announced = advisor.describer
    if watch:
        Refresher(advisor, lambda outcome: echo(outcome.text, err=True)).start()

    async def catch_up(context: Any) -> None:
        """Calls are few, so each looks at the files first, and none is answered from old prices."""
        nonlocal announced
        if watch and (outcome := take_up_edits(advisor, watch)):
            echo(outcome.text, err=True)
            free_replaced(advisor)
        before, announced = announced, advisor.describer  # a feed is taken up between calls
        if announced is not before and tool_schema(announced) != tool_schema(before):
            await context.session.send_tool_list_changed()  # reaches a client of the protocol before 2026-07-28
            await subscribers.publish(ToolsListChanged())  # and this, a later one

    async def list_tools(context: Any, parameters: Any) -> types.ListToolsResult:
        await catch_up(context)
        return listed(advisor.describer)

    async def call_tool(context: Any, call: types.CallToolRequestParams) -> types.CallToolResult:
        await catch_up(context)
        return await result_of(anyio.to_thread.run_sync(advisor.call_tool, call.name, call.arguments, user), _report)

    return server_with(
        advisor.describer,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_subscriptions_listen=ListenHandler(subscribers),
    )


def _report(error: PickwiseError) -> str:
    if isinstance(error, StoreError):
        echo(str(error), err=True)
    return str(error)


def run(advisor: Advisor, user: str | None, watch: Watch) -> None:
    server = make_server(advisor, read_name("user", user), watch)

    async def serve() -> None:
        async with stdio_server() as (incoming, outgoing):
            options = server.create_initialization_options(NotificationOptions(tools_changed=True))
            await server.run(incoming, outgoing, options)

    # A KeyboardInterrupt would wait for the thread that reads the next line. No write is left for later.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        anyio.run(serve)
    except* BrokenPipeError:
        pass  # the client left before its answer
