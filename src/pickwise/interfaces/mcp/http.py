"""The advisor's tools over streamable HTTP, one request at a time.

The SDK's server and its session manager last for one request. So nothing is kept, and no lifespan is needed.
"""

from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any, NamedTuple

from anyio import sleep_forever, to_thread
from mcp import MCPError, types
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from pickwise.errors import PickwiseError
from pickwise.interfaces.mcp.tools import listed, result_of, server_with
from pickwise.language.wording.describing import Describer

Message = MutableMapping[str, Any]


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


async def answer(
    scope: Message,
    body: bytes,
    describer: Describer,
    call: Callable[[str, dict[str, Any]], Awaitable[dict[str, Any]]],
    report: Callable[[PickwiseError], str],
) -> Answer:
    """Answer one POST, whose size, origin and token have been checked."""
    faults: list[Exception] = []

    async def list_tools(context: Any, parameters: Any) -> types.ListToolsResult:
        return await to_thread.run_sync(listed, describer)

    async def call_tool(context: Any, asked: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            return await result_of(call(asked.name, asked.arguments or {}), report)
        except Exception as fault:  # the SDK would log its message, which may quote the shopper
            faults.append(fault)
            raise MCPError(types.INTERNAL_ERROR, "Internal error") from None

    server = server_with(
        describer,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        get_tool_input_schema=lambda name: None,  # no argument goes in a header, so a call need not list the tools
    )
    manager = StreamableHTTPSessionManager(server, json_response=True, stateless=True)
    exchange = _Exchange(body)
    async with manager.run():
        await manager.handle_request(scope, exchange.receive, exchange.send)
    if faults:
        raise faults[0]
    return exchange.answer()


class _Exchange:
    """The server's side of ASGI, for a body that is read already and a response that is sent later."""

    def __init__(self, body: bytes) -> None:
        self._unread: list[Message] = [{"type": "http.request", "body": body}]
        self._sent: list[Message] = []

    async def receive(self) -> Message:
        if not self._unread:  # the SDK is watching for a disconnect
            await sleep_forever()
        return self._unread.pop()

    async def send(self, message: Message) -> None:
        self._sent.append(message)

    def answer(self) -> Answer:
        head, *parts = self._sent
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in head["headers"]}
        return Answer(head["status"], headers, b"".join(part.get("body", b"") for part in parts))
