"""What must hold on SQLite and on PostgreSQL alike."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, func, select, text

from tests.support.service import GUEST, HOST, STRANGER, THIRD, plan, play, refused, service, until, with_guests
from wasserspiele.play.limits import Limits
from wasserspiele.play.refusals import Refused
from wasserspiele.server.service import Tables
from wasserspiele.server.store import schema
from wasserspiele.server.store.opening import UnusableDatabase
from wasserspiele.server.store.store import Store

pytestmark = pytest.mark.anyio


def test_the_migrations_lead_to_the_schema(database):
    with closing(Store(database)) as store, store.engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert (context.get_current_revision(), compare_metadata(context, schema.metadata)) == (schema.REVISION, [])


def test_a_database_from_a_newer_version_is_refused(database):
    with closing(Store(database)) as store, store.engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(UnusableDatabase, match="newer version"):
        Store(database)


def test_sqlite_waits_for_the_disk(tmp_path):
    with closing(Store(str(tmp_path / "db"))) as store, store.engine.connect() as connection:
        assert [connection.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous")] == ["wal", 2]


async def test_of_actions_at_once_through_two_services_exactly_one_commits(database):
    async with service(database) as one, service(database) as two:
        for _ in range(5):
            start = await one.create(HOST, plan("human", "human"))
            rivals = zip([one, two] * 3, start.state.legal_actions(), strict=False)
            sent = (tables.act(start.id, HOST, 0, action) for tables, action in rivals)
            outcomes = await asyncio.gather(*sent, return_exceptions=True)
            (winner,) = [each for each in outcomes if not isinstance(each, Exception)]
            assert {(each.code, each.table.state) for each in outcomes if each is not winner} == {
                ("stale_version", winner.state)
            }


async def test_a_writer_that_is_overtaken_between_reading_and_writing_starts_again(database):
    async with service(database) as tables:
        table_id = (await tables.create(HOST, plan("human", "human"))).id
    seen = []

    def bump(db):
        revision = db.row(table_id).revision
        seen.append(revision)
        if len(seen) == 1:
            with ThreadPoolExecutor() as other:
                other.submit(store.run, bump).result()
        db.update(table_id, revision, {"revision": revision + 1})

    with closing(Store(database)) as store:
        store.run(bump)
    assert seen == [1, 1, 2]


@pytest.mark.parametrize("version", [0, 7], ids=["all sound", "one refused"])
async def test_writes_that_wait_for_sqlite_share_a_commit_unless_one_fails(tmp_path, version):
    commits, go = [], threading.Event()
    with closing(Store(str(tmp_path / "db"))) as store:
        async with Tables(store, Limits(), 0) as tables:
            one, two = [(await tables.create(HOST, plan("human", "human"))).id for _ in range(2)]
            event.listen(store.engine, "commit", lambda _: commits.append(threading.current_thread().name))
            busy = threading.Event()
            slow = asyncio.create_task(store.write(lambda db: (busy.set(), go.wait())))
            await asyncio.to_thread(busy.wait)
            waiting = [asyncio.create_task(tables.create(GUEST, plan("human", "human", game="meeresart")))]
            while not store._waiting:
                await asyncio.sleep(0.01)
            for move in ((one, HOST, 0, "d1-d2"), (two, HOST, version, "d1-c1"), (one, HOST, 1, "e1-e2")):
                waiting.append(asyncio.create_task(tables.act(*move)))
            await asyncio.sleep(0)
            go.set()
            _, new, *_ = await asyncio.gather(slow, *waiting, return_exceptions=True)
            lines = [(await tables.record(each)).actions for each in (one, two, new.id)]
    assert lines[:2] == [["d1-d2", "e1-e2"], [] if version else ["d1-c1"]]
    assert len(lines[2]) == new.version > 0
    assert sum(name.startswith("store-write") for name in commits) == (4 if version else 2)


async def test_a_seat_that_two_guests_race_for_goes_to_one(database):
    async with service(database) as one, service(database) as two:
        seen = await one.create(HOST, plan("human", "open"))
        claims = one.claim(seen.id, GUEST, seen.invitation, 1), two.claim(seen.id, THIRD, seen.invitation, 1)
        outcomes = await asyncio.gather(*claims, return_exceptions=True)
        assert sorted(isinstance(each, Refused) for each in outcomes) == [False, True]
        assert len(await one.mine(GUEST) + await one.mine(THIRD)) == 1


async def test_a_watcher_sees_what_another_service_commits_and_deletes(database):
    async with service(database) as one, service(database) as two:
        table_id = await with_guests(one, GUEST)
        async with two.watch(table_id, GUEST) as watch:
            moved = await play(one, table_id, HOST, "a3-b3")
            assert (await until(watch, lambda seen: seen.version)).state == moved.state
            assert [entry.kind for entry in await two.entries(moved, 1)] == ["roll"]
            await one.delete(table_id, HOST)
            with refused("no_table"):
                await until(watch, lambda seen: False)


async def test_presence_and_signals_cross_between_processes_on_postgresql(postgres):
    database = postgres.new_database()
    async with service(database) as one, service(database) as two:
        table_id = await with_guests(one, GUEST)
        async with one.watch(table_id, HOST) as host:
            async with two.watch(table_id, GUEST) as guest:
                await until(host, lambda seen: seen.seats[1].present)
                await until(guest, lambda seen: seen.seats[0].present)
                two.signal(table_id, {"point": "c4"})
                while not (signals := await asyncio.wait_for(host.changed(), 60)):
                    pass
                assert signals == [{"point": "c4"}]
            await until(host, lambda seen: not seen.seats[1].present)


async def test_a_lease_is_taken_by_one_process_until_it_expires(database):
    async with service(database) as tables:
        table_id = (await tables.create(HOST, plan("easy", "easy"))).id
    now = time.time() + 1
    with closing(Store(database)) as store:
        taken = [store.run(lambda db, at=at: db.take_lease(table_id, at, at + 5)) for at in (now, now + 4, now + 5)]
    assert taken == [True, False, True]


async def test_no_move_or_view_reads_the_log_and_no_private_link_is_stored(database):
    statements = []
    with closing(Store(database)) as store:
        event.listen(store.engine, "before_cursor_execute", lambda *args: statements.append(args[2]))
        async with Tables(store, Limits(), 0) as tables:
            table_id = await with_guests(tables, GUEST)
            key = await tables.offer_link(table_id, HOST)
            await play(tables, table_id, HOST, "a3-b3")
        assert any("INSERT INTO log" in each for each in statements)
        assert not any("FROM log" in each for each in statements)
        assert key not in repr(tuple(store.run(lambda db: db.row(table_id))))


async def test_deleting_leaves_nothing_behind(database):
    async with service(database) as tables:
        table_id = await with_guests(tables, GUEST)
        await play(tables, table_id, HOST, "a3-b3")
        await tables.delete(table_id, HOST)
        with refused("no_table"):
            await tables.snapshot("a\0b", STRANGER)
    with closing(Store(database)) as store, store.engine.connect() as connection:
        counts = [connection.scalar(select(func.count()).select_from(each)) for each in schema.metadata.sorted_tables]
    assert counts == [0, 0, 0]
