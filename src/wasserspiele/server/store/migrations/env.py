"""Run by Alembic, on the connection and inside the transaction that `store.opening` gives it."""

from alembic import context

# Alembic loads this file under a name of its own. A plain import, by a test collector say, must do nothing.
if not __name__.startswith("wasserspiele."):
    context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
    context.run_migrations()
