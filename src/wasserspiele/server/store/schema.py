"""The tables of the database as the newest migration leaves them. JSON is kept as text, and times as Unix seconds."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, MetaData, String, Table, Text

REVISION = "0004"

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("game", String(32), nullable=False),
    Column("rules", Integer, nullable=False),
    # `version` counts the log's entries; `revision` counts every change, to seats and requests too.
    Column("version", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("status", String(16), nullable=False),
    # Null, "now" or "watched". No process takes the bot's turn before `lease`.
    Column("bot_due", String(16)),
    Column("lease", Double, nullable=False),
    Column("created", Double, nullable=False),
    Column("changed", Double, nullable=False),
    # Null where the players roll their own dice.
    Column("secret", String(64)),
    Column("setup", Text, nullable=False),
    # Positions are kept without their options, which may hold a whole board.
    Column("moment", Text, nullable=False),
    Column("start", Text, nullable=False),
    Column("options", Text, nullable=False),
    # Whether the game is over and in its members' logbooks. Null means no.
    Column("logged", Boolean),
    Index("tables_bot_due", "bot_due"),
)

log = Table(
    "log",
    metadata,
    Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("kind", String(16), nullable=False),
    Column("seat", Integer),
    Column("action", Text),
    # The length of the surviving line after this entry.
    Column("ply", Integer, nullable=False),
    Column("time", Double, nullable=False),
    # The moment before this entry. Null where it follows from a few entries before it.
    Column("moment", Text),
    # Who made it: a place among the people in `tables.setup`, or a bot's level.
    Column("person", Integer),
    Column("bot", String(16)),
)

# An index to the members' devices in `tables.setup`, for "my games".
members = Table(
    "members",
    metadata,
    Column("credential", String(64), primary_key=True),
    Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Index("members_table_id", "table_id"),
)

# The short codes of invitations. Expired ones stay until the next one is made.
codes = Table(
    "codes",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("table_id", String(32), ForeignKey("tables.id", ondelete="CASCADE"), nullable=False),
    Column("expires", Double, nullable=False),
    Index("codes_table_id", "table_id"),
)

# For each member of a table that somebody else has deleted, until they have been told.
deletions = Table(
    "deletions",
    metadata,
    Column("credential", String(64), nullable=False),
    Column("game", String(32), nullable=False),
    Column("time", Double, nullable=False),
    Index("deletions_credential", "credential"),
    Index("deletions_time", "time"),
)

# Each device's progress. Keys are compared byte by byte, whatever the language of the database.
documents = Table(
    "documents",
    metadata,
    Column("credential", String(64), primary_key=True),
    Column("kind", String(32), primary_key=True),
    Column("key", String(100).with_variant(String(100, collation="C"), "postgresql"), primary_key=True),
    Column("text", Text, nullable=False),
)

# The length of all texts of a device. Whoever changes its documents locks this row first.
progress = Table(
    "progress",
    metadata,
    Column("credential", String(64), primary_key=True),
    Column("size", Integer, nullable=False),
)
