"""What a conversation went through before its latest turn."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    has_answered = sa.Column("has_answered", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("pickwise_conversations", has_answered)
    op.add_column("pickwise_conversations", sa.Column("journey", sa.JSON))
