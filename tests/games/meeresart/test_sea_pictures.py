"""The board's picture, on the shipped boards and at the limits of what a board may be."""

from collections import Counter
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest

from tests.support.pictures import ids_in
from wasserspiele.core.cast import Cast
from wasserspiele.games.meeresart import GAME
from wasserspiele.games.meeresart.art.screen import screen_chart
from wasserspiele.games.meeresart.rules.board import MAX_FIELDS, MAX_MILLIMETRES, shipped_names
from wasserspiele.locales import words

SHOW = GAME.presenter
EN = words("en")


def chain(points, boat=(0, 0), spots=1, **keys):
    ids = [f"{n:_>16}" for n in range(len(points))]
    fields = [{"id": name, "x": x, "y": y} for name, (x, y) in zip(ids, points, strict=True)]
    return {
        "boat": {"x": boat[0], "y": boat[1]},
        "fields": fields,
        "paths": [["boat", *ids]],
        "spots": ids[:spots],
        **keys,
    }


ROOMY = {name: name for name in shipped_names()} | {
    "two fields": chain([(0, 30), (0, 60)]),
    "a long line": chain([(10 * n, 0) for n in range(1, MAX_FIELDS + 1)]),
    "a full grid": chain([(n % 16, n // 16 + 1) for n in range(MAX_FIELDS)], spots=MAX_FIELDS - 25),
    "far off its page": chain([(-MAX_MILLIMETRES, MAX_MILLIMETRES), (MAX_MILLIMETRES, 0)], size=[0.001, 0.001]),
    "a speck": chain([(0.001, 0), (0.002, 0)], size=[MAX_MILLIMETRES] * 2),
}
CRAMPED = {
    "all on one point": chain([(0, 0)] * 3),
    "one far away": chain([(0, 0.01), (0, 0.02), (0, 0.03), (MAX_MILLIMETRES, 0)]),
}


def start_on(board):
    crowd = 1 if isinstance(board, dict) and len(board["fields"]) < 30 else 5 if isinstance(board, dict) else 2
    return GAME.new({"board": board, "players": crowd, "figures": crowd})


@pytest.mark.parametrize("name", ROOMY | CRAMPED)
@pytest.mark.slow
def test_any_valid_board_is_drawn_whole_with_every_part_that_scenes_name(name):
    state = start_on((ROOMY | CRAMPED)[name])
    cast = GAME.default_cast(state.players, EN)
    board, scene = SHOW.board(state, cast, EN), SHOW.scene(state, cast)
    gauges = [SHOW.gauge(state, seat, cast, EN) for seat in range(state.players)]
    drawn = Counter(each for picture in (board, *gauges) for each in ids_in(picture))
    assert {drawn[part] for part in scene} == {1}
    left, top, width, height = map(float, ElementTree.fromstring(board).get("viewBox").split())
    reach = SHOW.reach(state)
    for x, y in (place.at for place in SHOW.places(state, EN)):
        assert left + reach <= x <= left + width - reach
        assert top + reach <= y <= top + height - reach


@pytest.mark.parametrize("name", ROOMY)
def test_fields_do_not_overlap_whatever_the_boards_scale(name):
    state = start_on(ROOMY[name])
    _, *fields = (place.at for place in SHOW.places(state, EN))
    assert min(dist(*two) for two in combinations(fields, 2)) >= 2 * SHOW.reach(state)


def test_names_stay_text_in_the_boards_description():
    name = '<script>&"{x}'
    board = SHOW.board(GAME.new({"players": 1}), Cast((name,), ("green",)), EN)
    assert f"{name}: 5 rescuers in the boat." in ElementTree.fromstring(board).find("{*}desc").text


def test_a_game_that_stops_before_anyone_is_saved_still_has_an_ending():
    ending = SHOW.ending(GAME.new({"players": 2}), [], GAME.default_cast(2, EN), EN)
    assert ending.figures[0] == ("0", "people safe aboard")


def test_pictures_that_may_appear_twice_on_a_page_have_no_ids_and_no_style():
    state, cast = SHOW.showcase(), GAME.default_cast(4, EN)
    pictures = [state._repr_svg_(), SHOW.ending(state, [], cast, EN).picture, *map(SHOW.portrait, GAME.looks)]
    pictures += [
        block.picture for part in GAME.rulebook(EN).sections for block in part.blocks if hasattr(block, "picture")
    ]
    for picture in pictures:
        assert not ids_in(picture)
        assert "href" not in picture
        assert "style" not in picture


def test_the_six_colours_differ_in_their_shapes_too():
    def shapes(look):
        return tuple(each.get("d") for each in ElementTree.fromstring(SHOW.portrait(look)).iter())

    assert len(set(map(shapes, GAME.looks))) == 6


def test_a_boat_between_two_close_fields_covers_neither():
    sea = screen_chart(
        GAME.new({"board": chain([(-10, 0), (-10, 20), (10, 20), (10, 0)]), "players": 1, "figures": 1}).board
    )
    half, scale = sea.hull
    assert half * scale + sea.radius <= sea.fields[-1][1][0] - sea.boat[0]
