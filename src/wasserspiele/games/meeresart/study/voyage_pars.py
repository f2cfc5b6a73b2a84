"""Measure the pars behind the voyage's stars: `python -m wasserspiele.games.meeresart.study.voyage_pars`.

The engine counts its work and seeds its dice, so the same engine always writes the same file.
"""

import json

from wasserspiele.contracts.voyage import Leg
from wasserspiele.games.meeresart.player.engine import ENGINE
from wasserspiele.games.meeresart.rules.options import PLAYERS
from wasserspiele.games.meeresart.voyage.seas import PARS_FILE, VOYAGE

RUNGS = (2, 6)
"""Those whose pars earn the second star and the third."""


def measure(leg: Leg, rung: int, players: int) -> float:
    turns = ENGINE.par(VOYAGE.start(leg, players), rung)
    if turns is None:
        raise RuntimeError(f"level{rung} finishes no game on {leg.key} with {players} players")
    return round(turns, 1)


if __name__ == "__main__":
    lines = []
    for leg in VOYAGE.legs:
        pars = {f"level{rung}": [measure(leg, rung, players) for players in PLAYERS] for rung in RUNGS}
        lines.append(f'  "{leg.key}": {json.dumps(pars)}')
        print(lines[-1], flush=True)
    PARS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
