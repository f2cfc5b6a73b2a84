"""Tables, their logs and their members."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, String, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        Column("id", String(32), primary_key=True),
        Column("game", String(32), nullable=False),
        *(Column(name, Integer, nullable=False) for name in ("rules", "version", "revision")),
        Column("status", String(16), nullable=False),
        Column("bot_due", String(16)),
        *(Column(name, Double, nullable=False) for name in ("lease", "created", "changed")),
        Column("secret", String(64)),
        *(Column(name, Text, nullable=False) for name in ("setup", "moment", "start", "options")),
    )
    op.create_index("tables_bot_due", "tables", ["bot_due"])
    op.create_table(
        "log",
        _table_id(),
        Column("version", Integer, primary_key=True, autoincrement=False),
        Column("kind", String(16), nullable=False),
        Column("seat", Integer),
        Column("action", Text),
        Column("ply", Integer, nullable=False),
        Column("time", Double, nullable=False),
        Column("moment", Text),
    )
    op.create_table("members", Column("credential", String(64), primary_key=True), _table_id())
    op.create_index("members_table_id", "members", ["table_id"])


def _table_id() -> Column[str]:
    return Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)
