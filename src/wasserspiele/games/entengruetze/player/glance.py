"""Looking one move ahead, which is how training plays and how the search judges its leaves."""

from typing import NamedTuple

import numpy as np

from wasserspiele.games.entengruetze.kernel.layout import (
    MOST_ACTIONS,
    NONE,
    PLAYERS,
    SIZE,
    WEAKER,
    WINNER,
    Numbers,
    Pond,
    at,
    copy,
)
from wasserspiele.games.entengruetze.kernel.play import decider, move, moves
from wasserspiele.games.entengruetze.player.network import Chances, Network, evaluate
from wasserspiele.search.jit import inline, lean

SURE = 1.001
"""A win that has happened ranks above the network's most confident guess, and a loss below 0."""


class Desk(NamedTuple):
    """Room to try actions out. It serves one thread."""

    child: Pond
    actions: Numbers
    judged: Chances
    """What `judge` found."""
    best: Chances
    """The chances after the last `best_move`."""
    driven: Pond
    drives: Numbers
    trial: Chances


def empty_desk() -> Desk:
    ponds, actions = np.zeros((2, SIZE), np.uint16), np.zeros((2, MOST_ACTIONS), np.int64)
    return Desk(ponds[0], actions[0], np.zeros(4), np.zeros(4), ponds[1], actions[1], np.zeros(4))


@lean
def judge(net: Network, desk: Desk, pond: Pond) -> int:
    """Find the chances in any pond, and return the nodes spent. A drive is made as suits the seat that decides it."""
    if at(pond, WEAKER) == NONE:
        _settled(net, pond, desk.judged)
        return 1
    seat, count = decider(pond), moves(pond, desk.drives)
    for index in range(count):
        copy(pond, desk.driven)
        move(desk.driven, desk.drives[index])
        _settled(net, desk.driven, desk.trial)
        if index == 0 or desk.trial[seat] > desk.judged[seat]:
            copy_chances(desk.trial, desk.judged)
    return count


@lean
def best_move(net: Network, desk: Desk, pond: Pond) -> int:
    """The decider's action that looks best."""
    seat, chosen = decider(pond), 0
    for index in range(moves(pond, desk.actions)):
        copy(pond, desk.child)
        move(desk.child, desk.actions[index])
        judge(net, desk, desk.child)
        if index == 0 or desk.judged[seat] > desk.best[seat]:
            chosen = desk.actions[index]
            copy_chances(desk.judged, desk.best)
    return chosen


@inline
def copy_chances(source: Chances, target: Chances) -> None:
    for seat in range(4):
        target[seat] = source[seat]


@inline
def _settled(net: Network, pond: Pond, chances: Chances) -> None:
    if at(pond, WINNER) == NONE:
        evaluate(net, pond, chances)
    else:
        for seat in range(at(pond, PLAYERS)):
            chances[seat] = SURE if seat == at(pond, WINNER) else 1 - SURE
