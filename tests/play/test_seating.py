import asyncio

import pytest

from tests.support.service import GUEST, HOST, STRANGER, THIRD, plan, play, refused, until, with_guests
from wasserspiele.core.errors import InvalidInput
from wasserspiele.games.replay import replay
from wasserspiele.play import seating
from wasserspiele.play.refusals import Refused

pytestmark = pytest.mark.anyio


async def mine(tables, table_id, who):
    return [number for number, seat in enumerate((await tables.snapshot(table_id, who)).seats) if seat.mine]


async def test_a_seat_is_taken_with_the_invitation_and_not_with_the_spectators_link(tables):
    seen = await tables.create(HOST, plan("human", "open"))
    assert (seen.status, (await tables.snapshot(seen.id, GUEST)).invitation) == ("waiting", None)
    for key in ("", seen.id):
        with refused("bad_invitation"):
            await tables.claim(seen.id, GUEST, key)
    await tables.claim(seen.id, GUEST, seen.invitation, name="  Kim \n Lee ", look="carp")
    after = await tables.snapshot(seen.id, GUEST)
    assert (after.status, after.seats[1].name, after.seats[1].look) == ("playing", "Kim Lee", "carp")
    with refused("table_full"):
        await tables.claim(seen.id, THIRD, seen.invitation)
    with refused("seat_taken"):
        await tables.claim(seen.id, THIRD, seen.invitation, 0)


async def test_a_look_is_swapped_with_a_bots_but_not_taken_from_a_person(tables):
    seen = await tables.create(HOST, plan("human", "open", "easy"))
    with refused("look_taken"):
        await tables.claim(seen.id, GUEST, seen.invitation, look="frog")
    await tables.claim(seen.id, GUEST, seen.invitation, look="stork")
    assert [seat.look for seat in (await tables.snapshot(seen.id, HOST)).seats] == ["frog", "stork", "duck"]


@pytest.mark.parametrize(
    ("name", "cause"), [("x" * 41, "limit of 40"), ("a\0b", "control"), ("\ud800", "control"), ("\u202eab", "control")]
)
async def test_an_impossible_name_is_refused_with_its_cause(tables, name, cause):
    seen = await tables.create(HOST, plan("human", "open"))
    with pytest.raises(InvalidInput, match=f"name: .*{cause}"):
        await tables.claim(seen.id, GUEST, seen.invitation, name=name)


async def test_leaving_opens_the_seat_and_passes_the_hosts_role_on(tables):
    table_id = await with_guests(tables, GUEST)
    await tables.leave(table_id, HOST)
    seen = await tables.snapshot(table_id, GUEST)
    assert (seen.seats[0].kind, seen.is_host, await tables.mine(HOST)) == ("open", True, [])
    with refused("bad_token"):
        await play(tables, table_id, HOST, "d1-d2")
    await tables.claim(table_id, THIRD, seen.invitation)
    assert (await play(tables, table_id, THIRD, "d1-d2")).version == 1


async def test_resigning_ends_a_game_of_two_rivals(tables):
    table_id = await with_guests(tables, GUEST)
    await play(tables, table_id, HOST, "a3-b3")
    with refused("not_your_seat"):
        await tables.resign(table_id, HOST, 1)
    await tables.resign(table_id, GUEST, 1)
    seen, record = await tables.snapshot(table_id, HOST), await tables.record(table_id)
    assert (seen.status, seen.actor, seen.winners, seen.resigned) == ("over", None, (0,), 1)
    assert (record.result.resigned, len(record.actions), replay(record).verified) == (1, 2, 1)


@pytest.mark.parametrize(("guests", "more"), [((GUEST, THIRD), {}), ((GUEST,), {"game": "meeresart"})])
async def test_in_any_other_game_a_bot_takes_the_resigned_seat(tables, guests, more):
    table_id = await with_guests(tables, *guests, **more)
    await tables.resign(table_id, GUEST, 1)
    seen = await tables.snapshot(table_id, GUEST)
    assert (seen.status, seen.seats[1].kind, seen.is_member) == ("playing", "medium", False)


async def test_the_host_lets_a_bot_stand_in_until_the_player_returns(tables):
    table_id = await with_guests(tables, GUEST)
    await play(tables, table_id, HOST, "d1-d2")
    with refused("host_only"):
        await tables.hand_to_bot(table_id, GUEST, 0)
    async with tables.watch(table_id, GUEST):
        with refused("seat_present"):
            await tables.hand_to_bot(table_id, HOST, 1)
    async with tables.watch(table_id, HOST) as watch:
        await tables.hand_to_bot(table_id, HOST, 1)
        seen = await until(watch, lambda seen: seen.my_turn)
    with refused("not_your_seat"):
        await tables.take_back_seat(table_id, HOST, 1)
    await tables.take_back_seat(table_id, GUEST, 1)
    await play(tables, table_id, HOST, seen.state.legal_actions()[0])
    assert (await tables.snapshot(table_id, GUEST)).my_turn


async def test_a_private_link_brings_a_seat_to_another_device_once(tables):
    table_id = await with_guests(tables, GUEST)
    key = await tables.offer_link(table_id, GUEST)
    await tables.follow_link(table_id, GUEST, key)
    await tables.follow_link(table_id, THIRD, key)
    assert [await mine(tables, table_id, who) for who in (HOST, GUEST, THIRD)] == [[0], [1], [1]]
    assert [(seen.id, seen.is_host) for seen in await tables.mine(THIRD)] == [(table_id, False)]
    with refused("bad_link"):
        await tables.follow_link(table_id, STRANGER, key)


async def test_a_link_is_void_once_it_is_old_or_its_giver_has_left(tables, monkeypatch):
    table_id = await with_guests(tables, GUEST)
    keys = [await tables.offer_link(table_id, GUEST)]
    await tables.leave(table_id, GUEST)
    monkeypatch.setattr(seating, "LINK_SECONDS", -1)
    keys.append(await tables.offer_link(table_id, HOST))
    for key in keys:
        with refused("bad_link"):
            await tables.follow_link(table_id, THIRD, key)


async def test_one_of_two_people_at_a_screen_moves_to_their_own_device(tables):
    table_id = (await tables.create(HOST, plan("human", "human"))).id
    await tables.follow_link(table_id, GUEST, await tables.offer_link(table_id, HOST, 1))
    assert [await mine(tables, table_id, who) for who in (HOST, GUEST)] == [[0], [1]]
    assert not (await play(tables, table_id, HOST, "a3-b3")).can_request_takeback


async def test_a_rematch_is_one_new_table_with_the_same_people_and_new_dice(tables):
    table_id = await with_guests(tables, GUEST)
    with refused("not_finished"):
        await tables.rematch(table_id, HOST)
    await tables.resign(table_id, HOST, 0)
    first, second = await asyncio.gather(tables.rematch(table_id, HOST), tables.rematch(table_id, GUEST))
    old, new = await tables.snapshot(table_id, HOST), await tables.snapshot(first, HOST)
    assert first == second == old.rematch
    assert (new.status, await mine(tables, first, GUEST)) == ("playing", [1])
    assert new.dice.hash != old.dice.hash
    assert [seen.id for seen in await tables.mine(GUEST)] == [first, table_id]


async def test_only_the_host_deletes_and_watchers_hear_of_it(tables):
    table_id = await with_guests(tables, GUEST)
    with refused("host_only"):
        await tables.delete(table_id, GUEST)
    async with tables.watch(table_id, GUEST) as watch:
        await tables.delete(table_id, HOST)
        with pytest.raises(Refused, match="no such table"):
            await watch.changed()
    assert await tables.mine(GUEST) == []


async def test_watchers_see_who_is_present_and_get_signals(tables):
    table_id = await with_guests(tables, GUEST)
    async with tables.watch(table_id, HOST) as watch:
        async with tables.watch(table_id, GUEST), tables.watch(table_id, STRANGER):
            tables.signal(table_id, {"reaction": "bravo"})
            assert await watch.changed() == [{"reaction": "bravo"}]
            assert ([seat.present for seat in watch.snapshot().seats], watch.snapshot().spectators) == ([True, True], 1)
        assert await watch.changed() == []
        assert ([seat.present for seat in watch.snapshot().seats], watch.snapshot().spectators) == ([True, False], 0)
