"""Where a move can end."""

from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache

from wasserspiele.games.meeresart.rules.board import BOAT, Board

Route = tuple[str, ...]
"""The places of a move, from its start to its end. The last but one is where the rescuer came from."""


class Way(StrEnum):
    """The kinds of route."""

    ANY = "any"
    HOMEWARD = "homeward"
    """Every step leads nearer to the boat."""
    BACK = "back"
    """The first step leads to where the rescuer came from."""
    ONWARD = "onward"
    """One more step, which does not lead back."""


def routes(board: Board, at: str, came_from: str | None, steps: int, way: Way = Way.ANY) -> Mapping[str, Route]:
    """A route to each destination, in board order.

    If several routes end on a field, the one that counts enters it from the place that comes first in board order.
    """
    return _routes(board, at, came_from if way in (Way.BACK, Way.ONWARD) else None, steps, way)


@lru_cache(maxsize=8192)
def _routes(board: Board, at: str, came_from: str | None, steps: int, way: Way) -> Mapping[str, Route]:
    def exits(route: Route) -> list[str]:
        here = route[-1]
        first = len(route) == 1
        if way is Way.HOMEWARD:
            return [there for there in board.links[here] if board.depth[there] < board.depth[here]]
        if first and way is Way.BACK:
            return [there for there in board.links[here] if there == came_from]
        links = [there for there in board.links[here] if not (at == BOAT and there == BOAT)]
        behind = came_from if first else route[-2]
        # Only at a dead end is there no link but the one behind.
        return [there for there in links if there != behind] or links

    # Routes that share their last link have the same future, so one of them is enough.
    front: list[Route] = [(at,)]
    home: list[Route] = []
    for _ in range(steps):
        longer = {(route[-1], there): (*route, there) for route in reversed(front) for there in exits(route)}
        front = [route for route in longer.values() if route[-1] != BOAT]
        home += [route for route in longer.values() if route[-1] == BOAT]

    found = {BOAT: home[0]} if home else {}
    for route in sorted(front, key=lambda route: (board.order[route[-1]], board.order[route[-2]])):
        found.setdefault(route[-1], route)
    return found
