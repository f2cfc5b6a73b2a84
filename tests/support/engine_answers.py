"""What an engine says about seeded positions. This runs both natively and in Pyodide, to compare them."""

from random import Random
from time import perf_counter

import wasserspiele as ws
from wasserspiele.bots import LADDER
from wasserspiele.bots.kernels import warm_engine
from wasserspiele.search.budget import Budget


def position(game, seed, **options):
    """A position with a choice, about 20 actions into a game of `easy`."""
    state = ws.new_game(game, **options)
    rng = Random(seed)
    easy = ws.bot("easy", seed=seed)
    made = 0
    while made < 20 or state.actor == ws.CHANCE or len(state.legal_actions()) < 2:
        state = state.apply(rng.choice(state.legal_actions()) if state.actor == ws.CHANCE else easy.choose(state))
        made += 1
    return state


def numbers(game):
    """Each action's value after a search, and each position's own values."""
    engine = warm_engine(game)
    found = {}
    for players in (2, 3, 4):
        state = position(game, players, players=players)
        found |= {f"{players} {each.action}": each.value for each in engine.rate(state, Budget(nodes=2000))}
        found |= {f"{players} seat {seat}": value for seat, value in enumerate(engine.values(state))}
    return found


def choices(game):
    """The action of each level, and a hint."""
    state = position(game, 1)
    advice = ws.advise(state, nodes=2000)[0]
    moves = {level: ws.bot(level, nodes=2000, seed=1).choose(state) for level in LADDER}
    return moves | {"hint": [advice.action, advice.reason]}


def nodes_a_second(game, seed, nodes=100_000):
    """Rating all actions is `strong`'s search, except that it never stops early. What one node takes is left out."""
    engine, state = warm_engine(game), position(game, seed)
    began = perf_counter()
    engine.rate(state, Budget(nodes=1))
    between = perf_counter()
    engine.rate(state, Budget(nodes=nodes))
    return nodes / (perf_counter() - between - (between - began))
