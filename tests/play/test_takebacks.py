import pytest

from tests.support.service import GUEST, HOST, STRANGER, THIRD, plan, play, refused, until, with_guests
from wasserspiele.core.dice import faces
from wasserspiele.core.errors import IllegalAction
from wasserspiele.games.replay import replay

pytestmark = pytest.mark.anyio


async def undo(tables, table_id, who=HOST):
    await tables.undo(table_id, who, (await tables.table(table_id)).version)
    return await tables.snapshot(table_id, who)


async def test_undo_at_one_screen_goes_back_choice_by_choice_while_the_version_grows(tables):
    start = await tables.create(HOST, plan("human", "human"))
    first = await play(tables, start.id, HOST, "d1-d2")
    await play(tables, start.id, HOST, "e1-e2")
    assert (await undo(tables, start.id)).state == first.state
    back = await undo(tables, start.id)
    assert (back.state, back.version, back.can_undo) == (start.state, 4, False)
    assert (await tables.record(start.id)).actions == []
    with refused("nothing_to_undo"):
        await undo(tables, start.id)


async def test_an_undone_roll_is_repeated_and_counted_in_the_record(tables):
    table_id = (await tables.create(HOST, plan("human", "human"))).id
    eaten = await play(tables, table_id, HOST, "a3-b3")
    for _ in range(5):
        await undo(tables, table_id)
        assert (await play(tables, table_id, HOST, "a3-b3")).state == eaten.state
    assert (await tables.record(table_id)).dice.undone == 5


async def test_another_declaration_after_an_undo_gets_the_same_first_die(tables):
    figures = {"A1": {"at": "d6", "from": "d7", "escorts": 1}}
    start = {"options": {"figures": 2, "swimmers": 3}, "waiting": ["a7"], "figures": figures}
    table_id = (await tables.create(HOST, plan("human", game="meeresart", start=start))).id
    run = faces((await tables.table(table_id)).secret, 0)
    one, two = next(run), next(run)
    await play(tables, table_id, HOST, "alone")
    assert (await tables.record(table_id)).actions == ["alone", f"roll:{one}"]
    await undo(tables, table_id)
    await play(tables, table_id, HOST, "together")
    assert (await tables.record(table_id)).actions == ["together", f"roll:{one}+{two}"]


async def test_undo_takes_the_bots_answer_back_too(tables):
    start = await tables.create(HOST, plan("human", "easy"))
    async with tables.watch(start.id, HOST) as watch:
        await play(tables, start.id, HOST, "d1-d2")
        await until(watch, lambda seen: seen.version > 1 and seen.my_turn)
    assert (await undo(tables, start.id)).state == start.state


async def test_an_action_without_an_alternative_is_no_stop_for_undo(tables):
    start = await tables.create(HOST, plan("human", game="meeresart"))
    assert not (await play(tables, start.id, HOST, "alone")).can_undo


async def test_undo_names_the_version_that_it_was_meant_for(tables):
    table_id = (await tables.create(HOST, plan("human", "human"))).id
    await play(tables, table_id, HOST, "d1-d2", "e1-e2")
    await tables.undo(table_id, HOST, 2)
    with refused("stale_version"):
        await tables.undo(table_id, HOST, 2)
    with refused("bad_token"):
        await tables.undo(table_id, STRANGER, 3)


async def test_the_published_secret_ends_takebacks(tables):
    start = {"markers": [59, 0], "food": {"red": "b3", "green": "g7", "blue": "g2", "yellow": "b7"}}
    table_id = (await tables.create(HOST, plan("human", "human", game="entengruetze", start=start))).id
    over = await play(tables, table_id, HOST, "d1-d2")
    assert (over.status, over.can_undo, len(over.dice.secret)) == ("over", False, 64)
    with refused("finished"):
        await undo(tables, table_id)


async def test_a_mistyped_roll_of_own_dice_can_be_undone(tables):
    start = await tables.create(HOST, plan("human", game="meeresart", own_dice=True))
    waiting = await play(tables, start.id, HOST, "alone")
    assert (waiting.actor, waiting.my_turn) == ("chance", True)
    with pytest.raises(IllegalAction):
        await play(tables, start.id, HOST, "roll:7")
    await play(tables, start.id, HOST, "roll:2")
    assert (await undo(tables, start.id)).state == waiting.state
    await play(tables, start.id, HOST, "roll:5")
    record = await tables.record(start.id)
    assert (record.actions, record.dice.source, record.dice.hash) == (["alone", "roll:5"], "entered", None)


async def test_what_came_from_a_record_cannot_be_undone(tables):
    old = await tables.create(HOST, plan("human", "human"))
    await play(tables, old.id, HOST, "a3-b3")
    assert not (await tables.play_on(HOST, await tables.record(old.id))).can_undo


async def test_a_takeback_between_devices_needs_every_other_person(tables):
    table_id = await with_guests(tables, GUEST, THIRD)
    before = await tables.snapshot(table_id, HOST)
    moved = await play(tables, table_id, HOST, "d1-d2")
    assert (moved.can_undo, moved.can_request_takeback) == (False, True)
    with refused("needs_consent"):
        await undo(tables, table_id)
    await tables.request_takeback(table_id, HOST, 1)
    asked = (await tables.snapshot(table_id, GUEST)).takeback
    assert (asked.seat, asked.action, asked.waiting) == (0, "d1-d2", [1, 2])
    for who in (HOST, GUEST):
        await tables.answer_takeback(table_id, who, 1, asked.entry, True)
        assert (await tables.table(table_id)).state == moved.state
    await tables.answer_takeback(table_id, THIRD, 1, asked.entry, True)
    after = await tables.snapshot(table_id, HOST)
    assert (after.state, after.version, after.takeback) == (before.state, 2, None)


@pytest.mark.parametrize("who", [HOST, GUEST], ids=["withdrawn", "declined"])
async def test_a_no_ends_the_request_and_leaves_the_move(tables, who):
    table_id = await with_guests(tables, GUEST)
    moved = await play(tables, table_id, HOST, "d1-d2")
    await tables.request_takeback(table_id, HOST, 1)
    await tables.answer_takeback(table_id, who, 1, 1, False)
    after = await tables.snapshot(table_id, HOST)
    assert (after.state, after.takeback) == (moved.state, None)


async def test_a_request_lapses_when_play_goes_on(tables):
    table_id = await with_guests(tables, GUEST)
    await play(tables, table_id, HOST, "d1-d2")
    await tables.request_takeback(table_id, HOST, 1)
    assert (await play(tables, table_id, GUEST, "e1-e2")).takeback is None
    with refused("stale_version"):
        await tables.answer_takeback(table_id, GUEST, 1, 1, True)
    with refused("no_request"):
        await tables.answer_takeback(table_id, GUEST, 2, 1, True)


async def test_between_devices_a_takeback_stops_at_the_last_roll(tables):
    table_id = await with_guests(tables, GUEST)
    eaten = await play(tables, table_id, HOST, "a3-b3")
    assert not eaten.can_request_takeback
    with refused("dice_have_fallen"):
        await tables.request_takeback(table_id, HOST, eaten.version)


async def test_a_host_cannot_peek_at_the_dice_before_the_guest_comes(tables):
    table_id = (await tables.create(HOST, plan("human", "open"))).id
    await play(tables, table_id, HOST, "a3-b3")
    with refused("dice_have_fallen"):
        await undo(tables, table_id)


async def test_entries_tell_each_step_with_the_state_before_it(tables):
    start = await tables.create(HOST, plan("human", "human"))
    await play(tables, start.id, HOST, "a3-b3")
    await undo(tables, start.id)
    seen = await play(tables, start.id, HOST, "d1-d2")
    entries = await tables.entries(seen, 0)
    told = [(entry.version, entry.kind, entry.seat, entry.ply) for entry in entries]
    assert told == [(1, "action", 0, 1), (2, "roll", None, 2), (3, "takeback", 0, 0), (4, "action", 0, 1)]
    assert entries[1].before == start.state.apply("a3-b3")
    assert entries[3].before == start.state
    assert await tables.entries(seen, 1, limit=2) == entries[1:3]
    assert await tables.entries(seen, 4) == []
    assert replay(await tables.record(start.id)).last == seen.state
