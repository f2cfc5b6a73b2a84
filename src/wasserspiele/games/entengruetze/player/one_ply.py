"""Looking one ply ahead with the network. Training plays this way, and the search judges its leaves this way."""

from typing import NamedTuple

import numpy as np

from wasserspiele.games.entengruetze.kernel import layout
from wasserspiele.games.entengruetze.kernel.layout import NONE, SEATS, Numbers, Pond, at, copy
from wasserspiele.games.entengruetze.kernel.play import decider, move, moves
from wasserspiele.games.entengruetze.player.network import Chances, Network, evaluate
from wasserspiele.search.jit import inline, jit

SURE = 1.001
"""A win that has happened ranks above the network's most confident guess, and a loss below 0."""


class Scratch(NamedTuple):
    """Working memory for trying actions out. Each thread needs its own."""

    child: Pond
    """The pond after the one of `actions` that is being tried."""
    actions: Numbers
    judged: Chances
    """What `judge` found."""
    best: Chances
    """The chances after the last `one_ply_move`."""
    driven: Pond
    """The pond after the one of `drives` that `judge` is trying. Its chances are `after_drive`."""
    drives: Numbers
    after_drive: Chances


def new_scratch() -> Scratch:
    child, driven = np.zeros((2, layout.SIZE), np.uint16)
    actions, drives = np.zeros((2, layout.MOST_ACTIONS), np.int64)
    judged, best, after_drive = np.zeros((3, SEATS))
    return Scratch(child, actions, judged, best, driven, drives, after_drive)


@jit
def judge(net: Network, scratch: Scratch, pond: Pond) -> int:
    """Put any pond's chances into `scratch.judged`, and return the nodes spent.

    If a drive is awaited, they are those after the drive that is best for the seat that decides it.
    """
    if at(pond, layout.WEAKER) == NONE:
        _judge_without_drive(net, pond, scratch.judged)
        return 1
    seat = decider(pond)
    count = moves(pond, scratch.drives)
    for index in range(count):
        copy(pond, scratch.driven)
        move(scratch.driven, scratch.drives[index])
        _judge_without_drive(net, scratch.driven, scratch.after_drive)
        if index == 0 or scratch.after_drive[seat] > scratch.judged[seat]:
            copy_chances(scratch.after_drive, scratch.judged)
    return count


@jit
def one_ply_move(net: Network, scratch: Scratch, pond: Pond) -> int:
    """The decider's action that looks best."""
    seat = decider(pond)
    chosen = 0
    for index in range(moves(pond, scratch.actions)):
        copy(pond, scratch.child)
        move(scratch.child, scratch.actions[index])
        judge(net, scratch, scratch.child)
        if index == 0 or scratch.judged[seat] > scratch.best[seat]:
            chosen = scratch.actions[index]
            copy_chances(scratch.judged, scratch.best)
    return chosen


@inline
def copy_chances(source: Chances, target: Chances) -> None:
    for seat in range(SEATS):
        target[seat] = source[seat]


@inline
def _judge_without_drive(net: Network, pond: Pond, chances: Chances) -> None:
    if at(pond, layout.WINNER) == NONE:
        evaluate(net, pond, chances)
    else:
        for seat in range(at(pond, layout.PLAYERS)):
            chances[seat] = SURE if seat == at(pond, layout.WINNER) else 1 - SURE
