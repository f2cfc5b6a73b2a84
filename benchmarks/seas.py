"""The seas of #meeresart's benchmarks. A sea here is a named set of options."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations, pairwise
from random import Random
from typing import Any, cast

import wasserspiele as ws
from wasserspiele.games.meeresart.player.random_boards import NumberedBoard, board_data, random_board

Options = dict[str, Any] | Callable[[int], dict[str, Any]]


def board(paths: Iterable[Sequence[int]], spots: Iterable[int]) -> dict[str, Any]:
    """A board from paths of numbers, where 0 is the boat."""
    pairs = [pair for path in paths for pair in pairwise(path)]
    links: list[list[int]] = [[] for _ in range(1 + max(map(max, pairs)))]
    for here, there in pairs:
        links[here].append(there)
        links[there].append(here)
    return board_data(NumberedBoard(links, list(spots)))


def grid(width: int, height: int) -> list[Sequence[int]]:
    """Open water, with the boat at one corner."""
    rows = [range(1 + row * width, 1 + (row + 1) * width) for row in range(height)]
    return [(0, 1), *rows, *zip(*rows, strict=True)]


def star(rays: int, length: int) -> list[Sequence[int]]:
    """Rays around one field, which lies next to the boat."""
    return [(0, 1), *((1, *range(2 + ray * length, 2 + (ray + 1) * length)) for ray in range(rays))]


def random_sea(game: int) -> dict[str, Any]:
    """Of the kinds that the training draws, but from other seeds."""
    rng = Random(f"unseen {game}")
    return {"players": rng.randint(1, 5), "board": board_data(random_board(rng, rng.randint(25, 90), 8))}


MAIN: dict[str, Options] = {"one": {"players": 1}, "two": {"players": 2}, "four": {"players": 4}}
VARIANTS: dict[str, Options] = {
    "solo": {"players": 1, "figures": 1},
    "three": {"players": 3},
    "five": {"players": 5},
    "launch-6": {"launch": 6},
    "one-die": {"one_die": True},
    "lifebuoy": {"lifebuoy": True},
    "obstacles": {"obstacles": "on"},
    "hard": {"obstacles": "hard"},
    "lagoon": {"board": "lagoon"},
    "archipelago": {"board": "archipelago"},
    "random": random_sea,
}
_ODD_BOARDS = {
    "line": board([range(31)], range(12, 31, 3)),
    "line-250": board([range(251)], [125, 250]),
    "crowded": board(grid(6, 6), range(17, 37)),
    "grid-250": board(grid(10, 25), range(10, 251, 40)),
    "star": board(star(6, 5), range(6, 32, 5)),
    "star-250": board(star(83, 3), range(4, 251, 33)),
    "linked": board([(0, 1), *combinations(range(1, 31), 2)], range(15, 25)),
}
ODD: dict[str, Options] = {
    f"{name}{suffix}": {"board": data, "obstacles": obstacles}
    for name, data in _ODD_BOARDS.items()
    for suffix, obstacles in (("", "off"), ("-hard", "hard"))
}
TEAMS: dict[str, Options] = {
    f"{players}x{figures}": {"players": players, "figures": figures} for players in (1, 2, 4) for figures in range(1, 6)
}
GROUPS = {"main": MAIN, "variants": VARIANTS, "odd": ODD, "teams": TEAMS}
SEAS = MAIN | VARIANTS | ODD | TEAMS


def start_of(sea: str, game: int) -> ws.State:
    options = SEAS[sea]
    return ws.new_game("meeresart", **options(game)) if callable(options) else _fixed_start(sea)


@cache
def _fixed_start(sea: str) -> ws.State:
    """Games that share the very same board find its routes sooner."""
    return ws.new_game("meeresart", **cast("dict[str, Any]", SEAS[sea]))
