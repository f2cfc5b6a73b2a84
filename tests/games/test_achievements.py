"""What earns each achievement, and what narrowly does not."""

from dataclasses import replace
from random import Random
from xml.etree import ElementTree

import pytest

from tests.support.puddles import pond
from tests.support.seas import board
from wasserspiele.contracts.logbook import Story
from wasserspiele.games import GAMES, new_game
from wasserspiele.games.meeresart.rules.events import Cooperated, Declared, Quarrelled, Saved
from wasserspiele.locales import words


def earned(start, actions, seat=0, *, own_dice=False, rival_level=0):
    state, moves = start, []
    for action in actions:
        state, events = state.advance(action)
        moves.append(events)
    story = Story(seat, start, state, moves, own_dice, rival_level)
    return {each.key for each in GAMES[start.game].chronicle.achievements if each.is_earned(story)}


def played(start, seed):
    """The actions of a game among `easy` bots."""
    rng, state, actions = Random(seed), start, []
    while state.actor is not None:
        actions.append(rng.choice(state.legal_actions()) if state.dice else GAMES[start.game].easy(state, rng))
        state = state.apply(actions[-1])
    return actions


CORNER = pond("e1 b5 d1 b2", "e3 d2 b1 d5", food="c5 e2 b2 e3")
FAR_RIGHT = pond("f8 h8 e5 g8", "h6 e6 f6 g5", food="f7 e5 f6 g7")


def own_drive(goal):
    return pond("f5 h5 e5 f7", "h4 e8 g4 d4", food="e5 g7 f6 f4", options={"goal": goal})


@pytest.mark.parametrize(
    ("start", "actions", "expected"),
    [
        (CORNER, "e1-d1 d1>d8", {"long-drive"}),
        (CORNER, "e1-d1 d1>d7", set()),
        (CORNER, "b2-b1 b1>b2", {"tummy-ache"}),
        (CORNER, "b2-b1 b1>b3", set()),
        (FAR_RIGHT, "f8-f7", {"feast"}),
        (own_drive(10), "e5-f5 f5>f6", {"own-drive", "first-win"}),
        (own_drive(12), "e5-f5 f5>f6", set()),
    ],
)
def test_a_feat_in_the_pond_counts_only_for_the_seat_that_did_it(start, actions, expected):
    assert (earned(start, actions.split()), earned(start, actions.split(), seat=1)) == (expected, set())


@pytest.mark.parametrize(("marker", "is_comeback"), [(14, False), (15, True)])
def test_a_comeback_takes_fifteen_fields(marker, is_comeback):
    start = pond("f8 h8 e5 g8", "h6 e6 f6 g5", food="f7 e5 f6 g7", options={"goal": 17}, markers=[0, marker])
    assert ("comeback" in earned(start, ["f8-f7"])) == is_comeback


def test_what_was_tried_out_in_the_pond_counts():
    start = new_game("entengruetze", players=4, goal=10, each_step="marker")
    actions = played(start, 1)
    found = [earned(start, actions, seat, rival_level=8) for seat in range(4)]
    for key, count in (("full-pond", 4), ("upstream", 1), ("top-level", 1), ("first-win", 1)):
        assert sum(key in each for each in found) == count
    assert not any("top-level" in earned(start, actions, seat, rival_level=7) for seat in range(4))


def test_eating_with_all_four_animals_takes_all_four():
    start = pond("b1 c1 d1 e1", "a8 b8 g8 h8", food="b2 c2 d2 e2", options={"goal": 200})
    meals = ["b1-b2 red@b6 a8-a7", "c1-c2 green@c6 a7-a8", "d1-d2 blue@d6 a8-a7", "e1-e2"]
    assert ["all-colours" in earned(start, " ".join(meals[:count]).split()) for count in (3, 4)] == [False, True]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"board": "lagoon"}, set()),
        ({"board": "archipelago"}, {"archipelago"}),
        ({"board": "lagoon", "players": 5}, {"full-crew"}),
        ({"board": board([[0, 1, 2, 3, 0]], [2]), "figures": 1}, {"own-sea"}),
    ],
)
def test_what_was_tried_out_at_sea_counts(options, expected):
    start = new_game("meeresart", swimmers=1, **options)
    actions = played(start, 0)
    assert earned(start, actions) - {"together"} == {"first-rescue", *expected}
    assert "own-dice" in earned(start, actions, own_dice=True)


TURN = Declared(0, "alone")
TOGETHER = Cooperated("A1", "B1", (5, 5), ())
QUARREL = Quarrelled("A1", "B1", (1, 1), (), obstacle=False)


@pytest.mark.parametrize(
    ("key", "enough", "too_little"),
    [
        ("no-quarrel", [Saved("A1", 1)] * 5, [Saved("A1", 1)] * 4),
        ("no-quarrel", [Saved("A1", 5), TOGETHER], [Saved("A1", 5), QUARREL]),
        ("together", [TOGETHER] * 3, [TOGETHER] * 2),
        ("three-at-once", [Saved("A1", 3)], [Saved("A1", 2)] * 2),
        ("obstacle", [replace(QUARREL, obstacle=True)], [QUARREL]),
        ("swift", [*[TURN] * 45, Saved("A1", 10)], [*[TURN] * 46, Saved("A1", 10)]),
        ("swift", [TURN, Saved("A1", 10)], [TURN, Saved("A1", 9)]),
    ],
)
def test_a_feat_at_sea_follows_from_the_events(key, enough, too_little):
    start = new_game("meeresart")
    (achievement,) = (each for each in GAMES["meeresart"].chronicle.achievements if each.key == key)
    stories = (Story(0, start, start, [events], False, 0) for events in (enough, too_little))
    assert list(map(achievement.is_earned, stories)) == [True, False]


def test_each_achievement_has_a_key_and_a_picture_of_its_own():
    achievements = [each for game in GAMES.values() for each in game.chronicle.achievements]
    assert len({each.key for each in achievements}) == len({each.picture() for each in achievements}) == 20
    assert not any(ElementTree.fromstring(each.picture()).findall(".//*[@id]") for each in achievements)


def test_a_team_is_offered_only_starts_that_it_fits_on():
    game = GAMES["meeresart"]
    start = game.new({"board": board([[0, 1, 2, 3, 0]], [1, 2]), "swimmers": 1, "figures": 1})
    offered = [game.new(each.options) for each in game.chronicle.next_starts(start, words("en"))]
    assert [each.board.name for each in offered[:3]] == ["lagoon", "open-sea", "archipelago"]
    assert start not in offered
