"""`/mcp`: the tools for a language model, under the API's rules. The protocol itself is in `interfaces/mcp/`."""

from functools import partial
from importlib import import_module

from anyio import to_thread
from fastapi import FastAPI, Request, Response

from pickwise.cf_fallback.store.arguments import read_name
from pickwise.errors import missing_extra
from pickwise.interfaces.server import log
from pickwise.interfaces.server.api import Api
from pickwise.interfaces.server.callers import require_token
from pickwise.interfaces.server.live import LiveAdvisor
from pickwise.interfaces.server.origins import Origins
from pickwise.interfaces.server.problems import Refused
from pickwise.interfaces.server.routing import JsonRoute, refusal_of


class McpRoute:
    def __init__(self, live: LiveAdvisor, api: Api, origins: Origins) -> None:
        self._live, self._api, self._origins = live, api, origins
        self._has_sdk: bool | None = None

    def add_to(self, app: FastAPI) -> None:
        app.router.add_api_route(
            "/mcp", self.mcp, methods=["POST"], include_in_schema=False, route_class_override=JsonRoute
        )

    async def mcp(self, request: Request) -> Response:
        # No exception for the server's own name: a page can point its name at this address (DNS rebinding).
        for origin in request.headers.getlist("origin"):
            if not self._origins.allows(origin):
                raise self._origins.refusal(origin)
        # The address is the client's configuration, which a model cannot write.
        if (named := request.query_params.get("user")) is not None:
            await require_token(request)
        user = read_name("user", named)
        await self._require_sdk()
        from pickwise.interfaces.mcp.http import answer

        snapshot = (await self._live.ready()).snapshot
        status, headers, body = await answer(
            request.scope,
            await request.body(),
            snapshot.recommender.describer,
            partial(self._api.call_tool, snapshot, user),
            lambda error: refusal_of(error).detail,
        )
        return Response(body, status, headers)

    async def _require_sdk(self) -> None:
        """Importing it takes half a second, for which neither the start nor the other requests should wait."""
        if self._has_sdk is None:
            self._has_sdk = await to_thread.run_sync(_import_sdk)
        if not self._has_sdk:
            raise Refused(501, '/mcp needs the extra "mcp" on the server. Its log says how to install that.')


def _import_sdk() -> bool:
    try:
        import_module("pickwise.interfaces.mcp.http")
    except ImportError:  # it is absent, or a host application has an old one
        log.error("%s\nThen start the server again.", missing_extra("/mcp", "mcp"))
        return False
    return True
