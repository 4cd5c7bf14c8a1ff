"""A knowledge-based conversational recommender."""

import importlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pickwise import errors
from pickwise.errors import AuthorError, CatalogError, InputError, KnowledgeBaseError, PickwiseError, StoreError

if TYPE_CHECKING:
    from fastapi import FastAPI

    from pickwise.advisor import Advisor, load
    from pickwise.models import Button, Exclusion, Extra, Product, Question, Result, SimilarUser, Turn
else:

    def __getattr__(name: str) -> object:
        """NumPy, Arrow and pydantic are imported on first use, which `pickwise --help` never makes."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = "advisor" if name in ("Advisor", "load") else "models"
        return globals().setdefault(name, getattr(importlib.import_module(f"{__name__}.{home}"), name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Advisor",
    "AuthorError",
    "Button",
    "CatalogError",
    "Exclusion",
    "Extra",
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


def create_app(advisor: "Advisor", allow_origins: Sequence[str] = ()) -> "FastAPI":
    """The HTTP API and the web page, to run or to mount in an existing application."""
    with errors.needing_extra("pickwise.create_app", "server"):
        from pickwise.interfaces.server import app
    return app.create_app(advisor, [allow_origins] if isinstance(allow_origins, str) else allow_origins)
