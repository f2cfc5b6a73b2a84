"""What must hold on SQLite and on PostgreSQL alike."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from unittest.mock import patch

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, func, select, text

from tests.support.api import ENDLESS, TO_AND_FRO
from tests.support.service import GUEST, HOST, STRANGER, THIRD, play, service, until, with_guests
from tests.support.tables import birth, plan, refused
from wasserspiele.core.record import Record
from wasserspiele.play import links
from wasserspiele.play.commands import Act, Claim, OfferLink
from wasserspiele.play.founding import found, found_on
from wasserspiele.play.limits import Limits
from wasserspiele.play.refusals import Refused
from wasserspiele.server.store import schema
from wasserspiele.server.store.keeper import PORTION, SqlKeeper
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
            start = await one.tables.create(HOST, plan("human", "human"))
            rivals = zip([one, two] * 3, start.state.legal_actions(), strict=False)
            sent = (host.tables.send(start.id, HOST, Act(version=0, action=action)) for host, action in rivals)
            outcomes = await asyncio.gather(*sent, return_exceptions=True)
            (winner,) = [each for each in outcomes if not isinstance(each, Exception)]
            assert {each.code for each in outcomes if each is not winner} == {"stale_version"}
            assert (await two.tables.view(start.id, HOST)).state == winner.state


async def test_a_command_and_a_new_table_that_reach_two_services_at_once_count_once(database):
    async with service(database) as one, service(database) as two:
        made = await asyncio.gather(*(host.tables.create(HOST, plan("human", "human"), "tap") for host in (one, two)))
        (table_id,) = {view.id for view in made}
        command = Act(id="move", version=0, action="d1-d2")
        views = await asyncio.gather(*(host.tables.send(table_id, HOST, command) for host in (one, two)))
        assert [view.version for view in views] == [1, 1]


async def test_a_writer_that_is_overtaken_between_reading_and_writing_starts_again(database):
    async with service(database) as host:
        tables = host.tables
        table_id = (await tables.create(HOST, plan("human", "human"))).id
    seen = []

    def bump(db):
        revision = db.row(table_id)["revision"]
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
    commits, busy, go = [], threading.Event(), threading.Event()
    async with service(tmp_path / "db") as host:
        tables, store = host.tables, host.keeper.store
        one, two = [(await tables.create(HOST, plan("human", "human"))).id for _ in range(2)]
        event.listen(store.engine, "commit", lambda _: commits.append(threading.current_thread().name))
        slow = asyncio.create_task(store.write(lambda db: (busy.set(), go.wait())))
        await asyncio.to_thread(busy.wait)
        founded = found(plan("human", "human", game="meeresart"), GUEST.device, birth(), Limits())
        waiting = [asyncio.create_task(host.keeper.add(founded))]
        for table_id, seen, action in ((one, 0, "d1-d2"), (two, version, "d1-c1"), (one, 1, "e1-e2")):
            waiting.append(asyncio.create_task(tables.send(table_id, HOST, Act(version=seen, action=action))))
        await asyncio.sleep(0)  # Each task runs up to its write.
        go.set()
        _, new, *_ = await asyncio.gather(slow, *waiting, return_exceptions=True)
        lines = [(await tables.record(each)).actions for each in (one, two, new.id)]
    assert lines[:2] == [["d1-d2", "e1-e2"], [] if version else ["d1-c1"]]
    assert len(lines[2]) == new.version > 0
    assert sum(name.startswith("store-write") for name in commits) == (4 if version else 2)


async def test_a_watched_table_is_not_read_for_a_move_unless_another_service_has_changed_it(database):
    statements = []
    async with service(database) as one, service(database) as two:
        table_id = (await one.tables.create(HOST, plan("human", "human"))).id
        keeper = SqlKeeper(one.keeper.store, lambda: 0)
        tables = replace(one.tables, keeper=keeper)
        keeper.watched[table_id] = await keeper.table(table_id)

        def note(*args):
            if threading.current_thread().name.startswith("store-write"):
                statements.append(args[2].split()[0])

        event.listen(keeper.store.engine, "before_cursor_execute", note)
        await tables.send(table_id, HOST, Act(version=0, action="d1-d2"))
        assert statements == ["UPDATE", "INSERT"]
        await two.tables.send(table_id, HOST, Act(version=1, action="e1-e2"))
        with refused("stale_version"):
            await tables.send(table_id, HOST, Act(version=0, action="d1-c1"))
        await tables.send(table_id, HOST, Act(version=2, action="d2-d3"))
        assert (await two.tables.record(table_id)).actions == ["d1-d2", "e1-e2", "d2-d3"]


def long_game(length=3 * PORTION):
    actions = [TO_AND_FRO[number % 4] for number in range(length)]
    record = Record(format=1, game="entengruetze", options={}, start=ENDLESS, actions=actions)
    return actions, found_on(record, None, HOST.device, birth(), Limits())


async def test_a_move_does_not_wait_until_a_long_record_is_stored(tmp_path):
    _, founded = long_game()
    async with service(tmp_path / "db") as host:
        other = await host.tables.create(GUEST, plan("human", "human"))
        adding = asyncio.create_task(host.keeper.add(founded))
        await asyncio.sleep(0)  # It runs up to its first write.
        written = await host.keeper.store.write(lambda db: len(db.whole_log(founded.table.id, 10**6)))
        await host.tables.send(other.id, GUEST, Act(version=0, action="d1-d2"))
        assert (written, (await adding).version) == (PORTION, 3 * PORTION)


async def test_a_long_record_that_was_stored_by_half_is_no_table_until_its_request_comes_again(database):
    actions, founded = long_game()
    async with service(database) as one, service(database) as two:
        write = one.keeper.store.write

        async def crash(work):
            await write(work)
            raise ConnectionError

        with patch.object(one.keeper.store, "write", crash), pytest.raises(ConnectionError):
            await one.keeper.add(founded)
        with refused("no_table"):
            await two.tables.view(founded.table.id, HOST)
        assert await two.tables.mine(HOST) == []
        with refused("records_busy"):
            await two.keeper.add(long_game(2 * PORTION)[1])
        await asyncio.gather(one.keeper.add(founded), two.keeper.add(founded))
        assert (await two.tables.record(founded.table.id)).actions == actions


async def test_a_seat_that_two_guests_race_for_goes_to_one(database):
    async with service(database) as one, service(database) as two:
        seen = await one.tables.create(HOST, plan("human", "open"))
        claims = (
            host.tables.send(seen.id, who, Claim(key=seen.invitation, seat=1))
            for host, who in ((one, GUEST), (two, THIRD))
        )
        outcomes = await asyncio.gather(*claims, return_exceptions=True)
        assert sorted(isinstance(each, Refused) for each in outcomes) == [False, True]
        assert len(await one.tables.mine(GUEST) + await one.tables.mine(THIRD)) == 1


@pytest.mark.slow
async def test_a_watcher_sees_what_another_service_commits_and_deletes(database):
    async with service(database) as one, service(database) as two:
        table_id = await with_guests(one.tables, GUEST)
        async with two.rooms.watch(table_id, GUEST.device) as watch:
            moved = await play(one.tables, table_id, HOST, "a3-b3")
            assert (await until(watch, lambda seen: seen.version)).state == moved.state
            assert [entry.kind for entry, _ in await two.tables.entries(moved, 1)] == ["roll"]
            await one.tables.delete(table_id, HOST)
            with refused("no_table"):
                await until(watch, lambda seen: False)


async def test_presence_and_signals_cross_between_processes_on_postgresql(postgres):
    with_spaces = postgres.new_database().replace("tests@", "tests:two%20words@") + "?options=-c%20lock_timeout%3D9s"
    async with service(with_spaces) as one, service(with_spaces) as two:
        table_id = await with_guests(one.tables, GUEST)
        async with one.rooms.watch(table_id, HOST.device) as host:
            async with two.rooms.watch(table_id, GUEST.device) as guest:
                await until(host, lambda seen: seen.seats[1].present)
                await until(guest, lambda seen: seen.seats[0].present)
                two.rooms.signal(table_id, {"point": "c4"})
                while not (signals := await asyncio.wait_for(host.changed(), 60)):
                    pass
                assert signals == [{"point": "c4"}]
            await until(host, lambda seen: not seen.seats[1].present)


async def test_a_lease_is_taken_by_one_process_until_it_expires(database):
    now, taken = 0, []
    async with service(database, clock=lambda: now) as host:
        table_id = (await host.tables.create(HOST, plan("easy", "easy"))).id
        for now in (1, 5, 6):  # noqa: B007
            taken.append(await host.keeper.take_lease(table_id))
    assert taken == [True, False, True]


async def test_no_move_or_view_reads_the_log_and_no_private_link_is_stored(database):
    statements, offer = [], OfferLink(id="chosen by the page", seat=0)
    async with service(database) as host:
        store = host.keeper.store
        event.listen(store.engine, "before_cursor_execute", lambda *args: statements.append(args[2]))
        table_id = await with_guests(host.tables, GUEST)
        await host.tables.send(table_id, HOST, offer)
        await play(host.tables, table_id, HOST, "a3-b3")
        stored = repr(dict(store.run(lambda db: db.row(table_id))))
    assert any("INSERT INTO log" in each for each in statements)
    assert not any("FROM log" in each for each in statements)
    assert [secret in stored for secret in (offer.id, links.key_of(HOST.device, offer), HOST.device)] == [
        False,
        False,
        True,
    ]


async def test_deleting_leaves_nothing_behind(database):
    async with service(database) as host:
        tables = host.tables
        table_id = await with_guests(tables, GUEST)
        await play(tables, table_id, HOST, "a3-b3")
        await tables.delete(table_id, HOST)
        await host.keeper.forget_deletions(GUEST.device)
        with refused("no_table"):
            await tables.view("a\0b", STRANGER)
    with closing(Store(database)) as store, store.engine.connect() as connection:
        counts = [connection.scalar(select(func.count()).select_from(each)) for each in schema.metadata.sorted_tables]
    assert set(counts) == {0}
