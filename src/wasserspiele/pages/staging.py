"""A game as data for the page to act out. `static/js/stage/types.js` describes the same data."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from pydantic_core import to_json
from starlette.responses import Response

from wasserspiele.contracts.game import Game
from wasserspiele.contracts.presenter import Beat
from wasserspiele.core.cast import Cast
from wasserspiele.core.errors import IllegalAction
from wasserspiele.core.state import CHANCE, Json, State
from wasserspiele.drawing.dice import die
from wasserspiele.drawing.svg import document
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
        """The state at rest, for someone who looks on."""
        return dict(_frame(self, state))

    def beats(self, state: State, action: str) -> list[Beat]:
        return self.game.presenter.beats(state, action, self.cast, self.t)

    def step(self, state: State, action: str) -> Json:
        return {"beats": self.beats(state, action), "frame": self.frame(state.apply(action))}

    def offer(self, state: State) -> Json:
        """What the deciding player is asked, and may do."""
        presenter = self.game.presenter
        offer = {"prompt": presenter.prompt(state, self.cast, self.t), "dice": state.dice}
        if state.actor == CHANCE:
            return offer | {"choices": [], "forced": None, "void": self._void_rolls(state)}
        return offer | {"choices": presenter.choices(state, self.cast, self.t), "forced": presenter.forced(state)}

    def _void_rolls(self, state: State) -> dict[str, str]:
        """Why dice must be thrown again, by their faces."""
        void = {}
        for faces in product(range(1, 7), repeat=state.dice):
            try:
                state.apply(state.outcome(faces))
            except IllegalAction as error:
                void[",".join(map(str, faces))] = error.cause.worded(self.t)
        return void


@lru_cache(maxsize=128)
def _frame(staging: Staging, state: State) -> Json:
    """An update needs its last frame twice, and so does everyone else at the table."""
    presenter, cast, t = staging.game.presenter, staging.cast, staging.t
    actor = state.actor
    return {
        "scene": presenter.scene(state, cast),
        "prompt": t("It is up to {name}.", name=cast.names[actor])
        if isinstance(actor, int)
        else presenter.prompt(state, cast, t),
        "standings": presenter.standings(state, cast, t),
        "description": presenter.describe(state, cast, t),
        "seat": presenter.roller(state) if actor == CHANCE else actor,
    }


def as_text(data: object) -> str:
    return to_json(data).decode()


def as_response(data: object) -> Response:
    """FastAPI's own encoder takes many times as long over this many dataclasses."""
    return Response(to_json(data), media_type="application/json")
