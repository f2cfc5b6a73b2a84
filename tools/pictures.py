"""Make the README's pictures: `python -m tools.pictures` plays into both games and photographs the table."""

import tempfile
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

import wasserspiele as ws
from tests.support.browsers import chromium, new_device
from tests.support.playing import centre, reveal, visit
from tests.support.servers import Server

DOCS = Path(__file__).resolve().parent.parent / "docs"
SCENES = {"entengruetze": (4, 50, 1230), "meeresart": (3, 110, 900)}
"""The number of players, the actions before the picture, and its width."""
HEIGHT = 780


def opening(game: str, players: int, length: int) -> list[str]:
    """A seeded game up to a move of the first seat on the board, which is the last action."""
    state, bot, dice = ws.new_game(game, players=players), ws.bot("easy", seed=1), Random(1)
    actions: list[str] = []
    while True:
        actions.append(dice.choice(state.legal_actions()) if state.actor == ws.CHANCE else bot.choose(state))
        if len(actions) > length and state.actor == 0 and len(state.legal_actions()) > 3:
            return actions
        state = state.apply(actions[-1])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(folder, workers=1) as server, chromium() as browser:
        for game, (players, length, width) in SCENES.items():
            *actions, move = opening(game, players, length)
            seats = [{"kind": "human"}] + [{"kind": "easy"}] * (players - 1)
            record = {"format": 1, "game": game, "options": {"players": players}, "actions": actions, "seats": seats}
            page = new_device(browser, server.url, viewport={"width": width, "height": HEIGHT})
            table = page.request.post("/ui/records/tables", data={"record": record, "ply": len(actions)}).json()
            visit(page, table["path"])
            page.mouse.move(*centre(reveal(page, move, lambda chip: chip.click())))
            Image.open(BytesIO(page.screenshot())).save(DOCS / f"{game}.webp", quality=88, method=6)


if __name__ == "__main__":
    main()
