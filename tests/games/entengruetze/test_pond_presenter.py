"""What the page is told about the pond is true, complete, and safe to show."""

import re
from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import dist
from xml.etree import ElementTree

import pytest

import wasserspiele as ws
from tests.support.matches import play
from tests.support.pictures import ids_in
from wasserspiele.core.cast import Cast
from wasserspiele.games.entengruetze import GAME
from wasserspiele.games.entengruetze.art.circle import Circle
from wasserspiele.games.entengruetze.rules.events import Ate
from wasserspiele.games.entengruetze.view.presenter import PRESENTER
from wasserspiele.games.entengruetze.view.scene import preview
from wasserspiele.locales import words

EN, DE = words("en"), words("de")
COLOURS = ("red", "green", "blue", "yellow")
GAMES = [
    {"players": 2, "goal": 20},
    {"players": 3, "goal": [10, 30, 20], "driven_eats": False},
    {"players": 4, "goal": 12, "each_step": "marker"},
]


def pond(frogs, ducks, food, **keys):
    """Fields are listed in the order red, green, blue, yellow."""
    frogs, ducks, food = (dict(zip(COLOURS, row.split(), strict=True)) for row in (frogs, ducks, food))
    return ws.from_position({"game": GAME.name, "animals": [frogs, ducks], "food": food, **keys})


def cast_of(state):
    return GAME.default_cast(state.players, EN)


def choice(state, action, t=EN):
    return next(each for each in PRESENTER.choices(state, cast_of(state), t) if each.action == action)


def spaced(text):
    return text.replace("\N{NO-BREAK SPACE}", " ")


def texts(state, action, t=EN):
    return [spaced(beat.text) for beat in PRESENTER.beats(state, action, cast_of(state), t) if beat.text]


@cache
def line(index):
    return list(play(ws.new_game(GAME.name, **GAMES[index]), seed=index))


@pytest.fixture(params=range(len(GAMES)))
def steps(request):
    return line(request.param)


MEALS = pond("c3 g5 e2 f8", "b6 g3 e1 d8", "d3 f5 c6 f2", markers=[3, 0])
RIVALS = pond("d4 g6 c2 g7", "d5 h3 e4 d1", "b6 b3 e2 f6", markers=[6, 16])
HOLDING = pond("d4 g6 c2 g7", "d5 h3 e4 d1", "d4 b3 e2 f6")


def test_the_board_and_the_gauges_hold_each_part_of_every_scene_once(steps):
    start, cast = steps[0][0], cast_of(steps[0][0])
    pictures = [PRESENTER.board(start, cast, EN), *(PRESENTER.gauge(start, n, cast, EN) for n in range(start.players))]
    ids = sorted(name for picture in pictures for name in ids_in(picture))
    assert not any("style" in picture for picture in pictures)
    for state, _ in steps[::7]:
        assert sorted(PRESENTER.scene(state, cast)) == ids


def test_pictures_that_may_appear_twice_have_no_ids():
    pictures = [
        *map(PRESENTER.portrait, GAME.looks),
        *(each.move.picture for each in PRESENTER.choices(MEALS, cast_of(MEALS), EN)),
        PRESENTER.ending(MEALS, [], cast_of(MEALS), EN).picture,
        PRESENTER.showcase()._repr_svg_(),
    ]
    assert [name for picture in pictures for name in ids_in(picture)] == []


def test_all_16_animals_differ_without_their_colours():
    state = PRESENTER.showcase()
    board = ElementTree.fromstring(PRESENTER.board(state, cast_of(state), EN))
    animals = [each for each in board.iter() if each.get("id", "").startswith("pond-animal")]
    outlines = {tuple(part.get("d") for part in animal.iter()) for animal in animals}
    assert len(animals) == len(outlines) == 16


def test_a_name_stays_text():
    cast = Cast(("<script>{name}</script>", "A & B"), ("carp", "stork"))
    board = ElementTree.fromstring(PRESENTER.board(MEALS, cast, DE))
    assert board[0].text.startswith("<script>{name}</script>, zieh")
    assert not [each for each in board.iter() if each.tag.endswith("script")]


def test_the_discs_and_the_animals_show_the_positions_values(steps):
    for state, _ in steps[::5]:
        scene = PRESENTER.scene(state, cast_of(state))
        for seat, discs in enumerate(state.position()["discs"]):
            for kind in ("value", "strength"):
                assert {colour: int(scene[f"pond-{kind}-{seat}-{colour}"].text) for colour in COLOURS} == discs
            assert scene[f"pond-wheel-{seat}-red"].turn == 12 * (discs["red"] - 14)


@pytest.mark.parametrize("t", [EN, DE], ids=["en", "de"])
def test_each_legal_action_is_offered_with_notes_that_fit_a_phone(steps, t):
    for state, _ in steps[::3]:
        choices = PRESENTER.choices(state, cast_of(state), t)
        legal = state.legal_actions() if isinstance(state.actor, int) else []
        assert sorted(each.action for each in choices if not each.refused) == sorted(legal)
        assert len(PRESENTER.prompt(state, cast_of(state), t)) <= 70
        for each in choices:
            assert 0 < len(" ".join(each.notes)) <= 140
            assert len(each.tag) <= 3


def test_a_preview_shows_the_discs_as_they_will_be(steps):
    for state, _ in steps[::6]:
        cast = cast_of(state)
        for each in PRESENTER.choices(state, cast, EN):
            if not each.refused:
                shown, then = PRESENTER.scene(state, cast) | each.poses, PRESENTER.scene(state.apply(each.action), cast)
                assert all(shown[name] == then[name] for name in then if re.match("pond-(value|wheel)", name))


def test_a_preview_leaves_the_marker_and_sends_its_ghost_ahead_until_the_move_is_made():
    cast, poses = cast_of(MEALS), choice(MEALS, "c3-d3").poses
    assert "pond-marker-0" not in poses
    assert poses["pond-ghost-0"] == PRESENTER.scene(MEALS.apply("c3-d3"), cast)["pond-marker-0"]
    assert not PRESENTER.beats(MEALS, "c3-d3", cast, EN)[0].poses["pond-ghost-0"].shown


@pytest.mark.parametrize(
    ("state", "action", "tone", "tag", "notes"),
    [
        (MEALS, "c3-c4", "plain", "", "Blue 14 → 15, yellow 14 → 13."),
        (MEALS, "c3-d3", "good", "+8", "Red 17 → 18, green 11 → 10. You eat: red 18 − green 10 = +8."),
        (MEALS, "g5-f5", "bad", "−4", "You eat: green 12 − red 16 = −4. Never behind the start."),
        (RIVALS, "d4-e4", "clash", ">", "Tussle, 18 to 9: you drive the blue duck away."),
        (replace(RIVALS, turn=1), "e4-d4", "clash", "<", "Tussle, 9 to 17: Mutz drives you away."),
        (replace(HOLDING, turn=1), "e4-d4", "clash", "<", "Mutz drives you away. Then the red frog eats: +6."),
        (replace(HOLDING, turn=1, goals=(6, 60)), "e4-d4", "bad", "<", "Mutz drives you away. Then Mutz can win!"),
        (replace(RIVALS, goals=(7, 60)), "d4-e4", "good", ">", "Then you can win!"),
        (RIVALS, "d4-d5", "bad", "=", "Not allowed: after the step, both would be equally strong (17)."),
        (RIVALS.apply("d4-e4"), "e4>e2", "clash", "−14", "Ingelwood eats: blue 7 − yellow 21 = −14."),
        (replace(MEALS, goals=(12, 60)), "c3-d3", "good", "+8", "That wins you the game!"),
    ],
)
def test_a_choice_tells_what_would_follow(state, action, tone, tag, notes):
    offered = choice(state, action)
    assert (offered.tone, offered.tag, offered.refused) == (tone, tag, action not in state.legal_actions())
    assert spaced(" ".join(offered.notes)).endswith(notes)


def test_an_arrow_marks_open_water_only():
    marked = {each.action for each in PRESENTER.choices(RIVALS, cast_of(RIVALS), EN) if each.picture}
    assert set(RIVALS.legal_actions()) - marked == {"d4-e4", "g6-f6", "g6-g7", "g7-g6"}


def test_the_beats_of_an_action_lead_from_its_scene_to_the_next(steps):
    for (state, action), (after, _) in pairwise(steps):
        cast = cast_of(state)
        shown, then = PRESENTER.scene(state, cast), PRESENTER.scene(after, cast)
        for beat in PRESENTER.beats(state, action, cast, DE):
            assert beat.poses.keys() <= shown.keys()
            shown |= beat.poses
        assert [name for name in then if shown[name] != then[name] and then[name].shown and "warning" not in name] == []


def test_a_drive_is_acted_out_field_by_field_and_told_in_both_languages():
    state = RIVALS.apply("d4-e4")
    assert PRESENTER.beats(state, "e4>e2", cast_of(state), EN)[0].travel.route == ((450, 450), (450, 550), (450, 650))
    assert texts(state, "e4>e2") == [
        "Mutz drives the blue duck down to 4/1.",
        "The blue duck eats: blue 7 − yellow 21 = −14. Ingelwood goes 14 fields back.",
    ]
    assert texts(RIVALS, "d4-e4", DE) == [
        "Mutz zieht den roten Frosch nach rechts auf 4/3.",
        "Teichgerangel! Der rote Frosch schlägt die blaue Ente mit 18 zu 9.",
    ]


def test_the_dice_of_a_food_roll_are_the_fields_coordinates():
    start = ws.new_game(GAME.name)
    [beat] = PRESENTER.beats(start, "red@d3", cast_of(start), EN)
    assert (beat.dice, beat.text) == ((3, 2), "The dice put the red duckweed on 3/2.")


def test_a_decision_out_of_turn_is_announced_as_one():
    state = replace(RIVALS, turn=1).apply("e4-d4")
    assert PRESENTER.prompt(state, cast_of(state), EN) == "Out of turn: Mutz, drive the blue duck away!"


def can_force_a_win(state, seat):
    """Within the move that has begun or begins now."""
    wins = [
        after.winner == seat or (after.turn == state.turn and after.winner is None and can_force_a_win(after, seat))
        for after in map(state.apply, state.legal_actions())
    ]
    return any(wins) if state.actor == seat else all(wins)


def test_exactly_the_seats_that_can_win_with_their_next_move_are_flagged(steps):
    flagged = 0
    for state, _ in steps[-25:-1]:
        if "-" in state.legal_actions()[0]:
            for seat, standing in enumerate(PRESENTER.standings(state, cast_of(state), EN)):
                assert int(standing.figure) == state.goals[seat] - state.markers[seat]
                assert bool(standing.alert) == can_force_a_win(replace(state, turn=seat), seat)
                flagged += bool(standing.alert)
    assert flagged


@pytest.mark.parametrize(("players", "goal"), [(2, 10), (2, 60), (3, 100), (4, 30), (4, 200)])
def test_the_goal_stone_moves_with_every_step_and_the_marker_never_hides_it(players, goal):
    ring = Circle(players, goal)
    for marker in (0, goal // 2):
        at = ring.marker(1, marker)
        stones = [ring.goal_stone(1, field, marker) for field in range(marker, goal + 1)]
        assert all(one != other for one, other in pairwise(stones))
        assert min(dist((at.x, at.y), (stone.x, stone.y)) for stone in stones) > 35


def test_the_ending_tells_the_games_story(steps):
    (start, _), *_, (last, _) = steps
    actions = [action for _, action in steps[:-1]]
    meals = [event for state, action in steps[:-1] for event in state.advance(action)[1] if isinstance(event, Ate)]
    ending = PRESENTER.ending(start, actions, cast_of(start), EN)
    figures = {caption.split()[0].removesuffix("s"): figure for figure, caption in ending.figures}
    assert ending.headline.startswith(cast_of(start).names[last.winner])
    assert int(figures["helping"]) == len(meals)
    assert int(figures["tussle"]) == sum(">" in action for action in actions)
    assert int(figures["best"]) == max(meal.worth for meal in meals)


def test_each_move_has_a_phrase_that_names_the_animal_and_its_way():
    state = pond("a1 c6 h8 h1", "d6 a8 e8 f8", "b3 c3 d3 e3")
    cast = GAME.default_cast(2, EN)
    english, german = ({each.action: each.phrase for each in PRESENTER.choices(state, cast, t)} for t in (EN, DE))
    assert english["h8-g8"] == "move the blue frog left to 6/7"
    assert german["h8-g8"] == "den blauen Frosch nach links auf 6/7 ziehen"
    assert len(set(german.values())) == len(german)


@pytest.mark.parametrize("each_step", ["goal", "marker"])
def test_every_step_is_previewed_with_the_poses_and_the_win_that_playing_it_gives(each_step):
    start = GAME.new({"players": 3, "goal": 10, "each_step": each_step})
    for state, _ in list(play(start, seed=1, limit=150))[:-1]:
        for choice in PRESENTER.choices(state, GAME.default_cast(3, EN), EN):
            if choice.move and not choice.refused:
                after = state.apply(choice.action)
                assert choice.poses == preview(state, after)
                assert ("That wins you the game!" in choice.notes) == (after.winner == state.actor)
