"""A game as data for the page to act out. `static/js/stage/types.js` describes the same data."""

from dataclasses import dataclass
from functools import lru_cache

from pydantic_core import to_json
from starlette.responses import Response

from wasserspiele.core.cast import Cast
from wasserspiele.core.state import CHANCE, Json, State
from wasserspiele.drawing.dice import die
from wasserspiele.drawing.presenter import Beat
from wasserspiele.drawing.svg import document
from wasserspiele.games.game import Game
from wasserspiele.locales import Words

_FACES = [document((-0.56, -0.56, 1.12, 1.12), die(face)) for face in range(7)]


@dataclass(frozen=True)
class Staging:
    game: Game[State]
    cast: Cast
    t: Words

    def setting(self, state: State) -> Json:
        """What `stage.html` needs. It lasts for the whole game."""
        presenter = self.game.presenter
        seats = [
            {
                "name": name,
                "portrait": presenter.portrait(look),
                "gauge": presenter.gauge(state, seat, self.cast, self.t),
            }
            for seat, (name, look) in enumerate(zip(self.cast.names, self.cast.looks, strict=True))
        ]
        return {
            "game": self.game,
            "board": presenter.board(state, self.cast, self.t),
            "reach": presenter.reach(state),
            "seats": seats,
            "faces": _FACES,
            "layers": presenter.layers(self.t),
        }

    def frame(self, state: State) -> Json:
        """The state at rest."""
        return dict(_frame(self, state))

    def beats(self, state: State, action: str) -> list[Beat]:
        return self.game.presenter.beats(state, action, self.cast, self.t)

    def step(self, state: State, action: str) -> Json:
        return {"beats": self.beats(state, action), "frame": self.frame(state.apply(action))}

    def offer(self, state: State) -> Json:
        """What the deciding player may do."""
        if state.actor == CHANCE:
            return {"choices": [], "forced": None, "dice": state.dice}
        presenter = self.game.presenter
        return {"choices": presenter.choices(state, self.cast, self.t), "forced": presenter.forced(state), "dice": 0}


@lru_cache(maxsize=128)
def _frame(staging: Staging, state: State) -> Json:
    """An update needs its last frame twice, and so does everyone else at the table."""
    presenter, cast, t = staging.game.presenter, staging.cast, staging.t
    return {
        "scene": presenter.scene(state, cast),
        "prompt": presenter.prompt(state, cast, t),
        "standings": presenter.standings(state, cast, t),
        "description": presenter.describe(state, cast, t),
        "seat": presenter.roller(state) if state.actor == CHANCE else state.actor,
    }


def as_text(data: object) -> str:
    return to_json(data).decode()


def as_response(data: object) -> Response:
    """FastAPI's own encoder takes many times as long over this many dataclasses."""
    return Response(to_json(data), media_type="application/json")
