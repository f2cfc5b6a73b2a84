import pytest

from tests.support.api import BEFORE_A_MEAL
from tests.support.tables import GUEST, HOST, STRANGER, THIRD, refused, sitting, with_guests
from wasserspiele.core.dice import faces
from wasserspiele.core.errors import IllegalAction
from wasserspiele.play.commands import AnswerTakeback, BotMove, EnterRoll, TakeBack

YES, NO = AnswerTakeback(entry=1, agree=True), AnswerTakeback(entry=1, agree=False)


def asking(*guests):
    """The host has moved, and asks to take that back."""
    table = with_guests(*guests)
    table.play(HOST, "d1-d2")
    table.take_back()
    return table


def test_at_one_screen_it_goes_back_choice_by_choice_while_the_version_grows():
    table = sitting("human", "human")
    start, first = table.view(), table.play(HOST, "d1-d2")
    table.play(HOST, "e1-e2")
    assert table.take_back().state == first.state
    back = table.take_back()
    assert (back.state, back.version, back.can_take_back, table.record.actions) == (start.state, 4, False, [])
    with refused("nothing_to_undo"):
        table.take_back()


def test_an_undone_roll_is_repeated_and_counted_in_the_record():
    table = sitting("human", "human")
    eaten = table.play(HOST, "a3-b3")
    for _ in range(5):
        table.take_back()
        assert table.play(HOST, "a3-b3").state == eaten.state
    assert table.record.dice.undone == 5


def test_another_declaration_after_a_takeback_gets_the_same_first_die():
    figures = {"A1": {"at": "d6", "from": "d7", "escorts": 1}}
    start = {"options": {"figures": 2, "swimmers": 3}, "waiting": ["a7"], "figures": figures}
    table = sitting("human", game="meeresart", start=start)
    run = faces(table.table.secret, 0)
    one, two = next(run), next(run)
    table.play(HOST, "alone")
    assert table.record.actions == ["alone", f"roll:{one}"]
    table.take_back()
    table.play(HOST, "together")
    assert table.record.actions == ["together", f"roll:{one}+{two}"]


def test_the_bots_answer_is_taken_back_too():
    table = sitting("human", "easy")
    start = table.view()
    table.play(HOST, "d1-d2")
    table.send("", BotMove(version=1, action="e1-e2", level="easy"))
    assert table.take_back().state == start.state


def test_an_action_without_an_alternative_is_no_choice():
    assert not sitting("human", game="meeresart").play(HOST, "alone").can_take_back


def test_a_takeback_names_the_version_that_it_was_meant_for():
    table = sitting("human", "human")
    table.play(HOST, "d1-d2", "e1-e2")
    table.send(HOST, TakeBack(version=2))
    with refused("stale_version"):
        table.send(HOST, TakeBack(version=2))
    with refused("bad_token"):
        table.take_back(STRANGER)


def test_the_published_secret_ends_takebacks():
    table = sitting("human", "human", game="entengruetze", start={**BEFORE_A_MEAL, "markers": [59, 0]})
    over = table.play(HOST, "d1-d2")
    assert (over.status, over.can_take_back, len(over.dice.secret)) == ("over", False, 64)
    with refused("finished"):
        table.take_back()


def test_a_mistyped_roll_of_own_dice_can_be_undone():
    table = sitting("human", game="meeresart", own_dice=True)
    waiting = table.play(HOST, "alone")
    assert (waiting.actor, waiting.my_turn) == ("chance", True)
    with pytest.raises(IllegalAction):
        table.play(HOST, "roll:7")
    table.send(HOST, EnterRoll(version=1, faces=[2]))
    assert table.take_back().state == waiting.state
    table.play(HOST, "roll:5")
    record = table.record
    assert (record.actions, record.dice.source, record.dice.hash) == (["alone", "roll:5"], "entered", None)


def test_between_devices_every_other_person_must_agree():
    table = asking(GUEST, THIRD)
    asked = table.view(GUEST).takeback
    assert (asked.seat, asked.action, asked.waiting, table.view().can_take_back) == (0, "d1-d2", (1, 2), False)
    with refused("no_request"):
        table.send(HOST, YES)
    assert table.send(GUEST, YES).takeback.waiting == (2,)
    assert table.record.actions == ["d1-d2"]
    after = table.send(THIRD, YES)
    assert (after.state, after.version, after.takeback) == (table.table.start, 2, None)


def test_a_request_is_withdrawn():
    table = asking(GUEST)
    assert (table.send(HOST, NO).takeback, table.record.actions) == (None, ["d1-d2"])


def test_whoever_asked_is_told_who_declined_until_they_have_read_it():
    table = asking(GUEST, THIRD)
    assert table.send(THIRD, NO).takeback.declined_by == 2
    with refused("no_request"):
        table.send(GUEST, YES)
    assert (table.send(HOST, NO).takeback, table.record.actions) == (None, ["d1-d2"])


def test_a_request_lapses_when_play_goes_on_and_is_forgotten_with_the_askers_next_move():
    table = asking(GUEST)
    assert table.play(GUEST, "e1-e2").takeback.lapsed
    with refused("no_request"):
        table.send(GUEST, YES)
    assert table.play(HOST, "d2-d1").takeback is None


def test_between_devices_a_takeback_stops_at_the_last_roll():
    table = with_guests(GUEST)
    assert not table.play(HOST, "a3-b3").can_take_back
    with refused("dice_have_fallen"):
        table.take_back()


def test_a_host_cannot_peek_at_the_dice_before_the_guest_comes():
    table = sitting("human", "open")
    table.play(HOST, "a3-b3")
    with refused("dice_have_fallen"):
        table.take_back()
