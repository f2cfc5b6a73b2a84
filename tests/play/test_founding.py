import pytest

from tests.support.api import BEFORE_A_MEAL, TO_AND_FRO
from tests.support.tables import GUEST, HOST, INVITATION, THIRD, Sitting, birth, plan, refused, sitting, with_guests
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.record import read_record
from wasserspiele.core.validation import validate
from wasserspiele.games.replay import replay
from wasserspiele.play.commands import Claim, HandToBot, Leave, Resign, SetHints
from wasserspiele.play.founding import Plan, found, found_again, found_on
from wasserspiele.play.limits import Limits

HUMAN = {"kind": "human"}
SHORT = {"format": 1, "game": "entengruetze", "options": {"each_step": "marker"}, "start": BEFORE_A_MEAL}


def founded(**asked):
    return Sitting(
        found(validate(Plan, {"game": "entengruetze", "seats": [HUMAN] * 2, **asked}), HOST, birth(), Limits())
    )


def played_on(record, upto=None, **limits):
    return Sitting(found_on(record, upto, GUEST, birth(1), Limits(**limits)), **limits)


@pytest.mark.parametrize(
    ("asked", "message"),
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
def test_an_impossible_plan_is_refused_with_key_and_cause(asked, message):
    with pytest.raises(InvalidInput, match=message):
        founded(**asked)


def test_a_seat_that_picked_no_look_gets_one_that_is_left():
    table = founded(seats=[HUMAN, {**HUMAN, "look": "frog"}, HUMAN])
    assert [seat.look for seat in table.view().seats] == ["duck", "frog", "stork"]


@pytest.mark.parametrize(
    ("asked", "hints"),
    [
        (plan("human", "easy"), True),
        (plan("human", "human"), False),
        (plan("human", "open", "easy"), False),
        (plan("human", "open", game="meeresart"), True),
        (plan("human", "human", hints=True), True),
    ],
)
def test_hints_are_off_by_default_when_people_play_against_each_other(asked, hints):
    assert found(asked, HOST, birth(), Limits()).table.hints is hints


@pytest.mark.parametrize("hints", [True, False])
@pytest.mark.parametrize("other", ["human", "open", "easy"])
def test_a_game_is_played_on_with_hints_as_they_were(other, hints):
    saved = sitting("human", other, hints=hints).record.data()
    assert played_on(read_record(saved)).table.hints is hints


def test_the_host_alone_switches_hints():
    table = with_guests(GUEST)
    with refused("host_only"):
        table.send(GUEST, SetHints(on=True))
    table.send(HOST, SetHints(on=True))
    assert table.view(GUEST).hints


def test_playing_on_makes_a_new_table_with_new_dice_and_marks_the_imported_rolls():
    old = sitting("human", "human")
    eaten = old.play(HOST, "a3-b3")
    whole, retried = played_on(old.record), played_on(old.record, upto=1)
    assert (whole.table.state, whole.table.dice.imported, whole.view(GUEST).is_host) == (eaten.state, 1, True)
    assert (retried.view().ply, retried.table.dice.imported) == (2, 0)
    assert retried.table.state != eaten.state
    assert not whole.view(GUEST).can_take_back
    whole.send(GUEST, Resign(seat=0))
    assert replay(whole.record).verified == 0


@pytest.mark.parametrize(
    ("looks", "expected"), [(["duck", "duck"], ["duck", "frog"]), (["dragon", "frog"], ["duck", "frog"])]
)
def test_a_record_with_equal_or_unknown_looks_is_played_on(looks, expected):
    record = read_record({**SHORT, "seats": [{"look": look} for look in looks], "actions": []})
    assert [seat.look for seat in played_on(record).table.seats] == expected


def test_a_table_at_its_limit_takes_no_more_actions():
    with refused("too_many_actions"):
        played_on(read_record({**SHORT, "actions": TO_AND_FRO * 2}), actions_per_table=4)
    full = played_on(read_record({**SHORT, "actions": TO_AND_FRO}), actions_per_table=4)
    with refused("too_many_actions"):
        full.play(GUEST, "d1-d2")


def test_a_rematch_seats_whoever_resigned_and_has_no_stand_in():
    table = with_guests(GUEST, THIRD)
    table.send(GUEST, Resign(seat=1))
    table.send(THIRD, HandToBot(seat=2))
    again = Sitting(found_again(table.table, birth(1))).view(GUEST)
    assert [(seat.kind, seat.name, seat.stand_in, seat.mine) for seat in again.seats] == [
        ("human", "", None, False),
        ("human", "Ben", None, True),
        ("human", "Cem", None, False),
    ]
    assert again.dice.hash != table.table.dice.hash


def test_a_rematch_seats_the_latest_holder_and_leaves_a_free_seat_free():
    table = with_guests(GUEST, THIRD)
    table.send(GUEST, Leave(seat=1))
    table.send(THIRD, Leave(seat=2))
    table.send(THIRD, Claim(key=INVITATION, seat=1, name="Cem"))
    again = Sitting(found_again(table.table, birth(1))).view()
    assert [(seat.kind, seat.name) for seat in again.seats] == [("human", ""), ("human", "Cem"), ("open", "")]


@pytest.mark.parametrize(("goal", "first"), [([60, 57], 0), ([100, 97], 0), ([57, 60], 1), ([60, 30], 1)])
def test_a_fair_start_stays_fair_in_a_rematch(goal, first):
    table = sitting("human", "human", game="entengruetze", options={"goal": goal}).table
    again = found_again(table, birth(1)).table
    assert (again.actor, again.options["goal"]) == (first, goal)


def test_in_the_pond_the_first_move_goes_round_and_a_head_start_stays_with_its_seat():
    table = sitting("human", "human", "easy", game="entengruetze", options={"goal": [30, 60, 60]}).table
    first = []
    for number in range(4):
        table = found_again(table, birth(number)).table
        first.append(table.actor)
        assert table.options["goal"] == [30, 60, 60]
    assert first == [1, 2, 0, 1]
    assert found_again(sitting("human", "human").table, birth()).table.actor == 0
