"""The render modes that PettingZoo and Gymnasium have in common."""

from functools import cache
from io import BytesIO
from typing import Any

import numpy as np

from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.extras import needs_extra, needs_library
from wasserspiele.core.state import Json, State
from wasserspiele.core.validation import not_one_of
from wasserspiele.games import GAMES
from wasserspiele.locales import words

with needs_extra("rl"):
    from gymnasium import logger
    from PIL import Image

RENDER_MODES = ("human", "ansi", "rgb_array")


def metadata_of(game: str) -> Json:
    return {"name": f"{game}_v{GAMES[game].encoding.version}", "render_modes": list(RENDER_MODES), "render_fps": 2}


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise InvalidInput("render_mode", not_one_of(mode, RENDER_MODES))
    return mode


def render(state: State, mode: str | None) -> Any:
    if mode is None:
        logger.warn("Pass a render_mode to env() to see the game.")
        return None
    if mode == "rgb_array":
        return _pixels(state._repr_svg_())
    game = GAMES[state.game]
    t = words("en")
    text = "\n".join(game.presenter.describe(state, game.default_cast(state.players, t), t))
    if mode == "ansi":
        return text
    print(text, end="\n\n")
    return None


def _pixels(svg: str) -> Any:
    """The picture as rows of RGB, 640 pixels wide."""
    with needs_library("Typst"):
        import typst

    source = b"""#set page(width: 640pt, height: auto, margin: 0pt)
#image(bytes(sys.inputs.picture), format: "svg", width: 100%)"""
    png = typst.compile(source, format="png", ppi=72, sys_inputs={"picture": svg}, font_paths=_fonts())
    return np.array(Image.open(BytesIO(png)).convert("RGB"))


@cache
def _fonts() -> Any:
    import typst

    return typst.Fonts()
