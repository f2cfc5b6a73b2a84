"""#meeresart as the page shows it, and as notebooks do."""

from collections.abc import Sequence

from wasserspiele.contracts.presenter import Beat, Choice, Ending, Place, Presenter, Standing
from wasserspiele.core.cast import Cast
from wasserspiele.drawing.svg import Box, Scene, Svg
from wasserspiele.games.meeresart.art import cards
from wasserspiele.games.meeresart.art.looks import LOOKS
from wasserspiele.games.meeresart.art.screen import RADIUS, screen_chart
from wasserspiele.games.meeresart.art.sea import NAMES
from wasserspiele.games.meeresart.rules import rules
from wasserspiele.games.meeresart.rules.board import BOAT
from wasserspiele.games.meeresart.rules.pieces import seat_of
from wasserspiele.games.meeresart.rules.position import from_position
from wasserspiele.games.meeresart.rules.routes import Way
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.games.meeresart.view import children
from wasserspiele.games.meeresart.view.beats import beats
from wasserspiele.games.meeresart.view.choices import choices
from wasserspiele.games.meeresart.view.ending import ending
from wasserspiele.games.meeresart.view.scene import draw, gauge, scene
from wasserspiele.games.meeresart.view.wording import Wording, colour, obstacle_names
from wasserspiele.locales import Words

_SHOWCASE = {
    "game": SeaState.game,
    "options": {"players": 4},
    "turn": 0,
    "turns": 41,
    "waiting": ["a9", "g9", "d8", "b10", "f10"],
    "figures": {
        "A1": {"at": "d3", "from": "d4", "escorts": 1},
        "B1": {"at": "a7", "from": "a6"},
        "B2": {"at": "g2", "from": "f2"},
        "C1": {"at": "f5", "from": "f6", "escorts": 1},
        "D1": {"at": "b4", "from": "a4"},
    },
}


class SeaPresenter(Presenter[SeaState]):
    def look_name(self, look: str, t: Words) -> str:
        return colour(look, t)

    def portrait(self, look: str) -> Svg:
        return cards.portrait(look)

    def colour(self, look: str) -> str:
        return LOOKS[look].colour

    def board(self, state: SeaState, cast: Cast, t: Words) -> Svg:
        return draw(state, cast.looks, " ".join(self.describe(state, cast, t)), live=True)

    def picture(self, state: SeaState, cast: Cast, t: Words) -> Svg:
        return draw(state, cast.looks, " ".join(self.describe(state, cast, t)), live=False, height=560)

    def reach(self, state: SeaState) -> float:
        return RADIUS

    def large_fields(self, state: SeaState) -> list[Box]:
        return [screen_chart(state.board).boat_box]

    def gauge(self, state: SeaState, seat: int, cast: Cast, t: Words) -> Svg:
        return gauge(state, seat, cast.looks[seat])

    def scene(self, state: SeaState, cast: Cast) -> Scene:
        return scene(state)

    def describe(self, state: SeaState, cast: Cast, t: Words) -> list[str]:
        return Wording(cast, t).describe(state)

    def prompt(self, state: SeaState, cast: Cast, t: Words) -> str:
        return Wording(cast, t).prompt(state)

    def standings(self, state: SeaState, cast: Cast, t: Words) -> list[Standing]:
        """No seat gets a large figure: it would be taken for a score, and the only score is the team's."""
        back = t("Must go back")
        debts = {Way.ANY: t("Extra move!"), Way.BACK: back, Way.HOMEWARD: back, Way.ONWARD: t("One further")}
        alerts = {seat_of(move.rescuer): debts[move.way] for move in reversed(state.owed)}
        afloat = (sum(not each.aboard for each in state.team(seat)) for seat in range(state.players))
        return [
            Standing("", t("{n} at sea", n=n) if n else t("in the boat"), alerts.get(seat, ""))
            for seat, n in enumerate(afloat)
        ]

    def choices(self, state: SeaState, cast: Cast, t: Words) -> list[Choice]:
        return choices(state, Wording(cast, t))

    def forced(self, state: SeaState) -> str | None:
        """Rolling and a turn's own move stay the player's, even where there is no choice: they are the game."""
        actions = state.legal_actions()
        return actions[0] if actions == [rules.PASS] or (state.owed and len(actions) == 1) else None

    def is_for_children(self, state: SeaState) -> bool:
        return children.is_for_children(state.options)

    def obvious(self, state: SeaState) -> list[str]:
        return children.obvious(state)

    def beats(self, state: SeaState, action: str, cast: Cast, t: Words) -> list[Beat]:
        return beats(state, action, Wording(cast, t))

    def log_beats(self, state: SeaState, action: str, cast: Cast, t: Words) -> list[Beat]:
        return beats(state, action, Wording(cast, t), posed=False)

    def roller(self, state: SeaState) -> int | None:
        if state.opening:
            return state.opening.roller
        if state.encounter:
            arriver = seat_of(state.encounter.arriver)
            resident = seat_of(state.encounter.resident)
            return arriver if arriver == resident else None
        return state.turn if state.dice else None

    def ending(self, start: SeaState, actions: Sequence[str], cast: Cast, t: Words) -> Ending:
        return ending(start, actions, Wording(cast, t))

    def showcase(self) -> SeaState:
        return from_position(_SHOWCASE)

    def places(self, state: SeaState, t: Words) -> list[Place]:
        sea = screen_chart(state.board)
        return [Place(t("the boat") if place == BOAT else place, sea.point(place)) for place in state.board.points]

    def scenery(self, t: Words) -> dict[str, str]:
        return obstacle_names(t)

    def layers(self, t: Words) -> dict[str, str]:
        return {NAMES: t("Names of the fields")}


PRESENTER = SeaPresenter()
