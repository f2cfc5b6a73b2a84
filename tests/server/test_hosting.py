"""The tables of a server: making, listing, watching and deleting them."""

import asyncio
import gc
import weakref

import pytest
from sqlalchemy import update

from tests.support.api import BEFORE_A_MEAL, TO_AND_FRO
from tests.support.service import GUEST, HOST, STRANGER, play, until, with_guests
from tests.support.tables import plan, refused
from wasserspiele.core.record import read_record
from wasserspiele.games.replay import states
from wasserspiele.play.commands import HandToBot, Leave, Resign, TakeBack
from wasserspiele.server.store import schema

pytestmark = pytest.mark.anyio

LONG = {"format": 1, "game": "entengruetze", "options": {"each_step": "marker"}, "start": BEFORE_A_MEAL}
LONG_RECORD = read_record({**LONG, "actions": TO_AND_FRO * 50})


async def listed(tables, who):
    return [view.id for view in await tables.mine(who)]


async def test_a_request_for_a_table_that_comes_twice_makes_one(host):
    tables = host.tables
    first, second = await asyncio.gather(*(tables.create(HOST, plan("human", "easy"), "tap") for _ in range(2)))
    on = [(await tables.play_on(HOST, LONG_RECORD, 3, "another tap")).id for _ in range(2)]
    assert (first.id, on[0]) == (second.id, on[1])
    assert sorted(await listed(tables, HOST)) == sorted([first.id, on[0]])
    assert (await tables.create(GUEST, plan("human", "easy"), "tap")).id != first.id


async def test_a_table_stays_on_the_list_of_someone_who_resigned_but_not_of_someone_who_left(host):
    tables = host.tables
    resigned, left = [await with_guests(tables, GUEST, game="meeresart") for _ in range(2)]
    await tables.send(resigned, GUEST, Resign(seat=1))
    await tables.send(left, GUEST, Leave(seat=1))
    assert await listed(tables, GUEST) == [resigned]


async def test_a_rematch_is_one_new_table_with_the_same_people(host):
    tables = host.tables
    table_id = await with_guests(tables, GUEST)
    with refused("not_finished"):
        await tables.rematch(table_id, HOST)
    await tables.send(table_id, HOST, Resign(seat=0))
    with refused("bad_token"):
        await tables.rematch(table_id, STRANGER)
    first, second = await asyncio.gather(tables.rematch(table_id, HOST), tables.rematch(table_id, GUEST))
    assert first.id == second.id == (await tables.view(table_id, HOST)).rematch
    assert (second.status, [seat.mine for seat in second.seats]) == ("playing", [False, True])
    assert await listed(tables, GUEST) == [first.id, table_id]


async def test_playing_again_never_leads_to_a_deleted_or_a_finished_table(host):
    tables = host.tables
    table_id = await with_guests(tables, GUEST)
    await tables.send(table_id, HOST, Resign(seat=0))
    await tables.delete((await tables.rematch(table_id, HOST)).id, HOST)
    second = await tables.rematch(table_id, GUEST)
    await tables.send(second.id, GUEST, Resign(seat=1))
    third = await tables.rematch(table_id, GUEST)
    assert (third.status, (await tables.view(second.id, HOST)).rematch) == ("playing", third.id)


async def test_only_the_host_deletes_and_watchers_hear_of_it(host):
    table_id = await with_guests(host.tables, GUEST)
    with refused("host_only"):
        await host.tables.delete(table_id, GUEST)
    async with host.rooms.watch(table_id, GUEST.device) as watch:
        await host.tables.delete(table_id, HOST)
        with refused("no_table"):
            await watch.changed()
    assert await listed(host.tables, GUEST) == []


async def test_a_table_of_other_rules_is_refused_by_name_and_hides_no_other(host):
    old, new = [(await host.tables.create(HOST, plan("human", "human"))).id for _ in range(2)]
    with host.keeper.store.engine.begin() as connection:
        connection.execute(update(schema.tables).where(schema.tables.c.id == old).values(rules=2))
    with pytest.raises(ValueError, match="needs version 2 of the rules of entengruetze"):
        await host.tables.view(old, HOST)
    assert await listed(host.tables, HOST) == [new]


async def test_watchers_see_who_is_present_and_get_signals(host):
    table_id, rooms = await with_guests(host.tables, GUEST), host.rooms
    async with rooms.watch(table_id, HOST.device) as watch:
        async with rooms.watch(table_id, GUEST.device), rooms.watch(table_id, STRANGER.device):
            rooms.signal(table_id, {"reaction": "bravo"})
            assert await watch.changed() == [{"reaction": "bravo"}]
            assert ([seat.present for seat in watch.view().seats], watch.view().spectators) == ([True, True], 1)
        assert await watch.changed() == []
        assert ([seat.present for seat in watch.view().seats], watch.view().spectators) == ([True, False], 0)


async def test_a_player_whose_page_polls_is_present_until_it_stops(host, monkeypatch):
    tables = host.tables
    table_id = await with_guests(tables, GUEST)
    monkeypatch.setattr("wasserspiele.server.watching.VISIT_SECONDS", 10**6)
    await tables.view(table_id, GUEST, polling=True)
    with refused("seat_present"):
        await tables.send(table_id, HOST, HandToBot(seat=1))
    monkeypatch.setattr("wasserspiele.server.watching.VISIT_SECONDS", 0)
    async with host.rooms.watch(table_id, HOST.device) as watch:
        await tables.view(table_id, GUEST, polling=True)
        await until(watch, lambda view: not view.seats[1].present)
    assert host.rooms.open == {}


async def test_a_table_that_nobody_watches_holds_no_memory(host):
    table_id = (await host.tables.create(HOST, plan("human", "human"))).id
    async with host.rooms.watch(table_id, HOST.device):
        await play(host.tables, table_id, HOST, "d1-d2")
        table = weakref.ref(await host.keeper.table(table_id))
    # The threads that read and write hold on to their latest result.
    for _ in range(8):
        await host.tables.create(HOST, plan("human", "human"))
        await host.keeper.revisions([table_id])
    gc.collect()
    assert table() is None


async def test_entries_tell_each_step_with_the_state_before_it(host):
    tables = host.tables
    start = await tables.create(HOST, plan("human", "human"))
    await play(tables, start.id, HOST, "a3-b3")
    await tables.send(start.id, HOST, TakeBack(version=2))
    view = await play(tables, start.id, HOST, "d1-d2")
    entries = await tables.entries(view, 0)
    told = [(entry.version, entry.kind, entry.seat, entry.ply, entry.person) for entry, _ in entries]
    assert told == [
        (1, "action", 0, 1, 0),
        (2, "roll", None, 2, None),
        (3, "takeback", 0, 0, None),
        (4, "action", 0, 1, 0),
    ]
    assert (entries[1][1], entries[3][1]) == (start.state.apply("a3-b3"), start.state)
    assert (await tables.entries(view, 1), await tables.entries(view, 4)) == (entries[1:], [])


async def test_any_part_of_a_long_imported_log_can_be_read(host):
    view, line = await host.tables.play_on(HOST, LONG_RECORD), list(states(LONG_RECORD))
    for since in (0, 63, 64, 65, 190):
        assert [before for _, before in await host.tables.entries(view, since)] == line[since:-1]
