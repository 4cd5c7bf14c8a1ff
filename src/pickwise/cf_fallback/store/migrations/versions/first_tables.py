"""Events, conversations, models and erasures."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    def serial() -> sa.Column[int]:
        return sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True)

    op.create_table(
        "pickwise_events",
        serial(),
        sa.Column("product", sa.Text, nullable=False),
        sa.Column("event", sa.Text, nullable=False),
        sa.Column("time", sa.Double),
        sa.Column("user", sa.Text, index=True),
        sa.Column("basket", sa.Text),
        sa.Column("conversation", sa.Text),
        sa.Column("rating", sa.Double),
        sa.Column("key", sa.Text, unique=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "pickwise_conversations",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("time", sa.Double),
        sa.Column("user", sa.Text, index=True),
        sa.Column("answers", sa.JSON, nullable=False),
        sa.Column("dead_end", sa.JSON),
        sa.Column("dropped", sa.JSON, nullable=False),
        sa.Column("asking", sa.Text),
        sa.Column("shown", sa.JSON, nullable=False),
        sa.Column("ranker", sa.Text),
        sa.Column("arm", sa.Text),
        sa.Column("knowledge_base", sa.Text),
        sa.Column("updated", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "pickwise_models",
        serial(),
        sa.Column("description", sa.JSON, nullable=False),
        sa.Column("arrays", sa.LargeBinary, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "pickwise_erasures", serial(), sa.Column("time", sa.Double, nullable=False), sqlite_autoincrement=True
    )
