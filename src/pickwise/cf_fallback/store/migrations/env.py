"""Run by Alembic, on the connection that `schema.migrate` hands it."""

from alembic import context

from pickwise.cf_fallback.store.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
