"""Each reason for refusing an action, in a position where it is the right one."""

import pickle
from functools import partial, reduce

import pytest

import wasserspiele as ws
from wasserspiele.games.entengruetze.rules import events as pond_events
from wasserspiele.games.meeresart.rules import events as sea_events

FOOD = {"red": "b2", "green": "g2", "blue": "b7", "yellow": "g7"}


def pond(**keys):
    return ws.from_position({"game": "entengruetze", "food": FOOD, **keys})


def sea(*actions, **keys):
    return reduce(
        ws.State.apply, actions, ws.from_position({"game": "meeresart", "turn": 0, "waiting": ["a7"], **keys})
    )


TUSSLE = pond(animals=[{"red": "c4", "green": "c7"}, {"red": "c4"}])
LONE = {"at": "d6", "from": "d7"}
PAIR = {"at": "d7", "from": "d6", "escorts": 1}
mixed = partial(sea, figures={"A1": LONE, "A2": PAIR})

REFUSALS = [
    (pond(food={}), "a3-b3", "food_awaited", "Food must be placed first"),
    (pond(food={}), "green@c3", "other_food", "in the order red, green"),
    (pond(food={}), "red@a1", "food_on_rim", "rim"),
    (pond(food={"red": "c3"}), "green@c3", "field_taken", "Roll again"),
    (pond(), "a3>b3", "step_awaited", "time to step"),
    (pond(), "pass", "can_step", "without any legal step"),
    (pond(), "a6-b6", "no_own_animal", "seat on turn"),
    (pond(), "a3-b4", "not_adjacent", "next field"),
    (pond(), "d1-e1", "equal_strength", "strength 14"),
    (TUSSLE, "d1-d2", "drive_awaited", "driven away first"),
    (TUSSLE, "c4>d5", "not_in_line", "row or the column"),
    (TUSSLE, "c4>c7", "animal_there", "without an animal"),
    (sea("alone"), "roll:3+4", "one_die_awaited", "One die"),
    (mixed("together"), "roll:3", "two_dice_awaited", "Two dice"),
    (sea(), "roll:3", "declaration_awaited", "First choose"),
    (sea(options={"figures": 1}, figures={"A1": PAIR}), "alone", "nobody_alone", "so you go together"),
    (sea(), "together", "nobody_together", "so you go alone"),
    (sea("alone", "roll:4"), "alone", "move_awaited", "time to move"),
    (sea(figures={"B1": LONE}, owed=[{"rescuer": "B1", "steps": 5}]), "pass", "move_owed", "Rescuer B1 must move"),
    (mixed("alone", "roll:2"), "pass", "must_move", "may not pass"),
    (sea("alone", "roll:4"), "B1>d6", "not_yours", "none of your rescuers"),
    (mixed("together", "roll:1+2"), "A1>boat", "not_escorting", "escorts nobody"),
    (mixed("alone", "roll:2"), "A2>boat", "escorting", "is escorting someone"),
    (sea("alone", "roll:4", options={"launch": 5}), "A1>d6", "roll_too_low", "at least 5"),
    (mixed("alone", "roll:4", options={"obstacles": "on"}), "A3>d6", "obstacle_at_boat", "all your rescuers"),
    (sea("alone", "roll:4"), "A2>d6", "not_first_aboard", "Rescuer A1 is the next"),
    (mixed("alone", "roll:1"), "A1>boat", "no_route", "It can end on: .*d7"),
]


@pytest.mark.parametrize(("state", "action", "code", "message"), REFUSALS, ids=[each[2] for each in REFUSALS])
def test_a_refusal_names_its_reason(state, action, code, message):
    with pytest.raises(ws.IllegalAction, match=message) as refusal:
        state.apply(action)
    assert refusal.value.code == code
    assert isinstance(refusal.value, ValueError)
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


def test_no_reason_is_left_out_above():
    reasons = [*pond_events.Refused, *sea_events.Refused]
    assert [code for _, _, code, _ in REFUSALS] == [reason.name.lower() for reason in reasons]


def test_a_seat_hemmed_in_by_equals_passes_and_nothing_but_the_turn_changes():
    rows = ["a1 h1 a8 h8", "h7 c1 a2 g8", "b8 h3 g1 a7", "d6 h2 d8 b1"]
    state = pond(options={"players": 4}, animals=[dict(zip(FOOD, row.split(), strict=True)) for row in rows])
    assert state.legal_actions() == ["pass"]
    assert state.apply("pass").position() == {**state.position(), "turn": 1}
