"""The ladder. Its lower rungs err as people do: they look less far ahead, and at times forget that they have rivals."""

from dataclasses import dataclass
from random import Random

from wasserspiele.games.entengruetze.player import easy
from wasserspiele.games.entengruetze.player.blunders import sensible_actions
from wasserspiele.games.entengruetze.player.search import Search
from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.search.budget import Budget


@dataclass(frozen=True)
class Rung:
    nodes: int = 1
    """How far it searches. With one node it looks one move ahead."""
    careless: float = 0.0
    """The share of its decisions in which it thinks only of its own food, and does not search."""
    animals: tuple[int, ...] = (4,)
    """How many of its animals it then looks at. The move's seed picks one of these numbers."""


RUNGS = {
    1: Rung(careless=1.0, animals=(1, 2)),
    2: Rung(careless=0.73),
    3: Rung(careless=0.39),
    4: Rung(careless=0.1),
    5: Rung(nodes=50),
    6: Rung(nodes=330),
    7: Rung(nodes=2500),
}
"""All but the top one. Each is set to win about four duels in five against the one below."""


def top_move(state: PondState, budget: Budget, seed: int) -> str:
    return Search(state, budget, seed).ranking()[0]


def lower_move(state: PondState, rung: Rung, budget: Budget | None, seed: int) -> str:
    rng = Random(seed)
    sensible = sensible_actions(state)
    if len(sensible) == 1:
        return sensible[0]
    if rng.random() < rung.careless:
        return _careless_move(state, sensible, rung.animals[seed % len(rung.animals)], rng)
    search = Search(state, budget or Budget(nodes=rung.nodes), seed, most_nodes=rung.nodes)
    return next(action for action in search.ranking() if action in sensible)


def _careless_move(state: PondState, actions: list[str], animals: int, rng: Random) -> str:
    """What appeals to `easy`. A step serves a meal if any can, by nearing the food or by raising its worth."""
    if rules.tussle(state) is None:
        steps = [step for step in actions if easy.step_appeal(state, step) > 0] or actions
        origins = sorted({step.partition("-")[0] for step in steps})
        seen = rng.sample(origins, min(animals, len(origins)))
        actions = [step for step in steps if step.partition("-")[0] in seen]
    return easy.choose_among(state, actions, rng)
