"""Anonymous clients, and what an erasure leaves for other processes and for a second attempt."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    linked = sa.text("conversation IS NOT NULL")
    op.create_index(
        "ix_pickwise_events_conversation",
        "pickwise_events",
        ["conversation"],
        sqlite_where=linked,
        postgresql_where=linked,
    )
    op.add_column("pickwise_conversations", sa.Column("client", sa.Text, index=True))
    op.add_column("pickwise_conversations", sa.Column("continues", sa.Text, index=True))
    op.add_column("pickwise_conversations", sa.Column("hints", sa.Text))
    op.add_column("pickwise_erasures", sa.Column("digests", sa.JSON))
    op.add_column("pickwise_erasures", sa.Column("owes_model", sa.Boolean))
    op.create_index("ix_pickwise_erasures_time", "pickwise_erasures", ["time"])
    op.create_table(
        "pickwise_secrets",
        sa.Column("day", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("secret", sa.LargeBinary, nullable=False),
    )
