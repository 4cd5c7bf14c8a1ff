"""The advisor's tools in the protocol's terms, whatever the transport."""

import json
from collections.abc import Awaitable, Callable
from importlib.metadata import version
from typing import Any

from mcp import types
from mcp.server.lowlevel import Server
from pydantic import create_model

from pickwise.errors import PickwiseError, StoreError
from pickwise.language.wording.describing import Describer
from pickwise.models import Exclusion, Extra, Model, Product, Result
from pickwise.recommender.tools import tool_schema

_VERSION = version("pickwise")
_INSTRUCTIONS = (
    "Help the shopper choose. Ask a few of the questions in the schema of `recommend`, in your own words, and call it "
    "with all the answers so far. The rules choose the products: add none of your own, and keep to the reasons given."
)
_NOT_RECORDED = "The advice could not be recorded, and so cannot be given. Offer no products, and try again."
_MODELS: dict[str, type[Model]] = {
    "recommend": Result,
    "counts": create_model("Counts", __base__=Model, counts=dict[str, dict[str, int]]),
    "why_not": create_model("Exclusions", __base__=Model, exclusions=list[Exclusion]),
    "similar": create_model("Products", __base__=Model, products=list[Product]),
    "goes_with": create_model("Extras", __base__=Model, extras=list[Extra]),
}
_OUTPUTS = {name: model.model_json_schema(mode="serialization") for name, model in _MODELS.items()}


def server_with(describer: Describer, **handlers: Any) -> Server[Any]:
    """This uses the low-level server, since the schemas come from a knowledge base and not from Python signatures."""
    return Server("pickwise", version=_VERSION, title=describer.kb.title, instructions=_INSTRUCTIONS, **handlers)


def listed(describer: Describer) -> types.ListToolsResult:
    return types.ListToolsResult(
        tools=[
            types.Tool(
                name=tool["name"],
                description=tool["description"],
                input_schema=tool["parameters"],
                output_schema=_OUTPUTS[tool["name"]],
                annotations=types.ToolAnnotations(read_only_hint=True, open_world_hint=False),
            )
            for tool in tool_schema(describer)
        ]
    )


async def result_of(call: Awaitable[dict[str, Any]], report: Callable[[PickwiseError], str]) -> types.CallToolResult:
    """A refusal is a result and not a protocol error, so that the model reads it.

    `report` tells the operator of an error that is theirs, and returns what the caller may know of it.
    """
    try:
        result = await call
    except PickwiseError as error:
        told = report(error)
        refusal = types.TextContent(text=_NOT_RECORDED if isinstance(error, StoreError) else told)
        return types.CallToolResult(content=[refusal], is_error=True)
    text = types.TextContent(text=json.dumps(result, ensure_ascii=False))
    return types.CallToolResult(content=[text], structured_content=result)
