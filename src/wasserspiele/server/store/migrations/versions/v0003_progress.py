"""Each device's progress, and which finished games are in the logbooks."""

from alembic import op
from sqlalchemy import Boolean, Column, Integer, String, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("tables", Column("logged", Boolean))
    op.create_table(
        "documents",
        Column("credential", String(64), primary_key=True),
        Column("kind", String(32), primary_key=True),
        Column("key", String(100).with_variant(String(100, collation="C"), "postgresql"), primary_key=True),
        Column("text", Text, nullable=False),
    )
    op.create_table(
        "progress",
        Column("credential", String(64), primary_key=True),
        Column("size", Integer, nullable=False),
    )
