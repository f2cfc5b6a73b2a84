"""Entengrütze for `search/episodes.py`, and its observations. `study/encoding.py` says the same in plain Python."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.entengruetze.kernel import layout, play
from wasserspiele.games.entengruetze.kernel.layout import COLOURS, FIELDS, NONE, SIDE, at
from wasserspiele.search.episodes import CHANCE, NOBODY, Legal, Records, Terms, play_on
from wasserspiele.search.jit import inline, jit

Game: TypeAlias = Any
GAME = np.dtype([("pond", "u2", layout.SIZE)])
ROOM = np.dtype([("actions", "i8", layout.MOST_ACTIONS)])

Numbers: TypeAlias = Any
NUMBERS = np.dtype([("steps", "i2", (FIELDS, FIELDS)), ("drives", "i2", (FIELDS, FIELDS)), ("passing", "i2")])
"""The encoding's numbers of the actions, by origin and target."""

PARTS = np.dtype([(name, "i8") for name in ("seat", "turn", "actor", "animals", "food", "discs", "markers", "goals")])


@jit
def play_ponds(
    terms: Terms, episodes: Records, legal: Legal, games: Records, start: Records, numbers: Numbers, room: Any
) -> int:
    return play_on(terms, episodes, legal, games, start, numbers, room, _actor, _list, _number, _apply, _returns)


@inline
def _actor(game: Game) -> int:
    if at(game.pond, layout.WINNER) != NONE:
        return NOBODY
    return play.decider(game.pond) if play.missing_food(game.pond) == NONE else CHANCE


@inline
def _list(_: Numbers, game: Game, room: Any) -> int:
    if play.missing_food(game.pond) == NONE:
        return play.moves(game.pond, room.actions)
    count = 0
    for x in range(1, SIDE - 1):
        for y in range(1, SIDE - 1):
            room.actions[count] = layout.field_at(x, y)
            count += play.takes_food(game.pond, layout.field_at(x, y))
    return count


@inline
def _number(numbers: Numbers, game: Game, action: int) -> int:
    pond = game.pond
    weaker = at(pond, layout.WEAKER)
    if weaker != NONE:
        return int(numbers.drives[at(pond, layout.FIELD + weaker), action])
    if action == layout.PASS:
        return int(numbers.passing)
    origin = at(pond, layout.FIELD + layout.animal_of(at(pond, layout.TURN), layout.stepper_of(action)))
    return int(numbers.steps[origin, layout.neighbour(origin, layout.heading_of(action))])


@inline
def _apply(_: Numbers, game: Game, action: int) -> None:
    play.apply(game.pond, action)


@inline
def _returns(game: Game, seat: int) -> float:
    winner = at(game.pond, layout.WINNER)
    if winner == NONE:
        return 0.0
    return 1.0 if seat == winner else -1 / (at(game.pond, layout.PLAYERS) - 1)


@jit
def observe_ponds(
    episodes: Records, games: Records, observations: NDArray[np.float32], parts: Any, stones: int
) -> None:
    for place in range(len(episodes)):
        pond = games[place].pond
        row = observations[place]
        observer = episodes[place].seat
        players = at(pond, layout.PLAYERS)
        actor = _actor(games[place])
        row[parts.seat + observer] = 1
        for rank in range(players):
            seat = (observer + rank) % players
            row[parts.turn + rank] = seat == at(pond, layout.TURN)
            row[parts.actor + rank] = seat == actor
            row[parts.markers + rank] = at(pond, layout.MARKER + seat) / stones
            row[parts.goals + rank] = at(pond, layout.GOAL + seat) / stones
            for colour in range(COLOURS):
                animal = layout.animal_of(seat, colour)
                plane = layout.animal_of(rank, colour)
                row[parts.animals + _in_plane(plane, at(pond, layout.FIELD + animal))] = 1
                row[parts.discs + plane] = at(pond, layout.DISC + animal) / layout.DISC_TOTAL
        for colour in range(COLOURS):
            if at(pond, layout.FOOD + colour) != NONE:
                row[parts.food + _in_plane(colour, at(pond, layout.FOOD + colour))] = 1


@inline
def _in_plane(plane: int, field: int) -> int:
    return FIELDS * plane + SIDE * layout.x_of(field) + layout.y_of(field)
