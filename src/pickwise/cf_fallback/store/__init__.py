"""The store of events, conversations and trained models."""

from pickwise.errors import AuthorError
from pickwise.knowledge_base.model import KnowledgeBase


def without_history(kb: KnowledgeBase) -> AuthorError:
    return AuthorError(f'{kb.path.name} keeps no history. Add the section "history: {{store: history.db}}".')
