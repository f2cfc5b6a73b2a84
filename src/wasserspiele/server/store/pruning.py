"""Deleting old tables, while servers go on running."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from wasserspiele.play.limits import Limits
from wasserspiele.play.logbook.book import Logbook
from wasserspiele.play.progress import Progress
from wasserspiele.play.services import Queue
from wasserspiele.server.store.keeper import SqlKeeper
from wasserspiele.server.store.store import Store

_BATCH = 100
"""Tables deleted in one transaction, so that no move waits long for its turn to write."""


def prune_tables(store: Store, before: float, limits: Limits) -> int:
    """Delete the tables that have not changed since then, and tell how many. Logbooks keep finished games."""
    asyncio.run(_enter_finished(SqlKeeper(store, time.time), before, limits))
    count = 0
    while deleted := store.run(lambda db: db.delete_older(before, _BATCH)):
        count += deleted
        time.sleep(0.05)
    return count


async def _enter_finished(keeper: SqlKeeper, before: float, limits: Limits) -> None:
    async def work(_: Queue, function: Callable[..., Any], *args: Any) -> Any:
        return function(*args)

    nobodys = Logbook(Progress(keeper, "", limits), work, watchers=None)
    while tables := await keeper.unlogged_before(before, _BATCH):
        for table in tables:
            await nobodys.enter(table)
