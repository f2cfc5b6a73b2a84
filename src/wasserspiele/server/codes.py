"""The server's short codes. They are in the database, so every process knows them, also after a restart."""

from contextlib import suppress

from sqlalchemy.exc import IntegrityError

from wasserspiele.play.codes import CODE_SECONDS, code_from
from wasserspiele.play.limits import Limits
from wasserspiele.play.refusals import Missing, NotNow, Refused, Throttled
from wasserspiele.play.services import Sources
from wasserspiele.play.visitors import Visitor
from wasserspiele.server.rates import Rate
from wasserspiele.server.store.store import Store, Transaction

_LEAST_SECONDS = CODE_SECONDS / 3
"""A code with less time left is not shown again. It goes on working beside the table's new one."""
_ATTEMPTS = 3
_HOUR = 3600
_EVERYONE = ""


class SqlCodes:
    def __init__(self, store: Store, limits: Limits, sources: Sources) -> None:
        self._store = store
        self._sources = sources
        self._by_address = Rate(limits.wrong_codes_per_hour, _HOUR, Throttled.TOO_MANY_CODES)
        self._by_everyone = Rate(limits.all_wrong_codes_per_hour, _HOUR, Throttled.CODES_PAUSED)

    async def code_for(self, table_id: str) -> tuple[str, float]:
        now = self._sources.clock()

        def work(db: Transaction) -> tuple[str, float]:
            db.codes.forget_expired(now)
            if not db.row(table_id):
                raise Refused(Missing.NO_TABLE)
            if latest := db.codes.latest(table_id, lasting_until=now + _LEAST_SECONDS):
                return latest[0], latest[1] - now
            code = code_from(self._sources.new_token())
            db.codes.add(code, table_id, now + CODE_SECONDS)
            return code, CODE_SECONDS

        # Another table may have the code that is drawn.
        for _ in range(_ATTEMPTS):
            with suppress(IntegrityError):
                return await self._store.write(work)
        raise Refused(NotNow.UNAVAILABLE)

    async def table_of(self, code: str, who: Visitor) -> str:
        """A try is counted before it is looked up, so that many at once cannot slip past the limits."""
        self._by_address.spend(who.address)
        try:
            self._by_everyone.spend(_EVERYONE)
        except Refused:
            self._by_address.give_back(who.address)
            raise
        now = self._sources.clock()
        table_id = await self._store.read(lambda db: db.codes.table_of(code, now))
        if table_id is None:
            raise Refused(Missing.NO_CODE)
        self._by_address.give_back(who.address)
        self._by_everyone.give_back(_EVERYONE)
        return table_id
