"""A lower bound for the mean turns of any team, on a sea whose fields are all within two steps of the boat.

It is the exact solution of an easier game. There, every move may end anywhere, and owed moves are made in any order.
Launching, obstacles and quarrels keep their odds, and a homeward move always ends in the boat, as it does on such a
sea. So whatever a team can do on the real sea it can do there too, and places need not be told apart.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wasserspiele.games.meeresart.rules.options import Options
from wasserspiele.games.meeresart.rules.rules import HIGHEST_QUARREL, OBSTACLE_ALONE

# A seat is four counts of its rescuers in the water.
LONE, ESCORTING, LONE_OWING, ESCORTING_OWING = range(4)
OWING = LONE_OWING - LONE
TOLERANCE = 1e-6


class Easier(NamedTuple):
    """A state of the easier game. The seat that has the next turn comes first."""

    waiting: int
    seats: tuple[tuple[int, ...], ...]
    roll: int = 0
    """A roll alone that is still to be used."""

    def plus(self, seat: int, kind: int, count: int = 1) -> "Easier":
        counts = tuple(each + count * (n == kind) for n, each in enumerate(self.seats[seat]))
        return self._replace(seats=(*self.seats[:seat], counts, *self.seats[seat + 1 :]))

    def wait(self, count: int) -> "Easier":
        return self._replace(waiting=self.waiting + count)


Option = tuple[int, list[tuple[float, Easier]]]
"""The turns that a choice costs, and the states that it leads to, each with its chance."""


def _chance_of(total: int | None) -> float:
    return (6 - abs(total - 7)) / 36 if total else 0.0


def _declarations(state: Easier, options: Options) -> Iterator[Option]:
    """Afterward the seat that has declared comes last."""
    after = state._replace(seats=(*state.seats[1:], state.seats[0]))
    seat, escorting = options.players - 1, state.seats[0][ESCORTING]
    if escorting < options.figures:
        yield 1, [(1 / 6, after._replace(roll=roll)) for roll in range(1, 7)]
    if escorting:
        bad, moving = _chance_of(options.bad_total), after.plus(seat, ESCORTING, -1)
        yield 1, [(bad, moving.wait(1)), (1 - bad, moving.plus(seat, ESCORTING_OWING))]


def _uses_of_the_roll(state: Easier, options: Options) -> Iterator[Easier]:
    seat, after = options.players - 1, state._replace(roll=0)
    hindered = options.bad_total and state.roll == OBSTACLE_ALONE
    afloat = sum(state.seats[seat])
    if state.seats[seat][LONE]:
        yield after.plus(seat, LONE, -1).plus(seat, LONE_OWING, 0 if hindered else 1)
    else:
        yield after
    if state.roll >= options.launch and afloat < options.figures and not (hindered and afloat):
        yield after.plus(seat, LONE_OWING)


def _moves(state: Easier, seat: int, kind: int, options: Options) -> Iterator[Option]:
    """Those of one rescuer that owes a move: into the boat, to an empty field, to a swimmer, or to another rescuer."""
    gone = state.plus(seat, kind + OWING, -1)
    yield 0, [(1.0, gone)]
    yield 0, [(1.0, gone.plus(seat, kind))]
    if kind == LONE and state.waiting:
        yield 0, [(1.0, gone.plus(seat, ESCORTING).wait(-1))]
    quarrel = sum(map(_chance_of, range(2, HIGHEST_QUARREL + 1))) + _chance_of(options.bad_total)
    for other, its_kind in _present(state, 0):
        met = quarrelled = state.plus(other, its_kind, -1).plus(other, its_kind + OWING)
        for who, what in (seat, kind), (other, its_kind):
            if what == ESCORTING:
                quarrelled = quarrelled.plus(who, ESCORTING_OWING, -1).wait(1)
        yield 0, [(1 - quarrel, met), (quarrel, quarrelled)]


def _present(state: Easier, offset: int) -> list[tuple[int, int]]:
    """The seats and kinds of the rescuers that rest, or with the offset `OWING` of those that owe a move."""
    return [(seat, kind) for seat, each in enumerate(state.seats) for kind in (LONE, ESCORTING) if each[kind + offset]]


def _options(state: Easier, options: Options) -> list[Option]:
    if state.roll:
        return [(0, [(1.0, each)]) for each in _uses_of_the_roll(state, options)]
    if owing := _present(state, OWING):
        return [option for seat, kind in owing for option in _moves(state, seat, kind, options)]
    return list(_declarations(state, options)) if state.waiting or _present(state, 0) else [(0, [])]


def fewest_turns(options: Options) -> float | None:
    """None for a sea to which the bound does not apply."""
    if max(options.board.depth.values()) > 2 or options.lifebuoy or options.one_die or options.players > 2:
        return None
    states = [Easier(options.swimmers, ((0, 0, 0, 0),) * options.players)]
    numbers: dict[Easier, int] = defaultdict(lambda: len(numbers), {states[0]: 0})
    firsts, costs, steps = [], list[int](), []
    for state in states:
        firsts.append(len(costs))
        for cost, outcomes in _options(state, options):
            for chance, after in outcomes:
                if numbers[after] == len(states):
                    states.append(after)
                steps.append((len(costs), numbers[after], chance))
            costs.append(cost)
    rows, columns, chances = map(np.array, zip(*steps, strict=True))
    paid, starts = np.array(costs), np.array(firsts)
    # The values must come down from above. From below, a chain of encounters that never ends would count as free.
    turns = np.full(len(states), 1000.0)
    while True:
        lower = np.minimum.reduceat(paid + np.bincount(rows, chances * turns[columns], len(paid)), starts)
        if (turns - lower).max() < TOLERANCE:
            return float(lower[0])
        turns = np.minimum(turns, lower)
