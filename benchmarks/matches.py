"""What the strength benchmarks of both games share."""

from collections.abc import Sequence
from random import Random
from statistics import fmean
from time import process_time
from typing import Any, Protocol

import wasserspiele as ws
from wasserspiele.bots import bot
from wasserspiele.contracts.tally import CAP


class Player(Protocol):
    def choose(self, state: Any) -> str: ...


def play(start: ws.State, bots: Sequence[Player], seed: int) -> list[ws.State]:
    """Every state of a game with one bot per seat. If the last is not over, the game was cut off."""
    dice = Random(seed)
    states = [start]
    while (actor := states[-1].actor) is not None and len(states) <= CAP:
        state = states[-1]
        if isinstance(actor, int):
            action = bots[actor].choose(state)
        else:
            chances = state.chances()
            [action] = dice.choices(list(chances), list(chances.values()))
        states.append(state.apply(action))
    return states


def seconds_per_move(start: ws.State, nodes: int, moves: int = 40) -> float:
    """The processor time that `strong` takes here for so many nodes, on average over decisions from whole games."""
    decisions: list[ws.State] = []
    while len(decisions) < moves:
        states = play(start, [bot("medium", nodes=100, seed=1)] * start.players, len(decisions))
        decisions += [state for state in states if isinstance(state.actor, int) and len(state.legal_actions()) > 1]
    strong = bot("strong", nodes=nodes, seed=1)
    times = []
    for state in Random(1).sample(decisions, moves):
        began = process_time()
        strong.choose(state)
        times.append(process_time() - began)
    return fmean(times)
