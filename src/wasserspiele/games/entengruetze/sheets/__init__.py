"""Entengrütze on paper: the pond, and a sheet for each species."""

from collections.abc import Sequence

from wasserspiele.contracts.sheets import BOARD_HEIGHT, BOARD_WIDTH, WIDTH, Kit, Poster, Sheet, Sheets, enlargement
from wasserspiele.drawing import craft
from wasserspiele.drawing.strokes import at
from wasserspiele.drawing.svg import Pose, Svg, el, placed
from wasserspiele.games.entengruetze.art.discs import PAIRS
from wasserspiele.games.entengruetze.art.palette import COATS
from wasserspiele.games.entengruetze.rules.pond import discs as values
from wasserspiele.games.entengruetze.rules.pond import is_even
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.games.entengruetze.sheets import discs, pieces
from wasserspiele.games.entengruetze.sheets.board import pond_board
from wasserspiele.games.entengruetze.sheets.pictures import steps, title_picture
from wasserspiele.games.entengruetze.sheets.pieces import ANIMAL, FOOD, MARKER
from wasserspiele.games.entengruetze.view.scene import start_fields
from wasserspiele.games.entengruetze.view.wording import for_players, species
from wasserspiele.locales import Words

_LARGER_PIECES = 1.2
AXES = (47.0, WIDTH - 47.0)
# How far down a species' sheet the middle of each row is.
WHEELS = 46.5
COVERS = 136.5
PIECES = 215.0


class PondSheets(Sheets[PondState]):
    def kit(self, start: PondState, looks: Sequence[str], t: Words, *, large: bool) -> Kit:
        setup = start_fields(start, looks)
        zoom = enlargement(BOARD_WIDTH, BOARD_HEIGHT) if large else 1
        art = placed(Pose(scale=zoom), pond_board(setup))
        return Kit(
            tagline=t("Paddle, tussle and eat your way around the stone circle."),
            edition="",
            picture=title_picture(),
            accent="#23788f",
            players=for_players(len(setup), t),
            dice=2,
            steps=steps(list(setup), t, even=is_even(setup.values())),
            board=Poster(t.within("kit", "Pond"), art, BOARD_WIDTH * zoom, BOARD_HEIGHT * zoom),
            parts=tuple(
                Sheet(
                    species(look, t),
                    _sheet(look, values(animals), _LARGER_PIECES if large else 1, t, with_food=look == looks[0]),
                )
                for look, animals in setup.items()
            ),
        )


def _sheet(look: str, first_values: tuple[int, ...], scale: float, t: Words, *, with_food: bool) -> Svg:
    stones = 3 + 4 * ANIMAL.width * scale + 8
    above = PIECES - ANIMAL.length / 2 * scale - 3
    hubs = WIDTH - 50, WIDTH - 16
    return el(
        "g",
        (
            at(x, WHEELS, discs.wheel(pair, look)) + at(x, COVERS, discs.cover(pair, look, value, t))
            for x, pair, value in zip(AXES, PAIRS, first_values[::2], strict=True)
        ),
        at(WIDTH / 2, 94, _all_food(), scale=scale) if with_food else "",
        at(4, PIECES, pieces.strips(ANIMAL, [pieces.animal_half(look, each) for each in COATS]), scale=scale),
        at(stones, PIECES, pieces.strips(MARKER, [pieces.marker_half(look), pieces.goal_half(look)]), scale=scale),
        (at(x, PIECES, discs.hub()) for x in hubs),
        craft.caption(t.within("kit", "Animals"), 4 + 2 * ANIMAL.width * scale, above),
        craft.caption(t("Marker, goal stone"), stones + MARKER.width * scale, above),
        craft.caption(t("Hubs for the discs"), sum(hubs) / 2, above),
    )


def _all_food() -> Svg:
    """The four pieces of food as one block. It stands on a corner, so that it fits between the discs."""
    corners = ((-1, -1), (1, -1), (-1, 1), (1, 1))
    block = (at(x * FOOD / 2, y * FOOD / 2, pieces.food(each)) for each, (x, y) in zip(COATS, corners, strict=True))
    return placed(Pose(turn=45), block)


SHEETS = PondSheets()
