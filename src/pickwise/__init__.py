"""A knowledge-based conversational recommender."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pickwise import errors
from pickwise.advisor import Advisor, load
from pickwise.errors import AuthorError, CatalogError, InputError, KnowledgeBaseError, PickwiseError, StoreError
from pickwise.models import Exclusion, Product, Question, Result, SimilarUser, Turn

if TYPE_CHECKING:
    from fastapi import FastAPI

__all__ = [
    "Advisor",
    "AuthorError",
    "CatalogError",
    "Exclusion",
    "InputError",
    "KnowledgeBaseError",
    "PickwiseError",
    "Product",
    "Question",
    "Result",
    "SimilarUser",
    "StoreError",
    "Turn",
    "create_app",
    "load",
]


def create_app(advisor: Advisor, allow_origins: Sequence[str] = ()) -> "FastAPI":
    """The HTTP API and the web page, to run or to mount in an existing application."""
    with errors.needing_extra("pickwise.create_app", "server"):
        from pickwise.interfaces.server import app
    return app.create_app(advisor, [allow_origins] if isinstance(allow_origins, str) else allow_origins)
