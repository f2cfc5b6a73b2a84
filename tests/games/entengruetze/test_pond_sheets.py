from cmath import exp, phase
from itertools import combinations, pairwise
from math import dist, hypot, radians

import numpy as np
import pytest

import wasserspiele as ws
from tests.support.printed import cut_out, kit, pages_of, sheets, unlike
from wasserspiele.games.entengruetze.art.palette import COATS
from wasserspiele.games.entengruetze.sheets import AXES, COVERS, PIECES, WHEELS, board, discs
from wasserspiele.games.entengruetze.sheets.pieces import ANIMAL, FOOD, MARKER
from wasserspiele.kit import make_kit

pytestmark = pytest.mark.slow

PER_MM = 8
PLAY = 0.4
"""How far a wheel may sit off its axis."""


def species_sheets(**edition):
    return sheets(kit("entengruetze", **edition))[1:]


def around(pixels, x, y, radius):
    """The pixels within a radius of a point, and where each is as seen from there."""
    rows, columns = np.indices(pixels.shape[:2])
    places = (columns + 0.5) / PER_MM - x + 1j * ((rows + 0.5) / PER_MM - y)
    inside = abs(places) < radius
    return pixels[inside], places[inside]


def window_of(pixels, x):
    """Whether places are in the window: where the printed cover has bare paper that its rim opens into."""

    def is_open(places):
        colours = pixels[((COVERS + places.imag) * PER_MM).astype(int), ((x + places.real) * PER_MM).astype(int)]
        return (colours.min(axis=1) > 250) & (abs(places) > 20) & (abs(places) < discs.COVER) & (abs(places.imag) < 6)

    return is_open


@pytest.mark.parametrize("x", AXES, ids=["red and green", "blue and yellow"])
def test_at_each_of_the_29_settings_the_window_shows_that_pair_and_no_other(x):
    page = species_sheets()[1]
    pixels = page.sheet(PER_MM)
    is_open = window_of(pixels, x)
    digits = [(letter, at - complex(x, WHEELS)) for letter, at in page.letters if abs(at - complex(x, WHEELS)) < 46]
    middles = np.array([at for _, at in digits])
    colours, places = around(pixels, x, WHEELS, discs.COVER - 0.5)
    ink = places[(colours.max(axis=1) < 90) & (abs(places) > 23)]
    for value in range(29):
        turn = exp(1j * radians(12 * (value - 14)))
        shown = sorted((at.real, digits[n][0]) for n, at in enumerate(middles * turn) if is_open(np.array([at]))[0])
        inner, outer = ("".join(letter for at, letter in shown if (at < 33) == side) for side in (True, False))
        assert (inner, outer) == (str(value), str(28 - value))
        own = np.abs(np.angle(ink * turn)) < radians(6)
        assert own.any()
        for off in (0, PLAY * 1j, -PLAY * 1j):
            assert np.array_equal(is_open(ink * turn + off), own)


@pytest.mark.parametrize(("x", "colour", "way"), [(0, "red", 1), (0, "green", -1), (1, "blue", 1), (1, "yellow", -1)])
def test_a_colours_arrow_points_the_way_that_raises_its_number(x, colour, way):
    """Turning clockwise (1) raises the inner number, as the test above shows."""
    pixels = species_sheets()[2].sheet(PER_MM)
    colours, places = around(pixels, AXES[x], COVERS, discs.COVER)
    painted = places[np.abs(colours - list(bytes.fromhex(COATS[colour].main[1:]))).max(axis=1) < 8]
    sign, arrow = painted[abs(painted.imag) < 11], painted[(abs(painted.imag) > 12) & (abs(painted) > 24)]
    head = arrow[np.argmax(abs(arrow))]
    assert np.sign(phase(head / arrow.mean())) == way
    assert (sign[sign.real > 20].real.mean() < 33) == (way == 1)


def test_the_hub_turns_in_the_hole_and_its_wings_hold_the_wheel():
    assert 0 < discs.HOLE - hypot(discs.CORE, discs.CORE) / 2 < PLAY
    assert discs.CORE / 2 + discs.WING - discs.HOLE > 5


def test_the_stones_are_numbered_to_100_and_each_lies_next_to_the_one_before():
    page = sheets(kit("entengruetze"))[0]
    assert [page.written_at(x + 3, y + 3, 5, 3) for x, y in board.STONES] == [str(n) for n in range(101)]
    assert all(dist(*two) < 15 for two in pairwise(board.STONES))
    assert all(dist(*two) > board.STONE[0] for two in combinations(board.STONES, 2))


def test_pieces_fit_what_they_stand_on():
    assert MARKER.width < board.STONE[0]
    assert 2 * MARKER.foot < board.STONE[1]
    assert max(ANIMAL.width, 2 * ANIMAL.foot) < FOOD < board.FIELD


@pytest.mark.parametrize("outline", [False, True])
def test_without_colour_all_pieces_are_told_apart_by_their_shapes(outline):
    animals, stones = [], []
    for page in species_sheets(paper="letter" if outline else "a4", outline=outline):
        pixels = page.sheet(PER_MM)
        animals += [cut_out(pixels, PER_MM, 5 + n * ANIMAL.width, PIECES + 1, 13, 22) for n in range(4)]
        stones += [cut_out(pixels, PER_MM, 71.5 + n * MARKER.width, PIECES + 1, 9, 15) for n in range(2)]
    assert len(animals) == 16
    feet = [animal[round(17.5 * PER_MM) :, 4 * PER_MM : 9 * PER_MM] for animal in animals]
    faces = [animal[: 16 * PER_MM] for animal in animals]
    assert unlike(feet[0], feet[4]) < 0.01
    assert min(unlike(*two) for two in combinations(feet[:4], 2)) > 0.1
    assert min(unlike(*two) for two in combinations(faces[::4], 2)) > 0.1
    assert min(unlike(*two) for two in combinations(stones, 2)) > 0.03


def test_an_own_set_up_is_printed_with_its_start_fields_and_its_discs_values():
    animals = [
        {"red": "d4", "green": "e5", "blue": "b2", "yellow": "a1"},
        {"red": "a6", "green": "h3", "blue": "e1", "yellow": "d8"},
    ]
    pages = pages_of(make_kit(ws.from_position({"game": "entengruetze", "animals": animals}), lang="en"))
    pond, frog, duck = sheets(pages)
    assert "not every disc starts at 14" in pages[0].text
    assert "not every disc" not in kit("entengruetze")[0].text
    assert frog.text.count("Start: 8 | 20") == duck.text.count("Start: 14 | 14") == 2
    changed = np.abs(pond.sheet(2) - sheets(kit("entengruetze"))[0].sheet(2)).max(axis=2) > 60
    d4, d5 = (cut_out(changed, 2, 96 - board.FIELD, 124 - rise * board.FIELD, 16, 16) for rise in (0, 1))
    assert d4.mean() > 0.2
    assert not d5.any()
