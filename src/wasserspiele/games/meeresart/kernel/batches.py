"""#meeresart for `search/episodes.py`, and its observations. `study/encoding.py` says the same in plain Python."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.meeresart.kernel import layout, play
from wasserspiele.games.meeresart.kernel.layout import BOAT, LONGEST_MOVE, Chart, Choices, as_int64
from wasserspiele.search.episodes import CHANCE, NOBODY, Legal, Records, Terms, play_on
from wasserspiele.search.jit import inline, jit

Game: TypeAlias = Any
GAME = np.dtype([("sea", layout.SEA), ("turns", "i8")], align=True)

_PARTS = "seat turn actor turns waiting at from escorts declared total owed partners"
PARTS = np.dtype([(name, "i8") for name in _PARTS.split()])
"""The other parts of an observation show something only while a roll is due."""

_FACES = 6
_FIRST_MOVE = 3
"""In the encoding, `alone`, `together` and `pass` come before the moves."""
# The columns of the part `owed`. The kinds of route follow in the kernel's order.
_RANK, _STEPS, _ROUTE = range(3)
_OWED_COLUMNS = _ROUTE + layout.ONWARD + 1


@jit
def play_seas(
    terms: Terms, episodes: Records, legal: Legal, games: Records, start: Records, chart: Chart, choices: Choices
) -> int:
    return play_on(terms, episodes, legal, games, start, chart, choices, _actor, _list, _number, _apply, _returns)


@inline
def _actor(game: Game) -> int:
    sea = game.sea
    if play.dice_act(sea):
        return CHANCE
    if sea.phase == layout.OVER:
        return NOBODY
    return as_int64(sea.debtor[sea.debts - 1] // sea.figures if sea.phase == layout.OWED else sea.turn)


@inline
def _list(chart: Chart, game: Game, choices: Choices) -> int:
    if not play.two_dice(game.sea):
        return play.legal_actions(chart, game.sea, choices)
    for first in range(_FACES):
        for second in range(_FACES):
            choices.actions[_FACES * first + second] = first + second + 2
    return _FACES * _FACES


@inline
def _number(chart: Chart, game: Game, action: int) -> int:
    if action < 0:
        return layout.ALONE - action
    figure = layout.rescuer_of(action) % game.sea.figures
    return int(_FIRST_MOVE + figure * chart.places + layout.field_of(action))


@inline
def _apply(chart: Chart, game: Game, action: int) -> None:
    game.turns += game.sea.phase == layout.DECLARE
    play.apply(chart, game.sea, action)


@inline
def _returns(game: Game, _: int) -> float:
    return float(-game.turns)


@jit
def observe_seas(
    episodes: Records,
    games: Records,
    observations: NDArray[np.float32],
    parts: Any,
    places: int,
    swimmers: int,
    most_turns: int,
) -> None:
    for place in range(len(episodes)):
        game = games[place]
        sea = game.sea
        row = observations[place]
        observer = episodes[place].seat
        actor = _actor(game)
        row[parts.seat + observer] = 1
        row[parts.turn + _counted_from(observer, sea.turn, sea.players)] = 1
        if actor != NOBODY:
            row[parts.actor + _counted_from(observer, actor, sea.players)] = 1
        row[parts.turns] = min(game.turns, most_turns) / most_turns
        for index in range(sea.swimmers):
            row[parts.waiting + sea.waiting[index]] = 1
        if sea.phase == layout.MOVE:
            row[parts.declared + sea.together] = 1
            row[parts.total + sea.total - 1] = 1

        rescuers = sea.players * sea.figures
        first = observer * sea.figures
        for rescuer in range(rescuers):
            rank = _counted_from(first, rescuer, rescuers)
            row[parts.at + rank * places + sea.at[rescuer]] = 1
            if sea.at[rescuer] != BOAT:
                row[parts["from"] + rank * places + sea.origin[rescuer]] = 1
            row[parts.escorts + rank] = sea.escorts[rescuer] / swimmers
        for debt in range(sea.debts):
            rank = _counted_from(first, sea.debtor[debt], rescuers)
            owed = parts.owed + rank * _OWED_COLUMNS
            row[owed + _RANK] = (sea.debts - debt) / rescuers
            row[owed + _STEPS] = sea.steps[debt] / LONGEST_MOVE
            row[owed + _ROUTE + sea.route[debt]] = 1
            if sea.partner[debt] != layout.NOBODY:
                row[parts.partners + rank * rescuers + _counted_from(first, sea.partner[debt], rescuers)] = 1


@inline
def _counted_from(first: int, number: int, count: int) -> int:
    return number - first + (count if number < first else 0)
