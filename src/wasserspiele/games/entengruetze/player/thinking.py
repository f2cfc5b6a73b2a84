"""The search, from Python: spending a budget, and reading the result off the tree."""

import numpy as np

from wasserspiele.contracts.engine import Rating
from wasserspiele.games.entengruetze.kernel.codec import pond_of, spell
from wasserspiele.games.entengruetze.kernel.play import apply
from wasserspiele.games.entengruetze.player.glance import empty_desk
from wasserspiele.games.entengruetze.player.lines import LONGEST_LINE, follow
from wasserspiele.games.entengruetze.player.network import Chances, network
from wasserspiele.games.entengruetze.player.storage import weights_for
from wasserspiele.games.entengruetze.player.tree import ACTION, ACTOR, COUNT, FIRST, UNSURE, VISITS, grow, plant
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.search.budget import Budget, Meter
from wasserspiele.search.rng import generator

SLICE = 500
"""The nodes between two looks at the clock."""
MOST_NODES = 4_000_000
"""A tree takes up to 52 bytes a node. When it is full, the search ends early."""
FASTEST = 10_000_000
"""More nodes than any processor judges in a second."""
QUICK = Budget(nodes=1500)
CARELESSNESS = 0.27
"""The scale of the noise that `medium` adds to the log-odds of its winning chance."""
COACH_BREADTH = 6.0
"""The coach must rate every action, so it spreads its attention more than a player does."""
DUEL_SHARPNESS = 1.12
"""With two players a lead is worth more than the network learned. This factor on the log-odds corrects that."""


def best(state: PondState, budget: Budget, seed: int) -> str:
    """The `strong` move: a sure win, or else the action that the search came back to most often."""
    search = _Search(state, budget, seed)
    own = search.own_chances()
    merit = own if own.max() > 1 else np.where(own < 0, own, own + search.tree.links[search.children, VISITS])
    return search.action(int(np.argmax(merit)))


def hunch(state: PondState, seed: int) -> str:
    """The `medium` move: one move ahead, and not quite attentive. It never overlooks a win."""
    search = _Search(state, Budget(nodes=1), seed)
    own = search.own_chances()
    noise = np.random.default_rng(seed).gumbel(0, CARELESSNESS, len(own))
    bounded = own.clip(UNSURE, 1 - UNSURE)
    return search.action(int(np.argmax(np.where(own > 1, np.inf, np.log(bounded / (1 - bounded)) + noise))))


def ratings(state: PondState, budget: Budget) -> list[Rating]:
    search = _Search(state, budget, 0, COACH_BREADTH)
    own = search.own_chances()
    lines = {index: search.line(index) for index in np.argsort(-own, kind="stable").tolist()}
    values = calibrated(own, state.players)
    return [Rating(line[0], float(values[index]), line) for index, line in lines.items()]


def chances(state: PondState) -> tuple[float, ...]:
    if state.winner is not None:
        return tuple(float(seat == state.winner) for seat in range(state.players))
    found = _Search(state, QUICK, 0).tree.chances[0, : state.players].astype(float)
    found = calibrated(found, state.players)
    return tuple((found / found.sum()).tolist())


def calibrated(found: Chances, players: int) -> Chances:
    """The search's chances as they are told. Only a sure result is 0 or 1."""
    own, sharpness = found.clip(0, 1), DUEL_SHARPNESS if players == 2 else 1
    mine, theirs = own**sharpness, (1 - own) ** sharpness
    return np.where((found < 0) | (found > 1), own, (mine / (mine + theirs)).clip(UNSURE, 1 - UNSURE))


class _Search:
    """Searches when it is made. Each of the root's actions is judged once, however small the budget."""

    def __init__(self, state: PondState, budget: Budget, seed: int, breadth: float = 1.0) -> None:
        meter = Meter(budget)
        self.rng = generator(seed)
        self.net, self.desk = network(weights_for(state.players)), empty_desk()
        self.tree = plant(pond_of(state), int(min(budget.nodes or FASTEST * (budget.seconds or 0), MOST_NODES)))
        nodes = 1
        while nodes and (spent := grow(self.tree, self.net, self.desk, nodes, breadth, self.rng)):
            meter.spend(spent)
            nodes = meter.grant(SLICE)
        first, count = self.tree.links[0, [FIRST, COUNT]]
        self.children = np.arange(first, first + count)

    def own_chances(self) -> Chances:
        """The actor's after each action: above 1 for a sure win, below 0 for a sure loss."""
        return np.asarray(self.tree.chances[self.children, self.tree.links[0, ACTOR]], float)

    def action(self, index: int) -> str:
        return spell(self.tree.root, int(self.tree.links[self.children[index], ACTION]))

    def line(self, index: int) -> tuple[str, ...]:
        actions, pond, line = np.empty(LONGEST_LINE, np.int64), self.tree.root.copy(), []
        count = follow(self.tree, self.net, self.desk, self.children[index], self.rng, actions)
        for action in actions[:count].tolist():
            line.append(spell(pond, action))
            apply(pond, action)
        return tuple(line)
