"""The short codes of invitations."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, String

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "codes",
        Column("code", String(16), primary_key=True),
        Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), nullable=False),
        Column("expires", Double, nullable=False),
    )
    op.create_index("codes_table_id", "codes", ["table_id"])
