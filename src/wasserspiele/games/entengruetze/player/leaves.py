"""Judging the search's leaves: ponds that it has reached, and not yet looked beyond."""

from typing import NamedTuple

import numpy as np

from wasserspiele.games.entengruetze.kernel import layout
from wasserspiele.games.entengruetze.kernel.layout import NONE, SEATS, Numbers, Pond, at, copy
from wasserspiele.games.entengruetze.kernel.play import decider, move
from wasserspiele.games.entengruetze.player.network import Chances, Network, evaluate
from wasserspiele.games.entengruetze.player.policy import Terms, new_terms, rank
from wasserspiele.search.jit import inline

SURE = 1.001
"""A win that has happened ranks above the network's most confident guess, and a loss below 0."""


class Scratch(NamedTuple):
    """Working memory for trying actions out. Each thread needs its own."""

    leaf: Pond
    judged: Chances
    """What `judge` found for the leaf."""
    driven: Pond
    """The pond after the drive that `judge` is trying. Its chances are `after_drive`."""
    after_drive: Chances
    actions: Numbers
    priors: Chances
    terms: Terms


def new_scratch() -> Scratch:
    leaf, driven = np.zeros((2, layout.SIZE), np.uint16)
    judged, after_drive = np.zeros((2, SEATS))
    actions = np.zeros(layout.MOST_ACTIONS, np.int64)
    return Scratch(leaf, judged, driven, after_drive, actions, np.zeros(layout.MOST_ACTIONS), new_terms())


@inline
def judge(net: Network, scratch: Scratch, least_prior: float) -> int:
    """Put the chances of `scratch.leaf` into `scratch.judged`, and return the nodes spent.

    If a drive is awaited, they are those after the drive that is best for the seat that decides it. The policy's
    favourite is tried, and every other drive that has at least this prior. A loss is sure only once all are tried.
    """
    leaf, judged, driven, after_drive, drives, priors, terms = scratch
    if at(leaf, layout.WEAKER) == NONE:
        _judge_without_drive(net, leaf, judged)
        return 1
    decides = decider(leaf)
    count = rank(net, leaf, terms, drives, priors)
    tried = 0
    while tried == 0 or (tried < count and (priors[tried] >= least_prior or judged[decides] < 0)):
        copy(leaf, driven)
        move(driven, drives[tried])
        _judge_without_drive(net, driven, after_drive)
        if tried == 0 or after_drive[decides] > judged[decides]:
            for seat in range(SEATS):
                judged[seat] = after_drive[seat]
        tried += 1
    return 1 + tried


@inline
def _judge_without_drive(net: Network, pond: Pond, chances: Chances) -> None:
    if at(pond, layout.WINNER) == NONE:
        evaluate(net, pond, chances)
    else:
        for seat in range(at(pond, layout.PLAYERS)):
            chances[seat] = SURE if seat == at(pond, layout.WINNER) else 1 - SURE
