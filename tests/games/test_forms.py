from random import Random

import pytest

from wasserspiele.contracts.form import Answers
from wasserspiele.games import GAMES, from_position
from wasserspiele.games.meeresart.rules.board import shipped_names
from wasserspiele.locales import words

POND, SEA = GAMES["entengruetze"], GAMES["meeresart"]
PUDDLE = {
    "boat": {"x": 100, "y": 30},
    "fields": [{"id": name, "x": 40 * n, "y": 100} for n, name in enumerate("abc", 1)],
    "paths": [["boat", "a", "b", "c"]],
    "spots": ["a", "b", "c"],
}
TINY_SEA = SEA.new({"players": 1, "figures": 1, "swimmers": 1, "board": PUDDLE})
SET_UP = from_position(
    {"game": POND.name, "options": {"players": 3, "goal": [25, 40, 40]}, "animals": [{"red": "b2"}, {}, {}]}
)

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def settled(game, given, own=None):
    answers = Answers(given)
    return from_position(game.form(words("en")).settle(answers, own)), answers.settled


def options(game, given, own=None):
    return settled(game, given, own)[0].position()["options"]


@pytest.mark.parametrize(("game", "own"), [(POND, None), (POND, SET_UP), (SEA, None), (SEA, TINY_SEA)])
def test_any_answers_at_all_settle_into_a_possible_game(game, own):
    rng = Random(1)
    keys = [*settled(game, {"players": 9}, own)[1]]
    values = [-1, 0, 1, 2, 3, 5, 6, 30, 199, 10**30, True, False, "", "own", "lagoon", "archipelago", "hard"]
    for _ in range(300):
        _, controls = settled(game, {key: rng.choice(values) for key in keys}, own)
        assert all(each.value in each.allowed for each in controls.values())


@each_game
def test_every_option_of_the_rules_can_be_changed(game):
    usual, controls = options(game, {}), settled(game, {})[1]
    form = game.form(words("en"))
    assert {key.partition(".")[0] for key in controls} == {"players"} | {q.key for q in form.basics + form.variants}
    changed = {
        name
        for key, control in controls.items()
        for value in (control.allowed[0], control.allowed[-1])
        for name, result in options(game, {key: value}).items()
        if result != usual[name]
    }
    assert changed == set(usual)


@each_game
def test_presets_and_quick_starts_are_played_as_they_are_described(game):
    form = game.form(words("en"))
    for each in (*form.presets, *form.quick):
        controls = settled(game, {"players": 4, **each.answers})[1]
        assert {key: controls[key].value for key in each.answers} == each.answers


@each_game
def test_the_starts_for_children_are_played_as_they_are_described(game):
    for each in game.form(words("en")).for_children.starts:
        given = {"players": len(each.seats), **each.answers}
        controls = settled(game, given)[1]
        assert {key: controls[key].value for key in given} == given


def test_the_children_of_a_head_start_have_half_as_far_to_go():
    starts = POND.form(words("en")).for_children.starts
    goals = [options(POND, {"players": len(each.seats), **each.answers})["goal"] for each in starts]
    assert goals == [[30, 60], [30, 30, 60], [30, 30, 30, 60], [30, 60]]


def test_the_sea_offers_every_shipped_board():
    [boards] = [question for question in SEA.form(words("en")).basics if question.key == "board"]
    assert {pick.value for pick in boards.picks} == {"own", *shipped_names()}


def test_a_head_start_brings_one_goal_stone_closer_but_never_below_ten():
    assert options(POND, {"players": 3, "goal": 100, "lead.1": 40})["goal"] == [100, 60, 100]
    assert options(POND, {"goal": 30, "lead.0": 40})["goal"] == [10, 30]


def test_a_set_up_keeps_its_animals_and_options_and_limits_the_players():
    assert settled(POND, {}, SET_UP)[0] == SET_UP
    assert settled(POND, {"players": 2}, SET_UP)[0].position()["animals"] == SET_UP.position()["animals"][:2]
    players = settled(POND, {"players": 4}, SET_UP)[1]["players"]
    assert (players.value, players.limit) == (3, "Your set-up has animals for 3 players.")


def test_a_crowded_sea_says_why_it_allows_less():
    _, controls = settled(SEA, {"board": "lagoon", "players": 5, "figures": 5})
    assert (controls["figures"].value, controls["figures"].limit) == (3, "This sea has no room for more.")
    assert (controls["swimmers"].value, controls["swimmers"].limit) == (3, "This sea has no room for more.")


def test_one_player_launches_on_any_roll_whatever_was_answered():
    assert options(SEA, {"players": 1, "launch": 6})["launch"] == 1
