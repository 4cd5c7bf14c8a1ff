"""The store's tables as they are today. A change here needs a migration."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Index, Integer, LargeBinary, MetaData, Table, Text

REVISION = "4"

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
_linked = events.c.conversation.is_not(None)
Index("ix_pickwise_events_conversation", events.c.conversation, sqlite_where=_linked, postgresql_where=_linked)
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
    Column("client", Text, index=True),
    Column("continues", Text, index=True),
    Column("hints", Text, key="details"),
    Column("has_answered", Boolean, nullable=False),
    Column("journey", JSON(none_as_null=True)),
)
models = Table(
    "pickwise_models",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("description", JSON, nullable=False),
    Column("arrays", LargeBinary, nullable=False),
    sqlite_autoincrement=True,
)
erasures = Table(  # tells other processes to drop what they hold
    "pickwise_erasures",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("time", Double, nullable=False, index=True),
    Column("digests", JSON(none_as_null=True)),  # of the erased ids, for a day or two
    Column("owes_model", Boolean),  # the model was deleted too, and no new one has been trained
    sqlite_autoincrement=True,
)
secrets = Table(  # each turns addresses into tags, and is deleted when its day has passed
    "pickwise_secrets",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("secret", LargeBinary, nullable=False),
)
audit = Table(  # nothing learns from it, so unlike the others it may hold must answers
    "pickwise_audit",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("time", Double, nullable=False),
    Column("conversation", Text, index=True),
    Column("user", Text, index=True),
    Column("answers", JSON, nullable=False),
    Column("computed", JSON, nullable=False),
    Column("products", JSON, nullable=False),
    Column("rules", Text, nullable=False),
    Column("catalog", Text, nullable=False),
    Column("details", JSON, nullable=False),
    Column("linked_user", Text),  # whom an anonymous record led to, by rows that have since been pruned
    sqlite_autoincrement=True,
)
rules = Table(  # the files of each version that an audit record has named
    "pickwise_rules",
    metadata,
    Column("version", Text, primary_key=True),
    Column("place", Integer, primary_key=True, autoincrement=False),  # 0 for the knowledge base's own file
    Column("name", Text, nullable=False),
    Column("content", LargeBinary, nullable=False),
)
