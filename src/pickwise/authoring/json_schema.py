"""The knowledge base's keys as a JSON Schema, made from the models."""

from typing import Any

from pickwise.knowledge_base.schema import KnowledgeBaseFile


def json_schema() -> dict[str, Any]:
    schema = KnowledgeBaseFile.model_json_schema()
    for section in schema["$defs"].values():
        section["type"] = ["object", "null"]  # a key with nothing under it takes the defaults
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": "pickwise knowledge base"}
