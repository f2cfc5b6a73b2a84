"""A database that another program keeps locked."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event

from tests.support.service import HOST, play, service
from tests.support.tables import plan
from wasserspiele.play.refusals import Refused

pytestmark = pytest.mark.anyio


@pytest.fixture(params=["sqlite", "postgres"])
def locking(request, tmp_path):
    """A database, a way to connect to it, and the statement that locks it."""
    if request.param == "sqlite":
        return tmp_path / "tables.sqlite", sqlite3.connect, "BEGIN IMMEDIATE"
    database = request.getfixturevalue("postgres").new_database()
    return database, pytest.importorskip("psycopg").connect, "LOCK TABLE tables IN EXCLUSIVE MODE"


@pytest.mark.slow
async def test_all_moves_that_wait_for_a_lock_fail_together_and_so_does_the_health_check(locking):
    database, connect, lock = locking
    async with service(database) as host:
        store, failures = host.keeper.store, []
        event.listen(store.engine, "handle_error", failures.append)
        ids = [(await host.tables.create(HOST, plan("human", "human"))).id for _ in range(12)]
        with closing(connect(database)) as other:
            other.execute(lock)
            with pytest.raises(Refused, match="database"):
                await store.check_health()
            failures.clear()
            moves = (play(host.tables, each, HOST, "d1-d2") for each in ids)
            assert [each.code for each in await asyncio.gather(*moves, return_exceptions=True)] == ["unavailable"] * 12
        assert 0 < len(failures) < len(ids) / 2
        await store.check_health()
        assert (await play(host.tables, ids[0], HOST, "d1-d2")).version == 1
        assert len(await host.tables.mine(HOST)) == len(ids)
