"""Draw each game's picture for the previews of links in chat apps: `python -m tools.previews`."""

import json
from io import BytesIO
from pathlib import Path

import fontpkg
import typst
from PIL import Image

from wasserspiele import games
from wasserspiele.contracts.game import Game
from wasserspiele.core.state import State
from wasserspiele.locales import words
from wasserspiele.pages.previews import PICTURE, PICTURE_SIZE

PACKAGE = Path(games.__file__).parents[1]
PAGE = b"""
#let given = sys.inputs
#let drawn(svg, ..size) = image(bytes(svg), format: "svg", ..size)
#set page(width: int(given.width) * 1pt, height: int(given.height) * 1pt, margin: 36pt, fill: rgb("#f5f0e3"))
#set text(font: "Nunito", fill: rgb("#12323c"), weight: 900)
#grid(
  columns: (1fr, auto), rows: 100%, align: center + horizon, column-gutter: 30pt,
  stack(
    spacing: 40pt,
    text(72pt, given.title),
    stack(dir: ltr, spacing: 10pt, ..json(bytes(given.portraits)).map(svg => drawn(svg, width: 78pt))),
    stack(dir: ltr, spacing: 14pt, drawn(given.icon, width: 48pt), text(34pt, weight: 700)[wasserspiele]),
  ),
  box(radius: 24pt, clip: true, drawn(given.board, height: 558pt)),
)
"""


def preview(game: Game[State]) -> Image.Image:
    presenter, t = game.presenter, words("de")
    state = presenter.showcase()
    given = {
        "width": str(PICTURE_SIZE[0]),
        "height": str(PICTURE_SIZE[1]),
        "title": game.title,
        "board": str(presenter.board(state, game.default_cast(state.players, t), t)),
        "portraits": json.dumps([str(presenter.portrait(look)) for look in game.looks]),
        "icon": (PACKAGE / "pages" / "icon.svg").read_text(encoding="utf-8"),
    }
    fonts = typst.Fonts(include_system_fonts=False, font_paths=[fontpkg.path("Nunito").parent])
    drawn = typst.compile(PAGE, format="png", ppi=72, sys_inputs=given, font_paths=fonts)
    return Image.open(BytesIO(drawn)).convert("RGB")


if __name__ == "__main__":
    for name, each in games.GAMES.items():
        preview(each).save(PACKAGE / "games" / name / PICTURE, optimize=True)
