import pytest

from tests.support.api import BEFORE_A_MEAL
from tests.support.service import GUEST, HOST, plan, play, refused, service, with_guests
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.record import read_record
from wasserspiele.core.validation import validate
from wasserspiele.games.replay import replay, states
from wasserspiele.play.founding import Plan

pytestmark = pytest.mark.anyio

HUMAN = {"kind": "human"}


def to_and_fro(rounds):
    options = {"each_step": "marker"}
    actions = ["d1-d2", "e1-e2", "d2-d1", "e2-e1"] * rounds
    return read_record(
        {"format": 1, "game": "entengruetze", "options": options, "start": BEFORE_A_MEAL, "actions": actions}
    )


@pytest.mark.parametrize(
    ("wish", "message"),
    [
        ({"game": "chess"}, "game: must be one of"),
        ({"seats": [HUMAN]}, "seats: must have 2 to 4 entries, not 1"),
        ({"options": {"players": 3}}, "seats: must have one entry per player: 3, not 2"),
        ({"options": {"goal": 1}}, "options.goal"),
        ({"options": {}, "start": {}}, "options: cannot be given together"),
        ({"start": {"game": "meeresart"}}, "start.game"),
        ({"start": {"turn": 9}}, "start.turn"),
        ({"seats": [HUMAN, {"kind": "open"}], "own_dice": True}, "own_dice: needs people"),
        ({"seats": [HUMAN, {**HUMAN, "look": "cat"}]}, r"seats\[1\].look: must be one of"),
        ({"seats": [{**HUMAN, "look": "duck"}] * 2}, r"seats\[1\].look: is another seat's"),
    ],
)
async def test_an_impossible_plan_is_refused_with_key_and_cause(tables, wish, message):
    with pytest.raises(InvalidInput, match=message):
        await tables.create(HOST, validate(Plan, {"game": "entengruetze", "seats": [HUMAN] * 2, **wish}))
    assert await tables.mine(HOST) == []


async def test_a_seat_that_picked_no_look_gets_one_that_is_left(tables):
    wish = {"game": "entengruetze", "seats": [HUMAN, {**HUMAN, "look": "frog"}, HUMAN]}
    assert [seat.look for seat in (await tables.create(HOST, validate(Plan, wish))).seats] == ["duck", "frog", "stork"]


@pytest.mark.parametrize(
    ("wish", "hints"),
    [
        (plan("human", "easy"), True),
        (plan("human", "human"), False),
        (plan("human", "open", "easy"), False),
        (plan("human", "open", game="meeresart"), True),
        (plan("human", "human", hints=True), True),
    ],
)
async def test_hints_are_off_by_default_when_people_play_against_each_other(tables, wish, hints):
    assert (await tables.create(HOST, wish)).hints is hints


async def test_the_host_alone_switches_hints(tables):
    table_id = await with_guests(tables, GUEST)
    with refused("host_only"):
        await tables.set_hints(table_id, GUEST, True)
    await tables.set_hints(table_id, HOST, True)
    assert (await tables.snapshot(table_id, GUEST)).hints


async def test_playing_on_makes_a_new_table_with_new_dice_and_marks_the_imported_rolls(tables):
    old = await tables.create(HOST, plan("human", "human"))
    eaten = await play(tables, old.id, HOST, "a3-b3")
    record = await tables.record(old.id)
    whole, retried = await tables.play_on(GUEST, record), await tables.play_on(GUEST, record, upto=1)
    assert (whole.state, whole.dice.imported, whole.is_host) == (eaten.state, 1, True)
    assert (retried.ply, retried.dice.imported) == (2, 0)
    assert len({old.dice.hash, whole.dice.hash, retried.dice.hash}) == 3
    await tables.resign(whole.id, GUEST, 0)
    assert replay(await tables.record(whole.id)).verified == 0


async def test_any_part_of_a_long_imported_log_can_be_read(tables):
    record = to_and_fro(50)
    seen, line = await tables.play_on(HOST, record), list(states(record))
    for since in (0, 63, 64, 65, 190):
        assert [entry.before for entry in await tables.entries(seen, since, 10)] == line[since : since + 10]


async def test_a_table_at_its_limit_takes_no_more_actions(tmp_path):
    async with service(tmp_path / "db", actions_per_table=4) as tables:
        with refused("too_many_actions"):
            await tables.play_on(HOST, to_and_fro(2))
        full = await tables.play_on(HOST, to_and_fro(1))
        with refused("too_many_actions"):
            await play(tables, full.id, HOST, "d1-d2")
