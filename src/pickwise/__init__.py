"""A knowledge-based conversational recommender."""

from pickwise.advisor import Advisor, load
from pickwise.errors import AuthorError, CatalogError, InputError, KnowledgeBaseError, PickwiseError, StoreError
from pickwise.models import Exclusion, Product, Question, Result, Turn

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
    "StoreError",
    "Turn",
    "load",
]
