"""Entengrütze as the page shows it, and as notebooks do."""

from collections.abc import Sequence

from wasserspiele.contracts.presenter import Beat, Choice, Ending, Presenter, Standing
from wasserspiele.core.cast import Cast
from wasserspiele.drawing.strokes import at
from wasserspiele.drawing.svg import Scene, Svg, document, el
from wasserspiele.games.entengruetze.art import pond
from wasserspiele.games.entengruetze.art.animals import medallion
from wasserspiele.games.entengruetze.art.parts import STRENGTHS, MovingParts
from wasserspiele.games.entengruetze.rules.position import from_position
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.games.entengruetze.view.beats import beats
from wasserspiele.games.entengruetze.view.choices import choices
from wasserspiele.games.entengruetze.view.ending import ending
from wasserspiele.games.entengruetze.view.scene import circle, numbers, scene
from wasserspiele.games.entengruetze.view.winning import about_to_win, fields_to_go
from wasserspiele.games.entengruetze.view.wording import NAMES, Wording, species
from wasserspiele.locales import Words

_SHOWCASE = {
    "game": PondState.game,
    "options": {"players": 4},
    "markers": [24, 17, 30, 9],
    "goals": [48, 48, 48, 48],
    "animals": [
        {"red": "c4", "green": "g6", "blue": "e2", "yellow": "f8"},
        {"red": "b7", "green": "h3", "blue": "e4", "yellow": "d6"},
        {"red": "a5", "green": "f3", "blue": "g1", "yellow": "c8"},
        {"red": "b2", "green": "h7", "blue": "a3", "yellow": "f5"},
    ],
    "food": {"red": "d4", "green": "e7", "blue": "c2", "yellow": "b6"},
}


class PondPresenter(Presenter[PondState]):
    def look_name(self, look: str, t: Words) -> str:
        return species(look, t)

    def seat_name(self, look: str, t: Words) -> str:
        return NAMES[look]

    def portrait(self, look: str) -> Svg:
        return document((-50, -50, 100, 100), medallion(look))

    def board(self, state: PondState, cast: Cast, t: Words) -> Svg:
        description = el("desc", " ".join(self.describe(state, cast, t)))
        return document(
            pond.BOX, description, MovingParts(scene(state), cast.looks).board(circle(state)), class_="pond-board"
        )

    def picture(self, state: PondState, cast: Cast, t: Words) -> Svg:
        """The board with each seat's discs beside it."""
        parts = MovingParts(scene(state), cast.looks, live=False)
        left, top, width, height = pond.BOX
        seats = (
            at(
                left + width + 20,
                top + 250 * seat,
                at(150, 52, medallion(look)),
                at(0, 92, parts.discs(seat), scale=1.5),
            )
            for seat, look in enumerate(cast.looks)
        )
        description = el("desc", " ".join(self.describe(state, cast, t)))
        return document(
            (left, top, width + 320, height), description, parts.board(circle(state)), seats, width=668, height=508
        )

    def reach(self, state: PondState) -> float:
        return pond.FIELD / 2

    def gauge(self, state: PondState, seat: int, cast: Cast, t: Words) -> Svg:
        return document((0, 0, 200, 100), MovingParts(numbers(state), cast.looks).discs(seat))

    def scene(self, state: PondState, cast: Cast) -> Scene:
        return scene(state)

    def describe(self, state: PondState, cast: Cast, t: Words) -> list[str]:
        return Wording(cast, t).describe(state)

    def prompt(self, state: PondState, cast: Cast, t: Words) -> str:
        return Wording(cast, t).prompt(state)

    def standings(self, state: PondState, cast: Cast, t: Words) -> list[Standing]:
        caption = t("to the goal")
        alert = t("Can win now!")
        return [
            Standing(str(fields_to_go(state, seat)), caption, alert if about_to_win(state, seat) else "")
            for seat in range(state.players)
        ]

    def choices(self, state: PondState, cast: Cast, t: Words) -> list[Choice]:
        return choices(state, Wording(cast, t))

    def forced(self, state: PondState) -> str | None:
        actions = state.legal_actions()
        return actions[0] if len(actions) == 1 and isinstance(state.actor, int) else None

    def beats(self, state: PondState, action: str, cast: Cast, t: Words) -> list[Beat]:
        return list(beats(state, action, Wording(cast, t)))

    def ending(self, start: PondState, actions: Sequence[str], cast: Cast, t: Words) -> Ending:
        return ending(start, actions, Wording(cast, t))

    def showcase(self) -> PondState:
        return from_position(_SHOWCASE)

    def layers(self, t: Words) -> dict[str, str]:
        return {STRENGTHS: t("Animals' strengths")}


PRESENTER = PondPresenter()
