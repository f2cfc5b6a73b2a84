"""How long the children's game takes a child who always taps a ring: `python -m benchmarks.children`."""

from collections.abc import Callable, Sequence
from random import Random
from statistics import mean
from typing import NamedTuple

from wasserspiele.core.state import CHANCE
from wasserspiele.games.meeresart import GAME
from wasserspiele.games.meeresart.rules.board import BOAT
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.games.meeresart.view import children

GAMES = 25
GIVE_UP_TURNS = 400

Rings = Callable[[SeaState, Random], Sequence[str]]
"""The actions that have a ring or, if none has, a large button."""


class Length(NamedTuple):
    turns: int
    after_all_are_saved: int


def usual_rings(state: SeaState, rng: Random) -> list[str]:
    """At any other table, the child first taps one of the rescuers that have a ring."""
    actions = state.legal_actions()
    rescuers = sorted({action.partition(">")[0] for action in actions if ">" in action})
    picked = rng.choice(rescuers) if rescuers else ""
    return [action for action in actions if action.startswith(picked)]


def childrens_rings(state: SeaState, rng: Random) -> list[str]:
    return children.obvious(state)


def play(players: int, seed: int, rings: Rings, *, attentive: bool) -> Length:
    """An `attentive` child takes a ring that picks someone up or leads home, if there is one. Others take any."""
    rng, saved_at = Random(seed), None
    state = GAME.new({"players": players, "board": children.SEA, "launch": children.LAUNCH})
    while state.actor is not None and state.turns < GIVE_UP_TURNS:
        offered = state.legal_actions() if state.actor == CHANCE else rings(state, rng)
        helpful = [action for action in offered if attentive and _helps(state, action)]
        state = state.apply(rng.choice(helpful or offered))
        if saved_at is None and state.saved == state.options.swimmers:
            saved_at = state.turns
    return Length(state.turns, 0 if saved_at is None else state.turns - saved_at)


def _helps(state: SeaState, action: str) -> bool:
    name, _, end = action.partition(">")
    if not end:
        return False
    return end == BOAT if state.rescuer(name).escorts or not state.waiting else end in state.waiting


def main() -> None:
    for rings in (usual_rings, childrens_rings):
        for attentive in (True, False):
            games = [play(n, seed, rings, attentive=attentive) for n in GAME.players for seed in range(GAMES)]
            turns, ends = zip(*games, strict=True)
            print(
                f"{rings.__name__}, {attentive=}, {len(games)} games: {mean(turns):.0f} turns, at most {max(turns)}, "
                f"{turns.count(GIVE_UP_TURNS)} given up; after all are saved {mean(ends):.1f}, at most {max(ends)}, "
                f"and 18 or more in {sum(end >= 18 for end in ends)}"
            )


if __name__ == "__main__":
    main()
