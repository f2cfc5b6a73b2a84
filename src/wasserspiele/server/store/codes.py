"""The statements for the short codes of invitations."""

from sqlalchemy import Connection, delete, insert, select

from wasserspiele.server.store.schema import codes


class StoredCodes:
    """Within a transaction."""

    def __init__(self, connection: Connection) -> None:
        self._run = connection.execute

    def add(self, code: str, table: str, expires: float) -> None:
        self._run(insert(codes).values(code=code, table_id=table, expires=expires))

    def latest(self, table: str, lasting_until: float) -> tuple[str, float] | None:
        """The code, and when it expires."""
        lasting = select(codes).where(codes.c.table_id == table, codes.c.expires >= lasting_until)
        row = self._run(lasting.order_by(codes.c.expires.desc())).first()
        return (row.code, row.expires) if row else None

    def table_of(self, code: str, now: float) -> str | None:
        return self._run(select(codes.c.table_id).where(codes.c.code == code, codes.c.expires > now)).scalar()

    def forget_expired(self, now: float) -> None:
        self._run(delete(codes).where(codes.c.expires <= now))
