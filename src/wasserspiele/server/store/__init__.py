"""Where tables are kept: SQLite or PostgreSQL. The store knows rows, and nothing of what they mean."""
