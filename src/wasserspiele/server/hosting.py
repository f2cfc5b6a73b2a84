"""The server's three services, put together around its database."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from wasserspiele.play.limits import Limits
from wasserspiele.play.refusals import Throttled
from wasserspiele.play.services import Sources
from wasserspiele.play.tables import Tables
from wasserspiele.server.background import Background
from wasserspiele.server.codes import SqlCodes
from wasserspiele.server.rates import Rate
from wasserspiele.server.store.keeper import SqlKeeper
from wasserspiele.server.store.store import Store
from wasserspiele.server.thinking import ServerThinker
from wasserspiele.server.watching import Rooms

SWEEP_SECONDS = 1.0
"""So often a process looks for what no notice has told it: changes by other processes, and bots' turns left undone."""


@dataclass(frozen=True)
class Host:
    tables: Tables
    keeper: SqlKeeper
    rooms: Rooms
    thinker: ServerThinker
    codes: SqlCodes

    async def sweep(self) -> None:
        await self.rooms.recheck()
        await self.thinker.take_undone_turns([room.table for room in self.rooms.open.values()])


@asynccontextmanager
async def hosting(
    store: Store, limits: Limits, workers: int, sources: Sources, custom_bots: tuple[str, ...] = ()
) -> AsyncIterator[Host]:
    background = Background()
    keeper = SqlKeeper(store, sources.clock)
    rooms = Rooms(keeper, limits, background)
    thinker = ServerThinker(keeper, workers, background, lambda *command: tables.send(*command), custom_bots)
    foundings = Rate(limits.tables_per_hour, 3600, Throttled.TOO_MANY_TABLES)
    tables: Tables = Tables(
        keeper, rooms, thinker, limits, sources, lambda who: foundings.spend(who.address), custom_bots
    )
    host = Host(tables, keeper, rooms, thinker, SqlCodes(store, limits, sources))
    background.repeat(host.sweep, SWEEP_SECONDS)
    try:
        yield host
    finally:
        await background.close()
        await thinker.close()
        rooms.close()
