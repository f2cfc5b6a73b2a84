"""Alembic's migrations. A released one is never changed: add a file to `versions`, and raise `schema.REVISION`."""
