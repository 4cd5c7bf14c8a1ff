"""The store's tables as they are today. A change here needs a migration."""

from sqlalchemy import JSON, BigInteger, Column, Double, Integer, LargeBinary, MetaData, Table, Text

REVISION = "1"

metadata = MetaData()
_Serial = BigInteger().with_variant(Integer, "sqlite")

events = Table(
    "pickwise_events",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("product", Text, nullable=False),
    Column("event", Text, nullable=False),
    Column("time", Double),
    Column("user", Text, index=True),
    Column("basket", Text),
    Column("conversation", Text),
    Column("rating", Double),
    Column("key", Text, unique=True),
    sqlite_autoincrement=True,  # an id is never used again, so it can tell a reader that something changed
)
conversations = Table(
    "pickwise_conversations",
    metadata,
    Column("id", Text, primary_key=True),
    Column("time", Double),
    Column("user", Text, index=True),
    Column("answers", JSON, nullable=False),
    Column("dead_end", JSON(none_as_null=True)),
    Column("dropped", JSON, nullable=False),
    Column("asking", Text),
    Column("shown", JSON, nullable=False),
    Column("ranker", Text),
    Column("arm", Text),
    Column("knowledge_base", Text),
    Column("updated", Double, nullable=False, index=True),
)
models = Table(
    "pickwise_models",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("description", JSON, nullable=False),
    Column("arrays", LargeBinary, nullable=False),
    sqlite_autoincrement=True,
)
erasures = Table(  # says only that someone was forgotten, so that other processes drop what they hold
    "pickwise_erasures",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("time", Double, nullable=False),
    sqlite_autoincrement=True,
)
