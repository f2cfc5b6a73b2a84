import pytest

from tests.support.tables import GUEST, HOST, INVITATION, STRANGER, THIRD, refused, sitting, with_guests
from wasserspiele.core.errors import InvalidInput
from wasserspiele.games.replay import replay
from wasserspiele.locales import words
from wasserspiele.pages.updates import role
from wasserspiele.play.commands import BotMove, Claim, DismissBot, FollowLink, HandToBot, Leave, Resign
from wasserspiele.play.links import LINK_SECONDS
from wasserspiele.play.seating import MOST_PEOPLE


def seats_of(table, *devices):
    return [table.table.seats_of(device) for device in devices]


def test_a_seat_is_taken_with_the_invitation_and_not_with_the_spectators_link():
    table = sitting("human", "open")
    assert (table.view().status, table.view().invitation, table.view(GUEST).invitation) == ("waiting", INVITATION, None)
    for key in ("", table.table.id):
        with refused("bad_invitation"):
            table.send(GUEST, Claim(key=key))
    after = table.send(GUEST, Claim(key=INVITATION, name="  Kim \n Lee ", look="carp"))
    assert (after.status, after.seats[1].name, after.seats[1].look) == ("playing", "Kim Lee", "carp")
    with refused("table_full"):
        table.send(THIRD, Claim(key=INVITATION))
    with refused("seat_taken"):
        table.send(THIRD, Claim(key=INVITATION, seat=0))


def test_a_guest_who_asks_again_with_another_look_keeps_one_seat_but_a_host_seats_a_second_person():
    table = sitting("human", "open", "open")
    table.send(GUEST, Claim(key=INVITATION, look="duck"))
    table.send(GUEST, Claim(key=INVITATION, look="carp"))
    table.send(HOST, Claim())
    assert seats_of(table, HOST, GUEST) == [[0, 2], [1]]


def test_a_look_is_swapped_with_a_bots_but_not_taken_from_a_person():
    table = sitting("human", "open", "easy")
    with refused("look_taken"):
        table.send(GUEST, Claim(key=INVITATION, look="frog"))
    view = table.send(GUEST, Claim(key=INVITATION, look="stork"))
    assert [seat.look for seat in view.seats] == ["frog", "stork", "duck"]


@pytest.mark.parametrize(("name", "cause"), [("x" * 41, "limit of 40"), ("a\0b", "control"), ("\u202eab", "control")])
def test_an_impossible_name_is_refused_with_its_cause(name, cause):
    with pytest.raises(InvalidInput, match=f"name: .*{cause}"):
        sitting("human", "open").send(GUEST, Claim(key=INVITATION, name=name))


def test_two_people_with_one_name_are_told_apart_by_their_looks():
    table = sitting("human", "open", "open")
    table.send(GUEST, Claim(key=INVITATION, name="Hanna"))
    view = table.send(THIRD, Claim(key=INVITATION, name="hanna"))
    assert view.cast(words("de")).names == ("Mutz", "Hanna (Ente)", "hanna (Storch)")
    assert [seat.name for seat in view.seats] == ["", "Hanna", "hanna"]


def test_a_guest_who_leaves_has_no_part_any_more_and_the_next_holder_cannot_undo_their_move():
    table = with_guests(GUEST)
    table.play(HOST, "d1-d2")
    table.play(GUEST, "e1-e2")
    assert table.send(GUEST, Leave(seat=1)).is_member is False
    with refused("bad_token"):
        table.take_back(GUEST)
    assert table.send(THIRD, Claim(key=INVITATION)).can_take_back is False


def test_a_host_who_leaves_stays_a_host_beside_someone_who_stays_and_can_sit_down_again():
    table = with_guests(GUEST)
    left = table.send(HOST, Leave(seat=0))
    assert (left.seats[0].kind, left.is_host, left.invitation) == ("open", True, INVITATION)
    assert table.view(GUEST).is_host
    assert table.send(HOST, Claim()).my_turn


def test_a_host_frees_the_seat_of_a_guest_who_is_away_or_gives_it_back():
    table = with_guests(GUEST)
    table.watching = {GUEST}
    for command in (lambda: table.send(HOST, Leave(seat=1)), lambda: table.link(HOST, 1)):
        with refused("seat_present"):
            command()
    with refused("host_only"):
        table.send(GUEST, Leave(seat=0))
    table.watching = set()
    given = table.send(THIRD, FollowLink(key=table.link(HOST, 1)))
    assert (given.seats[1].name, given.seats[1].mine, given.is_host) == ("Ben", True, False)
    assert table.send(HOST, Leave(seat=1)).seats[1].kind == "open"
    assert seats_of(table, GUEST, THIRD) == [[], []]


def test_a_table_with_own_dice_stays_with_the_people_at_one_screen():
    table = sitting("human", "human", own_dice=True)
    with refused("one_screen"):
        table.send(HOST, Leave(seat=1))
    table.send(GUEST, FollowLink(key=table.link(HOST, 1)))
    assert seats_of(table, HOST, GUEST) == [[0, 1], [0, 1]]


def test_a_table_remembers_only_so_many_people():
    table = sitting("human", "open")
    for _ in range(MOST_PEOPLE - 1):
        table.send(GUEST, Claim(key=INVITATION))
        table.send(GUEST, Leave(seat=1))
    with refused("too_many_people"):
        table.send(GUEST, Claim(key=INVITATION))


def test_resigning_ends_a_game_of_two_rivals():
    table = with_guests(GUEST)
    table.play(HOST, "a3-b3")
    with refused("not_your_seat"):
        table.send(HOST, Resign(seat=1))
    view, record = table.send(GUEST, Resign(seat=1)), table.record
    assert (view.status, view.actor, view.winners, view.resigned) == ("over", None, (0,), 1)
    assert (record.result.resigned, len(record.actions), replay(record).verified) == (1, 2, 1)


@pytest.mark.parametrize(("guests", "more"), [((GUEST, THIRD), {}), ((GUEST,), {"game": "meeresart"})])
def test_in_any_other_game_a_bot_takes_the_resigned_seat_and_its_player_keeps_the_table(guests, more):
    view = with_guests(*guests, **more).send(GUEST, Resign(seat=1))
    assert (view.status, view.seats[1].kind, view.seats[1].mine, view.is_member) == ("playing", "medium", False, True)


def test_moves_stay_with_whoever_made_them():
    table = with_guests(GUEST, THIRD)

    def next_move():
        return next(action for action in table.table.legal_actions if "b3" not in action)

    for who in (HOST, GUEST, THIRD, HOST):
        table.play(who, next_move())
    table.send(GUEST, Resign(seat=1))
    view = table.send("", BotMove(version=5, action=next_move(), level="easy"))
    assert [(entry.person, entry.bot) for entry in table.log if entry.seat == 1] == [
        (1, None),
        (1, None),
        (None, "easy"),
    ]
    assert [view.cast(words("en"), version).names[1] for version in (2, 5, 6)] == ["Ben", "Ben", "Pip"]
    assert table.record.data()["seats"][1] == {
        "kind": "human",
        "name": "Ben",
        "look": "duck",
        "substitutes": [{"kind": "easy", "name": "", "first": 4, "last": 4}],
    }


def test_the_table_and_its_record_say_when_a_weaker_bot_moved_for_a_stronger_one():
    table = sitting("strong", "strong")
    table.send("", BotMove(version=0, action="d1-d2", level="easy"))
    table.send("", BotMove(version=1, action="e1-e2", level="strong"))
    assert [role(table.view(), seat, words("en")) for seat in table.view().seats] == [
        "Easy bot steps in",
        "Bot, level 8",
    ]
    assert table.send("", BotMove(version=2, action="d2-d1", level="strong")).seats[0].weakened is False
    assert [seat.get("substitutes") for seat in table.record.data()["seats"]] == [
        [{"kind": "easy", "name": "", "first": 0, "last": 0}],
        None,
    ]


def test_the_host_lets_a_bot_stand_in_until_the_player_returns():
    table = with_guests(GUEST)
    table.play(HOST, "d1-d2")
    with refused("host_only"):
        table.send(GUEST, HandToBot(seat=0))
    table.watching = {GUEST}
    with refused("seat_present"):
        table.send(HOST, HandToBot(seat=1))
    table.watching = set()
    table.send(HOST, HandToBot(seat=1))
    assert table.table.bot_due == "medium"
    with refused("bot_stands_in"):
        table.play(GUEST, "e1-e2")
    with refused("not_your_seat"):
        table.send(HOST, DismissBot(seat=1))
    assert table.send(GUEST, DismissBot(seat=1)).my_turn
    with refused("stale_version"):
        table.send("", BotMove(version=1, action="e1-e2", level="medium"))


def test_a_private_link_brings_a_seat_to_another_device_once():
    table = with_guests(GUEST)
    key = table.link(GUEST, 1)
    table.send(GUEST, FollowLink(key=key))
    assert table.send(THIRD, FollowLink(key=key)).is_host is False
    assert seats_of(table, HOST, GUEST, THIRD) == [[0], [1], [1]]
    with refused("bad_link"):
        table.send(STRANGER, FollowLink(key=key))


def test_a_further_link_leaves_the_one_that_was_sent_valid():
    table = with_guests(GUEST)
    sent = table.link(HOST, 0)
    assert table.link(HOST, 0) != sent
    assert table.send(THIRD, FollowLink(key=sent)).is_host


def test_a_link_is_void_once_it_is_old_or_its_seat_was_left():
    table = with_guests(GUEST)
    old = table.link(HOST, 0)
    table.time += LINK_SECONDS
    left = [table.link(GUEST, 1), table.link(HOST, 1)]
    table.send(GUEST, Leave(seat=1))
    table.send(GUEST, Claim(key=INVITATION))
    for key in (old, *left):
        with refused("bad_link"):
            table.send(THIRD, FollowLink(key=key))


def test_one_of_two_people_at_a_screen_moves_to_their_own_device():
    table = sitting("human", "human")
    table.send(GUEST, FollowLink(key=table.link(HOST, 1)))
    assert seats_of(table, HOST, GUEST) == [[0], [1]]
    assert not table.play(HOST, "a3-b3").can_take_back
