"""The starts of the voyage and of each day, and the measured pars.

A file in `seas/` holds all options of a sea. `figures` and `launch` are lists, with an entry for each size of team.
Tables are known as legs by their start, so a sea that has been released never changes.
"""

import json
from collections.abc import Mapping
from datetime import date
from functools import cache
from pathlib import Path

from wasserspiele.contracts.voyage import Leg, Map
from wasserspiele.core.days import shuffled, turn_of
from wasserspiele.core.state import Json
from wasserspiele.drawing.svg import Svg
from wasserspiele.games.meeresart.art import voyage as art
from wasserspiele.games.meeresart.rules.board import Board, from_data
from wasserspiele.games.meeresart.rules.position import from_position
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.games.meeresart.voyage.legs import BY_NAME, LEGS, board_title
from wasserspiele.locales import Words

PARS_FILE = Path(__file__).with_name("pars.json")

_DAY_SEAS = [leg.key for leg in LEGS[1:20]]
"""The first sea is too small for a day's challenge. Their number is prime, so each comes with every variant."""
_DAY_VARIANTS: tuple[Json, ...] = ({}, {"lifebuoy": True}, {}, {"one_die": True}, {"obstacles": "on"})
_DAY_RESCUERS = 3
_DAY_SWIMMERS = 5


class SeaVoyage:
    legs = LEGS

    def start(self, leg: Leg, players: int) -> SeaState:
        return _start(leg.key, players)

    def leg_of(self, start: SeaState) -> Leg | None:
        leg = BY_NAME.get(start.board.name)
        return leg if leg and start == self.start(leg, start.players) else None

    def pars(self, leg: Leg, players: int) -> Mapping[str, float]:
        return {level: turns[players - 1] for level, turns in _pars()[leg.key].items()}

    def emblem(self, leg: Leg) -> Svg:
        return art.emblem(_board(leg.key), leg.key)

    def map(self, columns: int) -> Map:
        return art.voyage_map(len(LEGS), columns)

    def start_of_day(self, day: date) -> SeaState:
        """The shapes and the variants take turns, and people wait on other fields each time."""
        board = _board(turn_of(_DAY_SEAS, day))
        spots = shuffled((each.id for each in board.fields if board.depth[each.id] > 1), str(day))[:_DAY_SWIMMERS]
        options = {
            "players": 1,
            "figures": _DAY_RESCUERS,
            "board": board.data() | {"name": f"{board.name}, {day}", "spots": spots},
            **_DAY_VARIANTS[day.toordinal() % len(_DAY_VARIANTS)],
        }
        return from_position({"game": SeaState.game, "options": options})

    def title(self, start: SeaState, t: Words) -> str:
        return board_title(start.board, t).partition(", ")[0]


@cache
def _sea(key: str) -> Json:
    sea: Json = json.loads((Path(__file__).with_name("seas") / f"{key}.json").read_bytes())
    return sea


@cache
def _board(key: str) -> Board:
    return from_data(_sea(key)["board"])


@cache
def _start(key: str, players: int) -> SeaState:
    sea = _sea(key)
    team = {"players": players, "figures": sea["figures"][players - 1], "launch": sea["launch"][players - 1]}
    return from_position({"game": SeaState.game, "options": sea | team})


@cache
def _pars() -> dict[str, dict[str, list[float]]]:
    pars: dict[str, dict[str, list[float]]] = json.loads(PARS_FILE.read_bytes())
    return pars


VOYAGE = SeaVoyage()
